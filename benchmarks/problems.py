"""The peers that are given the same problems as the solver."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import optimize

from perfwidgets import rules
from perfwidgets.core.simplex import Array
from perfwidgets.rules import ScoringRule

Belief = Callable[[Array], Array]
RULES = (rules.Brier(), rules.Log(), rules.Spherical())


def cpu_time(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """Return the result of a call and the CPU seconds that it took."""
    start = time.process_time()
    result = work(*arguments)
    return result, time.process_time() - start


def objective(rule: ScoringRule, belief: Belief) -> Callable[[Array], Array]:
    """Return the expected score with no input checks, and finite, as the peers need it."""
    return lambda p: np.maximum(rule.raw_expected_score(p, belief(p)), -1e3)


def from_cube(x: Array) -> Array:
    """Map rows of the unit cube onto the simplex by breaking a stick, evenly by volume."""
    d = x.shape[1]
    left = np.cumprod((1 - x.clip(0, 1)) ** (1 / np.arange(d, 0, -1)), axis=1)
    return -np.diff(left, axis=1, prepend=1, append=0) + 0.0


def differential_evolution(score: Callable[[Array], Array], n: int, seed: int) -> float:
    """Return the best score of SciPy's vectorised differential evolution."""
    return -optimize.differential_evolution(
        lambda x: -score(from_cube(x.reshape(n - 1, -1).T)).squeeze(),
        [(0, 1)] * (n - 1),
        tol=1e-8,
        vectorized=True,
        updating="deferred",
        seed=seed,
    ).fun


def shgo(score: Callable[[Array], Array], n: int, seed: int) -> float:
    """Return the best score of SciPy's `shgo` with 256 Sobol points."""
    return -optimize.shgo(
        lambda x: -score(from_cube(x[None]))[0], [(0, 1)] * (n - 1), n=256, sampling_method="sobol"
    ).fun


def _settled(p: Array) -> Array:
    p = np.maximum(p, 0) + 1e-300
    return (p / p.sum())[None]


def polish(score: Callable[[Array], Array], starts: Array, tolerance: float = 1e-12) -> float:
    """Return the best score that SLSQP reaches from any start."""
    n = starts.shape[1]
    total = {"type": "eq", "fun": lambda p: p.sum() - 1, "jac": lambda p: np.ones(n)}
    ends = (
        optimize.minimize(
            lambda p: -score(_settled(p))[0],
            start,
            method="SLSQP",
            bounds=[(0, 1)] * n,
            constraints=total,
            tol=tolerance,
        ).x
        for start in starts
    )
    return max(float(score(_settled(end))[0]) for end in ends)


def slsqp(score: Callable[[Array], Array], n: int, seed: int) -> float:
    """Return the best score of SLSQP from 20 random starts."""
    return polish(score, np.random.default_rng(seed).dirichlet(np.ones(n), 20), 1e-9)


def dense_search(score: Callable[[Array], Array], n: int, seed: int) -> float:
    """Return the best of 400,000 random reports, with 12 well-separated leaders polished."""
    rng = np.random.default_rng(seed)
    points = np.vstack([rng.dirichlet(np.full(n, shape), 200_000) for shape in (1, 0.4)])
    values = np.concatenate([score(part) for part in np.array_split(points, 40)])
    leaders, starts = points[np.argsort(-values)[:20_000]], []
    while len(leaders) and len(starts) < 12:
        starts.append(leaders[0])
        leaders = leaders[np.linalg.norm(leaders - leaders[0], axis=1) > 0.08]
    return max(float(values.max()), polish(score, np.array(starts)))
