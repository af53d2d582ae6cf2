"""Learners that adjust a report step by step (sections D.2 and D.3)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..core.errors import InputError
from ..core.inputs import as_count, as_number, as_point, show
from ..core.progress import Progress, no_progress
from ..core.simplex import (
    Array,
    Indices,
    Mask,
    Seed,
    distance,
    merge_near,
    on_tangent,
    operator_norm,
    project,
    spectral_radius,
)
from ..maps import ResponseMap
from ..maps.base import as_map
from ..rules import ScoringRule
from ..rules.base import as_rule, as_strict_rule
from ..solver.gradient import accuracy_term, influence_term
from .path import MAX_STEPS, Path, Update, follow
from .rest import short_of_fixed_point, short_of_peak

Rate = float | Callable[[int], float]
METHODS = ("retraining", "stop-gradient", "full gradient")


def _schedule(rate: Rate) -> Callable[[int], float]:
    return lambda t: as_number(rate(t) if callable(rate) else rate, "The rate", 0, strict=True)


def _update(rule: ScoringRule, f: ResponseMap, method: str, rate: Rate) -> Update:
    if method not in METHODS:
        raise InputError(f"The method is one of {METHODS}, not {method!r}.")
    if method == "retraining":
        as_strict_rule(rule, as_map(f).n)
        return lambda t, p: f.raw_belief(p)
    as_rule(rule, as_map(f).n)
    size = _schedule(rate)

    def ascend(t: int, p: Array) -> Array:
        gradient = accuracy_term(rule, p, f.raw_belief(p))
        if method == "full gradient":
            gradient += influence_term(rule, p, f.raw_jacobian(p))
        return project(p + size(t) * gradient)

    return ascend


def _pulled(rule: ScoringRule, f: ResponseMap, method: str) -> Callable[[Array], Mask]:
    return (
        partial(short_of_peak, rule, f)
        if method == METHODS[2]
        else partial(short_of_fixed_point, f)
    )


def repeated_risk_minimisation(
    rule: ScoringRule,
    f: ResponseMap,
    start: ArrayLike,
    steps: int = 100,
    progress: Progress = no_progress,
) -> Path:
    """Return the `Path` of a learner who reports what would have scored best last time: p ← f(p).

    It rests only at fixed points (Proposition 5).

    Parameters
    ----------
    rule : ScoringRule
        It must be strictly proper. Every such rule gives the same path.
    start : array_like, shape (n,)
        The first report.
    steps : int
        The number of updates, from 1 to a million.

    Examples
    --------
    >>> from perfwidgets import maps, rules
    >>> repeated_risk_minimisation(rules.Brier(), maps.BankRun(), start=(0.55, 0.45))
    <100 steps, converged, ending at (0.1, 0.9)>
    """
    update, pulled = _update(rule, f, METHODS[0], 1), _pulled(rule, f, METHODS[0])
    return follow(update, pulled, np.array(as_point(f.as_report(start))), steps, progress)


def gradient_ascent(
    rule: ScoringRule,
    f: ResponseMap,
    start: ArrayLike,
    steps: int = 100,
    rate: Rate = 0.1,
    stop_gradient: bool = True,
    progress: Progress = no_progress,
) -> Path:
    """Return the `Path` of a learner who climbs the expected score, projecting onto the simplex.

    Parameters
    ----------
    start : array_like, shape (n,)
        The first report.
    steps : int
        The number of updates, from 1 to a million.
    rate : float or callable
        What the gradient is multiplied by, above 0; or a function that gives this for each step,
        counted from 0.
    stop_gradient : bool
        Whether the belief is held still while differentiating. That leaves only Lemma 1's accuracy
        term (Proposition 8), which leads to fixed points. If not, the learner climbs S(p, f(p))
        towards a local optimum.

    Examples
    --------
    >>> from perfwidgets import maps, rules
    >>> brier, f = rules.Brier(), maps.Affine((0.7, 0.3), 0.3)
    >>> gradient_ascent(brier, f, (0.5, 0.5), steps=300)
    <300 steps, converged, ending at (0.7, 0.3)>
    >>> gradient_ascent(brier, f, (0.5, 0.5), steps=300, stop_gradient=False)
    <300 steps, converged, ending at (0.85, 0.15)>
    """
    method = METHODS[1 if stop_gradient else 2]
    update, pulled = _update(rule, f, method, rate), _pulled(rule, f, method)
    return follow(update, pulled, np.array(as_point(f.as_report(start))), steps, progress)


def online_learning(
    rule: ScoringRule,
    f: ResponseMap,
    start: ArrayLike,
    steps: int = 1000,
    rate: Rate = 0.1,
    batch: int = 1,
    decay: float = 0,
    seed: Seed = 0,
    progress: Progress = no_progress,
) -> Path:
    """Return the `Path` of a learner who climbs its mean score on outcomes drawn from f(p).

    In expectation its gradient is the stop-gradient (section D.3).

    Parameters
    ----------
    start : array_like, shape (n,)
        The first report.
    steps : int
        The number of updates, from 1 to a million.
    rate : float or callable
        What the gradient is multiplied by, above 0; or a function that gives this for each step t,
        counted from 0.
    batch : int
        How many outcomes are drawn for each step, from 1 to 10⁹.
    decay : float
        From 0 to 2. The rate of step t is divided by (1 + t)^decay.
    seed : int or numpy.random.Generator
        For drawing the outcomes.
    """
    as_rule(rule, as_map(f).n)
    rng, size = np.random.default_rng(seed), _schedule(rate)
    batch, decay = as_count(batch, "batch", 1, 10**9), as_number(decay, "decay", 0, 2)

    def update(t: int, p: Array) -> Array:
        belief = f.raw_belief(p)
        seen = rng.multinomial(batch, belief / belief.sum()) / batch
        return project(p + size(t) / (1 + t) ** decay * accuracy_term(rule, p, seen))

    pulled = _pulled(rule, f, METHODS[1])
    return follow(
        update, pulled, np.array(as_point(f.as_report(start))), steps, progress, random=True
    )


@dataclass(frozen=True, eq=False)
class Basins:
    """Where a learner comes to rest from each of m starts, as `basins` returns it.

    Attributes
    ----------
    starts : ndarray, shape (m, n)
        The first reports.
    attractors : ndarray, shape (k, n)
        The resting places, in descending order of p1. Those within 0.002 count as one. An unstable
        point is among them if a start lies on it.
    labels : ndarray of int, shape (m,)
        The row of `attractors` that each start reaches, or −1 if it has not come to rest.
    """

    starts: Array
    attractors: Array
    labels: Indices


def basins(
    rule: ScoringRule,
    f: ResponseMap,
    starts: ArrayLike,
    method: str = "retraining",
    rate: float = 0.1,
    steps: int = 500,
    progress: Progress = no_progress,
) -> Basins:
    """Run a learner from many starts at once, and return the `Basins` of its resting places.

    Parameters
    ----------
    starts : array_like, shape (m, n)
        The first reports, such as those of `simplex.grid`.
    method : str
        "retraining" is `repeated_risk_minimisation`, which needs a strictly proper rule.
        "stop-gradient" and "full gradient" are the two kinds of `gradient_ascent`.
    rate : float
        What the gradient is multiplied by, above 0. Retraining ignores it.
    steps : int
        The most updates from each start, from 1 to a million.
    """
    update = _update(rule, f, method, rate)
    first = f.as_report(starts, "start").reshape(-1, f.n)
    ends, resting, active = first.copy(), np.zeros(len(first), dtype=bool), np.arange(len(first))
    for t in range(as_count(steps, "steps", 1, MAX_STEPS)):
        progress(t / steps)
        moved = update(t, ends[active])
        stride = np.abs(moved - ends[active]).max(axis=1)
        ends[active], resting[active] = moved, stride < 1e-6
        active = active[stride >= 1e-9]
        if not len(active):
            break
    resting[resting] = ~_pulled(rule, f, method)(ends[resting])
    labels, rested = np.full(len(first), -1), np.flatnonzero(resting)
    rested = rested[np.lexsort(-ends[rested].round(3).T[::-1])]
    attractors, labels[rested] = merge_near(ends[rested], 2e-3)
    return Basins(first, attractors, labels)


@dataclass(frozen=True)
class LocalConvergence:
    """Proposition 9's sufficient condition, beside the radii that decide convergence.

    A learner converges from nearby if its radius is below 1.

    Attributes
    ----------
    influence : float
        ‖Df‖ at the fixed point.
    threshold : float
        γ/β, the smallest curvature of G there over the largest. The condition is that `influence`
        is below this.
    rate : float
        The stop-gradient's rate.
    spectral_radius : float
        The radius of one stop-gradient step at that rate.
    retraining_radius : float
        The radius of Df, which is one step of retraining.
    """

    influence: float
    threshold: float
    rate: float
    spectral_radius: float
    retraining_radius: float

    @property
    def guaranteed(self) -> bool:
        """Whether the condition holds, so that every rate up to 1/β converges from nearby."""
        return self.influence < self.threshold


def local_convergence(
    rule: ScoringRule, f: ResponseMap, fixed_point: ArrayLike, rate: float | None = None
) -> LocalConvergence:
    """Test Proposition 9 at a fixed point, and return the `LocalConvergence`.

    Parameters
    ----------
    rule : ScoringRule
        It must be strictly proper.
    fixed_point : array_like, shape (n,)
        A report within 1e-6 of its belief, with every entry above 0. There f must be
        differentiable, and G curved.
    rate : float, optional
        The stop-gradient's rate, above 0. The default is the proof's: 1/β, where β is the largest
        curvature of G at the point.
    """
    as_strict_rule(rule, as_map(f).n)
    p = np.array(as_point(f.as_report(fixed_point, "fixed point"), name="fixed point"))
    if distance(f(p), p) > 1e-6:
        raise InputError(f"{show(p)} is not a fixed point: f gives {show(f(p))}.")
    if p.min() <= 0 or not f.differentiable(p) or not 0 < rule.curvature(p) < np.inf:
        raise InputError(
            f"Proposition 9 needs {show(p)} to be interior, with f smooth and G curved."
        )
    hessian, jacobian = rule.hessian(p), f.jacobian(p)
    curvatures = np.linalg.eigvalsh(on_tangent(hessian))
    size = float(1 / curvatures[-1]) if rate is None else _schedule(rate)(0)
    step = np.eye(f.n) + size * hessian @ (jacobian - np.eye(f.n))
    radii = spectral_radius(np.stack([step, jacobian])).tolist()
    threshold = float(curvatures[0] / curvatures[-1])
    return LocalConvergence(float(operator_norm(jacobian)), threshold, size, *radii)
