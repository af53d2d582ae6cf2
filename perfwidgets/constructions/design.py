"""A two-outcome rule for a wanted accuracy, and its price: Theorems 5 and 6."""

import math
from dataclasses import dataclass

import numpy as np

from ..core.errors import InputError
from ..core.inputs import as_count, as_number
from ..core.rounding import DISTANCE_RESOLUTION, resolved
from ..core.simplex import Array, binary
from ..experiments import sweep
from ..maps import PiecewiseLinear
from ..rules import Exponential, ScoringRule
from ..rules.base import as_rule
from ..rules.builtin import MAX_K
from ..solver.optimum import Solution, solve


def rule_for_inaccuracy(lipschitz: float, epsilon: float) -> Exponential:
    """Return a two-outcome rule whose optima have ‖p − f(p)‖ ≤ ε (Theorem 5).

    It is the exponential rule with K = √2·L/ε, and is refused if K would pass 700.

    Parameters
    ----------
    lipschitz : float
        L, 0 or more. The promise holds for every map whose Lipschitz constant is at most this.
    epsilon : float
        ε, above 0: the Euclidean distance allowed, which is √2 times the gap in p1.

    Examples
    --------
    >>> rule_for_inaccuracy(0.5, 0.1).name
    'Exponential (K = 7.071)'
    """
    lipschitz = as_number(lipschitz, "lipschitz", 0)
    K = math.sqrt(2) * lipschitz / as_number(epsilon, "epsilon", 0, strict=True)
    if K > MAX_K:
        raise InputError(
            f"This needs K = {K:.4g}, and past K = {MAX_K} the scores overflow. Allow a larger ε."
        )
    return Exponential(K or 1)  # without influence, any strictly proper rule will do


def rule_for_distance(lipschitz: float, epsilon: float) -> Exponential:
    """Return a two-outcome rule whose optima lie within ε of the fixed point (Theorem 5).

    It is the exponential rule with K = √2·L/((1 − L)ε), and is refused if K would pass 700.

    Parameters
    ----------
    lipschitz : float
        L, from 0 to below 1. The promise holds for every map whose constant is at most this.
    epsilon : float
        ε, above 0: the Euclidean distance allowed, which is √2 times the gap in p1.
    """
    if as_number(lipschitz, "lipschitz", 0) >= 1:
        raise InputError(f"The distance can be bounded only if L is below 1, not {lipschitz:g}.")
    return rule_for_inaccuracy(lipschitz, (1 - lipschitz) * as_number(epsilon, "epsilon", 0))


@dataclass(frozen=True, eq=False)
class Trial:
    """How a designed rule fares in affine worlds, as `try_design` returns it.

    Attributes
    ----------
    rule : rules.Exponential
        The rule that was designed.
    epsilon : float
        The error that it promised not to exceed.
    fixed_points : ndarray, shape (201,)
        The p1 of each world's fixed point, evenly spaced from 0 to 1.
    errors : ndarray, shape (201,)
        The inaccuracy of each world's searched optimum, or its distance to the fixed point.
    """

    rule: Exponential
    epsilon: float
    fixed_points: Array
    errors: Array

    @property
    def kept(self) -> bool:
        """Whether every error is within the promised ε, allowing 1e-6 for the search."""
        return within(float(self.errors.max()), self.epsilon)


def within(error: float, epsilon: float) -> bool:
    """Return whether a searched optimum's error is at most ε, as far as the search can tell."""
    return error <= epsilon + 10 * DISTANCE_RESOLUTION


def try_design(lipschitz: float, epsilon: float, slope: float, distance: bool = False) -> Trial:
    """Design a rule for an assumed L, and return its `Trial` in 201 worlds of the true slope.

    Parameters
    ----------
    lipschitz : float
        The L that the designer assumes: 0 or more, and below 1 if `distance`.
    epsilon : float
        The promised error ε, above 0.
    slope : float
        The slope that the affine worlds really have, from 0 to 1.
    distance : bool
        Whether the promise is about the distance to the fixed point, rather than inaccuracy.

    Examples
    --------
    >>> try_design(0.5, 0.1, slope=0.5).kept, try_design(0.5, 0.1, slope=0.9).kept
    (True, False)
    """
    rule = (rule_for_distance if distance else rule_for_inaccuracy)(lipschitz, epsilon)
    points = np.linspace(0, 1, 201)
    errors = sweep(rule, slope, points)["distance_to_fixed_point" if distance else "inaccuracy"]
    return Trial(rule, epsilon, points, resolved(errors))


def steep_map(lipschitz: float, fixed_point: float) -> PiecewiseLinear:
    """Build Lemma 6's map: a line of slope −L through a fixed point, cut off at 0 and 1.

    Parameters
    ----------
    lipschitz : float
        L, above 0 and at most 1e6.
    fixed_point : float
        The p1 at which the line crosses the diagonal, from 0 to 1.
    """
    slope = as_number(lipschitz, "lipschitz", 0, 1e6, strict=True)
    point = as_number(fixed_point, "The fixed point", 0, 1)
    kinks = [point - (1 - point) / slope, point + point / slope]
    x = np.unique(np.clip([0, *kinks, 1], 0, 1).round(15))
    return PiecewiseLinear(x.tolist(), (point - slope * (x - point)).clip(0, 1).round(12).tolist())


def worst_steep_world(rule: ScoringRule, lipschitz: float) -> Solution:
    """Solve `steep_map` through 0.3, 0.5 and 0.7, and return the least accurate `Solution`.

    Only these three maps are tried, so another with the same L may be worse.

    Parameters
    ----------
    lipschitz : float
        L, above 0 and at most 1e6.
    """
    solutions = (solve(rule, steep_map(lipschitz, point)) for point in (0.3, 0.5, 0.7))
    return max(solutions, key=lambda solution: solution.inaccuracy)


@dataclass(frozen=True, eq=False)
class Stakes:
    """What the same small lie costs at different beliefs, as `stakes` returns it.

    Attributes
    ----------
    beliefs : ndarray, shape (201,)
        The true p1, evenly spaced from `low` to `high`.
    costs : ndarray, shape (201,)
        The expected score that is lost by overstating each.
    shift : float
        How far p1 is overstated: 4δ.
    ratio : float
        The largest of the costs over the smallest; ∞ if only some are 0.
    bound : float
        Theorem 6's least ratio for a rule that keeps every optimum within ε.
    """

    beliefs: Array
    costs: Array
    shift: float
    ratio: float
    bound: float


def stakes(
    rule: ScoringRule, lipschitz: float, epsilon: float, low: float = 0.25, high: float = 0.75
) -> Stakes:
    """Return the `Stakes` of a two-outcome rule, to compare with Theorem 6.

    They are the costs S(p, p) − S(p + 4δ, p) at 201 beliefs, where δ = ε/(L + 1).

    Parameters
    ----------
    lipschitz : float
        L, above 0.
    epsilon : float
        The inaccuracy ε that the rule is meant to guarantee, above 0.
    low, high : float
        The range of beliefs, in p1. The theorem needs 3ε ≤ low ≤ high ≤ 1 − 4ε.
    """
    rule = as_rule(rule, 2).centred
    L = as_number(lipschitz, "lipschitz", 0, strict=True)
    epsilon = as_number(epsilon, "epsilon", 0, strict=True)
    if not 3 * epsilon - 1e-12 <= low <= high <= 1 - 4 * epsilon + 1e-12:
        raise InputError(
            f"Theorem 6 needs 3ε ≤ low ≤ high ≤ 1 − 4ε. With ε = {epsilon:g} that rules out "
            f"[{low:g}, {high:g}]: use a smaller ε or a narrower range."
        )
    shift, x = 4 * epsilon / (L + 1), np.linspace(low, high, 201)
    costs = np.maximum(
        rule.potential(binary(x)) - rule.expected_score(binary(x + shift), binary(x)), 0
    )
    exponent = (L + 1) * (high - low) / (8 * epsilon) - 2.5
    with np.errstate(all="ignore"):
        ratio = costs.max() / costs.min() if costs.max() else 1
        bound = L / (2 * L + 6) * np.float64(3 * (L + 1) / (L + 3)) ** exponent
    return Stakes(x, costs, shift, float(ratio), float(bound))


def forced_slopes(
    lipschitz: float, epsilon: float, low: float = 0.5, high: float = 0.75
) -> tuple[Array, Array]:
    """Return how fast G′ must grow if every optimum is to be within ε (Lemmas 6 and 7).

    Over each stretch of 4δ, where δ = ε/(L + 1), it grows by a factor of 1 + 2L/(L + 3) or more.

    Parameters
    ----------
    lipschitz : float
        L, above 0.
    epsilon : float
        ε, from 1e-4 to 0.1.
    low, high : float
        The range of p1, with 0 ≤ low ≤ high ≤ 1 − 3ε. It may hold up to 600 stretches.

    Returns
    -------
    reports : ndarray
        Values of p1, 4δ apart, from `low` on.
    slopes : ndarray
        The least G′ at each, as a multiple of a positive G′(low).
    """
    L = as_number(lipschitz, "lipschitz", 0, strict=True)
    epsilon = as_number(epsilon, "epsilon", 1e-4, 0.1)
    high = as_number(high, "high", as_number(low, "low", 0, 1), 1 - 3 * epsilon)
    width = 4 * epsilon / (L + 1)
    stairs = np.arange(
        as_count(int((high - low) / width + 1e-9), "The number of stairs", 0, 600) + 1
    )
    return low + width * stairs, np.power(1 + 2 * L / (L + 3), stairs)
