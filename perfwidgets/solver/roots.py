"""Searching for the reports at which f(p) = p."""

import numpy as np

from ..core.differences import Field, towards_corners
from ..core.sampling import sample, true_runs
from ..core.simplex import (
    Array,
    Indices,
    binary,
    distance,
    dot,
    merge_near,
    on_tangent,
    project,
    tangent_basis,
)

RESIDUAL = 1e-10
"""The largest ‖f(p) − p‖ at a point that counts as fixed."""


def _is_fixed(belief: Field, points: Array) -> Array:
    """Keep the true fixed points, and drop those that f only approaches from one side of a jump."""
    rounded = points.round(9)
    rounded /= rounded.sum(axis=-1, keepdims=True)
    here = belief(rounded)
    jump = distance(belief(towards_corners(rounded, 1e-8)), here[:, None]).max(axis=1) > 1e-3
    fixed = distance(belief(points), points) <= RESIDUAL
    fixed = np.where(jump, distance(here, rounded) <= 1e-15, fixed)
    return np.where(jump[:, None], rounded, points)[fixed]


def line_roots(belief: Field, landmarks: Array) -> list[Array]:
    """Return the fixed points for two outcomes: each is one point, or both ends of an interval."""

    def gap(x: Array) -> Array:
        return belief(binary(x))[..., 0] - x

    edge = np.geomspace(1e-9, 3e-4, 12)
    x = np.concatenate([landmarks[:, 0], sample(2).points[:, 0], edge, 1 - edge])
    x = x[np.unique(x.round(13), return_index=True)[1]]
    gaps = gap(x)
    zero = np.abs(gaps) <= 1e-15
    runs = true_runs(zero)
    long = x[runs[:, 1]] - x[runs[:, 0]] > 2e-3
    intervals = [_interval(gap, x, first, last) for first, last in runs[long]]
    sign = np.where(zero, 0, np.sign(gaps))
    crossing = np.flatnonzero(sign[:-1] * sign[1:] < 0)
    low, high = x[crossing], x[crossing + 1]
    # Where the gap shrinks and grows again without changing sign, f may touch the diagonal
    # between grid points, or cross it twice.
    size, same = np.abs(gaps), (sign[:-2] == sign[1:-1]) & (sign[2:] == sign[1:-1])
    dip = 1 + np.flatnonzero(same & (size[1:-1] < size[:-2]) & (size[1:-1] <= size[2:]))
    dip = dip[2 * size[dip] <= np.maximum(size[dip - 1], size[dip + 1]) + RESIDUAL]
    bottom = _lowest(lambda t: sign[dip, None] * gap(t), x[dip - 1], x[dip + 1])
    through = sign[dip] * gap(bottom) < -1e-15
    low = np.concatenate([low, x[dip - 1][through], bottom[through]])
    high = np.concatenate([high, bottom[through], x[dip + 1][through]])
    crossings = _lowest(lambda t: np.abs(gap(t)), low, high)
    ends = x[runs[~long]]
    on_grid = np.where(ends[:, 0] == 0, 0, np.where(ends[:, 1] == 1, 1, ends.mean(axis=1)))
    points = _is_fixed(belief, binary(np.concatenate([on_grid, crossings, bottom[~through]])))
    return sorted([*points[:, None], *intervals], key=lambda found: found[0, 0])


def _lowest(function: Field, low: Array, high: Array) -> Array:
    """Return where the function is lowest in each bracket."""
    share, rows, best = np.linspace(0, 1, 17), np.arange(len(low)), low
    for _ in range(15 if len(low) else 0):
        t = low[:, None] + share * (high - low)[:, None]
        k = function(t).argmin(axis=1)
        low, best, high = (t[rows, (k + shift).clip(0, 16)] for shift in (-1, 0, 1))
    return best


def _interval(gap: Field, x: Array, first: int, last: int) -> Array:
    """Return the ends of an interval of fixed points, by bisection beyond its last grid points."""
    inside, outside = x[[first, last]], x[[max(first - 1, 0), min(last + 1, len(x) - 1)]]
    for _ in range(36):
        middle = (inside + outside) / 2
        fixed = np.abs(gap(middle)) <= 1e-15
        inside, outside = np.where(fixed, middle, inside), np.where(fixed, outside, middle)
    return binary(inside.round(12))


def newton_roots(belief: Field, jacobian: Field, starts: Array) -> Array:
    """Return the fixed points that damped Newton steps reach from the starts, with repeats."""
    n = starts.shape[-1]
    basis, lengths = tangent_basis(n), np.array([1, 2, 0.5, 0.2, 0.05])[:, None]
    points, gaps = starts.copy(), belief(starts) - starts
    active: Indices = np.flatnonzero(dot(gaps, gaps) > 1e-30)
    for _ in range(50):
        if not len(active):
            break
        here, gap = points[active], gaps[active]
        slopes = np.nan_to_num(jacobian(here), posinf=0, neginf=0)
        inverse = np.linalg.pinv(np.eye(n - 1) - on_tangent(slopes), rcond=1e-8)
        step = (inverse @ (gap @ basis)[..., None])[..., 0] @ basis.T
        moves = np.concatenate([lengths * step[:, None], gap[:, None]], axis=1)
        trials = project(here[:, None] + moves)
        left = belief(trials) - trials
        rows, best = np.arange(len(active)), dot(left, left).argmin(axis=1)
        before, after = dot(gap, gap), dot(left[rows, best], left[rows, best])
        better = after < before
        points[active[better]] = trials[rows, best][better]
        gaps[active[better]] = left[rows, best][better]
        active = active[(after < 0.98 * before) & (after > 1e-30)]
    return _is_fixed(belief, points)


def space_roots(belief: Field, jacobian: Field, n: int, landmarks: Array) -> Array:
    """Return the distinct fixed points found for three or more outcomes."""
    start = sample(n)
    gaps = belief(start.points) - start.points
    dips = start.peaks(-dot(gaps, gaps), most=96)
    spread = start.points[:: len(start.points) // 12]
    starts = np.vstack([np.eye(n), np.full(n, 1 / n), landmarks, start.points[dips], spread])
    return merge_near(newton_roots(belief, jacobian, starts), 1e-5)[0]
