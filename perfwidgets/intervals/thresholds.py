"""The places where an expression may jump, bend sharply or leave its domain."""

from collections.abc import Sequence
from itertools import combinations, islice

import numpy as np

from ..core.rounding import snapped
from ..core.simplex import Array, Mask, binary, total
from .algebra import Expr, in_order, reports
from .functions import SWITCHES, gradient
from .program import Program

_MOST_TRIALS, _MOST_SLOPES = 1500, 100_000


def critical_parts(roots: Sequence[Expr], singular: bool) -> list[Expr]:
    """Return the switches and, if `singular`, the arguments of roots, poles and logarithms."""
    found: list[Expr] = []
    for x in in_order(roots):
        if x.op in SWITCHES:
            found.append(x)
        elif singular and x.op == "ln":
            found += x.args
        elif singular and x.op == "product":
            found += [b for b, e in x.factors()[1].items() if e < 0 or e.denominator > 1]
    return list(dict.fromkeys(found))


def thresholds(parts: Sequence[Expr], starts: Array) -> Array:
    """Return reports at which a switch flips or another part is 0, by Newton's method.

    With more than two outcomes it also seeks where two parts meet, and the middle of them all,
    which is inside a narrow window.
    """
    n = starts.shape[1]
    levels = [x.args[0] if x.op in SWITCHES else x for x in parts]
    low, high = Program(levels).run(np.repeat([0.0, 1.0], n).reshape(2, n, 1)).of(*levels)[..., 0]
    whole = np.array([x.op == "floor" for x in parts], dtype=bool)
    live = np.flatnonzero(whole | ((low <= 0) & (high >= 0)))
    if not len(live):
        return np.empty((0, n))
    goals = np.eye(len(live), dtype=bool)
    if n > 2 and len(live) > 1:
        pairs = [goals[i] | goals[j] for i, j in islice(combinations(range(len(live)), 2), 100)]
        goals = np.vstack([goals, goals.any(axis=0), pairs])
    trials = min(_MOST_TRIALS, _MOST_SLOPES // (n * len(live)))
    starts = (1 - 1e-9) * starts[: max(trials // len(goals), 1)] + 1e-9 / n
    points, wanted = np.tile(starts, (len(goals), 1)), np.repeat(goals, len(starts), axis=0)
    found = _newton([levels[k] for k in live], whole[live], points, wanted)
    found = snapped(found, 1e-13)
    if n == 2 and whole[live].any():
        found = _onto_steps([levels[k] for k in live if whole[k]], found)
    return found[np.sort(np.unique(found.round(14), axis=0, return_index=True)[1])]


def _onto_steps(levels: Sequence[Expr], points: Array) -> Array:
    """Move two-outcome reports by a last digit, where rounding has left a floor just short."""
    program, first = Program(levels), points[:, 0]

    def is_short(p: Array) -> Mask:
        values = program.at(p, *levels)
        missing = np.ceil(values) - values
        short = (missing > 0) & (missing < 1e-13 * np.abs(values))
        return np.asarray(short.any(axis=1, keepdims=True))

    for digits in (0, 1, -1, 2, -2):
        other = binary((first + digits * 2.0**-53).clip(0, 1))
        points = np.where(is_short(points) & ~is_short(other), other, points)
    return points


def _newton(levels: Sequence[Expr], whole: Array, points: Array, wanted: Array) -> Array:
    """Move each point to where its wanted levels are 0 or whole; return those that get there."""
    n, k = points.shape[1], len(levels)
    slopes = [slope for level in levels for slope in gradient(level, reports(n))]
    program, active = Program([*levels, *slopes]), np.arange(len(points))
    strides = np.full(len(points), np.inf)
    for turn in range(60):
        p = points[active]
        values = np.nan_to_num(program.at(p, *levels, *slopes)).clip(-1e100, 1e100)
        misses = np.where(whole, values[:, :k] - values[:, :k].round(), values[:, :k])
        jacobian = values[:, k:].reshape(-1, k, n) * wanted[active, :, None]
        # Steps in proportion to √p keep a report from running into a face.
        root = np.sqrt(p)[:, None]
        jacobian = (jacobian - (jacobian @ p[..., None])) * root
        lengths = np.linalg.norm(jacobian, axis=-1, keepdims=True)
        lengths[lengths < 1e-100] = np.inf  # a level that does not move cannot be aimed at
        inverse = np.linalg.pinv(jacobian / lengths, rcond=1e-9)
        step = (
            root[:, 0] * (inverse @ (misses[..., None] * wanted[active, :, None] / lengths))[..., 0]
        )
        moved = np.maximum(p - step / np.maximum(np.abs(step).max(axis=1), 1)[:, None], 1e-300)
        points[active] = moved / total(moved)[:, None]
        before, strides[active] = strides[active], np.abs(points[active] - p).max(axis=1)
        active = active[(strides[active] > 1e-15) & ((turn < 8) | (strides[active] < 0.9 * before))]
        if not len(active):
            break
    return points[strides < 1e-12]
