"""Whether repeating p ← f(p) returns to a fixed point after a small nudge."""

from typing import Literal

import numpy as np

from ..core.differences import towards_corners
from ..core.simplex import Array, Mask, distance, dot, norm, spectral_radius
from ..maps import ResponseMap

Stability = Literal["stable", "unstable", "semi-stable", "neutral"]
_ROUNDING = 1e-12
"""How far rounding may carry a report in the 60 steps of a trial."""


def stability(f: ResponseMap, point: Array) -> Stability:
    """Classify a fixed point by the spectral radius of Df, or by trial where that is silent.

    A semi-stable point attracts from one side only, as where a curve touches the diagonal.
    """
    if f.raw_differentiable(point):
        radius = float(spectral_radius(f.raw_jacobian(point)))
        if abs(radius - 1) > 1e-5:
            return "stable" if radius < 1 else "unstable"
    for step in (1e-3, 1e-2, 0.05):
        nudged = towards_corners(point, step)
        nudged = nudged[distance(nudged, point) > 1e-7]
        returns, leaves = _trial(f, point, nudged)
        if returns.all():
            return "stable"
        if leaves.any():
            return "semi-stable" if f.n == 2 and returns.any() else "unstable"
    return "neutral"


def _trial(f: ResponseMap, point: Array, nudged: Array) -> tuple[Mask, Mask]:
    """Return which nudged reports come back, and which move away."""
    drift = f.raw_drift(nudged)
    if drift is not None and np.abs(drift).max() < 1e-10:  # too slow to watch
        outward = dot(drift, nudged - point)
        clear = np.abs(outward) > 0.1 * norm(drift) * distance(nudged, point)
        return clear & (outward < 0), clear & (outward > 0)
    moved = nudged
    for _ in range(60):
        moved = f.raw_belief(moved)
    growth = distance(moved, point) - distance(nudged, point)
    return growth < -_ROUNDING, growth > _ROUNDING
