"""The search for two outcomes: bracket every peak, then zoom in on all of them at once.

Zooming needs no derivative, so kinks and jumps are found as surely as smooth peaks. It runs in log
odds, where both entries of a report keep their digits down to 1e-300.
"""

from functools import cache

import numpy as np
from scipy.special import expit

from ...core.sampling import sample, true_runs
from ...core.simplex import Array, Indices, Mask, frozen
from .problem import FLAT_WIDTH, Maxima, Problem, descending

_CORNER = 760.0  # log odds at which the smaller entry is exactly 0
_SPLITS = np.linspace(-1, 1, 33)
_LEFT, _RIGHT = np.minimum(_SPLITS, 0), np.maximum(_SPLITS, 0)
_SIGNS = np.array([1.0, -1.0])


def from_log_odds(t: Array) -> Array:
    """Return the two-outcome reports with log odds t."""
    return expit(t[..., None] * _SIGNS)


def _log_odds(points: Array) -> Array:
    with np.errstate(divide="ignore"):
        return (np.log(points[:, 0]) - np.log(points[:, 1])).clip(-_CORNER, _CORNER)


@cache
def line_grid(steep: bool) -> tuple[Array, Array]:
    """Return the log odds and the points of an even grid with extra points near the corners."""
    tail = np.arange(8.0, 18.5, 0.5)
    if steep:
        tail = np.concatenate([tail, np.geomspace(19, 700, 40)])
    points = np.vstack([sample(2).points, from_log_odds(np.concatenate([tail, -tail]))])
    t = _log_odds(points)
    return frozen(np.sort(t)), frozen(points[t.argsort()])


def search_line(problem: Problem) -> Maxima:
    """Return the global maxima for two outcomes."""
    t, points = line_grid(problem.steep)
    if len(problem.landmarks) > 3:
        t, points = _with_landmarks(t, points, problem.landmarks[3:])
    values = problem.objective(points)
    peaks = _peaks(t, values)
    scale = problem.scale(points, values)
    rough = 4 * problem.noise * scale
    tops, heights = _zoom(problem, t[peaks - 1], t[peaks], t[peaks + 1], rough)
    scale = max(scale, abs(heights.max(initial=values.max())))
    best = heights >= heights.max(initial=-np.inf) - problem.tie(scale)
    found, heights = _sharpen(problem, tops[best], heights[best], 64 * problem.noise * scale)
    winners, level = problem.winners(found, heights, scale)
    ends = _plateau_ends(points, values >= level)
    for low, high in ends:
        winners = winners[(winners[:, 0] < low[0] - 1e-3) | (winners[:, 0] > high[0] + 1e-3)]
    return Maxima(descending(np.vstack([winners, *ends])), bool(len(ends)), scale)


def _with_landmarks(t: Array, points: Array, landmarks: Array) -> tuple[Array, Array]:
    """Add the landmarks, and points between them in case the grid has none there."""
    known = landmarks[landmarks[:, 0].argsort()]
    share = np.array([0.25, 0.5, 0.75])[:, None, None]
    extra = np.vstack([known, *((1 - share) * known[:-1] + share * known[1:])])
    t = np.concatenate([_log_odds(extra), t])
    _, kept = np.unique(t.round(11), return_index=True)
    return t[kept], np.vstack([extra, points])[kept]


def _peaks(t: Array, values: Array) -> Indices:
    """Return the grid's inner local maxima that could prove highest."""
    left, middle, right = values[:-2], values[1:-1], values[2:]
    index = np.flatnonzero((middle > left) & (middle >= right))
    # Between grid points a peak rises by less than it falls to its lower neighbour.
    hope = middle[index] + (middle[index] - np.minimum(left[index], right[index]))
    order = np.argsort(-hope, kind="stable")
    index, hope = index[order] + 1, hope[order]
    wanted = (hope >= values.max()) | (np.arange(len(index)) < 4)
    # Rounding makes many false peaks next to a corner, which must not crowd out the rest.
    for tail in (t[index] < -12, t[index] > 12):
        wanted &= ~tail | (np.cumsum(tail) <= 3)
    return index[wanted][:128]


def _zoom(
    problem: Problem, low: Array, middle: Array, high: Array, rough: float
) -> tuple[Array, Array]:
    """Shrink each bracket sixteenfold a round, until its values are level or it cannot win."""
    tops, heights = middle.copy(), np.full(len(middle), -np.inf)
    active, below, above = np.arange(len(middle)), middle - low, high - middle
    for _ in range(15):
        if not len(active):
            break
        t = tops[active, None] + below[:, None] * _LEFT + above[:, None] * _RIGHT
        values = problem.objective(from_log_odds(t))
        rows, best = np.arange(len(active)), values.argmax(axis=1)
        before, after = np.maximum(best - 1, 0), np.minimum(best + 1, len(_SPLITS) - 1)
        top, height = t[rows, best], values[rows, best]
        tops[active], heights[active] = top, height
        fall = height - np.minimum(values[rows, before], values[rows, after])
        rough = min(rough, 4 * problem.noise * abs(heights.max())) if problem.steep else rough
        going = (fall > rough) & (height + 2 * fall >= heights.max())
        below, above = (top - t[rows, before])[going], (t[rows, after] - top)[going]
        active = active[going]
    return tops, heights


def _sharpen(problem: Problem, tops: Array, heights: Array, rough: float) -> tuple[Array, Array]:
    """Take one Newton step on each smooth peak: comparing values fixes only half the digits."""
    h = problem.noise**0.25
    with np.errstate(all="ignore"):
        a, b, c, d = problem.objective(from_log_odds(tops + h * np.array([[-2], [-1], [1], [2]])))
        step = h * (8 * (c - b) - (d - a)) / 12 / ((heights - b) + (heights - c))
    moved = tops + np.where(np.abs(step) < h, step, 0)
    values = problem.objective(from_log_odds(moved))
    keep = values >= heights - rough
    return from_log_odds(np.where(keep, moved, tops)), heights


def _plateau_ends(points: Array, tied: Mask) -> Array:
    """Return both ends, shaped (k, 2, 2), of each long run of tied grid points."""
    ends = points[true_runs(tied)]
    return ends[np.sqrt(2) * (ends[:, 1, 0] - ends[:, 0, 0]) > FLAT_WIDTH]
