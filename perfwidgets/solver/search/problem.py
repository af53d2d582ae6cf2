"""What the searches share: the problem, the result, and what counts as a tie."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...core.differences import Field
from ...core.simplex import Array, Mask, distance, merge_near

TIE = 1e-11
"""Values tie if they differ by less than this share of their terms' size."""
FLAT_WIDTH = 0.025
"""Tied points joined over a longer stretch than this are a continuum; over a shorter, one peak."""


@dataclass(frozen=True)
class Maxima:
    """The tied best points, shaped (k, n), in descending order of p1, then p2, and so on.

    If they form a continuum, `flat` is true and `points` holds a few that span it. `size` is that
    of the terms whose rounding limits their values.
    """

    points: Array
    flat: bool
    size: float = 1


@dataclass(frozen=True)
class Problem:
    """See `maximise`. The landmarks start with the corners and the centre."""

    objective: Field
    n: int
    landmarks: Array
    noise: float
    steep: bool
    size: Callable[[Array], float] | None

    def scale(self, points: Array, values: Array) -> float:
        """Return the size of the numbers whose rounding limits the highest of these values."""
        top = abs(float(values.max()))
        if self.size is None:
            return max(top, abs(float(values[len(values) // 2])))
        return max(top, self.size(points[values.argmax()]))

    def tie(self, scale: float) -> float:
        """Return the difference below which two values count as equal."""
        return max(TIE, 20 * self.noise) * scale

    def winners(self, points: Array, values: Array, scale: float) -> tuple[Array, float]:
        """Return one point for each tied peak, and the lowest value that ties.

        A landmark stands for its peak when only rounding separates them, so that a corner or a
        kink comes back exactly.
        """
        bonus = self.objective(self.landmarks) + 4 * self.noise * scale
        points, values = np.vstack([self.landmarks, points]), np.concatenate([bonus, values])
        level = float(values.max()) - self.tie(scale)
        order = np.argsort(-values, kind="stable")

        def on_one_peak(top: Array, others: Array) -> Mask:
            near = distance(others, top) < FLAT_WIDTH
            if near.any():
                near[near] = self.objective((others[near] + top) / 2) >= level
            return near

        return merge_near(points[order[values[order] >= level]], 1e-6, on_one_peak)[0], level


def descending(points: Array) -> Array:
    """Sort points by p1, then p2, and so on, largest first."""
    return points[np.lexsort(-points.round(6).T[::-1])]
