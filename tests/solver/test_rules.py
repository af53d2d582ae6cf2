import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import xlogy

import perfwidgets as pw
from perfwidgets import bounds, maps, rules, simplex
from perfwidgets.core.typed_numbers import read_numbers

ANY_N = [rules.Brier(), rules.Log(), rules.Spherical(), rules.Power(1.5), rules.Power(4)]
BINARY = [rules.Exponential(5), rules.Beta(0.3), rules.Beta(2)]
EVERY = [(rule, n) for rule in ANY_N for n in (2, 3, 20)] + [(rule, 2) for rule in BINARY]


@pytest.mark.parametrize(("rule", "n"), EVERY, ids=str)
def test_rule_contract(rule, n):
    p, q = np.random.default_rng(0).dirichlet(np.full(n, 5), (2, 4, 6))
    honest = rule.expected_score(q, q)
    assert (rule.expected_score(p, q) < honest).all()
    assert_allclose(honest, rule.potential(q))
    tangent = rule.potential(p) + (rule.gradient(p) * (q - p)).sum(axis=-1)
    assert_allclose(rule.expected_score(p, q), tangent, atol=1e-12)
    ahead, behind = p + 1e-5 * (q - p), p - 1e-5 * (q - p)
    slope = (rule.potential(ahead) - rule.potential(behind)) / 2e-5
    assert_allclose((rule.gradient(p) * (q - p)).sum(axis=-1), slope, atol=1e-7)
    bend = (rule.gradient(ahead) - rule.gradient(behind)) / 2e-5
    assert_allclose((rule.hessian(p) @ (q - p)[..., None])[..., 0], bend, atol=1e-6)
    assert_allclose(rule.gradient(p).sum(axis=-1), 0, atol=1e-12)
    for method in (rule.scores, rule.potential, rule.gradient, rule.hessian, rule.curvature):
        assert not np.isnan(method(np.eye(n))).any()
    copy = eval(repr(rule))
    assert (copy, hash(copy)) == (rule, hash(rule))
    with pytest.raises(AttributeError):
        rule.alpha = 3


def test_log_scores_at_the_edge():
    log = rules.Log()
    assert log.score((0, 0.5, 0.5), 0) == -np.inf
    assert log.score((0, 0.5, 0.5), 1) == pytest.approx(-np.log(2))
    assert log.score((1e-20, 1), 0) == pytest.approx(-46.0517, abs=1e-4)
    assert log.expected_score((1, 0, 0), (1, 0, 0)) == 0


@pytest.mark.parametrize("rule", [rules.Brier(), rules.Power(2), rules.Beta(1)])
@pytest.mark.parametrize("form", [list, tuple, np.array, pd.Series])
def test_the_brier_score_in_every_form(rule, form):
    assert rule.score(form([0.7, 0.3]), 0) == pytest.approx(0.82)


def test_an_impossible_outcome_changes_nothing():
    assert rules.Brier().score((0.7, 0.3, 0), 0) == pytest.approx(0.82)


@pytest.mark.parametrize("third", [0.33, 0.333])
def test_rounded_thirds_are_uniform(third):
    assert rules.Brier().score([third] * 3, 0) == pytest.approx(1 / 3, abs=1e-15)


@pytest.mark.parametrize(
    ("report", "message"),
    [
        ((0.2, 0.3), "sums to 0.5"),
        ((70, 0, 0), "sums to 70"),
        ((0.5, 0.49), "sums to 0.99"),
        ((0.3351, 0.3351, 0.3351), "sums to 1.0053"),
        ((1.2, -0.2), "entry -0.2"),
        ((np.nan, 1), "entry nan"),
        (0.7, "one probability per outcome"),
        (("a", "b"), "numbers only"),
        ([1 / 31] * 31, "2 to 30"),
    ],
)
def test_a_bad_report_is_refused(report, message):
    with pytest.raises(ValueError, match=message):
        rules.Brier().score(report, 0)


@pytest.mark.parametrize("outcome", [3, -1, 0.5, "Win"])
def test_a_bad_outcome_is_refused(outcome):
    with pytest.raises(ValueError, match="0 to 2"):
        rules.Brier().score((0.5, 0.3, 0.2), outcome)


@pytest.mark.parametrize(
    "text",
    [
        "50%, 30%, 20%",
        "(0.5,0.3,0.2)",
        "[.5 .3 .2]",
        "0,5; 0,3; 0,2",
        "1/2, 3 / 10, 20 %",
        "0,5, 0,3, 0,2",
        "50%,30%,20%",
    ],
)
def test_typed_distributions(text):
    assert read_numbers(text) == pytest.approx([0.5, 0.3, 0.2])


def test_a_users_entropy_scores_minus_infinity_on_a_face():
    rule = pw.ScoringRule.from_potential(lambda p: xlogy(p, p).sum(), 3)
    assert_allclose(rule.scores((0, 0.5, 0.5)), [-np.inf, np.log(0.5), np.log(0.5)], atol=1e-8)
    assert rule.score((1e-6, 0.5, 0.5 - 1e-6), 0) == pytest.approx(np.log(1e-6), abs=1e-4)
    assert rule.strict
    assert rule.estimated


def test_a_kinked_potential_is_proper_but_not_strictly():
    rule = pw.ScoringRule.from_potential(max, 2)
    assert not rule.strict
    assert_allclose(rule.scores((0.7, 0.3)), [1, 0], atol=1e-9)


@pytest.mark.parametrize(
    ("G", "message"),
    [
        (lambda p: -(p @ p), "change the sign"),
        (lambda p: np.sin(9 * p[0]), "not convex"),
        (lambda p: p @ np.log(p), "xlogy"),
        (lambda p: p, "one number"),
    ],
)
def test_a_bad_potential_is_refused(G, message):
    with pytest.raises(ValueError, match=message):
        pw.ScoringRule.from_potential(G, 3)


@pytest.mark.parametrize(
    "make", [lambda: rules.Power(1), lambda: rules.Exponential(710), lambda: rules.Beta(np.nan)]
)
def test_a_bad_parameter_is_refused(make):
    with pytest.raises(ValueError, match="must be"):
        make()


@pytest.mark.parametrize(
    ("rule", "n", "worst"),
    [
        (rules.Brier(), 2, 0.5**0.5),
        (rules.Brier(), 5, 0.8**0.5),
        (rules.Power(2), 3, (2 / 3) ** 0.5),
        (rules.Log(), 2, 0.3166022563),
        (rules.Power(1.1), 3, 6**0.5 / 0.6),
        (rules.Power(1.05), 3, 6**0.5 / 0.3),
        (pw.ScoringRule.from_formula("sum(exp(12 p_i))", 3), 3, (np.exp(12) - 1) / (6 * 6**0.5)),
        (pw.ScoringRule.from_formula("(p - 0.3)^4 + p", 2), 2, np.inf),
        (rules.Exponential(1e-5), 2, 2**0.5 * 1e5),
        (rules.Log(), 3, np.inf),
        (rules.Power(3), 3, np.inf),
        (rules.Exponential(10), 2, 2**0.5 / 10),
    ],
)
def test_worst_case_ratio(rule, n, worst):
    assert bounds.worst_case_ratio(rule, n).value == pytest.approx(worst, abs=1e-9, rel=1e-10)


@pytest.mark.parametrize("rule", ANY_N)
def test_the_gradient_terms_sum_to_the_slope_of_the_objective(rule):
    f, p = maps.Bandwagon((0.2, 0, -0.1), 2), np.array([0.5, 0.3, 0.2])
    for direction in simplex.tangent_basis(3).T:
        ends = p + 1e-6 * np.array([[-1], [1]]) * direction
        slope = np.diff(rule.expected_score(ends, f(ends)))[0] / 2e-6
        assert pw.gradient_terms(rule, f, p).total @ direction == pytest.approx(slope, abs=1e-8)


@pytest.mark.parametrize(
    ("text", "G", "n"),
    [
        ("sum(p_i^2) - 1.2p1^2", lambda p: p @ p - 1.2 * p[0] ** 2, 8),
        ("sum(p_i^3) - 0.05sum(p_i^2)", lambda p: (p**3).sum() - 0.05 * p @ p, 3),
    ],
)
def test_a_potential_that_bends_wrongly_in_one_direction_or_corner_is_refused(text, G, n):
    for make, given in [(pw.ScoringRule.from_formula, text), (pw.ScoringRule.from_potential, G)]:
        with pytest.raises(pw.InputError, match="not convex"):
            make(given, n)


def test_a_slight_kink_the_wrong_way_is_refused():
    with pytest.raises(pw.InputError, match="not convex"):
        pw.ScoringRule.from_formula("p^2 - 0.0001|p - 0.4321|", 2)


@pytest.mark.parametrize(
    ("text", "n", "strict"),
    [("p^10", 2, True), ("p^10 + p", 2, True), ("max(p - 0.5, 0)^2", 2, False), ("p1^2", 3, False)],
)
def test_a_very_flat_potential_is_still_strict(text, n, strict):
    assert pw.ScoringRule.from_formula(text, n).strict == strict


@pytest.mark.parametrize("alpha", [1.1, 1.5])
def test_a_python_potential_whose_slope_settles_slowly_on_a_face(alpha):
    rule, p = (
        pw.ScoringRule.from_potential(lambda p: (p**alpha).sum(), 2),
        simplex.binary([0, 1e-12, 1e-7]),
    )
    assert_allclose(rule.scores(p), rules.Power(alpha).scores(p), atol=3e-4)


def test_a_noisy_potential_and_a_subclass_that_is_not_convex_are_refused():
    rng = np.random.default_rng(0)
    with pytest.raises(pw.InputError, match="noisy"):
        pw.ScoringRule.from_potential(lambda p: p @ p + 1e-6 * rng.random(), 2)

    class Upturned(rules.Brier):
        def raw_potential(self, p):
            return -super().raw_potential(p)

    with pytest.raises(pw.InputError, match="concave"):
        pw.solve(Upturned(), maps.BankRun())
