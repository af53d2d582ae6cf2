"""How dishonest an optimal report can be (Theorems 3 and 4)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..core.curvature import least_curvature
from ..core.differences import towards_corners
from ..core.inputs import as_outcome_count, as_point
from ..core.simplex import Array, norm, operator_norm, uniform
from ..maps import ResponseMap
from ..maps.base import as_map
from ..rules import Brier, ScoringRule
from ..rules.base import as_rule
from .search import maximise


@dataclass(frozen=True)
class Bound:
    """An upper bound on a distance, or the reason that its theorem does not apply.

    Attributes
    ----------
    value : float or None
        The bound; None if a hypothesis fails.
    reason : str
        Which hypothesis fails; empty if there is a value.
    estimated : bool
        Whether the value rests on a sampled Lipschitz constant, and so may be too low.
    """

    value: float | None
    reason: str = ""
    estimated: bool = False

    def __str__(self) -> str:
        if self.value is None:
            return f"does not apply: {self.reason}"
        return f"{self.value:.4f} (estimate)" if self.estimated else f"{self.value:.4f}"


def pull_bound(rule: ScoringRule, f: ResponseMap, report: Array, seen_at: Array) -> Bound:
    """Return ‖Df(seen_at)‖·‖g(report)‖/γ, the core of Theorems 3 and 11."""
    if not rule.strict:
        return Bound(None, "the rule is not strictly proper")
    if not f.raw_differentiable(seen_at):
        return Bound(None, "f has a kink or a jump at the report")
    curvature = float(rule.curvature(report))
    if not rule.raw_differentiable(report) or math.isinf(curvature):
        return Bound(None, "G is not twice differentiable at the report")
    steepness = float(norm(rule.gradient(report)))
    blur = 1e4 * rule.noise if rule.noise > 1e-12 else 1e-14  # a numerical Hessian is rougher
    if curvature <= blur * steepness:
        return Bound(None, "G has no curvature at the report")
    return Bound(float(operator_norm(f.raw_jacobian(seen_at))) * (steepness / curvature))


def inaccuracy_bound(rule: ScoringRule, f: ResponseMap, report: ArrayLike) -> Bound:
    """Return Theorem 3's bound on ‖p − f(p)‖, which is ‖Df(p)‖·‖g(p)‖/γ.

    It has no value unless the rule is strictly proper and, at p, f is differentiable and G has a
    finite curvature above 0.

    Parameters
    ----------
    report : array_like, shape (n,)
        The report p. The bound holds if p is optimal, which is not checked.

    Examples
    --------
    >>> from perfwidgets import maps, rules
    >>> print(inaccuracy_bound(rules.Brier(), maps.Affine((0.7, 0.3), 0.3), (0.85, 0.15)))
    0.1485
    """
    as_rule(rule, as_map(f).n)
    p = np.array(as_point(f.as_report(report)))
    return pull_bound(rule, f, p, p)


def distance_bound(rule: ScoringRule, f: ResponseMap, report: ArrayLike) -> Bound:
    """Return Theorem 4's bound on ‖p − p*‖, which is `inaccuracy_bound` over 1 − L.

    It has no value unless that has one and L is below 1. It is an estimate if L is.

    Parameters
    ----------
    report : array_like, shape (n,)
        The report p. The bound holds if p is optimal, which is not checked.
    """
    first, lipschitz = inaccuracy_bound(rule, f, report), f.lipschitz
    if math.isinf(lipschitz):
        return Bound(None, "f has a jump or a vertical slope, so it has no Lipschitz constant")
    if lipschitz >= 1:
        source = "L" if f.lipschitz_exact else "the estimate L"
        return Bound(None, f"{source} = {lipschitz:.4g} is not below 1")
    if first.value is None:
        return first
    return Bound(first.value / (1 - lipschitz), estimated=not f.lipschitz_exact)


def error_ratio(rule: ScoringRule, report: ArrayLike) -> Array:
    """Return ‖g(p)‖/γ: Theorem 3's bound for each unit of influence.

    It is 0 where g = 0, and elsewhere ∞ where γ = 0.

    Parameters
    ----------
    report : array_like, shape (..., n)
        Where to take it. The ratio is NaN where g and γ are both infinite, as on a face under the
        log rule.
    """
    steepness, curvature = norm(rule.gradient(report)), rule.curvature(report)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(steepness == 0, 0, steepness / curvature)[()]


@dataclass(frozen=True, eq=False)
class WorstCase:
    """Where a rule's guarantee is weakest, as `worst_case_ratio` returns it.

    Attributes
    ----------
    value : float
        The supremum of ‖g‖/γ, which may be ∞.
    report : ndarray, shape (n,)
        A report at or near which it is reached.
    """

    value: float
    report: Array


def worst_case_ratio(rule: ScoringRule, n: int) -> WorstCase:
    """Return the largest ‖g‖/γ on the simplex, as a `WorstCase`.

    Where Theorem 3 applies, no optimum is more inaccurate than L times this. It is exact for Brier,
    and searched for otherwise. It is ∞ if the rule is not strictly proper, or if the ratio keeps
    growing towards a face or towards a point with γ = 0.

    Parameters
    ----------
    n : int
        The number of outcomes, from 2 to 30.

    Examples
    --------
    >>> from perfwidgets import rules
    >>> round(worst_case_ratio(rules.Log(), 2).value, 4)
    0.3166
    """
    as_rule(rule, as_outcome_count(n))
    if type(rule) is Brier:
        return WorstCase(math.sqrt((n - 1) / n), np.eye(n)[0])
    rough = rule.noise > 1e-12  # numerical Hessians blur near a face
    margins = (1e-4, 1e-5, 1e-6) if rough else (1e-8, 1e-9, 1e-10)
    on_faces = not rough and rule.bounded(n)  # the slope may near its limit there very slowly

    def ratio(p: Array, margin: float = margins[-1]) -> Array:
        if on_faces:
            return _ratio_on_faces(rule, p, margin)
        return error_ratio(rule, (1 - margin) * p + margin * uniform(n))

    point = maximise(
        lambda p: np.log(ratio(p).clip(1e-300, 1e300)), n, noise=1e-7 if rough else 1e-13
    ).points[0]
    near, nearer, nearest = (float(ratio(point, margin)) for margin in margins)
    growing = nearest - nearer > max(0.8 * (nearer - near), 1e-3 * nearest)
    pole = nearest > 30 * ratio(towards_corners(point, 3e-3 if rough else 1e-4)).min()
    return WorstCase(math.inf if growing or pole or not rule.strict else nearest, point)


def _ratio_on_faces(rule: ScoringRule, p: Array, margin: float) -> Array:
    """Return ‖g‖/γ, where an infinite curvature only rules out the moves that leave a face."""
    with np.errstate(all="ignore"):
        own = hessian = rule.raw_hessian(p)
        for step in (margin**9, margin):  # as near as the formula has digits for
            if not np.isfinite(hessian).all():
                near = rule.raw_hessian((1 - step) * p + step / p.shape[-1])
                hessian = np.where(np.isfinite(hessian), hessian, near)
        walls = (own == np.inf) & np.eye(p.shape[-1], dtype=bool)
        hessian = np.where(
            walls, 1e100 * rule.span(p.shape[-1]), np.nan_to_num(hessian, posinf=0, neginf=0)
        )
        steepness = norm(rule.gradient(p))
        return np.where(steepness == 0, 0, steepness / least_curvature(hessian))
