"""Mathematics in a label or a question, for those who ask for it. All other text stays text.

`math` marks the formulas in a string with two of Unicode's noncharacters, which are reserved for
such private use. So a marked name is still mathematics after it is put into a longer label.
"""

import re
from collections.abc import Callable
from html import escape, unescape
from xml.etree import ElementTree

from ...core.errors import InputError

_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
FORMULA = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_SCRIPTS = {
    "_": dict(zip("0123456789+−=()aeijkmnptx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₘₙₚₜₓ", strict=True)),
    "^": dict(zip("0123456789+−=()in*∗′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿ**′", strict=True)),
}


def math(text: str) -> str:
    r"""Mark a label or a question, so that each `$…$` in it is shown as LaTeX.

    Text that is not marked stays text, dollar signs and all. The result serves as the name of an
    outcome, a title, an axis's label or a legend entry, and as the question, hints or feedback of a
    `Lab` or an `Exercise`.

    Parameters
    ----------
    text : str
        Words with formulas between pairs of `$`. Write ``\$`` for a dollar sign. An unpaired `$`,
        or a formula that cannot be read, is refused.

    Returns
    -------
    str
        It may be joined to other strings. Its formulas are set off by two special characters, so it
        is for widgets and not for `print`.

    Examples
    --------
    >>> import perfwidgets as pw
    >>> chart = pw.Chart(pw.math(r"$p_1 \le \frac{1}{2}$"), pw.math(r"$\omega$ in \$"))
    >>> chart.figure.axes[0].label, chart.figure.axes[1].label
    ('p₁≤1/2', 'ω in $')
    """
    parts = re.split(r"(?<!\\)\$", text)
    if len(parts) % 2 == 0 or not all(parts[1::2]):
        raise InputError(rf"Put each formula of {text!r} between two $. For a dollar, write \$.")
    for latex in parts[1::2]:
        if _tree(latex) is None:
            raise InputError(f"The formula {latex!r} cannot be read as LaTeX. Check its braces.")
    return "".join(
        f"{_OPEN}{part}{_CLOSE}" if k % 2 else part.replace(r"\$", "$")
        for k, part in enumerate(parts)
    )


def written(words: str, text: Callable[[str], str], formula: Callable[[str], str]) -> str:
    """Rewrite the text and the formulas of a string, each in its own way."""
    return "".join((formula if k % 2 else text)(x) for k, x in enumerate(FORMULA.split(words)))


def _tree(latex: str) -> ElementTree.Element | None:
    from latex2mathml.converter import convert  # slow to load

    try:
        return ElementTree.fromstring(re.sub(' xmlns="[^"]*"', "", convert(latex)))
    except Exception:  # the converter's errors have no common class
        return None


def _line(node: ElementTree.Element) -> str:
    def script(sign: str, words: str) -> str:
        small = [_SCRIPTS[sign].get(letter, "") for letter in words]
        return "".join(small) if all(small) else sign + grouped(words)

    def grouped(words: str) -> str:
        return words if words.isalnum() else f"({words})"

    parts = [_line(child) for child in node]
    signs = {"msub": "_", "msup": "^", "msubsup": "_^", "munder": "_"}.get(node.tag)
    if signs:
        return parts[0] + "".join(map(script, signs, parts[1:]))
    if node.tag == "mfrac":
        return "/".join(map(grouped, parts))
    if node.tag == "mover":
        return parts[0] + {"^": "\u0302", "~": "\u0303", "¯": "\u0304"}.get(parts[1], parts[1])
    inner = " " if node.tag == "mspace" else unescape(node.text or "") + "".join(parts)
    return "√" + grouped(inner) if node.tag == "msqrt" else inner


def plain(words: str) -> str:
    """Return a string with its formulas in Unicode, for a place that can show only text."""
    return written(words, str, lambda x: x if (tree := _tree(x)) is None else _line(tree))


def formula_html(latex: str) -> str:
    """Return a formula as MathML, or as text if it cannot be read."""
    from .mathml import mathml

    return escape(latex) if _tree(latex) is None else mathml(latex)


def html(words: str, text: Callable[[str], str] = escape) -> str:
    """Return a string as HTML: its text escaped, and its formulas as MathML."""
    return written(words, text, formula_html)
