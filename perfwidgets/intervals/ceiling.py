"""Upper bounds on an expression over the part of each box that lies on the simplex."""

from collections.abc import Sequence

import numpy as np

from ..core.simplex import Array
from . import arithmetic as ranges
from .algebra import Expr, reports
from .boxes import Boxes
from .functions import gradient
from .program import Program, Ranges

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
        self.program = Program([target, *parts, *self._slopes])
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
                slopes = known.of(*self._slopes)[..., at]
                closer, boxes.needs[:, at] = self._mean_value(boxes[at], slopes)
                bounds[at] = np.fmin(bounds[at], closer)

    def _mean_value(self, boxes: Boxes, slopes: Array) -> tuple[Array, Array]:
        """Bound target − λ(Σp − 1), the same on the simplex, from the best point of each box."""
        box = boxes.ranges
        level = _level(slopes, box - boxes.centres().T, np.zeros(1))
        slopes = ranges.subtract(slopes, level[:, None])
        fall, rise = np.maximum(-slopes[0], 0), np.maximum(slopes[1], 0)
        share = np.nan_to_num(1 / (1 + fall / rise), nan=0.5)
        start = np.clip(box[0] + share * (box[1] - box[0]), *box)
        point = np.array([start, start])
        here = self._value.run(point, boxes.states, hold=True).of(self.target)[:, 0]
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
