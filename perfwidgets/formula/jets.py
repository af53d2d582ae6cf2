"""Values with exact first and second derivatives, carried through a tree by the chain rule."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from scipy import special

from ..core.simplex import Array
from .tree import ROUGH, Node

Curve = Callable[[Array], Any]


def _in_domain(x: Array) -> Array:
    """Forgive the rounding that leaves 1 − p1 − p2 just below 0 on a face."""
    return np.where((x < 0) & (x > -1e-15), 0, x)


def _logarithm(base: float) -> tuple[Curve, Curve, Curve]:
    k = 1 / np.log(base)
    return lambda x: k * np.log(_in_domain(x)), lambda x: k / np.abs(x), lambda x: -k / x**2


def _bell(x: Array) -> Array:
    return special.expit(x) * special.expit(-x)


CURVES: dict[str, tuple[Curve, Curve, Curve]] = {
    "exp": (np.exp, np.exp, np.exp),
    "ln": _logarithm(np.e),
    "log2": _logarithm(2),
    "log10": _logarithm(10),
    "sqrt": (lambda x: np.sqrt(_in_domain(x)), lambda x: 0.5 / x**0.5, lambda x: -0.25 / x**1.5),
    "abs": (np.abs, np.sign, np.zeros_like),
    "floor": (np.floor, np.zeros_like, np.zeros_like),
    "sin": (np.sin, np.cos, lambda x: -np.sin(x)),
    "cos": (np.cos, lambda x: -np.sin(x), lambda x: -np.cos(x)),
    "tan": (np.tan, lambda x: np.cos(x) ** -2, lambda x: 2 * np.tan(x) / np.cos(x) ** 2),
    "arctan": (np.arctan, lambda x: 1 / (1 + x**2), lambda x: -2 * x / (1 + x**2) ** 2),
    "sinh": (np.sinh, np.cosh, np.sinh),
    "cosh": (np.cosh, np.sinh, np.cosh),
    "tanh": (np.tanh, lambda x: np.cosh(x) ** -2, lambda x: -2 * np.tanh(x) / np.cosh(x) ** 2),
    "sigmoid": (special.expit, _bell, lambda x: -_bell(x) * np.tanh(x / 2)),
    "logit": (special.logit, lambda x: 1 / (x - x**2), lambda x: (2 * x - 1) / (x - x**2) ** 2),
}
"""Each function of one number, with its first and second derivatives."""
_TESTS = {
    "<": np.less,
    ">": np.greater,
    "<=": np.less_equal,
    ">=": np.greater_equal,
    "==": np.equal,
    "and": np.logical_and,
    "or": np.logical_or,
}


@dataclass(frozen=True)
class Jet:
    """A value (size, m) and, if asked, its gradient (n, size, m) and Hessian (n, n, size, m).

    Any axis may have length 1 and broadcast.
    """

    terms: tuple[Array, ...]

    @property
    def value(self) -> Array:
        """The value alone."""
        return self.terms[0]

    def constant(self, value: Any) -> "Jet":
        """Return a jet of the same order whose derivatives are 0."""
        zeros = (np.zeros((1,) * (k + 2)) for k in range(1, len(self.terms)))
        return Jet((np.array(value, dtype=float, ndmin=2), *zeros))

    def __add__(self, other: "Jet") -> "Jet":
        return Jet(tuple(a + b for a, b in zip(self.terms, other.terms, strict=True)))

    def __neg__(self) -> "Jet":
        return Jet(tuple(-term for term in self.terms))

    def __mul__(self, other: "Jet") -> "Jet":
        a, b = self.terms, other.terms
        terms = [a[0] * b[0], *(a[k] * b[0] + a[0] * b[k] for k in range(1, len(a)))]
        if len(a) > 2:
            terms[2] = terms[2] + a[1][:, None] * b[1] + b[1][:, None] * a[1]
        return Jet(tuple(terms))

    def through(self, curve: tuple[Curve, Curve, Curve]) -> "Jet":
        """Apply a function of one number."""
        x, *derivatives = self.terms
        slope = curve[1](x) if derivatives else 0
        terms = [curve[0](x), *(slope * term for term in derivatives)]
        if len(terms) > 2:
            terms[2] = terms[2] + curve[2](x) * derivatives[0][:, None] * derivatives[0]
        return Jet(tuple(terms))

    def power(self, c: Any) -> "Jet":
        """Raise to a constant power."""

        def term(factor: Any, drop: int) -> Curve:
            return lambda x: np.where(factor == 0, 0, factor * _in_domain(x) ** (c - drop))

        return self.through((term(1, 0), term(c, 1), term(c * (c - 1), 2)))

    def where(self, chosen: Any, other: "Jet") -> "Jet":
        """Take this jet where `chosen`, and the other elsewhere."""
        pairs = zip(self.terms, other.terms, strict=True)
        return Jet(tuple(np.where(chosen, a, b) for a, b in pairs))

    def entries(self) -> list["Jet"]:
        """Split one value per outcome into single values."""
        return [
            Jet(
                tuple(
                    term[..., i : i + 1, :] if term.shape[-2] > 1 else term for term in self.terms
                )
            )
            for i in range(len(self.value))
        ]

    def total(self) -> "Jet":
        """Sum over the outcomes."""
        return reduce(Jet.__add__, self.entries())


def _larger(a: Jet, b: Jet) -> Jet:
    return a.where((a.value >= b.value) | np.isnan(a.value), b)


def _logarithmic(node: Node) -> bool:
    """Return whether a factor grows so slowly that 0 times it is 0, as in p·ln p."""
    if node.op in ("ln", "log2", "log10", "logit"):
        return True
    return node.op in ("neg", "*", "+") and all(not p.varies or _logarithmic(p) for p in node.parts)


def _product(node: Node, factors: list[Jet]) -> Jet:
    product = reduce(Jet.__mul__, factors)
    if not np.isfinite(product.value).all():
        value = reduce(
            np.multiply,
            (
                factor.value.clip(-1e3, 1e3) if _logarithmic(part) else _in_domain(factor.value)
                for part, factor in zip(node.parts, factors, strict=True)
            ),
        )
        value = np.where(~np.isfinite(product.value) & (value == 0), 0, product.value)
        return Jet((value, *product.terms[1:]))
    return product


def _apply(node: Node, parts: list[Jet]) -> Jet:
    op, first = node.op, parts[0]
    if op in CURVES:
        return first.through(CURVES[op])
    if op in _TESTS:
        return first.constant(_TESTS[op](first.value, parts[1].value))
    if op in ("min", "max"):
        options = parts if len(parts) > 1 else first.entries()
        return reduce(_larger, options) if op == "max" else -reduce(_larger, [-x for x in options])
    match op:
        case "between":
            x, y, z = (part.value for part in parts)
            one, other = (_TESTS[sign] for sign in node.shown.split())
            return first.constant(one(x, y) & other(y, z))
        case "+":
            return reduce(Jet.__add__, parts)
        case "*":
            return _product(node, parts)
        case "neg":
            return -first
        case "over":
            return first.power(-1.0)
        case "^" if not node.parts[1].varies:
            return first.power(parts[1].value)
        case "^":
            general = (parts[1] * first.through(CURVES["ln"])).through(CURVES["exp"])
            return Jet((_in_domain(first.value) ** parts[1].value, *general.terms[1:]))
        case "if":
            return parts[1].where(first.value != 0, parts[2])
        case "sum":
            return first.total()
        case "norm":
            return (first * first).total().through(CURVES["sqrt"])
        case "softmax":
            weights = (first + first.constant(-first.value.max(axis=0))).through(CURVES["exp"])
            return weights * weights.total().power(-1.0)
    columns = zip(*(part.terms for part in parts), strict=True)
    return Jet(tuple(np.concatenate(np.broadcast_arrays(*terms), axis=-2) for terms in columns))


def _stilled(node: Node, jet: Jet, parts: list[Jet]) -> Jet:
    """Give no slope to a root or power of what stands still, such as max(p − ½, 0) below ½."""
    if len(jet.terms) == 1 or node.op not in ("^", "sqrt", "norm", "ln"):
        return jet
    if np.isfinite(jet.terms[-1]).all() or (node.varies and not node.contains(*ROUGH)):
        return jet
    axes = (0, 1) if node.op == "norm" else 0
    still = reduce(np.logical_and, ((part.terms[1] == 0).all(axis=axes) for part in parts))
    return Jet((jet.value, *(np.where(still, 0, term) for term in jet.terms[1:])))


def evaluate(tree: Node, p: Array, order: int = 0) -> Jet:
    """Return the jet of a tree at reports shaped (m, n). Undefined values are NaN."""
    n = p.shape[-1]
    report = Jet((p.T, np.eye(n)[..., None], np.zeros((1, 1, 1, 1)))[: order + 1])
    entries = report.entries()

    def visit(node: Node) -> Jet:
        if node.op == "number":
            return report.constant(node.value)
        if node.op == "report":
            return entries[int(node.value)]
        if node.op == "reports":
            return report
        parts = [visit(part) for part in node.parts]
        return _stilled(node, _apply(node, parts), parts)

    with np.errstate(all="ignore"):
        return visit(tree)
