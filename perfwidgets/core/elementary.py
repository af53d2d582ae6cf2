"""The functions of one number that a formula may use, each with its derivative.

A derivative is stated here and nowhere else. It is written in arithmetic and in other functions of
this table, so the same line serves for floats (`formula.jets`, which also differentiates it again)
and for the expressions that proofs bound (`intervals.functions`).
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from .simplex import Array

Apply = Callable[[str, Any], Any]
"""Applies the function of this name to a jet or an expression."""


class Elementary(NamedTuple):
    """A function's `value` on an array, and its `slope(x, f)`, where `f` is an `Apply`."""

    value: Callable[[Array], Array]
    slope: Callable[[Any, Apply], Any]


def in_domain(x: Array) -> Array:
    """Forgive the rounding that leaves 1 − p1 − p2 just below 0 on a face."""
    return np.where((x <= 0) & (x > -1e-15), 0, x)


def _logarithm(base: float) -> Elementary:
    k = 1 / math.log(base)
    return Elementary(lambda x: k * np.log(in_domain(x)), lambda x, f: k * x**-1)


ELEMENTARY = {
    "exp": Elementary(np.exp, lambda x, f: f("exp", x)),
    "ln": _logarithm(math.e),
    "log2": _logarithm(2),
    "log10": _logarithm(10),
    "sqrt": Elementary(lambda x: np.sqrt(in_domain(x)), lambda x, f: 0.5 * x**-0.5),
    "abs": Elementary(np.abs, lambda x, f: f("signum", x)),
    "signum": Elementary(np.sign, lambda x, f: 0 * x),
    "floor": Elementary(np.floor, lambda x, f: 0 * x),
    "sin": Elementary(np.sin, lambda x, f: f("cos", x)),
    "cos": Elementary(np.cos, lambda x, f: -f("sin", x)),
    "tan": Elementary(np.tan, lambda x, f: f("cos", x) ** -2),
    "arctan": Elementary(np.arctan, lambda x, f: (1 + x**2) ** -1),
    "sinh": Elementary(np.sinh, lambda x, f: f("cosh", x)),
    "cosh": Elementary(np.cosh, lambda x, f: f("sinh", x)),
    # In these forms the slopes keep their digits, and do not overflow, far out in the tails.
    "tanh": Elementary(np.tanh, lambda x, f: 4 * f("sigmoid", 2 * x) * f("sigmoid", -2 * x)),
    "sigmoid": Elementary(special.expit, lambda x, f: f("sigmoid", x) * f("sigmoid", -x)),
    "logit": Elementary(special.logit, lambda x, f: (x * (1 + -x)) ** -1),
}
TYPED = tuple(name for name in ELEMENTARY if name != "signum")
"""Those that a person may type. The sign is here only as the slope of abs."""
