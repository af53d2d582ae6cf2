"""The rule that a typed G defines."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..core import differences
from ..core.errors import InputError
from ..core.inputs import show
from ..core.simplex import Array, Mask, dot
from ..formula import Formula, with_limits
from ..formula.tree import latex
from .base import ScoringRule
from .convexity import check_convex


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
        return check_convex(self.raw_potential, self.n)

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
                return smooth & differences.differentiable(self.raw_scores, p)
        return smooth
