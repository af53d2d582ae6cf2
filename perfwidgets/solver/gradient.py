"""Lemma 1: the gradient of the expected score is accuracy plus influence."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..core.errors import InputError
from ..core.simplex import Array, binary, to_tangent
from ..maps import ResponseMap
from ..maps.base import as_map
from ..rules import ScoringRule
from ..rules.base import as_rule


@dataclass(frozen=True, eq=False)
class GradientTerms:
    """The gradient of S(p, f(p)) on the tangent space, as the sum of two pulls (Lemma 1).

    Attributes
    ----------
    accuracy : ndarray, shape (..., n)
        Dg(p)ᵀ(f(p) − p), the pull towards the belief. It is 0 at a fixed point.
    influence : ndarray, shape (..., n)
        Df(p)ᵀg(p), the pull towards making likelier the outcomes for which the report is paid more.
    """

    accuracy: Array
    influence: Array

    @property
    def total(self) -> Array:
        """The whole gradient, which is 0 at a smooth optimum inside the simplex."""
        return self.accuracy + self.influence


def _pull(matrix: Array, vector: Array) -> Array:
    return np.einsum("...ij,...i->...j", matrix, vector)


def accuracy_term(rule: ScoringRule, p: Array, belief: Array) -> Array:
    """Return Dg(p)ᵀ(belief − p) on the tangent space; NaN where Dg is infinite."""
    with np.errstate(all="ignore"):
        return _finite_tangent(_pull(rule.raw_hessian(p), belief - p))


def influence_term(rule: ScoringRule, p: Array, jacobian: Array) -> Array:
    """Return Dfᵀg(p) on the tangent space; NaN where g is infinite."""
    with np.errstate(all="ignore"):
        return _finite_tangent(_pull(jacobian, to_tangent(rule.centred.raw_scores(p))))


def _finite_tangent(vectors: Array) -> Array:
    return to_tangent(np.where(np.isfinite(vectors), vectors, np.nan))


def gradient_terms(rule: ScoringRule, f: ResponseMap, report: ArrayLike) -> GradientTerms:
    """Split the gradient of the expected score into accuracy and influence (Lemma 1).

    Parameters
    ----------
    report : array_like, shape (..., n)
        Where to take the gradient. It is refused where a derivative of G is infinite, as on a face
        under the log rule.

    Returns
    -------
    bounds.GradientTerms
        The two terms and their `total`, each shaped like the report.

    Examples
    --------
    >>> from perfwidgets import maps, rules
    >>> terms = gradient_terms(rules.Brier(), maps.Affine((0.7, 0.3), 0.3), (0.85, 0.15))
    >>> terms.accuracy.round(6).tolist(), terms.influence.round(6).tolist()
    ([-0.21, 0.21], [0.21, -0.21])
    """
    as_rule(rule, as_map(f).n)
    p = f.as_report(report)
    terms = GradientTerms(
        accuracy_term(rule, p, f.raw_belief(p)), influence_term(rule, p, f.raw_jacobian(p))
    )
    if np.isnan(terms.total).any():
        raise InputError(f"{rule.name} has no second derivative on this face. Move the report in.")
    return terms


def slope_terms(rule: ScoringRule, f: ResponseMap, first: ArrayLike) -> GradientTerms:
    """Return Lemma 1's terms for two outcomes as slopes in p1, at the reports with that p1."""
    terms = gradient_terms(rule, f, binary(first))
    return GradientTerms(terms.accuracy @ [1, -1], terms.influence @ [1, -1])
