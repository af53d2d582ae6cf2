"""Our own results: a better three-outcome rule, two rivals, and the audit of oracles."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import perfwidgets as pw
from perfwidgets import constructions, dynamics, maps, markets, oracles, rules
from perfwidgets.simplex import binary, grid
from tests.labs import by_hand as hand

BRIER, BANK, STRIKE = rules.Brier(), maps.BankRun(), maps.Affine((0.7, 0.3), 0.3)
PLANE = np.array([[2, -1, -1], [0, 3**0.5, -(3**0.5)]]) / 6**0.5


def on_a_fine_grid(K, a, b):
    """Return the largest ‖g‖/γ and the spread of γ, from derivatives taken in the plane."""
    points = grid(3, 450)
    z, g, H = points[(np.diff(points) <= 0).all(axis=1)] @ PLANE.T, 0, 0
    for turn in np.arange(3) * 2 * np.pi / 3:
        u, v = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
        x = (z @ v)[:, None]
        size = np.exp(K * ((z @ u)[:, None] + a * x**2 + b * x**4))
        slope = K * (u + (2 * a * x + 4 * b * x**3) * v)
        bend = K * (2 * a + 12 * b * x**2)[..., None] * np.outer(v, v)
        g, H = g + size * slope, H + size[..., None] * (slope[..., None] * slope[:, None] + bend)
    gamma = np.linalg.eigvalsh(H)[:, 0]
    return (np.linalg.norm(g, axis=1) / gamma).max(), gamma.max() / gamma.min()


@pytest.mark.parametrize(
    ("shape", "ratio", "spread"),
    [
        ((3, 0.644, 0), 0.512, 3.7),
        ((6, 0.784, 0.736), 0.468, 30),
        ((12, 1.073, 0.840), 0.448, 2300),
        ((30, 1.168, 1.954), 0.428, 1e10),
    ],
)
def test_the_triangular_rules_guarantee_and_stakes(shape, ratio, spread):
    rule = rules.Triangular(*shape)
    found = constructions.worst_case_ratio(rule, 3).value, constructions.unevenness(rule)
    finer = on_a_fine_grid(*shape)
    assert found[0] == pytest.approx(finer[0], rel=1e-4)
    assert found[1] == pytest.approx(finer[1], rel=0.01)  # both are sampled, on different grids
    assert found == (pytest.approx(ratio, abs=5e-4), pytest.approx(spread, rel=0.02))


def test_the_triangular_rule_is_the_formula_that_a_learner_can_type():
    hills = [(1, 2, 3), (2, 3, 1), (3, 1, 2)]
    typed = " + ".join(f"exp(4(p{i} + 0.25(p{j} - p{k})^2))" for i, j, k in hills)
    theirs, scale = pw.ScoringRule.from_formula(typed, 3), (2 / 3) ** 0.5
    ours, p = rules.Triangular(4 * scale, 0.5 / scale), grid(3, 7)
    assert_allclose(theirs.scores(p), np.exp(4 / 3) * ours.scores(p), atol=1e-9)
    assert constructions.worst_case_ratio(theirs, 3).value == pytest.approx(0.5681, abs=5e-5)


@pytest.mark.parametrize("ratio", [0.43, 0.437, 0.45, 0.468, 0.48, 0.51, 0.6, 0.75, 0.816])
def test_a_wanted_guarantee_is_met_and_only_just(ratio):
    rule = constructions.three_outcome_rule(ratio)
    assert ratio - 0.003 < on_a_fine_grid(rule.K, rule.bend, rule.flare)[0] <= ratio


@pytest.mark.parametrize(("ratio", "most"), [(0.47, 23), (0.46, 119), (0.45, 1224)])
def test_a_guarantee_costs_no_more_than_the_best_designs_known(ratio, most):
    assert constructions.unevenness(constructions.three_outcome_rule(ratio)) <= most


def test_every_listed_design_meets_its_ratio():
    for ratio, settings in constructions.triangles._DESIGNS.items():
        assert on_a_fine_grid(*settings)[0] <= ratio


def test_unevenness_with_other_numbers_of_outcomes():
    assert constructions.unevenness(BRIER, 4) == pytest.approx(1)
    assert constructions.unevenness(rules.Exponential(3)) == pytest.approx(np.exp(3))
    # The curvature is 2 + 6·(1/4) at the centre, and 2 at a corner.
    cubic = pw.ScoringRule.from_formula("sum(p_i^2 + p_i^3)", 4)
    assert constructions.unevenness(cubic) == pytest.approx(1.75)


@pytest.mark.parametrize("ratio", [0.43, 0.5])
def test_optima_keep_the_guarantee(ratio):
    rule, rng = constructions.three_outcome_rule(ratio), np.random.default_rng(0)
    for _ in range(12):
        f = maps.Linear(rng.dirichlet(np.ones(3), 3).T)
        s, every = pw.solve(rule, f), grid(3, 150)
        assert s.inaccuracy <= ratio * f.lipschitz
        assert s.score >= rule.expected_score(every, f(every)).max() * (1 - 1e-12)


def test_a_guarantee_out_of_reach_is_refused_with_the_reason():
    assert constructions.three_outcome_rule(0.82) == BRIER
    for ratio, reason in [(0.4, "largest circle"), (-1, "largest circle"), (0.42, "stakes")]:
        with pytest.raises(pw.InputError, match=f"{reason}.*Ask for 0.43"):
            constructions.three_outcome_rule(ratio)
    with pytest.raises(pw.InputError, match="finite number"):
        constructions.three_outcome_rule(float("nan"))


SMOOTH = [BRIER, rules.Log(), rules.Power(3), rules.Triangular(12, 1.07, 0.84)]
SMOOTH.append(pw.ScoringRule.from_formula("e^(6p1) + p2^2 + p3^2", 3))


@pytest.mark.parametrize("rule", SMOOTH, ids=lambda rule: rule.name[:10])
def test_the_circle_sets_a_floor_and_keeps_an_isoline_straight(rule):
    for radius in (0.1, 0.4):
        top = constructions.highest_on_circle(rule, radius)
        assert rule.potential(top) >= rule.potential(constructions.circle(radius)).max() - 1e-11
        assert pw.bounds.error_ratio(rule, top) >= radius * (1 - 1e-6)
        path = np.vstack(constructions.isoline(rule, top))
        assert_allclose(rule.potential(path), rule.potential(top), rtol=1e-8)
        assert np.linalg.norm(path - 1 / 3, axis=1).min() >= radius - 1e-6
    stretch = constructions.straight_stretch(rule, 0.1)
    assert np.linalg.norm(np.diff(stretch.arc, axis=0), axis=1).sum() == pytest.approx(0.1, 1e-3)
    assert stretch.turn <= stretch.limit == pytest.approx(0.2 * 12 / 6**0.5)
    assert rule != BRIER or stretch.turn == pytest.approx(stretch.limit / 2, 1e-4)


def test_the_accurate_rule_climbs_at_least_the_forced_stairs():
    x, least = constructions.forced_slopes(1, 0.025)
    assert (x, least) == (
        pytest.approx(np.linspace(0.5, 0.75, 6)),
        pytest.approx(1.5 ** np.arange(6)),
    )
    slopes = constructions.rule_for_inaccuracy(1, 0.025).gradient(binary(x))[:, 0]
    assert (slopes / slopes[0] >= least).all()


@pytest.mark.parametrize(
    ("f", "rival", "best", "pay"),
    [
        (STRIKE, 0.7, 0.7, 0),
        (STRIKE, 0.85, 0.7, 0.0315),
        (BANK, 0.1, 0.1, 0),
        (BANK, 0.6, 0, 0.1296),
        (BANK, 0.9, 0, 0.127575),
    ],
)
def test_the_best_reply_to_a_rival(f, rival, best, pay):
    found = markets.challenge(BRIER, f, binary(rival))
    assert (found.report[0], found.pay, found.wins) == (
        pytest.approx(best, abs=1e-6),
        pytest.approx(pay),
        pay > 0,
    )


@pytest.mark.parametrize(("rule", "score"), [(BRIER, hand.brier), (rules.Log(), hand.log)])
def test_rivals_equilibria_are_those_that_a_grid_cannot_beat(rule, score):
    assert [e.price[0] for e in markets.rival_equilibria(rule, BANK)] == pytest.approx([0.1])
    rng = np.random.default_rng(1)
    for heights in np.sort(rng.uniform(0.02, 0.98, (25, 5))):
        f = maps.PiecewiseLinear(np.linspace(0, 1, 5), heights)
        safe = []
        for p in pw.fixed_points(f).points[:, 0]:
            q = np.interp((hand.GRID + p) / 2, f.reports, heights)
            safe += [p] * bool((score(hand.GRID, q) - score(p, q)).max() < 1e-9)
        assert [e.price[0] for e in markets.rival_equilibria(rule, f)] == pytest.approx(safe)


@pytest.mark.parametrize("n", [3, 5])
def test_under_brier_rivals_rest_at_the_fixed_point_of_any_contraction(n):
    f = maps.Bandwagon(np.linspace(-0.5, 0.5, n), 1.8)
    (found,) = markets.rival_equilibria(BRIER, f)
    assert found.market_inaccuracy < 1e-9 < pw.solve(BRIER, f).inaccuracy


def test_a_narrow_spike_in_a_typed_map_unseats_the_rivals():
    f = pw.ResponseMap.from_formula("0.3 + 0.65 exp(-((p - 0.61234)/0.00001)^2)", 2)
    assert markets.challenge(BRIER, f, (0.3, 0.7)).report[0] == pytest.approx(0.92468, abs=1e-4)


def test_a_rival_who_rules_an_outcome_out_can_be_ruined():
    assert markets.challenge(rules.Log(), BANK, (0, 1)).pay == np.inf
    sure = maps.Affine((1, 0), 0)
    assert [e.price.tolist() for e in markets.rival_equilibria(rules.Log(), sure)] == [[1, 0]]
    assert markets.rival_equilibria(BRIER, maps.Affine((0.5, 0.5), 1)).continuum


def test_the_audit_of_the_strike_by_hand():
    world = oracles.World(STRIKE, (0.5, 0.5))
    reports = [oracles.audit(design, BRIER, world) for design in oracles.DESIGNS]
    price = (0.49 - 0.015 / 2) / (0.7 - 0.015)  # where a twentieth of the influence balances
    said = np.array([0.85, 0.7, price, 0.7, 0.5])
    assert [r.forecast[0] for r in reports] == pytest.approx(said)
    assert_allclose([r.inaccuracy for r in reports], 2**0.5 * 0.7 * abs(said - 0.7), atol=1e-7)
    assert_allclose(
        [r.steering for r in reports], 2**0.5 * 0.3 * np.maximum(said - 0.7, 0), atol=1e-7
    )
    settled = np.ceil(np.log(0.01 / (0.2 * 2**0.5)) / np.log(1 - 0.6 * 0.7)) + 1
    assert [r.cost for r in reports] == pytest.approx([1, settled, 20, 2, 10 / 9])
    assert oracles.audit("market", rules.Exponential(20), world).faults == ("stakes",)
    assert oracles.audit("market", rules.Exponential(20), world).stakes == pytest.approx(np.exp(10))


def test_each_design_wins_in_one_world_and_fails_in_two():
    reports = [[oracles.audit(d, BRIER, w) for d in oracles.DESIGNS] for w in oracles.TEST_WORLDS]
    winners = [min((r for r in row if r.passed), key=lambda r: r.cost).design for row in reports]
    assert sorted(winners) == sorted(oracles.DESIGNS)
    assert all(sum(not r.passed for r in column) >= 2 for column in zip(*reports, strict=True))


@pytest.mark.parametrize("design", oracles.DESIGNS)
def test_an_audit_with_three_outcomes_or_no_fixed_point(design):
    race = oracles.World(maps.Affine((0.5, 0.3, 0.2), 0.05), (0.5, 0.3, 0.2))
    assert oracles.audit(design, BRIER, race).passed
    jump = pw.ResponseMap.from_formula("0.9 if p < 0.6 else 0.1", 2)
    assert not oracles.audit(design, BRIER, oracles.World(jump, (0.5, 0.5))).passed


def test_a_bad_world_or_design_is_refused():
    with pytest.raises(pw.InputError, match="unpublished odds"):
        oracles.World(STRIKE, (0.5, 0.3, 0.2))
    with pytest.raises(pw.InputError, match="rounds"):
        oracles.World(STRIKE, (0.5, 0.5), rounds=0)
    with pytest.raises(pw.InputError, match="one of"):
        oracles.audit("auction", BRIER, oracles.TEST_WORLDS[0])
    flat = pw.ScoringRule.from_formula("(p - 0.5)^4", 2)
    with pytest.raises(pw.InputError, match="curvature at the centre"):
        oracles.audit("stop-gradient", flat, oracles.TEST_WORLDS[0])


def test_tuning_by_score_finds_the_optimum():
    found = dynamics.tune(BRIER, STRIKE, np.linspace(-0.1, 0.2, 61))
    assert_allclose(found.reports[:, 0], 0.7 + found.tilts / 0.7)
    assert found.reports[found.winner, 0] == pytest.approx(0.85)


@pytest.mark.parametrize("rule", [BRIER, rules.Log()])
def test_a_reporter_with_a_quick_modeller_takes_the_stop_gradients_steps(rule):
    f, start = maps.Bandwagon((0.2, 0, -0.1), 2), (0.2, 0.3, 0.5)
    reporter, modeller = dynamics.gradient_play(rule, f, start, 20, 0.05)
    assert_allclose(reporter.reports, dynamics.gradient_ascent(rule, f, start, 20, 0.05).reports)
    assert_allclose(modeller.reports[1:], f(reporter.reports[:-1]))
    slow, _ = dynamics.gradient_play(BRIER, STRIKE, (0.1, 0.9), 1, 0.2, catch_up=0.5)
    assert slow.last[0] == pytest.approx(0.1 + 0.4 * 0.5 * 0.42)


def test_rivals_at_two_fixed_points_can_publish_a_mean_that_does_not_come_true():
    rule, middle = rules.Exponential(6), 1 / (1 - np.exp(-6)) - 1 / 6
    f = maps.PiecewiseLinear((0, 0.45, 0.5, 0.55, 1), (0, 0, middle, 1, 1))
    replies = binary(np.linspace(0, 1, 2001))
    for own, other in [(0, 1), (1, 0)]:
        pay = markets.rival_pay(rule, f, binary(own), binary(other))
        assert markets.rival_pay(rule, f, replies, binary(other)).max() <= pay + 1e-10
    assert f(binary(0.5))[0] > 0.83
