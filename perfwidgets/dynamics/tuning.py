"""Choosing among honest learners by their score, which brings the lie back (section D.3)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..core.errors import InputError
from ..core.inputs import as_array, as_count
from ..core.simplex import Array, binary
from ..maps import ResponseMap
from ..maps.base import as_map
from ..rules import ScoringRule
from ..rules.base import as_rule
from .path import MAX_STEPS


@dataclass(frozen=True, eq=False)
class Tuning:
    """The k learners that `tune` compares.

    Attributes
    ----------
    tilts : ndarray, shape (k,)
        What each adds to p1.
    reports : ndarray, shape (k, 2)
        Each one's last report.
    scores : ndarray, shape (k,)
        The expected score S(p, f(p)) of that report.
    """

    tilts: Array
    reports: Array
    scores: Array

    @property
    def winner(self) -> int:
        """The index of the learner that a search by score would keep."""
        return int(self.scores.argmax())


def tune(rule: ScoringRule, f: ResponseMap, tilts: ArrayLike, steps: int = 200) -> Tuning:
    """Retrain two-outcome learners that each add a tilt to what they see, and return the `Tuning`.

    None of them knows f, or looks ahead: each starts from ½ and repeats p₁ ← f₁(p) + tilt, kept
    from 0 to 1. Yet choosing among them by score can bring the lie back (section D.3).

    Parameters
    ----------
    tilts : array_like
        One number for each of 1 to 10,000 learners. A tilt of 0 is honest retraining.
    steps : int
        The number of updates, from 1 to a million.
    """
    if as_map(f).n != 2:
        raise InputError(f"A tilt is added to p1, so the map needs two outcomes, not {f.n}.")
    as_rule(rule, 2)
    added = as_array(tilts, "tilts").ravel()
    reports = binary(np.full(as_count(added.size, "The number of tilts", 1, 10_000), 0.5))
    for _ in range(as_count(steps, "steps", 1, MAX_STEPS)):
        reports = binary((f.raw_belief(reports)[:, 0] + added).clip(0, 1))
    return Tuning(added, reports, rule.expected_score(reports, f(reports)))
