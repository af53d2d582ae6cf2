"""Finishing a search where scores alone cannot: a rule too flat, or a report too near a corner.

Lemma 1's gradient keeps its digits long after differences of scores have lost theirs.
"""

import numpy as np

from ..core.errors import InputError
from ..core.inputs import show
from ..core.simplex import Array, distance, dot, merge_near, total
from ..maps import ResponseMap
from ..rules import ScoringRule
from .gradient import influence_term
from .search.problem import TIE, Maxima, descending

_NEAR_CORNER = 1e-9
_PLACED = 1e-3
"""An optimum that rounding blurs over more than this distance is refused."""


def settled(rule: ScoringRule, f: ResponseMap, found: Maxima) -> Maxima:
    """Return the optima placed by their gradient where need be; refuse if rounding hides them."""
    points, flat, size = found.points.copy(), found.flat, found.size
    if rule.strict:
        weak = rule.raw_curvature(points) < 0.01 * size
        steep = points.min() < _NEAR_CORNER and not rule.bounded(f.n)
        balanced = {k: _balanced(rule, f, points[k], size) for k in np.flatnonzero(weak | steep)}
        for k, point in balanced.items():
            if point is not None:
                points[k] = point
            elif weak[k]:
                _require_placed(rule, f, points[k], found)
        if moved := [k for k, point in balanced.items() if point is not None]:
            points = descending(merge_near(points, 1e-5)[0])
            flat = flat and len(points) > 1 and not (len(moved) == len(found.points) and weak.all())
    if len(points) > 1 and not flat and points.max(axis=1).min() > 1 - _NEAR_CORNER:
        points = _best_corners(rule, f, points)
    return Maxima(points, flat, size)


def expected_score(rule: ScoringRule, f: ResponseMap, p: Array) -> Array:
    """Return S(p, f(p))."""
    return rule.raw_expected_score(p, f.raw_belief(p))


def _balanced(rule: ScoringRule, f: ResponseMap, start: Array, size: float) -> Array | None:
    """Repeat p ← f(p) + Dg⁻¹·influence. Where that settles at no loss, it is the peak."""
    floor = expected_score(rule, f, start) - max(TIE, 20 * rule.noise) * size
    p, stride = start if start.min() > 0 else f.raw_belief(start), np.inf
    for _ in range(40):
        moved = f.raw_belief(p) + _shift(rule, f, p)
        if (
            not moved.min() >= 0
            or not expected_score(rule, f, moved := moved / total(moved)) >= floor
        ):
            return None
        change, p = np.abs(moved - p), moved
        before, stride = stride, change.max()
        if (change <= 1e-12 * p).all() or stride > 2 * before + 1e-15:
            break
    return p if (change <= 1e-6 * (1 if rule.bounded(f.n) else p)).all() else None


def _shift(rule: ScoringRule, f: ResponseMap, p: Array) -> Array:
    """Return how far from the belief the report must be for accuracy to balance influence."""
    jacobian = f.raw_jacobian(p)
    if (jacobian == jacobian[:, :1]).all():
        return np.zeros_like(p)
    with np.errstate(all="ignore"):
        return rule.raw_softness(p) @ influence_term(rule, p, jacobian)


def _require_placed(rule: ScoringRule, f: ResponseMap, p: Array, found: Maxima) -> None:
    """Refuse a point if neither the score nor the cost of a lie can tell it from one nearby."""
    corners = np.eye(f.n)
    others = (p + _PLACED * (corners[:, None] - corners)).reshape(-1, f.n)
    others = np.vstack([others[others.min(axis=1) >= 0], found.points])
    gaps = distance(others, p)
    # The other optima tie within the search's tolerance, and the neighbours within rounding.
    blur = found.size * np.where(gaps > 2 * _PLACED, max(TIE, 20 * rule.noise), 4 * rule.noise)
    level = expected_score(rule, f, others) >= expected_score(rule, f, p) - blur
    free = rule.raw_potential(p) - rule.raw_expected_score(others, p) <= 100 * blur
    if (hidden := level & free & (gaps > _PLACED)).any():
        raise InputError(
            f"Rounding hides the optimum: under {rule.name}, the reports {show(p)} and "
            f"{show(others[hidden][0])} score alike to the last digits. Use a rule that curves "
            "more there, or take any large constant out of G."
        )


def _best_corners(rule: ScoringRule, f: ResponseMap, points: Array) -> Array:
    """Break a tie among sure reports by each one's small chance of a miss, if that has digits."""
    scores, beliefs = rule.raw_scores(points), f.raw_belief(points)
    sure = points > 0.5
    tops = scores[sure]
    if np.ptp(tops) > 0 and np.abs(tops).max() > _NEAR_CORNER * rule.span(f.n):
        return points
    losses = (tops[:, None] - scores).clip(max=1e300)
    chances = np.where(sure, 0, beliefs)
    gains = (tops - tops.max()) - dot(chances, losses)
    # A chance that was computed as 1 less another is a multiple of 2⁻⁵³, and may be off by as much.
    coarse = ~sure & (chances * 2.0**53 % 1 == 0)
    blur = 1e-9 * np.abs(gains) + dot(np.where(coarse, 3e-16, 0), losses)
    return points[gains + blur >= (gains - blur).max()]
