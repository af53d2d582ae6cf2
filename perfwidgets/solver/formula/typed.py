"""The rule and the map that a formula defines."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from .. import differences
from ..convexity import check_convex
from ..function_map import checked_beliefs
from ..inputs import as_number, as_outcome_count, show
from ..maps import ResponseMap
from ..rules import ScoringRule
from ..sampling import probe, sample
from ..simplex import Array, Mask, binary, dot
from .jets import evaluate
from .parser import RESERVED, parse
from .tree import Node, latex

_ROUGH = ("abs", "min", "max", "if", "floor", "<", ">", "<=", ">=", "==")


@dataclass(frozen=True, repr=False)
class _Typed:
    """The text, the number of outcomes and the parameters, from which all else follows."""

    text: str
    n: int = field(default=2)
    parameters: tuple[tuple[str, float], ...] = ()
    _maker: ClassVar[str]

    @classmethod
    def read(cls, text: str, n: int, parameters: Mapping[str, float] | None) -> Self:
        """Check the arguments, then read and check the formula."""
        if not isinstance(text, str):
            raise ValueError(f"A formula is text, not {text!r:.80}.")
        for name in parameters or {}:
            plain = isinstance(name, str) and re.fullmatch(r"[A-Za-zα-ορ-ω]\w{0,19}", name, re.A)
            if not plain or name in RESERVED or re.fullmatch(r"p_?(\d*|i)", name):
                raise ValueError(f"{name!r} cannot name a parameter. Try a letter such as 'a'.")
        values = tuple((name, as_number(x, name)) for name, x in (parameters or {}).items())
        return cls(text.strip(), as_outcome_count(n), values)

    @cached_property
    def _tree(self) -> Node:
        return parse(self.text, self.n, dict(self.parameters))

    @property
    def name(self) -> str:
        return self.text if len(self.text) <= 40 else self.text[:39] + "…"

    def __repr__(self) -> str:
        named = f", parameters={dict(self.parameters)!r}" * bool(self.parameters)
        return f"pw.{self._maker}.from_formula({self.text!r}, n={self.n}{named})"

    def _terms(self, p: Array, order: int) -> list[Array]:
        """Return the value and derivatives, each shaped (..., size) and then n per order."""
        rows, size = p.reshape(-1, self.n), self._tree.size
        terms = [np.empty((len(rows), size, *[self.n] * k)) for k in range(order + 1)]
        step = max(200_000 // self.n ** (order + 1), 1)  # bounds the memory of each node
        for start in range(0, len(rows), step):
            jet = evaluate(self._tree, rows[start : start + step], order)
            for target, term in zip(terms, jet.terms, strict=True):
                target[start : start + step] = term.T
        return [term.reshape(*p.shape[:-1], *term.shape[1:]) for term in terms]


def _with_limits(function: Callable[[Array], Array], p: Array, diverge: bool) -> Array:
    """Return function(p), replacing what is not finite by its limit from inside the simplex."""
    with np.errstate(all="ignore"):
        values = function(p)
        bad = ~np.isfinite(values).all(axis=tuple(range(p.ndim - 1, values.ndim)))
        if bad.any():
            inward = np.arange(1, p.shape[-1] + 1) ** 0.5
            steps = np.array([1e-7, 1e-10, 1e-13])[:, None, None]
            far, near, nearest = function((1 - steps) * p[bad] + steps * inward / inward.sum())
            falling = diverge & (near - nearest > np.maximum(0.9 * (far - near), 1e-6))
            values[bad] = np.where(falling, -np.inf, np.nan_to_num(nearest))
    return values


@dataclass(frozen=True, repr=False)
class FormulaMap(_Typed, ResponseMap):
    """See `ResponseMap.from_formula`."""

    _maker = "ResponseMap"

    def __post_init__(self) -> None:
        if self.n > 2 and self._tree.size == 1:
            example = ", ".join(f"p{i + 1}" for i in range(self.n))
            raise ValueError(f"Give {self.n} expressions, one for each outcome, as in {example}.")
        self.raw_belief(probe(self.n))
        self.raw_belief(sample(self.n).points)

    @property
    def latex(self) -> str:
        return ("f_1(p) = " if self._tree.size == 1 else "f(p) = ") + latex(self._tree)

    @cached_property
    def lipschitz(self) -> float:
        return super().lipschitz

    def raw_belief(self, p: Array) -> Array:
        (q,) = self._terms(p, 0)
        if self._tree.size > 1:
            return checked_beliefs(p, q)
        excess = np.nan_to_num(np.abs(q - 0.5), nan=np.inf).ravel()
        if excess.max(initial=0) > 0.5 + 1e-9:
            at, value = p[..., 0].flat[excess.argmax()], q.flat[excess.argmax()]
            fault = "has no value" if np.isnan(value) else f"gives {value:.7g}"
            raise ValueError(f"The formula {fault} at p = {at:.4g}; it must stay from 0 to 1.")
        return binary(q[..., 0].clip(0, 1))

    def raw_jacobian(self, p: Array) -> Array:
        slopes = _with_limits(lambda x: self._terms(x, 1)[1], p, diverge=False)
        return slopes if self._tree.size > 1 else slopes * np.array([[1.0], [-1.0]])

    def raw_differentiable(self, p: Array) -> Mask:
        if (
            self._tree.contains(*_ROUGH, "sqrt", "norm")
            or not np.isfinite(self._terms(p, 1)[1]).all()
        ):
            return super().raw_differentiable(p)
        return np.ones(p.shape[:-1], dtype=bool)


@dataclass(frozen=True, repr=False)
class FormulaRule(_Typed, ScoringRule):
    """See `ScoringRule.from_formula`."""

    _maker = "ScoringRule"
    estimated = True
    noise = 1e-14

    def __post_init__(self) -> None:
        if self._tree.size > 1:
            raise ValueError("G must be one number. To add up over outcomes, write sum(p_i^2).")
        _ = self.strict

    @cached_property
    def strict(self) -> bool:
        return check_convex(self.raw_potential, self.n)

    @property
    def latex(self) -> str:
        return "G(p) = " + latex(self._tree)

    def raw_potential(self, p: Array) -> Any:
        values = self._terms(p, 0)[0][..., 0]
        if not (np.abs(values) < 1e300).all():
            worst = p[~(np.abs(values) < 1e300)][0]
            raise ValueError(f"G has no finite value at {show(worst)}; it needs one everywhere.")
        return values[()]

    def _tangent_scores(self, p: Array) -> Array:
        value, slopes = self._terms(p, 1)
        return value + (slopes[..., 0, :] - dot(slopes, p[..., None, :]))

    def raw_scores(self, p: Array) -> Array:
        return _with_limits(self._tangent_scores, p, diverge=True)

    def raw_gradient(self, p: Array) -> Array:
        return self.raw_scores(p)

    def raw_hessian(self, p: Array) -> Array:
        return self._terms(p, 2)[2][..., 0, :, :]

    def raw_differentiable(self, p: Array) -> Mask:
        smooth = super().raw_differentiable(p)
        if self._tree.contains(*_ROUGH):
            with np.errstate(all="ignore"):
                return smooth & differences.differentiable(self.raw_scores, p)
        return smooth
