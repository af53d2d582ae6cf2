"""What the searches share: the problem, the result, and what counts as a tie."""

from dataclasses import dataclass

import numpy as np

from ...core.differences import Field
from ...core.simplex import Array, Mask, distance, merge_near

FLAT_WIDTH = 0.025
"""Tied points joined over a longer stretch than this are a continuum; over a shorter, one peak."""


@dataclass(frozen=True)
class Maxima:
    """The tied best points, shaped (k, n), in descending order of p1, then p2, and so on.

    If they form a continuum, `flat` is true and `points` holds a few that span it.
    """

    points: Array
    flat: bool


@dataclass(frozen=True)
class Problem:
    """See `maximise`. The landmarks start with the corners and the centre."""

    objective: Field
    n: int
    landmarks: Array
    noise: float
    steep: bool

    def scale(self, sampled: Array) -> float:
        """Return the size of the numbers whose rounding limits a value near the top."""
        top = abs(float(sampled.max()))
        if self.steep and self.noise < 1e-14:
            return top  # log scores keep their digits however close to 0 they come
        return max(top, min(float(np.abs(sampled[len(sampled) // 2])), 1.0))

    def tie(self, scale: float) -> float:
        """Return the difference below which two values count as equal."""
        return max(1e-11, 20 * self.noise) * scale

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
