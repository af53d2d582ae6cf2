"""The tree of a formula, which keeps the order in which it was typed."""

from dataclasses import dataclass

COMPARISONS = ("<", ">", "<=", ">=", "==")
TESTS = (*COMPARISONS, "between", "and", "or")
ROUGH = ("abs", "min", "max", "floor", *TESTS)
"""The operations that can make a kink or a jump."""


@dataclass(frozen=True)
class Node:
    """An operation on `parts`, or a leaf: a "number" or a "report" entry with its `value`.

    A "+" or "*" has any number of parts, of which those that are subtracted or divided by are
    wrapped in "neg" or "over". `size` is 1, or n for one value per outcome. A number that was
    typed as a name has it in `parameter`. A "between" has its two comparisons in `shown`.
    """

    op: str
    parts: tuple["Node", ...] = ()
    value: float = 0.0
    shown: str = ""
    size: int = 1
    varies: bool = False
    parameter: str = ""

    def contains(self, *ops: str) -> bool:
        """Return whether any of the operations occurs in the tree."""
        return self.op in ops or any(part.contains(*ops) for part in self.parts)

    def parameters(self) -> set[str]:
        """Return the names of the parameters in the tree."""
        if self.parameter:
            return {self.parameter}
        return {name for part in self.parts for name in part.parameters()}
