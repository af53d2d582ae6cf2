"""The rule that a typed G defines."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..core import differences
from ..core.errors import InputError
from ..core.inputs import show
from ..core.simplex import Array, Mask, dot
from ..formula import Formula, with_limits
from ..formula.expressions import expressions
from ..formula.rewriting import less_constant
from ..formula.tree import Node
from ..formula.typesetting import latex
from ..intervals.algebra import Expr
from .base import ScoringRule
from .convexity import check_convex, chords_across, softest_chords


@dataclass(frozen=True, repr=False)
class FormulaRule(Formula, ScoringRule, home="pw.ScoringRule"):
    """See `ScoringRule.from_formula`."""

    estimated = True
    noise = 1e-14

    def __post_init__(self) -> None:
        if self.tree.size > 1:
            raise InputError("G must be one number. To add up over outcomes, write sum(p_i^2).")
        _ = self.strict

    @cached_property
    def strict(self) -> bool:
        G, n = self.centred.raw_potential, self.n
        suspects = (
            softest_chords(self.raw_hessian, n, 400 if n < 10 else 40),
            chords_across(self._kinks),
        )
        a, b = check_convex(G, n, *suspects)
        # Where G is too flat for its values to tell, its exact second derivative still can.
        with np.errstate(all="ignore"):
            terms = self.raw_hessian((a + b) / 2) * (b - a)[:, None] * (b - a)[..., None]
            return bool((terms.sum(axis=(1, 2)) > 1e-9 * np.abs(terms).sum(axis=(1, 2))).all())

    @cached_property
    def _split(self) -> tuple[Node, float]:
        return less_constant(self.tree, self.n)

    @property
    def offset(self) -> float:
        return self._split[1]

    @cached_property
    def centred(self) -> ScoringRule:
        tree = self._split[0]
        return self._twin(tree=tree, _split=(tree, 0)) if self.offset else self

    def expression(self, p: Sequence[Expr]) -> Expr:
        return expressions(self.tree, p)[0]

    @cached_property
    def _kinks(self) -> Array:
        return self.thresholds()[:200]

    def landmarks(self, n: int) -> Array:
        return np.vstack([self._kinks, *differences.towards_corners(self._kinks, 1e-12)])

    @property
    def latex(self) -> str:
        return "G(p) = " + latex(self.tree)

    def raw_potential(self, p: Array) -> Any:
        values = self.terms(p, 0)[0][..., 0]
        if not (np.abs(values) < 1e300).all():
            worst = p[~(np.abs(values) < 1e300)][0]
            raise InputError(f"G has no finite value at {show(worst)}; it needs one everywhere.")
        return values[()]

    def _tangent_scores(self, p: Array) -> Array:
        value, slopes = self.terms(p, 1)
        return value + (slopes[..., 0, :] - dot(slopes, p[..., None, :]))

    def raw_scores(self, p: Array) -> Array:
        return with_limits(self._tangent_scores, p, diverge=True)

    def raw_gradient(self, p: Array) -> Array:
        return self.raw_scores(p)

    def raw_hessian(self, p: Array) -> Array:
        return self.terms(p, 2)[2][..., 0, :, :]

    def raw_differentiable(self, p: Array) -> Mask:
        smooth = super().raw_differentiable(p)
        if self.rough:
            with np.errstate(all="ignore"):
                return smooth & differences.differentiable(
                    lambda x: self.centred.raw_scores(x) / (self.span(self.n) or 1), p
                )
        return smooth
