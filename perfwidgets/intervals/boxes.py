"""Boxes that cover the simplex, and how they are split.

Ends are whole multiples of 2⁻⁵², so that halving a box and fitting it to the simplex are exact.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ..core.simplex import Array, Indices, Mask
from .algebra import Expr
from .arithmetic import EVERYTHING
from .functions import is_upright

UNIT = 2**52
_FEW_CASES = 8
"""A box with at most this many open choices for its switches is split on them first."""


@dataclass
class Boxes:
    """m boxes: `ends` (2, n, m) in units, the switches' `states` (2, k, m), and a bound for each.

    `needs`, (n, m), weighs the sides: the one whose weighted length is largest is halved.
    """

    ends: Indices
    states: Array
    bounds: Array
    needs: Array

    @classmethod
    def covering(cls, n: int, switches: int, count: int) -> "Boxes":
        """Return about `count` even boxes that hold the simplex, with nothing known about them."""
        ends = _even_ends(n, count)
        states = np.tile(EVERYTHING[..., None], (1, switches, ends.shape[-1]))
        return cls(ends.copy(), states, np.full(ends.shape[-1], np.inf), np.ones(ends.shape[1:]))

    @classmethod
    def joined(cls, parts: Sequence["Boxes"]) -> "Boxes":
        """Return several sets of boxes as one."""
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return cls(*(np.concatenate(column, axis=-1) for column in columns))

    def __len__(self) -> int:
        return len(self.bounds)

    def __getitem__(self, index: Any) -> "Boxes":
        return Boxes(*(column[..., index] for column in vars(self).values()))

    @property
    def ranges(self) -> Array:
        """The ends as probabilities."""
        return self.ends / UNIT

    def centres(self) -> Array:
        """Return a report (m, n) in each box."""
        low, high = self.ranges
        share = (1 - low.sum(axis=0)) / np.maximum((high - low).sum(axis=0), 1e-300)
        return (low + share * (high - low)).T

    def _open_choices(self) -> Array:
        return self.states[1] - self.states[0]

    def _by_cases(self) -> Mask:
        choices = self._open_choices().sum(axis=0)
        smallest = (self.ends[1] - self.ends[0]).max(axis=0) <= 1
        return (choices > 0) & (choices <= np.where(smallest, 1000, _FEW_CASES))

    def divisible(self) -> Mask:
        """Return which boxes can be split further."""
        return ((self.ends[1] - self.ends[0]).max(axis=0) > 1) | self._by_cases()

    def split_into(self, count: int) -> "Boxes":
        """Split once, and then again until there are `count` boxes, or 12 times."""
        boxes = self._split()
        for _ in range(11):
            if len(boxes) < count:
                boxes = boxes._split()
        return boxes

    def _split(self) -> "Boxes":
        """Split each box in two if it can be, on a switch or along a side."""
        cases, sides = self._by_cases(), self.ends[1] - self.ends[0]
        lower, upper = (
            Boxes(self.ends.copy(), self.states.copy(), self.bounds, self.needs) for _ in range(2)
        )
        if len(at := np.flatnonzero(cases)):
            switch = (self._open_choices()[:, at] > 0).argmax(axis=0)
            middle = np.floor(self.states[:, switch, at].mean(axis=0))
            lower.states[1, switch, at], upper.states[0, switch, at] = middle, middle + 1
        at = np.flatnonzero(~cases & (sides.max(axis=0) > 1))
        side = (np.where(sides > 1, sides, 0) * self.needs)[:, at].argmax(axis=0)
        lower.ends[1, side, at] = upper.ends[0, side, at] = self.ends[:, side, at].sum(axis=0) // 2
        cases[at] = True
        return Boxes.joined([lower, upper if cases.all() else upper[cases]])._fitted()

    def _fitted(self) -> "Boxes":
        """Cut off what lies outside the simplex."""
        low, high = self.ends
        self.ends = np.array(
            [
                np.maximum(low, high + UNIT - high.sum(axis=0)),
                np.minimum(high, low + UNIT - low.sum(axis=0)),
            ]
        )
        return self

    def cut_at_thresholds(self, switches: Sequence[Expr]) -> "Boxes":
        """Cut off what lies on the wrong side of a threshold in one entry, and drop empty boxes."""
        for k, switch in enumerate(switches):
            if is_upright(switch):
                constant, terms = switch.args[0].terms()
                low, high = self.ends[:, next(iter(terms)).data[0]]
                place = min(max(-constant * UNIT, -1), UNIT + 1)
                np.maximum(low, math.floor(place), out=low, where=self.states[0, k] >= 0)
                np.minimum(high, math.ceil(place), out=high, where=self.states[1, k] <= 0)
        low, high = self._fitted().ends
        return self[(low <= high).all(axis=0)]


@cache
def _even_ends(n: int, count: int) -> Indices:
    whole = np.repeat(np.array([0, UNIT], dtype=np.int64), n).reshape(2, n, 1)
    return Boxes(whole, np.empty((2, 0, 1)), np.zeros(1), np.ones((n, 1))).split_into(count).ends
