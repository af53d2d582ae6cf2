"""LaTeX as MathML, which browsers draw unaided but never break across lines."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert

_JOINTS = set("=<>≤≥≈+−⇒")
_SHORT = 24
"""A formula with fewer characters than this stays in one piece."""


def _pieces(row: list[Element]) -> list[list[Element]]:
    """Cut after a wide space, before a relation, and between factors; never inside brackets."""
    pieces: list[list[Element]] = [[]]
    depth, bars, last = 0, 0, None
    for part in row:
        sign = part.text if part.tag == "mo" else None
        joint = sign in _JOINTS and last is not None and last.text not in _JOINTS
        after = last is not None and (
            last.get("width") in ("1em", "2em") or (last.text, sign) == (")", "(")
        )
        if depth == bars % 2 == 0 and (joint or after):
            pieces.append([])
        if joint and depth == 0:
            part.set("form", "infix")
        pieces[-1].append(part)
        bars += "".join(part.itertext()).count("‖")
        depth, last = depth + (sign in ("(", "[", "{")) - (sign in (")", "]", "}")), part
    return pieces


def _lower_primes(tree: Element) -> None:
    """A font's prime is raised already, and would be a speck as a superscript."""
    for script in [*tree.iter("msup"), *tree.iter("msubsup")]:
        *base, mark = script
        if mark.text and set(mark.text) <= set("′″‴"):
            (primed := Element("mrow")).extend([base[0], mark])
            script.tag, script[:] = "msub" if base[1:] else "mrow", [primed, *base[1:]]


def mathml(latex: str, block: bool = False) -> str:
    """Return a formula as pieces that a narrow page can wrap."""
    whole = re.sub(' xmlns="[^"]*"', "", convert(latex, display="block" if block else "inline"))
    # The converter leaves out the thin space in "ln p".
    whole = re.sub(r"(<mi>[a-z]{2,}</mi>)(?=<m[insf])", r'\1<mspace width="0.17em"/>', whole)
    try:
        tree = ElementTree.fromstring(whole)[0]
    except ElementTree.ParseError:  # it writes an & or a < of the formula as it is
        return whole
    _lower_primes(tree)
    row, pieces = list(tree), []
    for piece in [row] if len(latex) < _SHORT else _pieces(row):
        (math := Element("math", displaystyle=str(block).lower())).extend(piece)
        pieces.append(ElementTree.tostring(math, "unicode", short_empty_elements=False))
    return f'<span class="formula">{"".join(pieces)}</span>' if block else "".join(pieces)
