"""Proper scoring rules, each defined by its convex function G. Scores are rewards.

The expected score of report p under belief q is S(p, q) = G(p) + g(p)·(q − p), where g is the
gradient of G (Gneiting and Raftery; Theorem 1 in Oesterheld et al. 2023).
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from .inputs import as_distribution, as_number, as_outcomes
from .simplex import Array, Mask, dot, on_tangent, tangent_part, to_tangent, total
from .value import Value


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
        from .function_rule import FunctionRule

        return FunctionRule(G, n, vectorized)

    @staticmethod
    def from_formula(
        text: str, n: int, parameters: Mapping[str, float] | None = None
    ) -> "ScoringRule":
        """Make the rule of a typed G, such as "p1^2 + p2^2 + p3^2". The text is never executed."""
        from .formula import FormulaRule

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

    def check_outcomes(self, n: int) -> None:
        """Refuse a number of outcomes that the rule is not for."""
        if self.n not in (None, n):
            raise ValueError(
                f"The rule {self.name} is for {self.n} outcomes, but there are {n}. "
                "Brier, Log, Spherical and Power take any number."
            )

    def _report(self, report: ArrayLike) -> Array:
        p = as_distribution(report)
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
        return self.raw_expected_score(p, as_distribution(belief, p.shape[-1], "belief"))

    def potential(self, report: ArrayLike) -> Array:
        """Return G(p), the expected score of an honest report."""
        return self.raw_potential(self._report(report))

    def gradient(self, report: ArrayLike) -> Array:
        """Return g(p) on the tangent space; its entries are ±∞ where G is infinitely steep."""
        scores = self.scores(report)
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
        hessian = self.hessian(report)
        finite = np.isfinite(hessian[..., :1, :1])
        smallest = np.linalg.eigvalsh(on_tangent(np.where(finite, hessian, 0)))[..., 0]
        return np.where(finite[..., 0, 0], np.maximum(smallest, 0), np.inf)[()]

    def bounded(self, n: int) -> bool:
        """Return whether every score with n outcomes is finite."""
        return bool(np.isfinite(self.scores(np.eye(n))).all())


def _diagonal(entries: Array) -> Array:
    return np.where(np.eye(entries.shape[-1], dtype=bool), entries[..., None], 0)


def _in_first_entry(second_derivative: Array) -> Array:
    """Return the Hessian of a two-outcome G that is written in p1 alone."""
    return _diagonal(np.stack([second_derivative, np.zeros_like(second_derivative)], axis=-1))


@dataclass(frozen=True, repr=False)
class Brier(ScoringRule):
    """The quadratic score 2pᵢ − ‖p‖², with G = ‖p‖².

    >>> round(float(Brier().score((0.7, 0.3), 0)), 6)
    0.82
    """

    latex = r"S(p,i) = 2p_i - \|p\|^2,\quad G(p) = \|p\|^2"

    def raw_potential(self, p: Array) -> Array:
        return dot(p, p)

    def raw_gradient(self, p: Array) -> Array:
        return 2 * p

    def raw_hessian(self, p: Array) -> Array:
        return _diagonal(np.full_like(p, 2))

    def raw_expected_score(self, p: Array, q: Array) -> Array:
        return 2 * dot(p, q) - dot(p, p)


@dataclass(frozen=True, repr=False)
class Log(ScoringRule):
    """The logarithmic score ln pᵢ, with G = Σ pᵢ ln pᵢ. An outcome given 0 scores −∞."""

    latex = r"S(p,i) = \ln p_i,\quad G(p) = \textstyle\sum_i p_i \ln p_i"

    def raw_potential(self, p: Array) -> Array:
        return self.raw_expected_score(p, p)

    def raw_gradient(self, p: Array) -> Array:
        with np.errstate(divide="ignore"):
            logs = np.log(p)
        # An entry next to 1 has lost the digits that the other entries still hold.
        certain = p > 1 - 1e-4
        if certain.any():
            rows = p[certain.any(axis=-1)]
            logs[certain] = np.log1p(-total(np.where(rows > 0.5, 0, rows))) + 0.0
        return logs

    def raw_scores(self, p: Array) -> Array:
        return self.raw_gradient(p)

    def raw_hessian(self, p: Array) -> Array:
        return _diagonal(1 / p)


@dataclass(frozen=True, repr=False)
class Spherical(ScoringRule):
    """The spherical score pᵢ/‖p‖, with G = ‖p‖."""

    latex = r"S(p,i) = p_i / \|p\|,\quad G(p) = \|p\|"

    def raw_potential(self, p: Array) -> Array:
        return np.sqrt(dot(p, p))

    def raw_gradient(self, p: Array) -> Array:
        return p / self.raw_potential(p)[..., None]

    def raw_scores(self, p: Array) -> Array:
        return self.raw_gradient(p)

    def raw_hessian(self, p: Array) -> Array:
        unit = self.raw_gradient(p)
        across = np.eye(p.shape[-1]) - unit[..., :, None] * unit[..., None, :]
        return across / self.raw_potential(p)[..., None, None]


@dataclass(frozen=True, repr=False)
class Power(ScoringRule):
    """The power score, with G = Σ pᵢ^α for 1 < α ≤ 20. `Power(2)` scores like Brier."""

    alpha: float
    latex = r"G(p) = \textstyle\sum_i p_i^{\alpha}"

    def __post_init__(self) -> None:
        self._store(alpha=as_number(self.alpha, "alpha", 1, 20, strict=True))

    @property
    def name(self) -> str:
        return f"Power (α = {self.alpha:.4g})"

    def raw_potential(self, p: Array) -> Array:
        return total(p**self.alpha)

    def raw_gradient(self, p: Array) -> Array:
        return self.alpha * p ** (self.alpha - 1)

    def raw_hessian(self, p: Array) -> Array:
        return _diagonal(self.alpha * (self.alpha - 1) * p ** (self.alpha - 2))


MAX_K = 700
"""e^K overflows a float near K = 710."""


@dataclass(frozen=True, repr=False)
class Exponential(ScoringRule):
    """The two-outcome rule of Theorem 5, with G = (2/K)·e^(K·p1) for 0 < K ≤ 700."""

    K: float
    n = 2
    latex = r"G(p) = \tfrac{2}{K}\, e^{K p_1}"

    def __post_init__(self) -> None:
        self._store(K=as_number(self.K, "K", 0, MAX_K, strict=True))

    @property
    def name(self) -> str:
        return f"Exponential (K = {self.K:.4g})"

    @property
    def noise(self) -> float:
        return 2e-16 * max(self.K, 1)

    def raw_potential(self, p: Array) -> Array:
        return 2 / self.K * np.exp(self.K * p[..., 0])

    def raw_gradient(self, p: Array) -> Array:
        return np.exp(self.K * p[..., :1]) * np.array([1.0, -1.0])

    def raw_hessian(self, p: Array) -> Array:
        return _in_first_entry(2 * self.K * np.exp(self.K * p[..., 0]))


@dataclass(frozen=True, repr=False)
class Beta(ScoringRule):
    """The two-outcome beta score 1 − 2·I(1 − pᵢ; α + 1, α), for 0 < α ≤ 20.

    I is the regularised incomplete beta function. `Beta(1)` scores like Brier; a smaller α puts
    more of the curvature near 0 and 1.
    """

    alpha: float
    n = 2
    latex = r"S(p,i) = 1 - 2\,I_{1-p_i}(\alpha+1,\alpha)"

    def __post_init__(self) -> None:
        self._store(alpha=as_number(self.alpha, "alpha", 0, 20, strict=True))

    @property
    def name(self) -> str:
        return f"Beta (α = {self.alpha:.4g})"

    @property
    def noise(self) -> float:
        return 2e-15

    def raw_potential(self, p: Array) -> Array:
        return dot(p, self.raw_scores(p))

    def raw_gradient(self, p: Array) -> Array:
        # One symmetric integral, taken up to the smaller entry, gives both scores.
        a, first, second = self.alpha, p[..., :1], p[..., 1:]
        tail = special.betainc(a, a, np.minimum(first, second))
        bonus = (first * second) ** a / (a * special.beta(a, a))
        return 2 * bonus + np.sign(p - p[..., ::-1]) * (1 - 2 * tail)

    def raw_scores(self, p: Array) -> Array:
        return self.raw_gradient(p)

    def raw_hessian(self, p: Array) -> Array:
        density = (p[..., 0] * p[..., 1]) ** (self.alpha - 1)
        return _in_first_entry(2 * density / special.beta(self.alpha + 1, self.alpha))


def as_strict_rule(rule: Any, n: int) -> ScoringRule:
    """Return `rule` if it is a strictly proper rule for n outcomes."""
    if not as_rule(rule, n).strict:
        raise ValueError(f"This needs a strictly proper rule, and {rule.name} is not strictly so.")
    return rule


def as_rule(rule: Any, n: int | None = None) -> ScoringRule:
    """Return `rule` if it is a scoring rule, and one for n outcomes when n is given."""
    if not isinstance(rule, ScoringRule):
        raise ValueError(
            f"Expected a scoring rule such as rules.Brier(), not {rule!r:.80}. "
            "For your own G, use ScoringRule.from_potential or ScoringRule.from_formula."
        )
    if n is not None:
        rule.check_outcomes(n)
    return rule
