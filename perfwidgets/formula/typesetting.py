"""A formula's LaTeX, with the brackets that show how it was read. It can be read back."""

import re

from .tree import COMPARISONS, TESTS, Node

_SPELLED = "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu rho sigma tau phi omega"
GREEK = dict(zip("αβγδεζηθκλμρστφω", _SPELLED.split(), strict=True))
_SIGNS = dict(zip(COMPARISONS, (r"\lt", r"\gt", r"\le", r"\ge", "="), strict=True))
_THIRDS = {1 / 3: r"\frac{1}{3}", 2 / 3: r"\frac{2}{3}"}


def name_in_latex(name: str) -> str:
    """Typeset a parameter's name, which holds only letters, digits and underscores."""
    stem = name.rstrip("0123456789")
    digits, stem = name[len(stem) :], stem.rstrip("_")
    stem = GREEK.get(stem, stem)
    if stem in GREEK.values():
        stem = f"\\{stem}"
    elif len(stem) > 1:
        stem = r"\mathit{" + stem.replace("_", r"\_") + "}"
    return f"{stem}_{{{digits}}}" if digits else stem


def number_in_latex(value: float) -> str:
    """Typeset a typed number, with all its digits."""
    return _THIRDS.get(value) or re.sub(r"e\+?(-?)0*(\d+)", r"\\cdot 10^{\1\2}", f"{value:.15g}")


def latex(node: Node) -> str:
    """Typeset a tree, as the right side of an equation."""
    return _bracketed(node) if node.op in TESTS else _bare(node)


def _bracketed(node: Node) -> str:
    return rf"\left({_bare(node)}\right)"


def _wrapped(node: Node, *loose: str) -> str:
    return _bracketed(node) if node.op in (*loose, "if", *TESTS) else _bare(node)


def _ends_in_sum(node: Node) -> bool:
    """Return whether a Σ at its end would seem to take in the next factor."""
    return node.op == "sum" or (node.op in ("neg", "*") and _ends_in_sum(node.parts[-1]))


def _product(parts: tuple[Node, ...]) -> str:
    written = ""
    for part, following in zip(parts, [*parts[1:], None], strict=True):
        if part.op == "over":
            written = rf"\frac{{{written}}}{{{_bare(part.parts[0])}}}"
            continue
        closed = following is None or following.op == "over"
        factor = _bare(part) if closed and not written else _wrapped(part, "+")
        if (written and factor[0] == "-") or (_ends_in_sum(part) and not closed):
            factor = _bracketed(part)
        if written:
            written += r"\cdot " if re.match(r"\d|\\frac", factor) else r"\,"
        written += factor
    return written


def _bare(node: Node) -> str:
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
        plain &= not re.match(r"[\d.]+\\cdot|\\frac", parts[0].shown)
        return f"{(_bare if plain else _bracketed)(parts[0])}^{{{_bare(parts[1])}}}"
    if op in ("and", "or"):
        return rf" \text{{ {op} }} ".join(
            _bracketed(x) if x.op == "or" else _bare(x) for x in parts
        )
    if op in TESTS:
        signs = ["", *(f" {_SIGNS[sign]} " for sign in (node.shown or op).split())]
        return "".join(sign + _wrapped(part) for sign, part in zip(signs, parts, strict=True))
    inner = [_bare(part) for part in parts]
    if op == "if":
        rows = rf"{inner[1]} & \text{{if }} {inner[0]} \\ {inner[2]} & \text{{otherwise}}"
        return rf"\begin{{cases}} {rows} \end{{cases}}"
    if op in ("abs", "norm") and (op == "norm" or parts[0].op != "abs"):
        bar = "|" if op == "abs" else r"\|"
        return rf"\left{bar}{_wrapped(parts[0])}\right{bar}"
    before, after = {
        "sqrt": (r"\sqrt{", "}"),
        "list": (r"\left(", r"\right)"),
        "sum": (r"\textstyle\sum_i\left(", r"\right)"),
    }.get(op, (rf"\operatorname{{{op}}}\left(", r"\right)"))
    return before + r",\; ".join(inner) + after
