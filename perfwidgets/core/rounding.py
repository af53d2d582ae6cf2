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
