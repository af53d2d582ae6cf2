"""Telling a small number from a zero that rounding has blurred."""

import numpy as np
from numpy.typing import ArrayLike

from .simplex import Array

DISTANCE_RESOLUTION = 1e-7
"""A searched optimum is good to about 1e-8, so a shorter distance cannot be told from 0."""
CANCELLATION = 1e-13
"""The share of its terms' size below which a difference holds no true digit."""


def resolved(distances: ArrayLike) -> Array:
    """Return distances on the simplex, with 0 for those below the solver's resolution."""
    x = np.asarray(distances, dtype=float)
    return np.where(np.abs(x) < DISTANCE_RESOLUTION, 0.0, x)[()]


def denoised(values: ArrayLike, size: ArrayLike) -> Array:
    """Return sums or differences of terms of the given size, with 0 where the terms cancel."""
    x = np.asarray(values, dtype=float)
    return np.where(np.abs(x) < CANCELLATION * np.abs(size), 0.0, x)[()]


def snapped(reports: Array, radius: float) -> Array:
    """Move each entry to a simple fraction or a short decimal within `radius`, if there is one.

    A threshold that someone typed, such as 0.6 or 1/3, is then hit exactly.
    """
    moved = reports
    for denominator in (10**6, 63_000):
        simple = np.round(reports * denominator) / denominator
        moved = np.where(np.abs(simple - reports) <= radius, simple, moved)
    excess = moved.sum(axis=-1, keepdims=True) - 1
    free = np.where(moved == reports, moved, 0)
    free = np.where(free.any(axis=-1, keepdims=True), free, moved)
    return moved - np.where(np.abs(excess) > 3e-16, excess, 0) * free / free.sum(-1, keepdims=True)
