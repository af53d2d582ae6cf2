"""The vote: whether the weighted mean report is at least ½, where a tie says 1."""

import numpy as np

from ..core.simplex import Array, Indices, Mask

NEAR_TIE = 1e-6
"""A lean below this share of the largest weight may owe its sign to rounding."""


def votes_one(log_weights: Array, p: Array, rounds: Indices) -> Mask:
    """Return the vote for arrays shaped (experts, rounds), however unequal the weights are.

    Reports of 0.3 and 0.7 tie, though their floats do not. So a lean within its own rounding error
    counts as none, and the experts too light to have been felt in it then decide.
    """
    tilt, ones = p - 0.5, np.ones(len(rounds), dtype=bool)
    heard = tilt != 0  # an expert who says ½ must not round the others' weights down to 0
    left = np.flatnonzero(heard.any(axis=0))
    while len(left):
        logs = np.where(heard[:, left], log_weights[:, left], -np.inf)
        weights = np.exp(logs - logs.max(axis=0))
        pulls = weights * tilt[:, left]
        drift = len(p) + np.sqrt(rounds[left]) * (1 + np.abs(log_weights[:, left]))
        lean, blur = pulls.sum(axis=0), 2e-16 * (weights + np.abs(pulls) * drift).sum(axis=0)
        ones[left] = lean >= -blur
        heard[:, left] &= weights <= 4 * blur
        left = left[(np.abs(lean) <= blur) & heard[:, left].any(axis=0)]
    return ones
