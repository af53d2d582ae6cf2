"""Scoring a fine lattice of four or five outcomes while asking the map about a sixth of it.

The map is asked at every other point first. Between those, a report is skipped if even its best
outcome pays less than a score already seen. The rest take turns by how sharply the map bends near
them, against how far they are behind: the edge of a narrow peak bends it long before it lifts it.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from ..core.sampling import LATTICE_STEPS, sample
from ..core.simplex import Array, Indices, dot
from ..maps import ResponseMap
from ..rules import ScoringRule
from .search.space import off_faces

OUTCOMES = (4, 5)
"""With three there is little to save. With six the first pass is too coarse to feel a peak."""
_SHARE = 0.08
"""The share of the lattice that is asked about in the second pass."""


@dataclass(frozen=True)
class _Levels:
    """The `coarse` points, with two `parents` among them for every point.

    `beside`, (2, directions, coarse), has the coarse points to either side, or the point itself.
    """

    coarse: Indices
    parents: Indices
    beside: Indices


@cache
def _levels(n: int) -> _Levels:
    steps = LATTICE_STEPS[n]
    counts, digits = (
        (sample(n).points * steps).round().astype(np.intp),
        (steps + 1) ** np.arange(n)[::-1],
    )
    odd = counts % 2
    coarse = np.flatnonzero(~odd.any(axis=1))
    keys, own = counts[coarse] @ digits, np.arange(len(coarse))
    tilt = odd * (-1) ** odd.cumsum(axis=1)
    parents = np.searchsorted(keys, np.array([counts + tilt, counts - tilt]) @ digits)
    i, j = np.triu_indices(n, 1)
    moves, inner = (
        2 * (digits[i] - digits[j])[:, None],
        (counts[coarse].T[i] > 0) & (counts[coarse].T[j] > 0),
    )
    return _Levels(
        coarse, parents, np.where(inner, np.searchsorted(keys, [keys + moves, keys - moves]), own)
    )


def _table(rule: ScoringRule, n: int) -> tuple[Array, Array, Array]:
    """Return the points, their scores, and the most that each or a neighbour could be paid."""
    start = sample(n)
    points = start.points if rule.bounded(n) else off_faces(start.points)
    scores = rule.raw_scores(points)
    tops = scores.max(axis=1)
    return points, scores, tops[start.neighbours].max(axis=1, initial=-np.inf).clip(tops)


_known_table = lru_cache(maxsize=4)(_table)


def survey(rule: ScoringRule, f: ResponseMap) -> Array:
    """Return a score for each point of `sample`: real, filled in between two, or −∞ if hopeless."""
    levels = _levels(f.n)
    points, scores, ceilings = _known_table(rule, f.n) if rule.fixed else _table(rule, f.n)

    def ask(index: Indices) -> tuple[Array, Array]:
        beliefs = f.raw_belief(points.take(index, axis=0))
        return dot(scores.take(index, axis=0), beliefs), beliefs

    known, beliefs = ask(levels.coarse)
    # One complex number stands for a belief, since no change is likely to miss both its parts.
    mixed = (beliefs @ np.exp(2j * np.pi * np.arange(f.n) / f.n)).astype(np.complex64)
    bends = np.abs(mixed.take(levels.beside).sum(axis=0) - 2 * mixed).max(axis=0)
    behind = (known.max() - known) / np.maximum(
        ceilings[levels.coarse] - known, 1e-9 * np.ptp(known) + 1e-300
    )
    hopes = (bends + 1e-6) / (behind + 0.02)
    values = np.full(len(points), -np.inf)
    live = np.flatnonzero(ceilings >= known.max())
    first, second = levels.parents.take(live, axis=1)
    values[live] = (known.take(first) + known.take(second)) / 2
    values[levels.coarse[known.argmax()]] = known.max()
    if len(live) > (most := int(_SHARE * len(points))):
        turns = np.maximum(hopes.take(first), hopes.take(second))
        live = live[turns >= np.quantile(turns[::17], 1 - most / len(live))]
    for part in np.array_split(live, 1 + len(live) // 4000):  # these stay in the processor's cache
        values[part] = ask(part)[0]
    return values
