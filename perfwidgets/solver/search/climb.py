"""Local refinement of many points at once, for three or more outcomes.

Both methods work on u with p = u²/‖u‖². Every u gives a valid report, and a face of the simplex
becomes an ordinary interior place (u_i = 0), so there are no constraints to handle.
"""

from functools import cache

import numpy as np

from ...core.simplex import Array, Indices, Mask, dot, frozen, total
from .problem import Problem

_LENGTHS = np.array([1, 2, 4, 0.5, 0.2, 0.06, 0.015, 0.002])
_REACH = 0.15


def to_report(u: Array) -> Array:
    """Return the reports with square-root coordinates u."""
    squares = u * u
    return squares / total(squares)[..., None]


@cache
def _stencil(d: int, diagonal: bool) -> tuple[Array, Indices, Indices]:
    """Return the offsets ±e_i and ±(e_i + e_j), and the pairs i < j; no pairs if `diagonal`."""
    i, j = np.triu_indices(d, d if diagonal else 1)
    forward = np.vstack([np.eye(d), np.eye(d)[i] + np.eye(d)[j]])
    return frozen(np.vstack([forward, -forward])), i, j


@cache
def _charts(n: int) -> Array:
    """Return, for each coordinate held fixed, the (n − 1, n) unit vectors of the others."""
    return frozen([np.delete(np.eye(n), held, axis=0) for held in range(n)])


def _axes(problem: Problem, u: Array) -> tuple[Array, Array]:
    """Return the directions to vary, all but the largest coordinate, and a step for each."""
    axes = _charts(problem.n)[u.argmax(axis=1)]
    size = np.maximum((axes @ u[..., None])[..., 0], 1e-7 if problem.steep else 0.1)
    return axes, 0.1 * problem.noise**0.25 * np.sqrt(size)


def _newton_step(
    problem: Problem, u: Array, values: Array, diagonal: bool
) -> tuple[Array, Array, Mask]:
    """Return an uphill step, the gain that it promises, and where the surface is concave."""
    d = problem.n - 1
    axes, h = _axes(problem, u)
    offsets, i, j = _stencil(d, diagonal)
    around = problem.objective(to_report(u[:, None] + (offsets * h[:, None]) @ axes))
    rises = around - values[:, None]
    rises[~np.isfinite(rises)] = 0
    ahead, behind = rises[:, : len(offsets) // 2], rises[:, len(offsets) // 2 :]
    gradient, bends = (ahead[:, :d] - behind[:, :d]) / (2 * h), ahead + behind
    hessian = np.zeros((len(u), d, d))
    hessian[:, range(d), range(d)] = bends[:, :d]
    hessian[:, j, i] = (bends[:, d:] - bends[:, i] - bends[:, j]) / 2
    curvature, vectors = np.linalg.eigh(hessian / (h[:, :, None] * h[:, None, :]))
    slope = (gradient[:, None] @ vectors)[:, 0]
    along = slope / np.maximum(np.abs(curvature), np.abs(slope) / _REACH + 1e-300)
    # On a face the slope in u is 0 by symmetry, so upward curvature alone must lead off it.
    along = np.where(curvature > 0, np.copysign(np.maximum(np.abs(along), 0.02), slope), along)
    step = ((vectors @ along[..., None]).swapaxes(1, 2) @ axes)[:, 0]
    return step, dot(slope, along) / 2, curvature[:, -1] < 0


def climb(
    problem: Problem, starts: Array, scale: float, diagonal: bool = False
) -> tuple[Array, Array]:
    """Run Newton's method from every start; return the points reached and their values.

    With `diagonal`, a few rough steps ignore mixed derivatives, which cost n² values each.
    """
    u, values = np.sqrt(starts), problem.objective(starts)
    active, rough = np.flatnonzero(np.isfinite(values)), 16 * problem.noise * scale
    for _ in range(20 if diagonal else 60):
        if not len(active):
            break
        here, height = u[active], values[active]
        step, promise, concave = _newton_step(problem, here, height, diagonal)
        trials = np.abs(here[:, None] + _LENGTHS[:, None] * step[:, None])
        reached = problem.objective(to_report(trials))
        reached[:, 0] += rough  # the last Newton step gains digits of position, not of value
        rows, best = np.arange(len(active)), reached.argmax(axis=1)
        gain = reached[rows, best] - height
        better = gain > 0
        moved = trials[rows, best][better]
        u[active[better]] = moved / np.sqrt(dot(moved, moved))[:, None]
        values[active[better]] = (height + gain - rough * (best == 0))[better]
        hopeless = concave & (values.max() - values[active] > 300 * np.maximum(gain, promise))
        active = active[(gain > 4 * rough) & ~hopeless]
    return to_report(u), values


def is_smooth_peak(problem: Problem, points: Array, values: Array, scale: float) -> Mask:
    """Return where the surface falls away like a parabola, so that Newton's answer holds."""
    u = np.sqrt(points)
    axes, h = _axes(problem, u)
    offsets = np.array([1, -1, 3, -3])[:, None, None, None] * (h[..., None] * axes)
    with np.errstate(invalid="ignore"):
        rises = problem.objective(to_report(u[:, None] + offsets)) - values[:, None]
        near, far = rises[0] + rises[1], rises[2] + rises[3]
        slack = 100 * problem.noise * scale
        parabolic = np.abs(far - 9 * near) <= 0.05 * np.abs(far) + slack
        return (parabolic & (rises.max(axis=0) <= slack)).all(axis=1)


def evolve(problem: Problem, starts: Array, values: Array, scale: float) -> tuple[Array, Array]:
    """Refine points that sit on a kink or a jump, where derivatives mislead.

    An evolution strategy: each point keeps a cloud of trials whose shape follows the best of them,
    so that the cloud stretches along a ridge and thins across it.
    """
    rng, d = np.random.default_rng(0), problem.n - 1
    best, values = np.sqrt(starts), values.copy()
    centre, axes = best.copy(), _charts(problem.n)[best.argmax(axis=1)]
    shape = np.tile(0.004 * np.eye(d), (len(best), 1, 1))
    count = 16 + 8 * d
    weights = np.log(count // 4 + 0.5) - np.log(np.arange(1, count // 4 + 1))
    weights /= weights.sum()
    rate, active = min(0.7, 2.5 / d), np.arange(len(best))
    for _ in range(120 + 60 * d):
        draws = rng.standard_normal((count // 2, d))
        draws = np.vstack([draws, -draws])
        trials = centre[active, None] + draws @ shape[active] @ axes[active]
        reached = problem.objective(to_report(trials))
        rows, order = np.arange(len(active))[:, None], np.argsort(-reached, axis=1)
        elite, ranked = order[:, : len(weights)], reached[rows, order]
        better = ranked[:, 0] > values[active]
        best[active[better]] = trials[rows, elite][better, 0]
        values[active[better]] = ranked[better, 0]
        centre[active] = weights @ trials[rows, elite]
        spread = (draws[elite] * weights[:, None]).swapaxes(1, 2) @ draws[elite]
        root = np.linalg.cholesky((1 - rate) * np.eye(d) + rate * spread)
        shape[active] = root.swapaxes(1, 2) @ shape[active]
        with np.errstate(invalid="ignore"):
            width = ranked[:, 0] - ranked[:, count // 3]
        can_win = values.max() - values[active] <= 1000 * width
        active = active[(width > 20 * problem.noise * scale) & can_win]
        if not len(active):
            break
    return to_report(best), values
