"""The built-in rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from scipy import special

from ..core.inputs import as_number
from ..core.simplex import Array, dot, total
from ..intervals import algebra
from ..intervals.algebra import Expr
from ..intervals.functions import exp, incomplete_beta, ln
from .base import ScoringRule


def _diagonal(entries: Array) -> Array:
    return np.where(np.eye(entries.shape[-1], dtype=bool), entries[..., None], 0)


def _in_first_entry(second_derivative: Array) -> Array:
    """Return the Hessian of a two-outcome G that is written in p1 alone."""
    return _diagonal(np.stack([second_derivative, np.zeros_like(second_derivative)], axis=-1))


@dataclass(frozen=True, repr=False)
class Brier(ScoringRule, home="rules"):
    """The quadratic score 2pᵢ − ‖p‖², with G = ‖p‖², for any number of outcomes.

    Scores run from −1 to 1, and the curvature γ is 2 everywhere.

    Examples
    --------
    >>> round(float(Brier().score((0.7, 0.3), 0)), 6)
    0.82
    """

    latex = r"S(p,i) = 2p_i - \|p\|^2,\quad G(p) = \|p\|^2"
    binary_latex = r"G = p_1^2 + (1 - p_1)^2"

    def expression(self, p: Sequence[Expr]) -> Expr:
        return algebra.total(x**2 for x in p)

    def raw_potential(self, p: Array) -> Array:
        return dot(p, p)

    def raw_gradient(self, p: Array) -> Array:
        return 2 * p

    def raw_hessian(self, p: Array) -> Array:
        return _diagonal(np.full_like(p, 2))

    def raw_expected_score(self, p: Array, q: Array) -> Array:
        return 2 * dot(p, q) - dot(p, p)


@dataclass(frozen=True, repr=False)
class Log(ScoringRule, home="rules"):
    """The logarithmic score ln pᵢ, with G = Σ pᵢ ln pᵢ, for any number of outcomes.

    Nothing is clipped: an outcome that was given 0 scores −∞.

    Examples
    --------
    >>> Log().scores((1, 0)).tolist()
    [0.0, -inf]
    """

    latex = r"S(p,i) = \ln p_i,\quad G(p) = \textstyle\sum_i p_i \ln p_i"
    binary_latex = r"G = p_1 \ln p_1 + (1 - p_1) \ln(1 - p_1)"

    def expression(self, p: Sequence[Expr]) -> Expr:
        return algebra.total(x * ln(x) for x in p)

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
class Spherical(ScoringRule, home="rules"):
    """The spherical score pᵢ/‖p‖, from 0 to 1, with G = ‖p‖, for any number of outcomes."""

    latex = r"S(p,i) = p_i / \|p\|,\quad G(p) = \|p\|"
    binary_latex = r"G = \sqrt{p_1^2 + (1 - p_1)^2}"

    def expression(self, p: Sequence[Expr]) -> Expr:
        return algebra.total(x**2 for x in p) ** 0.5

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
class Power(ScoringRule, home="rules"):
    """The power score, with G = Σ pᵢ^α, for any number of outcomes.

    Parameters
    ----------
    alpha : float
        The exponent α, above 1 and at most 20. `Power(2)` scores like Brier.
    """

    alpha: float
    latex = r"G(p) = \textstyle\sum_i p_i^{\alpha}"
    binary_latex = r"G = p_1^{\alpha} + (1 - p_1)^{\alpha}"

    def __post_init__(self) -> None:
        self._store(alpha=as_number(self.alpha, "alpha", 1, 20, strict=True))

    @property
    def name(self) -> str:
        return f"Power (alpha = {self.alpha:.4g})"

    def expression(self, p: Sequence[Expr]) -> Expr:
        return algebra.total(x**self.alpha for x in p)

    def raw_potential(self, p: Array) -> Array:
        return total(p**self.alpha)

    def raw_gradient(self, p: Array) -> Array:
        return self.alpha * p ** (self.alpha - 1)

    def raw_hessian(self, p: Array) -> Array:
        return _diagonal(self.alpha * (self.alpha - 1) * p ** (self.alpha - 2))


MAX_K = 700
"""e^K overflows a float near K = 710."""


@dataclass(frozen=True, repr=False)
class Exponential(ScoringRule, home="rules"):
    """The two-outcome rule of Theorem 5, with G = (2/K)·e^(K·p1).

    Its ‖g‖/γ is √2/K at every report, so no optimum is more inaccurate than √2·L/K.

    Parameters
    ----------
    K : float
        The steepness, above 0 and at most 700. A lie costs about e^K times as much near p1 = 1 as
        near p1 = 0.
    """

    K: float
    n = 2
    latex = r"G(p) = \tfrac{2}{K}\, e^{K p_1}"
    _lowered = False

    def __post_init__(self) -> None:
        self._store(K=as_number(self.K, "K", 0, MAX_K, strict=True))

    @property
    def name(self) -> str:
        return f"Exponential (K = {self.K:.4g})"

    @property
    def noise(self) -> float:
        return 2e-16 * max(self.K, 1)

    @property
    def offset(self) -> float:
        return 2 / self.K if self.K < 1 and not self._lowered else 0

    @property
    def centred(self) -> ScoringRule:
        return self._twin(_lowered=True) if self.offset else self

    def expression(self, p: Sequence[Expr]) -> Expr:
        return 2 / Fraction(self.K) * (exp(self.K * p[0]) - self._lowered)

    def raw_potential(self, p: Array) -> Array:
        return 2 / self.K * (np.expm1 if self._lowered else np.exp)(self.K * p[..., 0])

    def raw_gradient(self, p: Array) -> Array:
        return np.exp(self.K * p[..., :1]) * np.array([1.0, -1.0])

    def raw_hessian(self, p: Array) -> Array:
        return _in_first_entry(2 * self.K * np.exp(self.K * p[..., 0]))


@dataclass(frozen=True, repr=False)
class Beta(ScoringRule, home="rules"):
    """The two-outcome beta score 1 − 2·I(1 − pᵢ; α + 1, α).

    I is the regularised incomplete beta function.

    Parameters
    ----------
    alpha : float
        α, above 0 and at most 20. `Beta(1)` scores like Brier; a smaller α puts more of the
        curvature near 0 and 1.
    """

    alpha: float
    n = 2
    latex = r"S(p,i) = 1 - 2\,I_{1-p_i}(\alpha+1,\alpha)"

    def __post_init__(self) -> None:
        self._store(alpha=as_number(self.alpha, "alpha", 0, 20, strict=True))

    @property
    def name(self) -> str:
        return f"Beta (alpha = {self.alpha:.4g})"

    @property
    def noise(self) -> float:
        return 2e-15

    def expression(self, p: Sequence[Expr]) -> Expr:
        return algebra.total(map(algebra.multiplied_out, p, self._scores(p)))

    def slope_expressions(self, G: Expr, p: Sequence[Expr]) -> list[Expr]:
        return self._scores(p)

    def _scores(self, p: Sequence[Expr]) -> list[Expr]:
        return [1 - 2 * incomplete_beta(rest, self.alpha) for rest in reversed(p)]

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
