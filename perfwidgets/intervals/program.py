"""The ranges of expressions over many boxes of reports at once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial, reduce

import numpy as np
from scipy import special

from ..core.simplex import Array, Mask
from . import arithmetic as ranges
from .algebra import Expr, in_order
from .functions import SWITCHES

_SPECIAL = 1e-12
"""The relative error allowed for SciPy's beta functions, which are good to about 1e-14."""


@dataclass
class Ranges:
    """What is known over m boxes.

    `states`, (2, switches, m), holds the values that each switch may take. A box is `possible` if
    every switch has one, and `regular` if no power or logarithm meets a pole or leaves its domain.
    """

    states: Array
    possible: Mask
    regular: Mask
    values: dict[Expr, Array] = field(default_factory=dict)

    def of(self, *expressions: Expr) -> Array:
        """Return the ranges of expressions, as (2, count, m)."""
        found = np.empty((2, len(expressions), len(self.possible)))
        for k, x in enumerate(expressions):
            found[:, k] = self.values[x]
        return found


class Program:
    """The steps that compute some expressions. Programs with the same `switches` share states."""

    def __init__(self, roots: Sequence[Expr], switches: Sequence[Expr] | None = None) -> None:
        self.steps = in_order(roots)
        own = [x for x in self.steps if x.op in SWITCHES]
        self.switches = {x: k for k, x in enumerate(own if switches is None else switches)}
        self.cost = sum(max(len(x.args), 1) for x in self.steps)
        self._numbers = {x: ranges.of_number(x.number) for x in self.steps if x.number is not None}
        self._floats = {x: _as_floats(x) for x in self.steps if x.op == "sum" and x.args}

    def run(self, box: Array, states: Array | None = None, hold: bool = False) -> Ranges:
        """Return the ranges over boxes (2, n, m), where the switches are within `states`.

        With `hold`, the switches take those states whatever their arguments say.
        """
        count = box.shape[-1]
        if states is None:
            states = np.broadcast_to(ranges.EVERYTHING[..., None], (2, len(self.switches), count))
        states = states.copy()
        known = Ranges(states, np.ones(count, dtype=bool), np.ones(count, dtype=bool))
        values = known.values = dict(self._numbers)
        shares: dict[tuple[Expr, ...], Array] = {}
        with np.errstate(all="ignore"):
            for x in self.steps:
                if x in values:
                    continue
                if x.op == "report":
                    values[x] = box[:, x.data[0]]
                elif x.op == "share":
                    if x.args not in shares:
                        shares[x.args] = ranges.softmax([values[arg] for arg in x.args])
                    values[x] = shares[x.args][:, x.data[0]]
                elif x.op in SWITCHES:
                    values[x] = states[:, self.switches[x]]
                    if not hold:
                        _narrow_switch(x, values[x], known)
                else:
                    value = self._step(x, known)
                    values[x] = np.maximum(value, 0) if x.nonnegative else value
        return known

    def at(self, points: Array, *expressions: Expr) -> Array:
        """Return the values at points (m, n), as (m, count); NaN where they are unbounded."""
        with np.errstate(all="ignore"):
            middle = self.run(np.array([points.T, points.T])).of(*expressions).mean(axis=0).T
        return np.where(np.isfinite(middle), middle, np.nan)

    def _step(self, x: Expr, known: Ranges) -> Array:
        args = [known.values[arg] for arg in x.args]
        match x.op:
            case "sum":
                if floats := self._floats[x]:
                    return ranges.weighted(floats[0], floats[1:], args)
                terms = map(ranges.multiply, map(ranges.of_number, x.data[1]), args)
                return reduce(ranges.add, terms, ranges.of_number(x.data[0]))
            case "product":
                return _product(x, known)
            case "test":
                (low, high), (least, most) = args[0], x.data
                return np.array(
                    [(low >= least) & (high <= most), (high >= least) & (low <= most)], float
                )
            case "choose":
                test, a, b = args
                return _chosen(
                    test,
                    a,
                    b,
                    np.array(np.broadcast_arrays(np.minimum(a[0], b[0]), np.maximum(a[1], b[1]))),
                )
            case "maximum" | "minimum":
                return _chosen(args[0], args[1], args[2], getattr(np, x.op)(args[1], args[2]))
            case "abs":
                above, below, value = args
                settled = np.where(above[0] > 0, value, np.where(below[0] > 0, -value[::-1], 0))
                decided = (above[0] == above[1]) & (below[0] == below[1])
                return np.where(decided, settled, ranges.magnitude(value))
            case "exp" | "arctan":
                return ranges.rising(getattr(np, x.op), args[0])
            case "ln":
                known.regular &= args[0][0] >= 0
                return ranges.logarithm(args[0])
            case "sin" | "cos":
                return ranges.wave(getattr(np, x.op), args[0], np.pi / 2 if x.op == "sin" else 0)
            case "beta":
                curve = partial(special.betainc, x.data + 1, x.data)
                return ranges.rising(curve, args[0].clip(0, 1), _SPECIAL)
            case "roughly":
                return ranges.outward(np.full((2, 1), x.data), _SPECIAL)
        return ranges.EVERYTHING


def _as_floats(x: Expr) -> list[float]:
    """Return a sum's constant and coefficients; none if a float cannot hold one of them."""
    numbers = [x.data[0], *x.data[1]]
    try:
        floats = [float(c) for c in numbers]
    except OverflowError:
        return []
    return (
        floats
        if all(abs(f) > 1e-300 or not c for f, c in zip(floats, numbers, strict=True))
        else []
    )


def _chosen(test: Array, a: Array, b: Array, either: Array) -> Array:
    # A compound test has been rounded, so it is only near 0 or 1.
    return np.where(test[0] > 0.5, a, np.where(test[1] < 0.5, b, either))


def _narrow_switch(x: Expr, state: Array, known: Ranges) -> None:
    allowed = (np.sign if x.op == "sign" else np.floor)(known.values[x.args[0]])
    np.maximum(state[0], allowed[0], out=state[0])
    np.minimum(state[1], allowed[1], out=state[1])
    known.possible &= state[0] <= state[1]


def _product(x: Expr, known: Ranges) -> Array:
    powers, factors = x.factors()[1], []
    for log in [base for base, e in powers.items() if base.op == "ln" and e == 1]:
        if powers.get(inner := log.args[0], 0) > 0:
            del powers[log]
            factors.append(ranges.power_times_logarithm(known.values[inner], powers.pop(inner)))
    for base, e in powers.items():
        value = known.values[base]
        if not base.nonnegative and (e < 0 or e.denominator > 1):
            known.regular &= (value[0] > 0) | ((value[1] < 0) & (e.denominator == 1))
        factors.append(value if e == 1 else ranges.power(value, e, base.nonnegative))
    return reduce(ranges.multiply, factors)
