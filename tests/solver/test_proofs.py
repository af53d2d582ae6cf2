"""Proved optima: the bound is true, it is tight, and a failure says why."""

from fractions import Fraction

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import perfwidgets as pw
from perfwidgets import constructions, maps, rules, simplex
from perfwidgets.formula.expressions import expressions
from perfwidgets.formula.parser import parse
from perfwidgets.intervals import arithmetic
from perfwidgets.intervals.algebra import reports
from perfwidgets.intervals.boxes import Boxes
from perfwidgets.intervals.branching import GLANCE
from perfwidgets.intervals.ceiling import Ceiling
from perfwidgets.intervals.functions import exp
from perfwidgets.intervals.program import Program
from perfwidgets.solver import optimum
from perfwidgets.solver.proof import ScoreCeiling
from tests.solver.formulas import scalars, typed_maps

M, R = pw.ResponseMap.from_formula, pw.ScoringRule.from_formula
BRIER, LOG = rules.Brier(), rules.Log()
SEEDS = st.integers(0, 10**6)


@pytest.fixture(autouse=True)
def forty_digits():
    with mp.workdps(40):
        yield


def squares(p):
    return sum(x * x for x in p)


# Each rule beside its score for outcome i, written out in mpmath.
SCORES = [
    (lambda n: BRIER, lambda p, i: 2 * p[i] - squares(p)),
    (lambda n: LOG, lambda p, i: mp.log(p[i])),
    (lambda n: rules.Spherical(), lambda p, i: p[i] / mp.sqrt(squares(p))),
    (lambda n: rules.Power(1.5), lambda p, i: 1.5 * p[i] ** 0.5 - 0.5 * sum(x**1.5 for x in p)),
    (lambda n: R("sum(p_i ln p_i)", n), lambda p, i: mp.log(p[i])),
    (
        lambda n: R("sum(p_i^2) + |p1 - 0.3|", n),
        lambda p, i: 2 * p[i] - squares(p) + mp.sign(p[0] - 0.3) * ((i == 0) - mp.mpf(0.3)),
    ),
]


def exactly(point):
    """Return a report in mpmath that sums to exactly 1."""
    head = [mp.mpf(float(x)) for x in point[:-1]]
    return [*head, max(1 - sum(head), mp.mpf(0))]


def true_score(score, belief, point):
    p = exactly(point)
    return sum(q * score(p, i) for i, q in enumerate(belief(p)))


@settings(max_examples=150)
@given(scalars(3, leaves=8), SEEDS, st.sampled_from([0, 1e-9, 1e-3, 0.3]))
def test_a_range_holds_the_true_value(formula, seed, width):
    (text, true), rng = formula, np.random.default_rng(seed)
    (target,) = expressions(parse(text, 3, {}), reports(3))
    points = rng.multinomial(2**40, rng.dirichlet([0.5] * 3, 8)) / 2**40
    box = np.array([points - width * rng.random((8, 3)), points + width * rng.random((8, 3))])
    low, high = Program([target]).run(box.clip(0, 1).swapaxes(1, 2)).of(target)[:, 0]
    # A constant part such as cosh(0.5) is the float that NumPy gives for it.
    for point, least, most in zip(points, low, high, strict=True):
        value = true(exactly(point))
        assert least - 1e-13 * (1 + abs(value)) <= value <= most + 1e-13 * (1 + abs(value))


@given(st.lists(st.floats(-1e200, 1e200), min_size=2, max_size=2))
def test_sums_and_products_round_outwards(numbers):
    (a, b), (x, y) = np.array([numbers] * 2).T[..., None], map(Fraction, numbers)
    with np.errstate(all="ignore"):
        found = (
            arithmetic.add(a, b),
            arithmetic.multiply(a, b),
            arithmetic.weighted(0.5, [3, -1], [a, b]),
        )
    for (low, high), true in zip(found, [x + y, x * y, Fraction(1, 2) + 3 * x - y], strict=True):
        assert float(low[0]) <= true <= float(high[0])


@given(
    st.floats(1e-3, 0.999),
    st.sampled_from(["exp(9p)", "ln p", "p^0.3", "sin(50p)", "p ln p", "sigmoid(p)"]),
)
def test_functions_round_outwards(x, text):
    (target,), p = expressions(parse(text, 2, {}), reports(2)), mp.mpf(x)
    true = {
        "exp(9p)": mp.exp(9 * p),
        "ln p": mp.log(p),
        "p^0.3": p ** mp.mpf(0.3),
        "sin(50p)": mp.sin(50 * p),
        "p ln p": p * mp.log(p),
        "sigmoid(p)": 1 / (1 + mp.exp(-p)),
    }[text]
    low, high = Program([target]).run(np.array([[[x], [1 - x]]] * 2)).of(target).ravel()
    assert low < true < high < low + 1e-11 * (1 + abs(true))


@pytest.mark.parametrize("n", [2, 3])
@settings(max_examples=40)
@given(st.data(), st.sampled_from(SCORES), SEEDS)
def test_no_point_of_a_box_beats_its_bound(n, data, scoring, seed):
    (text, belief), rule, rng = data.draw(typed_maps(n)), scoring[0](n), np.random.default_rng(seed)
    p = reports(n)
    ceiling = ScoreCeiling(rule, rule.expression(p), M(text, n).expressions(p))
    switches = list(ceiling.program.switches)
    point = rng.dirichlet(np.full(n, 0.5))
    true, boxes = true_score(scoring[1], belief, point), Boxes.covering(n, len(switches), 4)
    for _ in range(25):  # follow the boxes that hold the point, in every case of the switches
        boxes = boxes.cut_at_thresholds(switches)
        low, high = boxes.ranges
        boxes = boxes[((point + 1e-15 >= low.T) & (point - 1e-15 <= high.T)).all(axis=1)]
        ceiling.tighten(boxes, -np.inf)
        assert boxes.bounds.max() + 1e-12 >= true
        boxes = boxes[boxes.bounds > -np.inf].split_into(4)


def test_the_mean_value_bound_holds_where_it_is_tight():
    """This falls from 0 at slope 1 until just before ½. Its plain range reaches 0.02."""
    x = reports(2)[0]
    boxes = Boxes.covering(2, 0, 1)
    Ceiling(0.02 * exp(100 * (x - 0.5)) - x, 2).tighten(boxes, -np.inf)
    assert boxes.ranges[:, 0, 0].tolist() == [0, 0.5]
    assert 0 <= boxes.bounds[0] < 1e-9


@pytest.mark.parametrize("n", [2, 3])
@settings(max_examples=30)
@given(st.data(), st.sampled_from(SCORES), SEEDS)
def test_no_report_beats_the_bound(n, data, scoring, seed):
    (text, belief), rule, rng = data.draw(typed_maps(n)), scoring[0](n), np.random.default_rng(seed)
    s = optimum.solve_within(rule, M(text, n), 4 * GLANCE)
    dense = rng.dirichlet(np.full(n, 0.7), 20_000).clip(1e-12)
    best = dense[np.argsort(-rule.expected_score(dense, s.f(dense)))[:5]]
    near = [(1 - t) * s.report + t * rng.dirichlet(np.ones(n)) for t in np.geomspace(1e-9, 0.1, 10)]
    assert all(true_score(scoring[1], belief, point) <= s.upper_bound for point in [*best, *near])
    assert not s.proved or s.upper_bound <= s.score + 1e-6


def test_a_proof_finds_what_the_search_was_not_shown(monkeypatch):
    """With the search held to a poor report, the bound must still be above the true optimum."""
    f, real = maps.Bandwagon((0.15, 0, -0.1), 1), optimum._search
    true = pw.solve(BRIER, f)
    poor = optimum.Maxima(np.array([[0.1, 0.1, 0.8]]), False)
    monkeypatch.setattr(
        optimum, "_search", lambda r, f, *hints: real(r, f, *hints) if hints else poor
    )
    s = pw.solve(BRIER, f, prove=True)
    assert_allclose(s.report, true.report, atol=1e-7)
    assert true.score <= s.upper_bound <= true.score + 1e-6


BINARY_RULES = [
    BRIER,
    LOG,
    rules.Spherical(),
    rules.Power(1.1),
    rules.Power(6),
    rules.Exponential(3),
    rules.Beta(0.3),
    rules.Beta(4),
    constructions.Humped(1),
    R("-sqrt(p - p^2)", 2),
    R("max(p, 1 - p, 0.6)", 2),
]
BINARY_MAPS = [
    maps.BankRun(),
    maps.Affine((1, 0), 0.4),
    maps.Linear([[0.9, 0.3], [0.1, 0.7]]),
    maps.Bandwagon((0.2, 0), -3),
    maps.PiecewiseLinear((0, 0.3, 0.4, 1), (1, 1, 0, 0)),
    constructions.random_world(1),
    M("floor(3p)/3", 2),
    M("0.1 + 0.8p^p", 2),
]


@pytest.mark.parametrize("rule", BINARY_RULES, ids=lambda rule: rule.name)
@pytest.mark.parametrize("f", BINARY_MAPS, ids=lambda f: f.name)
def test_every_built_in_rule_and_map_is_covered(rule, f):
    s, grid = pw.solve(rule, f, prove=True), simplex.grid(2, 20_000)
    assert s.proved, s.reason
    assert rule.expected_score(grid, f(grid)).max() <= s.upper_bound <= s.score + 1e-6


@pytest.mark.parametrize(
    "rule", [BRIER, LOG, rules.Spherical(), rules.Power(3), R("max(p_i)", 3)], ids=str
)
@pytest.mark.parametrize(
    "f",
    [
        maps.Affine((0.6, 0.4, 0), 0.3),
        maps.Bandwagon((0.15, 0, -0.1), 1),
        constructions.three_outcome_adversary(BRIER, 1).f,
        M("(0.8, 0.1, 0.1) if p1 + 2p2^2 < 0.6 else (0.3, 0.3, 0.4)", 3),
        M("p_i^2/sum(p_i^2)", 3),
    ],
    ids=lambda f: f.name,
)
def test_three_outcomes(rule, f):
    s, grid = pw.solve(rule, f, prove=True), simplex.grid(3, 200)
    assert s.proved, s.reason
    assert rule.expected_score(grid, f(grid)).max() <= s.upper_bound <= s.score + 1e-6


@pytest.mark.parametrize("factor", [1e-9, 1e9])
def test_the_gap_follows_the_rules_range(factor):
    s = pw.solve(R(f"{factor}*sum(p_i^2)", 2), maps.Affine((0.7, 0.3), 0.3), prove=True)
    assert s.proved
    assert 0.598 * factor <= s.upper_bound <= (0.598 + 1e-6) * factor


def test_each_way_of_being_sure():
    exact, searched = (pw.solve(rule, maps.Affine((0.7, 0.3), 0.3)) for rule in (BRIER, LOG))
    assert (exact.method, exact.proved, exact.upper_bound) == ("exact", True, pytest.approx(0.598))
    assert (searched.method, searched.proved, searched.upper_bound) == ("searched", False, np.inf)
    assert "prove=True" in searched.reason


def test_python_code_is_not_proved():
    s = pw.solve(BRIER, pw.ResponseMap.from_binary(lambda p: 0.3), prove=True)
    assert (s.proved, s.upper_bound) == (False, pytest.approx(1))
    assert "the map is Python code" in s.reason

    class Bent(maps.BankRun):
        def raw_belief(self, p):
            return p[..., ::-1]

    assert not pw.solve(BRIER, Bent(), prove=True).proved


def test_a_proof_that_runs_out_says_so_and_keeps_its_bound(monkeypatch):
    monkeypatch.setattr(optimum, "THOROUGH", GLANCE)
    done = []
    s = pw.solve(LOG, maps.Bandwagon((0.1, 0, 0, 0, 0, -0.1), 1), True, done.append)
    assert "budget" in s.reason
    assert s.score + 1e-6 < s.upper_bound < 1e-9
    assert 0 < done[0] < done[-1] <= 1


@pytest.mark.parametrize(
    ("text", "n", "report", "score"),
    [
        ("0.95 if p == 0.9 else 0.5", 2, [0.9, 0.1], 0.9),
        ("0.95 if 0.91234 < p < 0.912341 else 0.5", 2, [0.912341, 0.087659], 0.902164),
        ("0.5 + 0.4exp(-((p - 0.81234)/1e-6)^2)", 2, [0.81234, 0.18766], 0.804631),
        (
            "1/3 + (0.6, -0.3, -0.3) exp(-((p1 - 0.803)^2 + (p2 - 0.111)^2)/0.001^2)",
            3,
            [0.803, 0.111, 0.086],
            0.84754,
        ),
        ("(0.9, 0.05, 0.05) if p1 == 0.7 else (0.4, 0.3, 0.3)", 3, [0.7, 0.15, 0.15], 0.755),
        (
            "(0.9,0.04,0.03,0.03) if 0.71<p1<0.72 else (0.4,0.2,0.2,0.2)",
            4,
            [0.72, 0.1, 0.09, 0.09],
            0.7702,
        ),
        (
            "(0.86,.02,.02,.02,.02,.02,.02,.02) if 0.71<p1<0.711 and 0.05<p2<0.051 else 0p + 1/8",
            8,
            [0.711, 0.05, *[0.239 / 6] * 6],
            0.716939,
        ),
    ],
)
def test_a_narrow_peak_or_window_is_found_by_default(text, n, report, score):
    s = pw.solve(BRIER, M(text, n))
    assert_allclose(s.report, report, atol=2e-5)
    assert s.score == pytest.approx(score, abs=2e-6)
    assert s.distance_bound.value is None


@pytest.mark.parametrize("n", [3, 4])
def test_a_narrow_peak_is_found_by_default_beside_a_kink_that_is_elsewhere(n):
    at = np.array([0.803, 0.111, *[0.086 / (n - 2)] * (n - 2)])
    rise = np.array([0.6, *[-0.6 / (n - 1)] * (n - 1)])
    bump = "exp(-((p1 - 0.803)^2 + (p2 - 0.111)^2)/0.0003^2)"
    s = pw.solve(BRIER, M(f"1/{n} + {tuple(rise.tolist())} {bump} min(1, 4p1)", n))
    assert s.score == pytest.approx(2 * at @ (1 / n + rise) - at @ at, abs=1e-6)


def test_twin_narrow_peaks_tie():
    f = M("0.5 + 0.4exp(-((p - 0.81234)/1e-5)^2) - 0.4exp(-((p - 0.18766)/1e-5)^2)", 2)
    assert_allclose(pw.solve(BRIER, f).optima[:, 0], [0.81234, 0.18766], atol=1e-6)


@pytest.mark.parametrize(
    ("text", "n", "lipschitz"),
    [
        ("0.3 + 0.1p^0.9", 2, np.inf),
        ("0.5 + 0.1p ln p", 2, np.inf),
        ("0.3 + 0.1|p - 0.31234|^0.5", 2, np.inf),
        ("0.5 + 1e-6(p > 0.31234)", 2, np.inf),
        ("(0.9,0.04,0.03,0.03) if 0.71<p1<0.72 else (0.4,0.2,0.2,0.2)", 4, np.inf),
        ("1/3 + (0.01, -0.01, 0)p3^0.9", 3, np.inf),
        ("0.3 + 0.1p^1.01", 2, 0.101),
        ("0.3 + 0.1sqrt((p - 0.3)^2)", 2, 0.1),
        ("0.2 + 0.5p if p < 0.6 else 0.5", 2, 0.5),
        ("0.5 + 0.001exp(-((p - 0.81234)/1e-6)^2)", 2, 1000 * (2 / np.e) ** 0.5),
    ],
)
def test_a_typed_maps_lipschitz_constant(text, n, lipschitz):
    assert M(text, n).lipschitz == pytest.approx(lipschitz, rel=2e-3)


@pytest.mark.parametrize(
    ("text", "n"),
    [
        ("0.5 + 0.6exp(-((p - 0.81234)/1e-6)^2)", 2),
        ("1.2 if p == 0.123 else 0.5", 2),
        ("0.5sqrt((p - 0.31234)^2 - 1e-12)", 2),
        ("0.5 + 1e-9/(p - 0.31234)", 2),
        ("1/3 + (0.8, -0.4, -0.4) exp(-((p1 - 0.803)^2 + (p2 - 0.111)^2)/0.001^2)", 3),
        ("(0.5, 0.3, 0.3) if 0.3101 < p1 < 0.3102 else (0.5, 0.3, 0.2)", 3),
    ],
)
def test_a_map_that_leaves_the_simplex_on_a_sliver_is_refused(text, n):
    with pytest.raises(pw.InputError, match=r"must (stay|give)"):
        M(text, n)
