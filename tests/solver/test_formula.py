import math

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import perfwidgets as pw
from perfwidgets import maps, rules
from perfwidgets.formula.jets import evaluate
from perfwidgets.formula.parser import parse
from perfwidgets.formula.typesetting import latex
from tests.solver.formulas import scalars

read_map, read_rule = pw.ResponseMap.from_formula, pw.ScoringRule.from_formula
BINARY = {
    0.45: [
        *["0.2 + 0.5*p", "0.2 + 0.5p", ".2+.5p", "0.5·p + 0.2", "20% + 0.5p", "f(p) = 0.2 + 0.5p"],
        *["f(x) = 0.2 + 0.5x", r"$\frac{1}{5} + \frac{p}{2}$", "0.2 + ½p", "q = 2e-1 + p_{1}/2"],
    ],
    0.25: ["p^2", "p**2", "p²", "p(1-p)", "0.5×p", "p1 p2", "p1p2", "pow(p, 2)", "2^-2", "2⁻²"],
    0.5: [
        "1 − p",
        "1 – p",
        "clip(3p - 1, 0, 1)",
        "sin²(πp/2)",
        "(p2, p1)",
        "-p^2 + 0.75 if p==.5 else p",
    ],
    1: ["4p(1-p)", "min(1, 2p)", "min(1,2p)", "1 if 0.4 < p <= 0.6 else 0"],
    0.476: ["p - 3(p-1/10)(p-3/5)(p-9/10)/2"],
    0.689974: [
        *["1/(1+e^(-8(p-0.4)))", "1/(1+e^{-8(p-0.4)})", "1/(1+np.exp(-8*(p-0.4)))"],
        "sigmoid(8(p - 0.4))",
    ],
    0.2: ["|p-0.7|", "||p-0.7| - 0.4|", "abs(p - 0.7)", "|p-0.9||p-1|"],
    0.707107: ["√p", "sqrt p", r"\sqrt{p}", "p^0.5", "p^p"],
    0.9: ["0.9 if p>0.4 else 0.1", "np.where(p ≥ 0.4, 0.9, 0.1)"],
}


@pytest.mark.parametrize(("text", "value"), [(t, v) for v, texts in BINARY.items() for t in texts])
def test_two_outcome_maps(text, value):
    assert read_map(text, 2)((0.5, 0.5))[0] == pytest.approx(value, abs=1e-6)


@pytest.mark.parametrize("text", ["(p2, p3, p1)", "p_2; p_3; p_1", "[p₂, p₃, p₁]"])
def test_three_outcome_maps(text):
    assert_allclose(read_map(text, 3)((0.5, 0.3, 0.2)), (0.3, 0.2, 0.5))


@pytest.mark.parametrize(
    ("text", "known", "n"),
    [
        ("p ln p + (1-p) ln(1-p)", rules.Log(), 2),
        ("plnp + (1−p)log(1−p)", rules.Log(), 2),
        ("p1 ln p1 + p2 ln p2 + p3 ln p3", rules.Log(), 3),
        ("p1 ln p1 + p2 ln p2 + (1-p1-p2) ln(1-p1-p2)", rules.Log(), 3),
        ("Σ pᵢ ln pᵢ", rules.Log(), 4),
        ("p1^2+p2^2+p3^2", rules.Brier(), 3),
        ("p₁²+p₂²+p₃²", rules.Brier(), 3),
        ("sum(p_i^2)", rules.Brier(), 3),
        ("G(p) = ‖p‖", rules.Spherical(), 3),
        ("||p||^2", rules.Brier(), 3),
        ("2e^(4p)/4", rules.Exponential(4), 2),
    ],
)
def test_a_typed_rule_is_its_built_in_twin(text, known, n):
    rule, p = read_rule(text, n), np.random.default_rng(0).dirichlet(np.ones(n), 9)
    for method in ("potential", "scores", "gradient", "hessian"):
        assert_allclose(getattr(rule, method)(p), getattr(known, method)(p), atol=1e-10)
    assert_allclose(rule.scores(np.eye(n)), known.scores(np.eye(n)), atol=1e-11)
    assert_allclose(rule.potential(np.eye(n)), known.potential(np.eye(n)), atol=1e-15)
    f = maps.Bandwagon(np.linspace(0.3, 0, n), 2)
    assert_allclose(pw.solve(rule, f).optima, pw.solve(known, f).optima, atol=1e-7)
    assert rule.strict
    assert eval(repr(rule)) == rule


def test_a_kinked_rule_is_proper_but_not_strictly():
    rule = read_rule("max(p, 1-p)", 2)
    assert (rule.potential((0.5, 0.5)), rule.strict) == (0.5, False)


def test_a_vector_formula_has_the_exact_jacobian():
    f, known = read_map("softmax((0.15, 0, -0.1) + 3p)", 3), maps.Bandwagon((0.15, 0, -0.1), 3)
    p = np.random.default_rng(0).dirichlet(np.ones(3), (2, 3))
    assert_allclose(f.jacobian(p), known.jacobian(p), atol=1e-14)


@pytest.mark.parametrize(
    "name",
    [
        "exp",
        "ln",
        "log2",
        "log10",
        "sqrt",
        "abs",
        "sin",
        "cos",
        "tan",
        "arctan",
        "sinh",
        "cosh",
        "tanh",
        "sigmoid",
        "logit",
    ],
)
def test_every_function_has_the_right_derivatives(name):
    rule = read_rule(f"30p^2 + p {name}(0.3 + 0.4p)", 2)
    p, step = np.array([0.3, 0.7]), np.array([1e-5, -1e-5])
    rise = rule.potential(p + step) - rule.potential(p - step)
    assert rule.gradient(p) @ step == pytest.approx(rise / 2, rel=1e-8)
    bend = rule.gradient(p + step) - rule.gradient(p - step)
    assert_allclose(rule.hessian(p) @ step, bend / 2, rtol=1e-8)


def test_named_parameters():
    f = read_map("s + a(p - s)", n=2, parameters={"a": 0.3, "s": 0.7})
    s = pw.solve(rules.Brier(), f)
    assert s.report[0] == pytest.approx(0.85)
    assert s.inaccuracy_bound.value == pytest.approx(0.105 * 2**0.5)
    assert f.latex == r"f_1(p) = s + a\,\left(p -s\right)"
    assert eval(repr(f)) == f


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1.2p", "gives 1.2 at p = 1"),
        ("0,2 + 0,5p", "with a point"),
        ("0,5p", "with a point"),
        ("min(0,5, p)", "with a point"),
        ("1/2p", r"two readings.*\(1/2\)p.*1/\(2p\)"),
        ("p[1]", "two readings.*p1.*p2"),
        ("e^-2p", "two readings"),
        ("ln 2p", "two readings"),
        ("0.1 + a + 0.5p", "'a' at character 7"),
        ("__import__('os')", "'__import__' at character 1"),
        ("p3", "Unknown name"),
        ("9^9^9", "limit"),
        ("p+" * 1000 + "p", "limit is 2,000"),
        ("(" * 51 + "p" + ")" * 51, "limit of 50"),
        ("-" * 60 + "p", "limit of 50"),
        ("p/p", "no value at p = 0"),
        ("(p", "Expected '\\)'"),
        ("", "Expected a number"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_map_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        read_map(text, 2)


def test_formulas_at_the_limits_are_read():
    assert read_map("(" * 50 + "p" + ")" * 50, 2)((0.3, 0.7))[0] == 0.3
    assert read_map("p" + "+p-p" * 499, 2)((0.25, 0.75))[0] == 0.25


def test_a_concave_potential_is_refused():
    with pytest.raises(ValueError, match=r"concave.*change the sign"):
        read_rule("-p ln p - (1-p) ln(1-p)", 2)


PIECES = [*"p1290.,;()[]{}|‖+-*/^²√ %<=_e\\", "ln", "sum", "max", "p_i", " if ", " else ", "p2"]


@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
@pytest.mark.parametrize("n", [2, 3])
def test_any_text_is_read_or_refused(n, text):
    p = np.full(n, 1 / n)
    for read, use in [
        (read_map, lambda f: f.jacobian(p)),
        (read_rule, lambda rule: rule.scores(p)),
    ]:
        try:
            made = read(text, n)
        except ValueError:
            continue
        assert not np.isnan(use(made)).any()
        assert made.latex.count("{") == made.latex.count("}")
        assert "<" not in made.latex


def _combine(inner):
    forms = [
        ("{} + {}", lambda a, b: a + b),
        ("({}) − ({})", lambda a, b: a - b),
        ("({})({})", lambda a, b: a * b),
        ("({})/(2 + cos({}))", lambda a, b: a / (2 + math.cos(b))),
        ("-({})² + |{}|", lambda a, b: -(a**2) + abs(b)),
        ("max({}, {})", max),
    ]
    return st.builds(
        lambda form, a, b: (form[0].format(a[0], b[0]), form[1](a[1], b[1])),
        st.sampled_from(forms),
        inner,
        inner,
    )


LEAVES = st.sampled_from([("p", 0.3), ("2p", 0.6), ("p2", 0.7), ("25%", 0.25), ("1 - p", 0.7)])


@given(st.recursive(LEAVES, _combine, max_leaves=8))
def test_generated_formulas_have_the_value_that_python_computes(case):
    text, value = case
    assert read_map(f"sin({text})^2", 2)((0.3, 0.7))[0] == pytest.approx(math.sin(value) ** 2)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[("Σ(1-p_i)^2", 0.98 + 0.4), (r"\sum_i (p_i - 1)^2/2", 0.69), ("Σ(p_i)(1 + p_i)", 1.38)],
        *[("sum(p_i^2)^0.5", 0.38**0.5), ("Σ(p_i^2)^0.5", 0.38**0.5), ("Σ(p_i^2) + 1", 1.38)],
    ],
)
def test_what_a_sum_takes_in(text, value):
    assert read_rule(text, 3).potential((0.5, 0.3, 0.2)) == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[
            (r"\sqrt[3]{p}", 0.3 ** (1 / 3)),
            ("tan⁻¹(p)", math.atan(0.3)),
            ("tan^-1 p", math.atan(0.3)),
        ],
        *[
            ("0·5p", 0.15),
            ("2·10^{-1} p", 0.06),
            ("p^2·3/4", 0.0675),
            ("logit⁻¹(p)", 1 / (1 + math.exp(-0.3))),
        ],
        *[("0.9 if p = 0.3 else 0.1", 0.9), (r"\left|p - \left|p - 1\right|\right|", 0.4)],
    ],
)
def test_notation_that_is_easily_misread(text, value):
    assert read_map(text, 2)((0.3, 0.7))[0] == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *[
            ("sum(1-p_i)^2", "two readings"),
            ("Σ(p_i^2)^2", "two readings"),
            ("Σ^3 p_i^2", "Expected"),
        ],
        *[
            ("1·5p1^2", "1.5 or 1\\*5"),
            ("p1 + 2³√p2", "two readings"),
            (r"\frac 1 2 p1", "a brace"),
        ],
        *[("sin⁻¹(p1)", "inverse of sin"), ("p1 = p1^2", "Expected nothing more")],
    ],
)
def test_notation_with_two_readings_is_refused(text, message):
    with pytest.raises(pw.InputError, match=message):
        read_rule(text, 3)


def test_nested_chains_of_comparisons_do_not_multiply():
    text = "p"
    for _ in range(24):
        text = f"(p if 0<{text}<1 else 0)"
    f = read_map(text, 2)
    assert f((0.3, 0.7))[0] == 0.3
    assert len(f.latex) < 5000


def assert_reads_back(text, n, parameters):
    tree = parse(text, n, parameters)
    again = parse(latex(tree), n, parameters)
    points = np.random.default_rng(0).dirichlet(np.ones(n), 40)
    assert_allclose(
        evaluate(again, points).value, evaluate(tree, points).value, rtol=1e-9, atol=1e-12
    )


@pytest.mark.parametrize("n", [2, 3])
@settings(max_examples=200)
@given(st.data())
def test_the_typeset_form_read_back_is_the_same_function(n, data):
    text, _ = data.draw(scalars(n, leaves=4))
    assume(len(text) < 400)
    assert_reads_back(text, n, {})


@pytest.mark.parametrize(
    "text",
    [
        *[
            "0.2+0.5(p1>0.5)",
            "(p1 > 0.2) + (p2 > 0.3)/2",
            "p1 == 0.5",
            "2e-5^p1",
            "2*(1/2)*⅓^p1 p2",
        ],
        *["sum(p_i^2) p_i", "-sum(p_i^3) p", "p/sum(p_i^2)^2", "abs(abs(p))", "||p||", "pi p1"],
        *[
            "softmax((0, 1, 2) + α p)",
            "rate2*p1 + a_b*a1 + Σ(π p_i)",
            "clip(2p1, 0, 1)",
            "sin²p1 log10(p2)",
        ],
    ],
)
def test_the_typeset_form_of_awkward_formulas(text):
    assert_reads_back(text, 3, {"α": 2, "rate2": 3, "a_b": 5, "a1": 7})


@given(
    st.lists(st.sampled_from([*PIECES, "Σ", ">", " and ", "p1", "0.5"]), max_size=9).map("".join)
)
@settings(max_examples=1500)
def test_any_text_that_is_read_is_typeset_faithfully(text):
    try:
        parse(text, 3, {})
    except pw.InputError:
        return
    assert_reads_back(text, 3, {})


def test_a_root_of_something_level_has_no_slope():
    f = read_map("0.3p + 0.1sqrt(max(p - 0.5, 0))", 2)
    assert 2 * f.jacobian((0.2, 0.8))[0, 0] == pytest.approx(0.3)
    rule = read_rule("sum(p_i^2) + 0^0.5 + max(p - 0.5, 0)^1.5", 2)
    assert_allclose(rule.scores((0.2, 0.8)), rules.Brier().scores((0.2, 0.8)))
    assert rule.curvature((0.2, 0.8)) == pytest.approx(2)


def test_a_condition_can_be_subtracted():
    assert read_map("1 - (p > 0.5)", 2)([(0.2, 0.8), (0.8, 0.2)])[:, 0].tolist() == [1, 0]


@pytest.mark.parametrize("n", [2, 3])
@pytest.mark.parametrize("text", ["||p||^2", "| |p| |²", r"\left|\left|p\right|\right|^2", "‖p‖^2"])
def test_doubled_bars_are_the_norm(text, n):
    rule, f = pw.ScoringRule.from_formula(text, n), maps.Affine((0.7, 0.3, 0)[:n], 0.3)
    assert_allclose(pw.solve(rule, f).report, pw.solve(rules.Brier(), f).report, atol=1e-6)


def test_doubled_bars_around_one_number_are_refused():
    with pytest.raises(pw.InputError, match="one value per outcome"):
        pw.ScoringRule.from_formula("||p - 0.5||^2", 2)
    assert pw.ResponseMap.from_formula("||p - 0.5| - 0.3|", 2)((0.5, 0.5))[0] == pytest.approx(0.3)
