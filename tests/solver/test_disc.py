"""The floor of 0.204·L, against a grid on which the map and the scores are worked out afresh."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import perfwidgets as pw
from perfwidgets import constructions, rules, simplex

RULES = [
    rules.Brier(),
    rules.Log(),
    rules.Spherical(),
    constructions.three_outcome_rule(0.43),
    pw.ScoringRule.from_formula("e^(6p1) + p2^2 + p3^2", 3),
    pw.ScoringRule.from_formula("sum(p_i^2) + max(p_i) + abs(p1 - 0.4)", 3),
]
R = 6**-0.5


@pytest.mark.parametrize("rule", RULES, ids=range(len(RULES)))
@pytest.mark.parametrize("lipschitz", [0.01, 0.1, 1, 10])
def test_no_accurate_report_on_a_grid_earns_as_much_as_the_anchor(rule, lipschitz):
    made = constructions.disc_adversary(rule, lipschitz)
    anchor, start = np.array(made.f.anchor), np.array(made.f.start)
    grid = simplex.grid(3, 120)
    close = anchor + (grid - 1 / 3) * 12 * made.epsilon  # the whole effect is about ε across
    reports = np.vstack([[anchor], grid, close[close.min(axis=1) > 0]])
    moved = np.minimum(lipschitz * np.linalg.norm(reports - anchor, axis=1), R)
    beliefs = start + moved[:, None] * (1 / 3 - start) / R
    assert_allclose(made.f(reports), beliefs, atol=1e-12)
    scores = rule.expected_score(reports, beliefs)
    accurate = np.linalg.norm(reports - beliefs, axis=1) < made.epsilon
    assert scores[0] == pytest.approx(made.ceiling, rel=1e-7, abs=1e-8)
    assert scores[accurate].max() < scores[0]
    assert pw.solve(rule, made.f).inaccuracy >= made.epsilon


@pytest.mark.parametrize(
    ("lipschitz", "degrees", "epsilon"),
    [(0.01, 0.57, 0.00204), (0.1, 5.65, 0.02021), (0.3, 15.39, 0.05661), (1, 31.84, 0.12883)],
)
def test_the_floor_is_the_best_over_all_angles(lipschitz, degrees, epsilon):
    made, angles = constructions.disc_adversary(rules.Log(), lipschitz), np.linspace(0, 1, 100_001)
    rim = R * np.cos(angles) * np.exp(1j * angles)
    floors = np.abs(rim - np.abs(rim)) - (R - np.abs(rim)) / lipschitz
    assert made.epsilon == pytest.approx(floors.max(), abs=1e-8)
    assert (round(np.degrees(made.angle), 2), round(made.epsilon, 5)) == (degrees, epsilon)


def test_for_small_slopes_it_is_sixteen_times_the_papers():
    ours, papers = (
        make(rules.Brier(), 0.01).epsilon
        for make in (constructions.disc_adversary, constructions.three_outcome_adversary)
    )
    assert ours / 0.01 == pytest.approx(R / 2, rel=1e-3)
    assert round(ours / papers) == 16


def test_the_map_is_an_ordinary_one():
    f = constructions.disc_adversary(rules.Brier(), 0.8).f
    p, q = np.random.default_rng(0).dirichlet(np.ones(3), (2, 5000))
    assert (
        0.79 < (simplex.distance(f(p), f(q)) / simplex.distance(p, q)).max() <= f.lipschitz + 1e-9
    )
    step = 1e-7 * (q - p)
    assert_allclose(np.einsum("kij,kj->ki", f.jacobian(p), step), f(p + step) - f(p), atol=1e-11)
    assert eval(repr(f)) == f
    proved = pw.solve(rules.Brier(), f, prove=True)
    assert proved.proved, proved.reason
    assert_allclose(proved.report, f.anchor, atol=1e-6)


@pytest.mark.parametrize(("rule", "lipschitz"), [(rules.Exponential(3), 1), (rules.Brier(), 0)])
def test_a_rule_that_is_not_strict_or_a_slope_of_0_is_refused(rule, lipschitz):
    with pytest.raises(pw.InputError):
        constructions.disc_adversary(rule, lipschitz)
