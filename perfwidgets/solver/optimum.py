"""The performatively optimal report: the p that maximises S(p, f(p))."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..core.inputs import show
from ..core.simplex import Array, distance, frozen
from ..maps import Affine, ResponseMap
from ..maps.base import MatrixMap, as_map
from ..rules import Brier, ScoringRule
from ..rules.base import as_rule
from . import bounds, quadratic
from .fixed_points import FixedPoints, fixed_points
from .search import maximise
from .search.problem import Maxima


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """The best-paid report and what follows from it.

    Attributes
    ----------
    optima
        Every tied optimum, shaped (k, n), in descending order of p1; `report` is the first. If
        `flat`, the optima form a continuum and these are a few that span it.
    exact
        True if solved in closed form or by trying every face, false if searched for.
    belief, score
        f(report) and the expected score S(report, belief).
    """

    rule: ScoringRule
    f: ResponseMap
    optima: Array
    flat: bool
    exact: bool
    belief: Array
    score: float

    @property
    def report(self) -> Array:
        """The optimal report."""
        return self.optima[0]

    @property
    def inaccuracy(self) -> float:
        """‖report − belief‖."""
        return float(distance(self.report, self.belief))

    @cached_property
    def fixed_points(self) -> FixedPoints:
        """The honest reports, each with `.point` and `.stable`."""
        return fixed_points(self.f)

    @cached_property
    def distance_to_fixed_point(self) -> float | None:
        """The distance from the report to the nearest fixed point; None if there is none."""
        nearest = self.fixed_points.nearest(self.report)
        return None if nearest is None else float(distance(nearest, self.report))

    @cached_property
    def inaccuracy_bound(self) -> bounds.Bound:
        """Theorem 3's bound on `inaccuracy`."""
        return bounds.inaccuracy_bound(self.rule, self.f, self.report)

    @cached_property
    def distance_bound(self) -> bounds.Bound:
        """Theorem 4's bound on `distance_to_fixed_point`."""
        return bounds.distance_bound(self.rule, self.f, self.report)

    def __repr__(self) -> str:
        ties = f", one of {len(self.optima)} tied" if len(self.optima) > 1 else ""
        ties = ", one of a continuum" if self.flat else ties
        return (
            f"<optimal report {show(self.report)}{ties}: "
            f"belief {show(self.belief)}, score {self.score:.4g}, "
            f"inaccuracy {self.inaccuracy:.4g}; {'exact' if self.exact else 'searched'}>"
        )


def solve(rule: ScoringRule, f: ResponseMap) -> Solution:
    """Return the report with the highest expected score, given that outcomes follow f(report).

    The answer is exact for the Brier rule with an affine map, or with a linear map of up to 14
    outcomes. Otherwise it comes from a global search. Nothing is cached.

    >>> from perfwidgets import maps, rules
    >>> solve(rules.Brier(), maps.BankRun())
    <optimal report (1, 0): belief (0.946, 0.054), score 0.892, inaccuracy 0.07637; searched>
    """
    as_rule(rule, as_map(f).n)
    exact = _solve_exactly(f) if type(rule) is Brier else None
    maxima = exact or maximise(
        lambda p: rule.raw_expected_score(p, f.raw_belief(p)),
        f.n,
        f.landmarks,
        noise=rule.noise,
        steep=not rule.bounded(f.n),
    )
    belief = f.raw_belief(maxima.points[0])
    score = float(rule.raw_expected_score(maxima.points[0], belief))
    return Solution(rule, f, frozen(maxima.points), maxima.flat, bool(exact), frozen(belief), score)


def _solve_exactly(f: ResponseMap) -> Maxima | None:
    if isinstance(f, Affine):
        return quadratic.affine_maxima(f.array, np.array(f.fixed_point), f.slope)
    if isinstance(f, MatrixMap) and f.n <= quadratic.MAX_EXACT_OUTCOMES:
        return quadratic.linear_maxima(f.array)
    return None
