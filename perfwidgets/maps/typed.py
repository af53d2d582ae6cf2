"""The map that a typed f defines."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..core.errors import InputError
from ..core.sampling import probe, sample
from ..core.simplex import Array, Mask, binary
from ..formula import Formula, with_limits
from ..formula.tree import latex
from .base import ResponseMap
from .function import checked_beliefs


@dataclass(frozen=True, repr=False)
class FormulaMap(Formula, ResponseMap, home="pw.ResponseMap"):
    """See `ResponseMap.from_formula`."""

    def __post_init__(self) -> None:
        if self.n > 2 and self.tree.size == 1:
            example = ", ".join(f"p{i + 1}" for i in range(self.n))
            raise InputError(f"Give {self.n} expressions, one for each outcome, as in {example}.")
        self.raw_belief(probe(self.n))
        self.raw_belief(sample(self.n).points)

    @property
    def latex(self) -> str:
        return ("f_1(p) = " if self.tree.size == 1 else "f(p) = ") + latex(self.tree)

    @cached_property
    def lipschitz(self) -> float:
        return super().lipschitz

    def raw_belief(self, p: Array) -> Array:
        (q,) = self.terms(p, 0)
        if self.tree.size > 1:
            return checked_beliefs(p, q)
        excess = np.nan_to_num(np.abs(q - 0.5), nan=np.inf).ravel()
        if excess.max(initial=0) > 0.5 + 1e-9:
            at, value = p[..., 0].flat[excess.argmax()], q.flat[excess.argmax()]
            fault = "has no value" if np.isnan(value) else f"gives {value:.7g}"
            raise InputError(f"The formula {fault} at p = {at:.4g}; it must stay from 0 to 1.")
        return binary(q[..., 0].clip(0, 1))

    def raw_jacobian(self, p: Array) -> Array:
        slopes = with_limits(lambda x: self.terms(x, 1)[1], p, diverge=False)
        return slopes if self.tree.size > 1 else slopes * np.array([[1.0], [-1.0]])

    def raw_differentiable(self, p: Array) -> Mask:
        if (
            self.rough
            or self.tree.contains("sqrt", "norm")
            or not np.isfinite(self.terms(p, 1)[1]).all()
        ):
            return super().raw_differentiable(p)
        return np.ones(p.shape[:-1], dtype=bool)
