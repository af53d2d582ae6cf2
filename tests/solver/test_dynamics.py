import numpy as np
import pytest
from numpy.testing import assert_allclose

import perfwidgets as pw
from perfwidgets import dynamics, maps, rules, simplex

BRIER, BANK, AFFINE = rules.Brier(), maps.BankRun(), maps.Affine((0.7, 0.3), 0.3)
FLIP = maps.Affine((0.5, 0.5), -1)


def test_retraining_follows_the_closed_form():
    path = dynamics.repeated_risk_minimisation(BRIER, AFFINE, (0.1, 0.9), 30)
    assert_allclose(path.reports[:, 0], 0.7 - 0.6 * 0.3 ** np.arange(31))
    assert path.ending == "converged"


def test_retraining_cycles_where_small_steps_converge():
    path = dynamics.repeated_risk_minimisation(BRIER, FLIP, (0.2, 0.8))
    assert (path.ending, path.period) == ("cycling", 2)
    assert_allclose(dynamics.gradient_ascent(BRIER, FLIP, (0.2, 0.8)).last, 0.5)


@pytest.mark.parametrize("rule", [BRIER, rules.Log(), rules.Spherical()])
def test_the_stop_gradient_decides_between_fixed_point_and_optimum(rule):
    f = maps.Affine((0.4, 0.35, 0.25), 0.3)
    honest, greedy = (
        dynamics.gradient_ascent(rule, f, (0.2, 0.3, 0.5), 600, 0.1, stop).last
        for stop in (True, False)
    )
    assert_allclose(honest, f.fixed_point, atol=1e-8)
    assert_allclose(greedy, pw.solve(rule, f).report, atol=1e-7)


def test_a_step_onto_the_log_rules_edge_is_a_result():
    path = dynamics.gradient_ascent(rules.Log(), AFFINE, (0.1, 0.9), rate=5)
    assert path.ending == "diverged"
    assert np.isfinite(path.reports).all()


def test_sampled_outcomes_lead_to_the_fixed_point():
    path = dynamics.online_learning(BRIER, AFFINE, (0.1, 0.9), 3000, 0.5, batch=10, decay=0.8)
    assert path.last[0] == pytest.approx(0.7, abs=0.02)
    huge = dynamics.online_learning(BRIER, AFFINE, (0.1, 0.9), 20, lambda t: 0.1, batch=10**9)
    exact = dynamics.gradient_ascent(BRIER, AFFINE, (0.1, 0.9), 20)
    assert_allclose(huge.reports, exact.reports, atol=1e-4)


def test_decay_shrinks_the_steps_from_the_second_on():
    sure = maps.Affine((1, 0), 0)
    path = dynamics.online_learning(BRIER, sure, (0, 1), 3, rate=0.25, decay=1)
    assert_allclose(1 - path.reports[1:, 0], np.cumprod([1 - 1 / 2, 1 - 1 / 4, 1 - 1 / 6]))


@pytest.mark.parametrize("method", ["retraining", "stop-gradient"])
def test_the_bank_runs_basins_meet_at_the_unstable_point(method):
    x = np.linspace(0.005, 0.995, 100)
    found = dynamics.basins(BRIER, BANK, simplex.binary(x), method)
    assert_allclose(found.attractors[found.labels, 0], np.where(x > 0.6, 0.9, 0.1), atol=1e-6)


def test_the_spectral_radius_is_the_observed_rate():
    f, rule = maps.Affine((0.7, 0.2, 0.1), 0.6), rules.Log()
    local = dynamics.local_convergence(rule, f, f.fixed_point)
    path = dynamics.gradient_ascent(rule, f, (0.68, 0.22, 0.1), 60, local.rate)
    before, after = simplex.distance(path.reports[-2:], f.fixed_point)
    assert after / before == pytest.approx(local.spectral_radius, abs=1e-4)
    assert not local.guaranteed


def test_proposition_9s_condition_implies_a_radius_below_one():
    rng, held = np.random.default_rng(0), 0
    for matrix in rng.dirichlet(np.full(3, 4), (100, 3)):
        f = maps.Linear(matrix.T)
        local = dynamics.local_convergence(rules.Log(), f, pw.fixed_points(f)[0].point)
        held += local.guaranteed
        assert not local.guaranteed or local.spectral_radius < 1
    assert held > 50


def test_equilibria_of_the_oracle_game_are_fixed_points():
    for x, fixed in [(0.1, True), (0.6, True), (0.5, False), (1, False)]:
        p = (x, 1 - x)
        assert dynamics.oracle_game(BRIER, BANK, p, BANK(p)).equilibrium == fixed
    reporter, _ = dynamics.best_response_play(BRIER, BANK, (0.2, 0.8), (0.8, 0.2), 200)
    assert sorted(reporter.reports[-2:, 0]) == pytest.approx([0.1, 0.9])


def test_brier_regret_is_the_squared_error():
    result = dynamics.regret(BRIER, AFFINE, [(0.85, 0.15)] * 50_000)
    assert_allclose(result.average_expected_regret, result.average_error**2)
    assert result.average_regret[-1] == pytest.approx(2 * 0.105**2, abs=0.004)


def test_an_agent_that_alternates_between_fixed_points_has_no_regret():
    result = dynamics.run_agent(BRIER, BANK, lambda p, y: (0.1, 0.9) if len(y) % 2 else (0.9, 0.1))
    assert result.average_regret[-1] == pytest.approx(0, abs=1e-12)
    assert result.outcomes[::2].mean() == pytest.approx(0.1, abs=0.05)


def test_a_repeat_by_luck_is_no_cycle():
    paths = [
        dynamics.online_learning(BRIER, BANK, (0.55, 0.45), 80, 0.5, 20, seed=k) for k in range(30)
    ]
    assert {path.ending for path in paths} == {"still moving"}


@pytest.mark.parametrize("stop", [True, False])
@pytest.mark.parametrize(("rule", "rate"), [(rules.Beta(15), 0.1), (BRIER, 1e-9)])
def test_tiny_steps_are_not_convergence(rule, rate, stop):
    f = AFFINE if stop else maps.Affine((0.7, 0.3), 0)
    assert dynamics.gradient_ascent(rule, f, (0.05, 0.95), 100, rate, stop).ending == "still moving"
    method = "stop-gradient" if stop else "full gradient"
    assert dynamics.basins(rule, f, [(0.05, 0.95)], method, rate).labels.tolist() == [-1]


@pytest.mark.parametrize("f", [maps.Affine((0.7, 0.3), 1 - 1e-7), maps.Bandwagon((0, 0), -2)])
def test_slow_retraining_is_still_moving(f):
    assert dynamics.repeated_risk_minimisation(BRIER, f, (0.3, 0.7), 3000).ending == "still moving"
