"""Generated formulas, each as text beside the same function in mpmath."""

import mpmath as mp
from hypothesis import strategies as st


def _unary(text, fn):
    return lambda a, b: (text.format(a[0]), lambda p: fn(a[1](p)))


def _binary(text, fn):
    return lambda a, b: (text.format(a[0], b[0]), lambda p: fn(a[1](p), b[1](p)))


# Each is defined for all real arguments, and written without help for the parser.
FORMS = [
    _binary("({}) + ({})", lambda a, b: a + b),
    _binary("({}) - ({})", lambda a, b: a - b),
    _binary("({})*({})", lambda a, b: a * b),
    _binary("({})*(-({})*0.5)", lambda a, b: -a * b / 2),
    _binary("({})/(1.5 + cos({}))", lambda a, b: a / (1.5 + mp.cos(b))),
    _binary("max({}, {})", max),
    _binary("min({}, {})", min),
    _binary(
        "(({0}) if ({0}) < ({1}) - 0.013 else -({1}))", lambda a, b: a if a < b - 0.013 else -b
    ),
    _binary("(({0}) + 0.5(0.11 < ({1}) <= 0.63))", lambda a, b: a + 0.5 * (0.11 < b <= 0.63)),
    _binary(
        "(({0} > 0.27 or {1} < 0.17) and {0} < 0.83)*2",
        lambda a, b: 2 * ((a > 0.27 or b < 0.17) and a < 0.83),
    ),
    _binary("(0.5 + |{}|)^sin({})", lambda a, b: (0.5 + abs(a)) ** mp.sin(b)),
    _unary("abs({})", abs),
    _unary("-({})^2", lambda a: -(a**2)),
    _unary("({})^3", lambda a: a**3),
    _unary("sqrt(abs({}))", lambda a: mp.sqrt(abs(a))),
    _unary("ln(0.1 + ({})^2)", lambda a: mp.log(0.1 + a**2)),
    _unary("exp(-30({})^2)", lambda a: mp.exp(-30 * a**2)),
    _unary("sin(9({}))", lambda a: mp.sin(9 * a)),
    _unary("tan(sin({}))", lambda a: mp.tan(mp.sin(a))),
    _unary("arctan({})", mp.atan),
    _unary("tanh({})", mp.tanh),
    _unary("sinh(cos({})) - cosh(0.5)", lambda a: mp.sinh(mp.cos(a)) - mp.cosh(0.5)),
    _unary("floor(2.7 sin({}) + 0.01)/3", lambda a: mp.floor(2.7 * mp.sin(a) + 0.01) / 3),
    _unary(
        "logit(0.5 + 0.4sin({}))",
        lambda a: mp.log((0.5 + 0.4 * mp.sin(a)) / (0.5 - 0.4 * mp.sin(a))),
    ),
]


def scalars(n, leaves=5):
    """Generate (text, function of the report) with one real value."""
    entries = [(f"p{i + 1}", lambda p, i=i: p[i]) for i in range(n)]
    others = [
        ("0.37", lambda p: mp.mpf(0.37)),
        ("2e-5", lambda p: mp.mpf(2e-5)),
        ("(1 - 3p1)", lambda p: 1 - 3 * p[0]),
        ("sum(p_i^2)", lambda p: sum(x * x for x in p)),
        ("sum(p_i^1.5)*p2", lambda p: sum(x**1.5 for x in p) * p[1]),
        ("max(p_i)", max),
        ("‖p‖", lambda p: mp.sqrt(sum(x * x for x in p))),
    ]
    return st.recursive(
        st.sampled_from(entries + others),
        lambda inner: st.builds(
            lambda form, a, b: form(a, b), st.sampled_from(FORMS), inner, inner
        ),
        max_leaves=leaves,
    )


@st.composite
def typed_maps(draw, n):
    """Generate (text, function from the report to the belief)."""
    parts = [draw(scalars(n)) for _ in range(n - 1)]

    def belief(p):
        weights = [mp.exp(2 * mp.sin(fn(p))) for _, fn in parts] + [1]
        return [weight / sum(weights) for weight in weights]

    logits = [f"2sin({text})" for text, _ in parts]
    return f"sigmoid({logits[0]})" if n == 2 else f"softmax({', '.join(logits)}, 0)", belief
