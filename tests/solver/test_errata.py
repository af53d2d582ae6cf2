"""The figures in docs/errata.md: its corrections, and its remarks."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import perfwidgets as pw
from perfwidgets import constructions, dynamics, experts, maps, rules, simplex

BRIER, LOG, ROOT2 = rules.Brier(), rules.Log(), 2**0.5
X = np.linspace(0, 1, 10_001)


def test_the_proof_of_theorem_5_needs_twice_the_printed_k():
    f, K = maps.Affine((0.2, 0.8), 0.5), constructions.rule_for_inaccuracy(0.5, 0.1).K
    errors = [
        pw.solve(rules.Exponential(k), f).inaccuracy for k in (0.5 / (ROOT2 * 0.1), K, 0.99 * K)
    ]
    assert_allclose(errors, [0.2, 0.1, 0.101], atol=2e-5)


def test_the_proof_of_theorem_5_needs_another_k_for_distance():
    f, rule = maps.Affine((0.2, 0.8), 0.9), constructions.rule_for_distance(0.9, 0.05)
    printed = rules.Exponential(0.1 / (ROOT2 * 0.05 * 0.9))
    assert pw.solve(printed, f).distance_to_fixed_point == pytest.approx(1.131, abs=5e-4)
    assert pw.solve(rule, f).distance_to_fixed_point == pytest.approx(0.05, abs=1e-7)
    assert round(rule.K, 2) == 254.56


def test_theorem_5_transposes_dg():
    printed, move = 3 * np.exp(1.5) * np.array([[1, -1], [0, 0]]), np.array([1, -1])
    assert (printed @ move).sum() != 0
    assert_allclose(printed.T @ move, rules.Exponential(3).hessian((0.5, 0.5)) @ move)


def test_example_4_drops_a_square():
    p = simplex.binary(X)
    assert X[(2 * p @ [0.7, 0.3] - simplex.norm(p)).argmax()] == pytest.approx(0.843, abs=5e-4)


def test_the_bank_run_falls_only_below_0_008():
    assert (maps.BankRun().jacobian(simplex.binary(X[X >= 0.008]))[:, 0, 0] > 0).all()
    assert 2 * maps.BankRun().jacobian((0, 1))[0, 0] == pytest.approx(-0.035)


def test_the_five_outcome_constant_has_root_five():
    assert constructions.worst_case_ratio(rules.Power(2), 5).value == pytest.approx(2 / 5**0.5)


def test_an_operator_norm_can_exceed_one():
    assert maps.Linear(np.eye(5)[:, [0, 0, 0, 1, 1]]).lipschitz == pytest.approx(1.549, abs=5e-4)


def test_the_log_rules_constant():
    assert round(constructions.worst_case_ratio(LOG, 2).value, 4) == 0.3166
    assert constructions.worst_case_ratio(LOG, 2).report[0] == pytest.approx(0.8239591158)


@pytest.mark.parametrize(("point", "gap"), [(1e-3, 1.73), (1e-12, 2.81), (1e-100, 4.78)])
def test_the_logit_inaccuracy_grows_slowly(point, gap):
    s = pw.solve(LOG, maps.Affine((point, 1 - point), 0.5))
    assert np.log(s.belief / s.report) @ [1, -1] == pytest.approx(gap, abs=5e-3)


def test_the_printed_ramp_jumps():
    printed = pw.ResponseMap.from_binary(lambda p: 0.8 if p >= 0.2 else 0.8 - (0.8 - p) * 0.97)
    assert printed.lipschitz == np.inf
    assert constructions.ramp(BRIER, 0.2, 0.03).lipschitz == pytest.approx(0.97)


def test_lemma_4_fails_at_the_left_endpoint():
    x = np.linspace(1e-9, 0.5, 5001)
    p, shifted = simplex.binary(x), simplex.binary(x + 0.1)
    costs = LOG.potential(p) - LOG.expected_score(shifted, p)
    rises = (LOG.gradient(shifted) - LOG.gradient(p))[:, 0]
    assert_allclose(
        [costs.max() / costs.min(), rises.max() / rises.min() / 4], [5.26, 11.54], atol=5e-3
    )


def test_under_a_rule_that_always_pays_0_every_report_is_optimal_and_stable():
    zero, f = pw.ScoringRule.from_formula("0", 3), maps.Affine((0.5, 0.3, 0.2), 0.3)
    assert pw.solve(zero, f).flat
    assert dynamics.oracle_game(zero, f, (1, 0, 0), f((1, 0, 0))).equilibrium
    with pytest.raises(ValueError, match="strictly proper"):
        constructions.three_outcome_adversary(zero, 1)


def test_proposition_11s_limit_need_not_exist():
    reports = simplex.binary(np.where(np.log2(np.arange(1, 2**16)).astype(int) % 2, 1, 0.5))
    average = dynamics.regret(BRIER, maps.Affine((0.5, 0.5), 0), reports).average_expected_regret
    assert_allclose([average[2**13 :].min(), average[2**13 :].max()], [1 / 6, 1 / 3], atol=1e-4)


def test_a_degenerate_kernel_gives_an_honest_optimum():
    level = constructions.random_world(seed=0, length=1e6)
    assert pw.solve(BRIER, level).inaccuracy < 1e-6


def test_the_greedy_spherical_entry():
    gap = experts.update_rule(rules.Spherical()).gap
    assert round(gap, 4) == 0.2071
    limit = (6 + 12 * gap) / (3 + 4 * gap)
    assert experts.greedy(rules.Spherical()).ratio == pytest.approx(limit, abs=1e-3)


def test_why_theorem_10_limits_eta():
    run = experts.near_tie(rules.Spherical(), 10_000, eta=0.85)
    assert run.mistakes / ((2 + 2**0.5) * run.budget[-1]) == pytest.approx(1.041, abs=5e-4)
    assert run.guarantee.value is None
    assert np.isinf(run.bound).all()


def test_why_decisions_must_follow_the_published_weights():
    run = experts.against_truthful(BRIER)
    private = experts.weighted_majority(run.reports, run.outcomes, experts.Standard(), 0.01)
    assert private.mistakes <= 2 * private.budget[-1] < run.mistakes


def test_the_tables_eta():
    assert round(experts.greedy(BRIER, eta=0.01).ratio, 4) == 2.2507
    assert round(experts.greedy(BRIER, eta=1e-4).ratio, 4) == 2.25
