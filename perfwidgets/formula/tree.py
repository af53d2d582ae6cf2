"""The tree of a formula, and its LaTeX, which keeps the order in which it was typed."""

from dataclasses import dataclass

_SPELLED = "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu rho sigma tau phi omega"
GREEK = dict(zip("αβγδεζηθκλμρστφω", _SPELLED.split(), strict=True))
COMPARISONS = {"<": r"\lt", ">": r"\gt", "<=": r"\le", ">=": r"\ge", "==": "="}


@dataclass(frozen=True)
class Node:
    """An operation on `parts`, or a leaf: a "number" or a "report" entry with its `value`.

    A "+" or "*" has any number of parts, of which those that are subtracted or divided by are
    wrapped in "neg" or "over". `size` is 1, or n for one value per outcome. A number that was
    typed as a name has it in `parameter`.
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


def name_in_latex(name: str) -> str:
    """Typeset a parameter's name, which holds only letters, digits and underscores."""
    stem = name.rstrip("0123456789")
    digits, stem = name[len(stem) :], stem.rstrip("_")
    stem = GREEK.get(stem, stem)
    if stem in GREEK.values():
        stem = f"\\{stem} "
    elif len(stem) > 1:
        stem = r"\mathit{" + stem.replace("_", r"\_") + "}"
    return f"{stem}_{{{digits}}}" if digits else stem


def _wrapped(node: Node, *loose: str) -> str:
    return rf"\left({latex(node)}\right)" if node.op in (*loose, "if") else latex(node)


def _product(parts: tuple[Node, ...]) -> str:
    written = ""
    for part in parts:
        if part.op == "over":
            written = rf"\frac{{{written}}}{{{latex(part.parts[0])}}}"
        else:
            alone = len(parts) == 2 and parts[1].op == "over"
            if written:
                factor = _wrapped(part, "+", "neg")
                written += (r"\cdot " if factor[0] in "0123456789" else r"\,") + factor
            else:
                written = latex(part) if alone else _wrapped(part, "+")
    return written


def latex(node: Node) -> str:
    """Typeset a tree, with the brackets that show how it was read."""
    op, parts = node.op, node.parts
    if not parts:
        return node.shown
    if op == "+":
        terms = [_wrapped(part, "+") for part in parts]
        signs = ["", *(" " if part.op == "neg" else " + " for part in parts[1:])]
        return "".join(sign + term for sign, term in zip(signs, terms, strict=True))
    if op == "neg":
        return "-" + _wrapped(parts[0], "+", "neg")
    if op == "*":
        return _product(parts)
    if op == "^":
        plain = parts[0].op in ("number", "report", "reports", "abs", "norm", "list")
        base = latex(parts[0]) if plain else _wrapped(parts[0], parts[0].op)
        return f"{{{base}}}^{{{latex(parts[1])}}}"
    if op in COMPARISONS or op in ("and", "or"):
        between = COMPARISONS.get(op, rf"\text{{ {op} }}")
        return f" {between} ".join(_wrapped(part, "or") for part in parts)
    inner = [latex(part) for part in parts]
    if op == "if":
        rows = rf"{inner[1]} & \text{{if }} {inner[0]} \\ {inner[2]} & \text{{otherwise}}"
        return rf"\begin{{cases}} {rows} \end{{cases}}"
    before, after = {
        "sqrt": (r"\sqrt{", "}"),
        "abs": (r"\left|", r"\right|"),
        "norm": (r"\left\|", r"\right\|"),
        "list": (r"\left(", r"\right)"),
        "sum": (r"\textstyle\sum_i\left(", r"\right)"),
    }.get(op, (rf"\operatorname{{{op}}}\left(", r"\right)"))
    return before + r",\; ".join(inner) + after
