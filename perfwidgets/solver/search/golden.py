"""Golden-section search on thousands of brackets at once."""

import numpy as np

from ...core.differences import Field
from ...core.simplex import Array

_RATIO = (5**0.5 - 1) / 2


def golden_maximum(
    function: Field, low: Array, high: Array, rounds: int = 36
) -> tuple[Array, Array]:
    """Return where `function`, applied elementwise, peaks in each bracket, and its value there."""
    best = low + _RATIO * (high - low)
    value = function(best)
    for _ in range(rounds):
        # `low` is the end farther from the best point, on whichever side that is.
        trial = low + _RATIO * (best - low)
        reached = function(trial)
        better = reached > value
        low, high = np.where(better, low, high), np.where(better, best, trial)
        best, value = np.where(better, trial, best), np.maximum(reached, value)
    return best, value
