"""Every function of a formula against mpmath: its values and slopes, as floats and as bounds."""

import mpmath as mp
import numpy as np
import pytest

from perfwidgets.core.elementary import TYPED
from perfwidgets.formula.expressions import expressions
from perfwidgets.formula.jets import evaluate
from perfwidgets.formula.parser import parse
from perfwidgets.intervals import functions
from perfwidgets.intervals.algebra import reports
from perfwidgets.intervals.program import Program

TRUE = {
    **{
        name: getattr(mp, name)
        for name in ["exp", "ln", "log10", "sqrt", "floor", "sin", "cos", "tan"]
    },
    **{name: getattr(mp, name) for name in ("sinh", "cosh", "tanh", "sigmoid")},
    **{"log2": lambda x: mp.log(x, 2), "abs": abs, "arctan": mp.atan},
    "logit": lambda x: mp.log(x / (1 - x)),
}
POSITIVE = ("ln", "log2", "log10", "sqrt", "logit")
# The inside is curved, so that the chain rule has work to do.
CASES = {
    name: (f"{name}(0.875p^2 + 0.0625)", lambda p, f=f: f(0.875 * p**2 + 0.0625))
    if name in POSITIVE
    else (f"{name}(2.5p^2 - 1.125)", lambda p, f=f: f(2.5 * p**2 - 1.125))
    for name, f in TRUE.items()
} | {
    "power": ("(p + 0.5)^2.5 + (p - 0.5)^3", lambda p: (p + 0.5) ** 2.5 + (p - 0.5) ** 3),
    "quotient": ("p/(1 + p^2)", lambda p: p / (1 + p**2)),
    "exponent": ("(p + 0.5)^p", lambda p: (p + 0.5) ** p),
    "entropy": ("p ln p", lambda p: p * mp.ln(p)),
    "max": ("max(p^2, 0.25p + 0.125)", lambda p: max(p**2, 0.25 * p + 0.125)),
    "min": ("min(p^2, 0.25p + 0.125)", lambda p: min(p**2, 0.25 * p + 0.125)),
    "cases": ("p^3 if p > 0.4 else 2p", lambda p: p**3 if p > 0.4 else 2 * p),
    "norm": ("norm(p1, 2p1^2)", lambda p: mp.sqrt(p**2 + 4 * p**4)),
    "softmax": ("max(softmax(3p1, p1^2))", lambda p: mp.sigmoid(3 * p - p**2)),
}
POINTS = np.arange(3, 64, 5) / 64


@pytest.fixture(autouse=True)
def forty_digits():
    with mp.workdps(40):
        yield


def test_every_function_has_a_case():
    assert set(TRUE) == set(TYPED)


@pytest.mark.parametrize("name", CASES)
def test_values_and_two_derivatives_as_floats(name):
    text, true = CASES[name]
    jet = evaluate(parse(text, 2, {}), np.column_stack([POINTS, 1 - POINTS]), 2)
    for order, term in enumerate(jet.terms):
        ours = np.broadcast_to(term[(0,) * (order + 1)], POINTS.shape)
        exact = [float(mp.diff(true, mp.mpf(p), order)) for p in POINTS]
        np.testing.assert_allclose(ours, exact, rtol=1e-11, atol=1e-13)


def assert_bounds_hold_and_are_tight(target, true):
    """Check the value, and the slope and curvature along the simplex, over boxes of three sizes."""
    for order in range(3):
        program = Program([target])
        for width in (0, 2.0**-20, 2.0**-7):
            ends = np.array([POINTS - width, POINTS + width])
            low, high = program.run(np.stack([ends, 1 - ends[::-1]], axis=1)).of(target)[:, 0]
            for k, p in enumerate(POINTS):
                exact = [mp.diff(true, mp.mpf(p + x * width), order) for x in (-1, 0, 0.5, 1)]
                assert low[k] - 1e-25 <= min(exact) <= max(exact) <= high[k] + 1e-25, (order, p)
                assert width or high[k] - low[k] < 1e-9 * (1 + abs(exact[0]))
        first, second = functions.gradient(target, reports(2))
        target = first - second


@pytest.mark.parametrize("name", CASES)
def test_bounds_on_values_and_derivatives(name):
    text, true = CASES[name]
    assert_bounds_hold_and_are_tight(expressions(parse(text, 2, {}), reports(2))[0], true)


@pytest.mark.parametrize("alpha", [0.25, 1, 3.5])
def test_bounds_on_the_incomplete_beta_function(alpha):
    assert_bounds_hold_and_are_tight(
        functions.incomplete_beta(reports(2)[0], alpha),
        lambda p: mp.betainc(alpha + 1, alpha, 0, p, regularized=True),
    )


def test_slopes_far_out_in_a_tail_are_numbers():
    for text in ("tanh(4000(p - 0.5))", "sigmoid(4000(p - 0.5))"):
        jet = evaluate(parse(text, 2, {}), np.array([[0.0, 1], [1, 0]]), 2)
        assert not np.any(jet.terms[1]) and not np.any(jet.terms[2])
