"""The search for three or more outcomes."""

import numpy as np

from ...core.sampling import sample
from ...core.simplex import Array, distance, total
from .climb import climb, evolve, is_smooth_peak
from .problem import FLAT_WIDTH, Maxima, Problem, descending
from .ties import along_ties

_MOST_NAMED = 48


def search_space(problem: Problem, values: Array | None) -> Maxima:
    """Return the global maxima for three or more outcomes, given any `values` on the sample."""
    n, start = problem.n, sample(problem.n)
    inside = off_faces if problem.steep else np.asarray
    if values is None:
        # A few thousand points at a time stay in the processor's cache.
        parts = np.array_split(start.points, 1 + len(start.points) // 4000)
        values = np.concatenate([problem.objective(inside(part)) for part in parts])
    scale = problem.scale(start.points, values)
    scored = np.flatnonzero(values > -np.inf)
    highest = scored[np.argpartition(-values[scored], min(2 * n, len(scored) - 1))[: 2 * n]]
    chosen = np.union1d(start.peaks(values, most=min(16 * n, 96)), highest)
    usual, named = np.split(problem.landmarks, [n + 1])
    if len(named) > _MOST_NAMED:
        named = _leaders(named, problem.objective(named))[0][:_MOST_NAMED]
    starts = inside(np.vstack([start.points[chosen], usual, named]))
    if problem.steep and len(named):  # a named place may be narrower than that move
        starts = np.vstack([starts, named])
    if n > 8:
        starts, heights = climb(problem, starts, scale, diagonal=True)
        starts = _leaders(starts, heights)[0][: n + 24]
    found, heights = _refine(problem, starts, scale)
    if len(tied := along_ties(problem, named, scale)):
        found, heights = np.vstack([found, tied]), np.append(heights, problem.objective(tied))
    scale = max(scale, abs(heights.max()))
    winners, level = problem.winners(found, heights, scale)
    flat = len(winners) > 1 and _joined(problem, winners, level, scale)
    winners = descending(winners)
    return Maxima(descending(_spread(winners, n)) if flat else winners, flat, scale)


def off_faces(points: Array) -> Array:
    """Move points slightly inwards, for when the faces score −∞ and so say nothing."""
    return (1 - 2e-3) * points + 2e-3 / points.shape[-1]


def _leaders(points: Array, values: Array) -> tuple[Array, Array]:
    """Sort points by value, best first, and keep one of any that nearly coincide."""
    order = np.argsort(-values, kind="stable")
    kept = order[np.sort(np.unique(points[order].round(3), axis=0, return_index=True)[1])]
    return points[kept], values[kept]


def _refine(problem: Problem, starts: Array, scale: float) -> tuple[Array, Array]:
    """Climb from each start, finish the leaders that sit on kinks, and settle them onto faces."""
    points, values = _leaders(*climb(problem, starts, scale))
    close = np.flatnonzero(values >= values[0] - 0.03 * scale)
    kinked = close[~is_smooth_peak(problem, points[close], values[close], scale)][:6]
    if len(kinked):
        points[kinked], values[kinked] = evolve(problem, points[kinked], values[kinked], scale)
    settled = np.where(points < max(1e-12, 100 * problem.noise), 0, points)
    settled /= total(settled)[:, None]
    no_worse = problem.objective(settled) >= values - 8 * problem.noise * scale
    return np.where(no_worse[:, None], settled, points), values


def _joined(problem: Problem, winners: Array, level: float, scale: float) -> bool:
    """Return whether tied points form a continuum: a small step from one leads to a new one."""
    gaps = distance(winners[:6, None], winners)
    gaps[gaps < FLAT_WIDTH] = np.inf
    share = 0.5 * FLAT_WIDTH / gaps.min(axis=1, keepdims=True)
    starts = (1 - share) * winners[:6] + share * winners[gaps.argmin(axis=1)]
    reached, values = _refine(problem, starts, scale)
    away = distance(reached[:, None], winners).min(axis=1)
    return bool(((values >= level) & (away > 0.2 * FLAT_WIDTH) & (away < 2 * FLAT_WIDTH)).any())


def _spread(points: Array, count: int) -> Array:
    """Return the first point, and then each time the point farthest from those taken."""
    taken = points[:1]
    for _ in range(min(count, len(points)) - 1):
        taken = np.vstack([taken, points[distance(points[:, None], taken).min(axis=1).argmax()]])
    return taken
