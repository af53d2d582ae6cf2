"""Upper bounds on an expression over the part of each box that lies on the simplex."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from ..core.simplex import Array, Indices, dot, to_tangent
from . import arithmetic as ranges
from .algebra import Expr, in_order, reports
from .boxes import Boxes
from .functions import gradient, is_upright
from .program import Program, Ranges

_MOST_WALLS = 24
_LEAST_NEED = 0.05
"""No side of a box is left much longer than the others, as a slope does not tell all."""


def _level(rates: Array, amounts: Array, wanted: Array) -> Array:
    """Return the rate λ that about minimises λ·wanted + Σ max (rate − λ)·amount."""
    options = np.nan_to_num(rates.mean(axis=0), nan=0, posinf=0, neginf=0)
    low, high = np.nan_to_num(rates).clip(-1e300, 1e300)[:, None] - options[:, None]
    most = np.maximum(np.maximum(high * amounts[1], low * amounts[0]), high * amounts[0])
    best = (options * wanted + most.sum(axis=1)).argmin(axis=0)
    return np.tile(options[best, np.arange(len(best))], (2, 1))


def most_of_mixture(rates: Array, amounts: Array, total: Array) -> Array:
    """Return the range of Σ rate × amount, given the range of the amounts' total.

    Any λ may be taken off every rate and paid on the total. A good one makes the top end tight.
    """
    highest = rates[[1, 1]]
    level = _level(highest, amounts, total.mean(axis=0))
    above = ranges.multiply(ranges.subtract(rates, level[:, None]), amounts)
    return ranges.add(ranges.summed(above), ranges.multiply(level, total))


class Ceiling:
    """Bounds `target` by its plain range and, if `smooth`, by the mean value theorem.

    The first errs in proportion to a box's width, and the second to its square. `parts` are further
    expressions that a subclass's `plain` reads.
    """

    def __init__(
        self, target: Expr, n: int, parts: Sequence[Expr] = (), smooth: bool = True
    ) -> None:
        self.target, self.n = target, n
        self._slopes = gradient(target, reports(n)) if smooth else []
        walls = [x for x in in_order([target]) if x.op == "sign" and not is_upright(x)]
        walls = walls[:_MOST_WALLS] if smooth and n > 2 else []
        self._walls = {wall: gradient(wall.args[0], reports(n)) for wall in walls}
        self.program = Program([target, *parts, *self._slopes, *chain(*self._walls.values())])
        self._value = Program([target], list(self.program.switches))

    def plain(self, known: Ranges, box: Array) -> Array:
        """Return a bound that needs no slope."""
        return known.of(self.target)[1, 0]

    def tighten(self, boxes: Boxes, floor: float) -> None:
        """Update the boxes' bounds, states and needs. A bound below `floor` is good enough."""
        box = boxes.ranges
        known = self.program.run(box, boxes.states)
        with np.errstate(all="ignore"):
            bounds = np.where(
                known.possible, np.fmin(boxes.bounds, self.plain(known, box)), -np.inf
            )
            boxes.states, boxes.bounds, boxes.needs = known.states, bounds, np.ones_like(box[0])
            settled = (known.states[0] == known.states[1]).all(axis=0)
            at = np.flatnonzero(settled & known.regular & (bounds > floor))
            if self._slopes and len(at):
                closer, boxes.needs[:, at] = self._mean_value(boxes[at], *self._pushed(known, at))
                bounds[at] = np.fmin(bounds[at], closer)

    def _pushed(self, known: Ranges, at: Indices) -> tuple[Array, dict[Expr, Array]]:
        """Return the slopes of target + Σ μ·d, and each μ, for the thresholds d = 0 in a box.

        μ has the sign that d is held to, so this is no less than the target. It cancels the slope
        across the threshold, beyond which the box's case does not apply.
        """
        slopes, pushes = known.of(*self._slopes)[..., at], {}
        for wall, normal in self._walls.items():
            (low, high), side = known.of(wall.args[0])[:, 0, at], known.of(wall)[0, 0, at]
            if (crossed := (low <= 0) & (high >= 0)).any():
                across = known.of(*normal)[..., at]
                a, b = (to_tangent(x.mean(axis=0).T) for x in (slopes, across))
                push = np.nan_to_num(-dot(a, b) / dot(b, b), posinf=0, neginf=0)
                push = np.where(crossed & (push * side >= 0), push, 0)
                pushes[wall.args[0]] = np.array([push, push])
                moved = ranges.add(slopes, ranges.multiply(across, pushes[wall.args[0]][:, None]))
                slopes = np.where(push != 0, moved, slopes)
        return slopes, pushes

    def _mean_value(
        self, boxes: Boxes, slopes: Array, pushes: dict[Expr, Array]
    ) -> tuple[Array, Array]:
        """Bound target − λ(Σp − 1), the same on the simplex, from the best point of each box."""
        box = boxes.ranges
        level = _level(slopes, box - boxes.centres().T, np.zeros(1))
        slopes = ranges.subtract(slopes, level[:, None])
        fall, rise = np.maximum(-slopes[0], 0), np.maximum(slopes[1], 0)
        share = np.nan_to_num(1 / (1 + fall / rise), nan=0.5)
        start = np.clip(box[0] + share * (box[1] - box[0]), *box)
        point = np.array([start, start])
        there = self._value.run(point, boxes.states, hold=True)
        here = there.of(self.target)[:, 0]
        for level_of, push in pushes.items():
            here = ranges.add(here, ranges.multiply(there.of(level_of)[:, 0], push))
        # Each way from the start is one product, so that an infinite slope along no length is 0.
        gains = np.maximum(
            np.where(box[1] > start, rise * (box[1] - start), 0),
            np.where(start > box[0], fall * (start - box[0]), 0),
        )
        gain = ranges.outward(np.tile(gains.sum(axis=0), (2, 1)), (self.n + 3) * ranges.EPSILON)
        off = ranges.multiply(level, ranges.subtract(np.ones((2, 1)), ranges.summed(point)))
        needs = gains / np.maximum(box[1] - box[0], 1e-300)
        needs = np.nan_to_num(needs / needs.max(axis=0), nan=1)
        return ranges.add(ranges.add(here, gain), off)[1], np.maximum(needs, _LEAST_NEED)
