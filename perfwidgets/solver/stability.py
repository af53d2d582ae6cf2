"""Whether repeating p ← f(p) returns to a fixed point after a small nudge."""

from typing import Literal

from ..core.differences import towards_corners
from ..core.simplex import Array, distance, spectral_radius
from ..maps import ResponseMap

Stability = Literal["stable", "unstable", "semi-stable", "neutral"]


def stability(f: ResponseMap, point: Array) -> Stability:
    """Classify a fixed point by the spectral radius of Df, or by trial where that is silent.

    A semi-stable point attracts from one side only, as where a curve touches the diagonal.
    """
    if f.raw_differentiable(point):
        radius = float(spectral_radius(f.raw_jacobian(point)))
        if abs(radius - 1) > 1e-5:
            return "stable" if radius < 1 else "unstable"
    nudged = towards_corners(point, 1e-3)
    nudged = nudged[distance(nudged, point) > 1e-7]
    moved = nudged
    for _ in range(60):
        moved = f.raw_belief(moved)
    growth = distance(moved, point) / distance(nudged, point)
    returns, leaves = growth < 1 - 1e-6, growth > 1 + 1e-6
    if returns.all():
        return "stable"
    if leaves.any():
        return "semi-stable" if f.n == 2 and returns.any() else "unstable"
    return "neutral"
