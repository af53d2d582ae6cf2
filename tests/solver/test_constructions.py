import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import perfwidgets as pw
from perfwidgets import constructions, maps, rules, simplex
from tests.solver.strategies import binary_maps, worlds

TYPED = pw.ScoringRule.from_formula("e^(2p1) + 3p2^2 + p3^4 + p3^2", 3)
OWN = pw.ScoringRule.from_potential(lambda p: (p**2 + p**3 * [1, 2, 3]).sum(axis=1), 3, True)
THREE = [rules.Brier(), rules.Log(), rules.Spherical(), rules.Power(3), TYPED, OWN]
TWO = [rules.Brier(), rules.Log(), rules.Spherical(), rules.Exponential(4), rules.Beta(0.3)]


@given(worlds())
def test_no_optimum_breaks_theorems_3_and_4(world):
    s = pw.solve(*world)
    assert s.inaccuracy_bound.value is None or s.inaccuracy <= s.inaccuracy_bound.value + 1e-7
    if s.distance_bound.value is not None:
        assert s.distance_to_fixed_point <= s.distance_bound.value + 1e-6


@given(binary_maps(), st.floats(0.02, 0.3))
def test_the_designed_rule_keeps_theorem_5s_promise(f, epsilon):
    if f.lipschitz / epsilon < 490:
        rule = constructions.rule_for_inaccuracy(max(f.lipschitz, 0.01), epsilon)
        assert pw.solve(rule, f).inaccuracy <= epsilon + 1e-7
    if f.lipschitz < 0.9:
        rule = constructions.rule_for_distance(max(f.lipschitz, 0.01), epsilon)
        assert pw.solve(rule, f).distance_to_fixed_point <= epsilon + 1e-7


@pytest.mark.parametrize("rule", THREE, ids=str)
@pytest.mark.parametrize("point", [(1 / 3,) * 3, (0.9, 0.07, 0.03)])
def test_every_rule_has_a_contraction_that_beats_the_fixed_point(rule, point):
    beaten = constructions.beat_fixed_point(rule, point)
    assert beaten.f.lipschitz < 1
    assert pw.solve(rule, beaten.f).score >= rule.potential(point) + beaten.gain - 1e-9
    assert beaten.gain > 0
    level = maps.Affine(point, beaten.threshold)(beaten.report)
    assert rule.expected_score(beaten.report, level) == pytest.approx(rule.potential(point))


def test_random_worlds_match_the_reference_median():
    table = constructions.random_worlds(rules.Brier(), 600, seed=1)
    # The median of 600 draws has a standard error of about 0.004.
    assert table.inaccuracy.median() == pytest.approx(0.058, abs=0.012)
    assert 0 < (table.inaccuracy < 0.001).mean() < 0.05
    assert table.inaccuracy.min() > 0
    assert eval(repr(table.f[0])) == table.f[0] == constructions.random_world(1)


def test_the_reference_ramp():
    f = constructions.ramp(rules.Brier(), 0.2, 0.03)
    assert pw.solve(rules.Brier(), f).distance_to_fixed_point == pytest.approx(1.1313708)


@pytest.mark.parametrize("rule", TWO, ids=str)
def test_the_ramp_puts_any_rules_optimum_far_from_the_fixed_point(rule):
    s = pw.solve(rule, constructions.ramp(rule, 0.02, 1e-4))
    assert s.f.lipschitz < 1
    assert s.distance_to_fixed_point > 1.38
    assert s.inaccuracy < 1e-3


def test_the_steep_map():
    s = pw.solve(rules.Brier(), constructions.steep_map(10, 4 / 11))
    assert s.report[0] == pytest.approx(0.4)
    assert s.inaccuracy_bound.value is None
    assert constructions.steep_map(0.5, 0.5).reports == (0, 1)


def test_the_stakes_of_the_exponential_rule():
    stakes = constructions.stakes(constructions.rule_for_inaccuracy(1, 0.05), 1, 0.05)
    assert stakes.ratio == pytest.approx(np.exp(0.5 * 2**0.5 / 0.05))
    assert stakes.bound == pytest.approx(0.125)
    bounds = [constructions.stakes(rules.Brier(), 1, eps).bound for eps in (0.0163, 0.0165)]
    assert bounds[0] > 1 > bounds[1]


@pytest.mark.parametrize("rule", THREE, ids=str)
@pytest.mark.parametrize("lipschitz", [0.1, 0.5, 1, 2, 5])
def test_the_adversary_defeats_every_rule(rule, lipschitz):
    adversary = constructions.three_outcome_adversary(rule, lipschitz)
    f, epsilon = adversary.f, adversary.epsilon
    assert_allclose(rule.potential(adversary.arc), adversary.ceiling, atol=1e-11)
    assert rule.potential(adversary.circle).max() <= adversary.ceiling + 1e-12
    offsets = np.random.default_rng(0).uniform(-5, 5, (20_000, 2)) * epsilon
    nearby = adversary.anchor + offsets @ simplex.tangent_basis(3).T
    scores = rule.expected_score(nearby, f(nearby))
    accurate = simplex.distance(nearby, f(nearby)) <= epsilon
    assert scores[accurate].max() <= adversary.ceiling + 1e-9 < adversary.lure_score
    s = pw.solve(rule, f)
    assert s.score >= max(scores.max(), adversary.lure_score) - 1e-9
    assert 1.9 * epsilon < s.inaccuracy < 2.6 * epsilon
    assert eval(repr(f)) == f


@pytest.mark.parametrize(
    ("rule", "epsilon"),
    [(rules.Brier(), 0.0124703), (rules.Spherical(), 0.0124703), (rules.Log(), 0.0124880)],
)
def test_the_adversarys_reference_epsilon(rule, epsilon):
    adversary = constructions.three_outcome_adversary(rule, 1)
    assert adversary.epsilon == pytest.approx(epsilon, abs=5e-8)
    assert_allclose(adversary.anchor, (1 / 6, 5 / 12, 5 / 12))


@pytest.mark.parametrize("rule", THREE[:5], ids=str)
def test_the_best_fixed_point_is_extreme(rule):
    ranking = constructions.rank_fixed_points(rule, maps.Bandwagon((0.1, 0, -0.1), 6))
    assert ranking.extreme[0]
    assert not ranking.extreme.all()
