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
    """Return a rule whose optima have ‖p − f(p)‖ ≤ ε for every L-Lipschitz f (Theorem 5).

    It is the exponential rule with K = √2·L/ε.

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
    """Return a rule whose optima lie within ε of the fixed point: K = √2·L/((1 − L)ε), L < 1."""
    if as_number(lipschitz, "lipschitz", 0) >= 1:
        raise InputError(f"The distance can be bounded only if L is below 1, not {lipschitz:g}.")
    return rule_for_inaccuracy(lipschitz, (1 - lipschitz) * as_number(epsilon, "epsilon", 0))


@dataclass(frozen=True, eq=False)
class Trial:
    """The `errors` of a designed rule's optima, in affine worlds with these `fixed_points`."""

    rule: Exponential
    epsilon: float
    fixed_points: Array
    errors: Array

    @property
    def kept(self) -> bool:
        """Whether every error is within the promised ε."""
        return within(float(self.errors.max()), self.epsilon)


def within(error: float, epsilon: float) -> bool:
    """Return whether a searched optimum's error is at most ε, as far as the search can tell."""
    return error <= epsilon + 10 * DISTANCE_RESOLUTION


def try_design(lipschitz: float, epsilon: float, slope: float, distance: bool = False) -> Trial:
    """Design a rule for an assumed L, and try it in 201 affine worlds of the true slope.

    The promise is about inaccuracy or, if `distance`, about the distance to the fixed point.
    """
    rule = (rule_for_distance if distance else rule_for_inaccuracy)(lipschitz, epsilon)
    points = np.linspace(0, 1, 201)
    errors = sweep(rule, slope, points)["distance_to_fixed_point" if distance else "inaccuracy"]
    return Trial(rule, epsilon, points, resolved(errors))


def steep_map(lipschitz: float, fixed_point: float) -> PiecewiseLinear:
    """Build Lemma 6's map: slope −L through the fixed point (given in p1), cut off at 0 and 1."""
    slope = as_number(lipschitz, "lipschitz", 0, 1e6, strict=True)
    point = as_number(fixed_point, "The fixed point", 0, 1)
    kinks = [point - (1 - point) / slope, point + point / slope]
    x = np.unique(np.clip([0, *kinks, 1], 0, 1).round(15))
    return PiecewiseLinear(x.tolist(), (point - slope * (x - point)).clip(0, 1).round(12).tolist())


def worst_steep_world(rule: ScoringRule, lipschitz: float) -> Solution:
    """Solve Lemma 6's maps through 0.3, 0.5 and 0.7; return the least accurate optimum."""
    solutions = (solve(rule, steep_map(lipschitz, point)) for point in (0.3, 0.5, 0.7))
    return max(solutions, key=lambda solution: solution.inaccuracy)


@dataclass(frozen=True, eq=False)
class Stakes:
    """What it `costs` to overstate each of the `beliefs` (in p1) by `shift`.

    `ratio` is the largest cost over the smallest. Theorem 6 says that it is at least `bound` for
    any rule that keeps every optimum within ε.
    """

    beliefs: Array
    costs: Array
    shift: float
    ratio: float
    bound: float


def stakes(
    rule: ScoringRule, lipschitz: float, epsilon: float, low: float = 0.25, high: float = 0.75
) -> Stakes:
    """Return the costs S(p, p) − S(p + 4δ, p) with δ = ε/(L + 1), at 201 beliefs."""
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
    """Return reports 4δ apart, and the least G′ at each as a multiple of a positive G′(low).

    By Lemmas 6 and 7, a rule that keeps every optimum within ε grows that fast.
    """
    L = as_number(lipschitz, "lipschitz", 0, strict=True)
    epsilon = as_number(epsilon, "epsilon", 1e-4, 0.1)
    high = as_number(high, "high", as_number(low, "low", 0, 1), 1 - 3 * epsilon)
    width = 4 * epsilon / (L + 1)
    stairs = np.arange(
        as_count(int((high - low) / width + 1e-9), "The number of stairs", 0, 600) + 1
    )
    return low + width * stairs, np.power(1 + 2 * L / (L + 3), stairs)
