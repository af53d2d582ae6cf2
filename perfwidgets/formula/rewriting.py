"""Taking out of a tree what would otherwise be added and subtracted again, at a loss of digits."""

from dataclasses import replace

import numpy as np

from .jets import evaluate
from .tree import Node

_ZERO = Node("number", shown="0")


def less_constant(tree: Node, n: int) -> tuple[Node, float]:
    """Return a one-valued tree without the constant that is added to it, and that constant."""
    if not tree.varies:
        value = evaluate(tree, np.zeros((1, n))).value
        return (_ZERO, float(value[0, 0])) if tree.size == 1 else (tree, 0)
    if tree.op in ("+", "neg", "sum"):
        parts, constants = zip(*(less_constant(part, n) for part in tree.parts), strict=True)
        return replace(tree, parts=parts), sum(constants) * {"+": 1, "neg": -1, "sum": n}[tree.op]
    steady = [part for part in tree.parts if not part.varies and part.size == 1]
    if tree.op == "*" and len(steady) == len(tree.parts) - 1:
        rest, constant = less_constant(next(part for part in tree.parts if part.varies), n)
        factor = less_constant(Node("*", tuple(steady)), n)[1]
        return replace(tree, parts=(*steady, rest)), factor * constant
    return tree, 0


def less_report(tree: Node, entry: int = 0) -> Node | None:
    """Return f − p for a map that is written as p plus something; otherwise None."""
    own = ("reports", 0) if tree.size > 1 else ("report", entry)
    if (tree.op, tree.value) == own:
        return replace(_ZERO, size=tree.size)
    if tree.op == "+":
        for k, part in enumerate(tree.parts):
            if part.size == tree.size and (rest := less_report(part, entry)):
                return replace(tree, parts=(*tree.parts[:k], rest, *tree.parts[k + 1 :]))
    if tree.op == "list":
        rests = [less_report(part, k) for k, part in enumerate(tree.parts)]
        return replace(tree, parts=tuple(filter(None, rests))) if all(rests) else None
    return None
