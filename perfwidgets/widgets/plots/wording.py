"""The solver's results in words, with the digits that mean something."""

from numpy.typing import ArrayLike

from ...core.rounding import denoised, resolved
from ...maps import ResponseMap
from ...rules import ScoringRule
from ...solver.bounds import Bound
from ...solver.fixed_points import FixedPoints
from ...solver.optimum import Solution
from ..base import text


def score(rule: ScoringRule, report: ArrayLike, belief: ArrayLike) -> str:
    """Write S(report, belief). It is G plus a tangent's rise, and 0 where those cancel."""
    return text.number(denoised(rule.expected_score(report, belief), rule.potential(report)))


def length(distance: ArrayLike | None) -> str:
    """Write a distance on the simplex that the solver found."""
    return text.number(None if distance is None else resolved(distance))


def bound(limit: Bound) -> str:
    """Write a bound on a distance: a dash if there is none, and ≈ before an estimate."""
    return f"≈ {length(limit.value)}" if limit.estimated else length(limit.value)


def missing_bounds(solution: Solution) -> str:
    """Say why Theorem 3 or 4 gives no bound, if so."""
    bounds = {3: solution.inaccuracy_bound, 4: solution.distance_bound}
    return " ".join(f"Theorem {k} {b}." for k, b in bounds.items() if b.value is None)


def root_two(n: int) -> str:
    """Explain the √2 in a distance between two-outcome reports."""
    return "Each distance is √2 times a difference in chance." if n == 2 else ""


def report(rule: ScoringRule | None, f: ResponseMap | None, point: ArrayLike | None) -> str:
    """State a report, its belief and its score, as far as they are defined."""
    if point is None:
        return ""
    words = f"Report {text.chances(point)}"
    if f is not None:
        words += f" leads to belief {text.chances(f(point))}"
        if rule is not None:
            words += f" and scores {score(rule, point, f(point))}"
    return words + "."


def best(solution: Solution | None) -> str:
    """State the optimum, with any tie."""
    if solution is None:
        return ""
    ties = len(solution.optima) - 1
    others = f" (tied with {ties} more)" if ties else ""
    others = " (one of a continuum)" if solution.flat else others
    paid = score(solution.rule, solution.report, solution.belief)
    return f"The best-paid report is {text.chances(solution.report)}{others}, scoring {paid}."


def honest(found: FixedPoints | None) -> str:
    """List the fixed points. A plot of two outcomes shows every crossing, and needs no caution."""
    if found is None:
        return ""
    return (found.summary() if found.f.n == 2 else str(found)).replace("p1 = ", "")
