"""A formula's tree as expressions, which can be bounded over boxes."""

import math
from collections.abc import Sequence
from functools import reduce

import numpy as np

from ..core.elementary import ELEMENTARY
from ..intervals import functions as fn
from ..intervals.algebra import Expr, as_expr, node, product, total
from .jets import evaluate
from .tree import COMPARISONS, Node

_ANYTHING = node("anything")


def _power(base: Expr, exponent: Expr) -> Expr:
    if exponent.number is not None:
        return base**exponent.number
    value = fn.exp(exponent * fn.ln(base))
    return value if base.nonnegative else fn.choose(fn.compare(base, ">=", 0), value, _ANYTHING)


def _single(op: str, xs: Sequence[Expr]) -> Expr:
    """Apply an operation that gives one value."""
    if op in ELEMENTARY:
        return fn.apply(op, xs[0])
    if op in COMPARISONS:
        return fn.compare(xs[0], op, xs[1])
    match op:
        case "neg":
            return -xs[0]
        case "over":
            return xs[0] ** -1
        case "+" | "sum":
            return total(xs)
        case "*":
            return product(xs)
        case "^":
            return _power(*xs)
        case "if":
            return fn.choose(*xs)
        case "and":
            return fn.choose(xs[0], xs[1], 0)
        case "or":
            return fn.choose(xs[0], 1, xs[1])
        case "max":
            return reduce(fn.maximum, xs)
        case "min":
            return reduce(fn.minimum, xs)
    return total(x**2 for x in xs) ** 0.5


def expressions(tree: Node, p: Sequence[Expr]) -> list[Expr]:
    """Return a tree's value, or one for each outcome. Constants are the floats that NumPy gets."""
    op = tree.op
    if op == "number":
        return [as_expr(tree.value)]
    if not tree.varies:
        values = evaluate(tree, np.zeros((1, len(p)))).value[:, 0].tolist()
        return [as_expr(x) if math.isfinite(x) else _ANYTHING for x in values]
    if op in ("report", "reports"):
        return list(p) if op == "reports" else [p[int(tree.value)]]
    parts = [expressions(part, p) for part in tree.parts]
    if op == "list":
        return [part[0] for part in parts]
    if op == "between":
        first, second = tree.shown.split()
        rows = ([part[i % len(part)] for part in parts] for i in range(tree.size))
        return [fn.choose(fn.compare(x, first, y), fn.compare(y, second, z), 0) for x, y, z in rows]
    if op == "softmax":
        return fn.softmax(parts[0])
    if op in ("sum", "norm") or (op in ("min", "max") and len(parts) == 1):
        return [_single(op, parts[0])]
    return [_single(op, [part[i % len(part)] for part in parts]) for i in range(tree.size)]
