"""What every scoring rule can do, derived from G and its derivatives."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.curvature import least_curvature, tangent_inverse
from ..core.differences import towards_corners
from ..core.errors import InputError
from ..core.inputs import as_distribution, as_outcomes
from ..core.labels import by_name, labels_of
from ..core.sampling import probe
from ..core.simplex import Array, Mask, dot, tangent_part, to_tangent, total
from ..core.value import Value
from ..intervals import functions
from ..intervals.algebra import Expr
from .convexity import check_convex


def expectation(scores: Array, belief: Array) -> Array:
    """Average the scores under a belief. An impossible outcome adds 0, even if it scores −∞."""
    with np.errstate(invalid="ignore"):
        mean = dot(scores, belief)
    return dot(np.where(belief > 0, scores, 0), belief) if np.isnan(mean).any() else mean


class ScoringRule(Value, ABC):
    """A proper scoring rule. Its methods broadcast over leading axes.

    A subclass is a frozen dataclass that gives `raw_potential`, `raw_gradient` and `raw_hessian`.
    The `raw_` methods take float arrays of valid distributions and check nothing; their derivatives
    may belong to any extension of G beyond the simplex.
    """

    def __init_subclass__(cls, home: str = "") -> None:
        super().__init_subclass__(home)
        if "expression" not in vars(cls) and any(name.startswith("raw_") for name in vars(cls)):
            cls.expression = ScoringRule.expression  # type: ignore[method-assign]

    @property
    def n(self) -> int | None:
        """The number of outcomes that the rule is for, or None for any number."""
        return None

    @property
    def name(self) -> str:
        """A short label in plain text."""
        return type(self).__name__

    @property
    def latex(self) -> str:
        """The defining formula; empty if there is none to show."""
        return ""

    @property
    def binary_latex(self) -> str:
        """The formula as it is best shown with two outcomes."""
        return self.latex

    @property
    def proper(self) -> bool:
        """Whether honesty is best under a fixed belief: G is convex."""
        return True

    @property
    def strict(self) -> bool:
        """Whether the rule is strictly proper: G is strictly convex."""
        return True

    @property
    def estimated(self) -> bool:
        """Whether convexity and `strict` were found by sampling rather than known."""
        return False

    @property
    def vectorized(self) -> bool:
        """Whether many reports cost little more than one; plots sample a slow rule coarsely."""
        return True

    @property
    def noise(self) -> float:
        """The relative error of a score."""
        return 2e-16

    @property
    def offset(self) -> float:
        """A constant that G is known to contain, and that `centred` leaves out."""
        return 0

    @property
    def centred(self) -> "ScoringRule":
        """The same incentives without `offset`, which would only cost digits."""
        return self

    def expression(self, p: Sequence[Expr]) -> Expr | None:
        """Return G in a form that can be bounded over boxes, or None if it has none."""
        return None

    def slope_expressions(self, G: Expr, p: Sequence[Expr]) -> list[Expr]:
        """Return a gradient of that expression. The same may be added to every entry."""
        return functions.gradient(G, p)

    def landmarks(self, n: int) -> Array:
        """Return reports, shaped (k, n), that every search must try: those beside a kink of G."""
        return np.empty((0, n))

    @staticmethod
    def from_potential(
        G: Callable[[Array], Any], n: int, vectorized: bool = False
    ) -> "ScoringRule":
        """Make the rule of a convex Python function, which is refused if found not convex.

        `G` gets one distribution at a time or, with `vectorized=True`, an (m, n) array of them.
        Derivatives are numerical.

        >>> rule = ScoringRule.from_potential(lambda p: p @ p, n=2)
        >>> round(float(rule.score((0.7, 0.3), 0)), 6)
        0.82
        """
        from .function import FunctionRule

        return FunctionRule(G, n, vectorized)

    @staticmethod
    def from_formula(
        text: str, n: int, parameters: Mapping[str, float] | None = None
    ) -> "ScoringRule":
        """Make the rule of a typed G, such as "p1^2 + p2^2 + p3^2". The text is never executed."""
        from .typed import FormulaRule

        return FormulaRule.read(text, n, parameters)

    @abstractmethod
    def raw_potential(self, p: Array) -> Array:
        """Return G(p), shaped (...)."""

    @abstractmethod
    def raw_gradient(self, p: Array) -> Array:
        """Return a gradient of G, shaped (..., n)."""

    @abstractmethod
    def raw_hessian(self, p: Array) -> Array:
        """Return a Hessian of G, shaped (..., n, n)."""

    def raw_scores(self, p: Array) -> Array:
        """Return the score for every outcome, shaped (..., n)."""
        g = self.raw_gradient(p)
        if np.isfinite(g).all():
            return (self.raw_potential(p) - dot(g, p))[..., None] + g
        # On a face, an infinite slope counts only for a move that leaves the face.
        moves = np.eye(p.shape[-1]) - p[..., None, :]
        rise = total(np.where(moves == 0, 0, g[..., None, :]) * moves)
        return self.raw_potential(p)[..., None] + rise

    def raw_expected_score(self, p: Array, q: Array) -> Array:
        """Return S(p, q)."""
        return expectation(self.raw_scores(p), q)

    def raw_differentiable(self, p: Array) -> Mask:
        """Return whether G is twice differentiable at p."""
        with np.errstate(all="ignore"):
            return np.asarray(np.isfinite(self.raw_hessian(p)).all(axis=(-1, -2)))

    def raw_size(self, p: Array, q: Array) -> float:
        """Return the size of the terms of S(p, q), which sets the size of its rounding error."""
        nearby = towards_corners(0.999 * p + 0.001 / len(p), 1e-3)  # in case all scores are 0 at p
        scores = np.abs(self.raw_scores(np.vstack([p, nearby])))
        scores[scores == np.inf], weights = 0, np.maximum(p, q)
        return float(max(scores[0] @ weights, (scores[1:] @ np.maximum(weights, 1e-3)).max()))

    def raw_softness(self, p: Array) -> Array:
        """Return the inverse of Dg(p) on the tangent space; not finite where G is straight."""
        with np.errstate(all="ignore"):
            return tangent_inverse(self.raw_hessian(p))

    def raw_curvature(self, p: Array) -> Array:
        """Return γ; ∞ where Dg does not exist."""
        with np.errstate(all="ignore"):
            hessian = self.raw_hessian(p)
        finite = np.asarray(np.isfinite(hessian).all(axis=(-1, -2)))
        return np.where(
            finite, least_curvature(np.where(finite[..., None, None], hessian, 0)), np.inf
        )

    def span(self, n: int) -> float:
        """Return about how far the highest value of G is above the lowest."""
        return float(np.ptp(self.centred.raw_potential(probe(n))))

    def check_outcomes(self, n: int) -> None:
        """Refuse a number of outcomes that the rule is not for."""
        if self.n not in (None, n):
            raise InputError(
                f"The rule {self.name} is for {self.n} outcomes, but there are {n}. "
                "Brier, Log, Spherical and Power take any number."
            )

    def _report(self, report: ArrayLike) -> Array:
        p = as_distribution(by_name(report))
        self.check_outcomes(p.shape[-1])
        return p

    def scores(self, report: ArrayLike) -> Array:
        """Return what the report earns under each outcome."""
        return self.raw_scores(self._report(report))

    def score(self, report: ArrayLike, outcome: ArrayLike) -> Array:
        """Return what the report earns when `outcome`, counted from 0, happens."""
        scores = self.scores(report)
        n = scores.shape[-1]
        return expectation(scores, np.eye(n)[as_outcomes(outcome, n)])

    def expected_score(self, report: ArrayLike, belief: ArrayLike) -> Array:
        """Return S(p, q): the mean score of the report when outcomes follow the belief."""
        p = self._report(report)
        q = as_distribution(by_name(belief, labels_of(report)), p.shape[-1], "belief")
        return self.raw_expected_score(p, q)

    def potential(self, report: ArrayLike) -> Array:
        """Return G(p), the expected score of an honest report."""
        return self.raw_potential(self._report(report))

    def gradient(self, report: ArrayLike) -> Array:
        """Return g(p) on the tangent space; its entries are ±∞ where G is infinitely steep."""
        scores = self.centred.scores(report)
        steep = np.isinf(scores)
        g = to_tangent(np.where(steep, 0, scores))
        return np.where(steep.any(axis=-1, keepdims=True), np.where(steep, -np.inf, np.inf), g)

    def hessian(self, report: ArrayLike) -> Array:
        """Return Dg(p) on the tangent space, as (..., n, n); all ∞ where it does not exist."""
        with np.errstate(all="ignore"):
            hessian = tangent_part(self.raw_hessian(self._report(report)))
        return np.where(np.isfinite(hessian).all(axis=(-1, -2), keepdims=True), hessian, np.inf)

    def curvature(self, report: ArrayLike) -> Array:
        """Return γ, the smallest eigenvalue of Dg(p) on the tangent space; ∞ if Dg is."""
        return self.raw_curvature(self._report(report))[()]

    def bounded(self, n: int) -> bool:
        """Return whether every score with n outcomes is finite."""
        return bool(np.isfinite(self.scores(np.eye(n))).all())


def as_rule(rule: Any, n: int | None = None) -> ScoringRule:
    """Return `rule` if it is a scoring rule, and one for n outcomes when n is given."""
    if not isinstance(rule, ScoringRule):
        raise InputError(
            f"Expected a scoring rule such as rules.Brier(), not {rule!r:.80}. "
            "For your own G, use ScoringRule.from_potential or ScoringRule.from_formula."
        )
    if n is not None:
        rule.check_outcomes(n)
        if not (rule.fixed or rule.estimated) and rule.proper:  # a user's own class
            check_convex(rule.raw_potential, n)
    return rule


def as_strict_rule(rule: Any, n: int) -> ScoringRule:
    """Return `rule` if it is a strictly proper rule for n outcomes."""
    if not as_rule(rule, n).strict:
        raise InputError(f"This needs a strictly proper rule, and {rule.name} is not strictly so.")
    return rule
