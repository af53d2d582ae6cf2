"""Numbers and users' words, written so that they read well and stay text."""

import math
from collections.abc import Sequence
from decimal import Decimal
from html import escape
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...core.errors import InputError
from . import maths

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def power_of_ten(exponent: int) -> str:
    """Write 10ᵏ, in full when that is short."""
    if abs(exponent) <= 3:
        return f"{10.0**exponent:g}"
    return "10" + str(exponent).translate(_SUPERSCRIPTS)


def _scientific(x: float, digits: int) -> str:
    mantissa, exponent = f"{x:.{digits - 1}e}".split("e")
    return f"{float(mantissa):.{digits}g}×10{str(int(exponent)).translate(_SUPERSCRIPTS)}"


def tick(x: float) -> str:
    """Write a round number with every digit that it has."""
    if x and not 1e-5 <= abs(x) < 1e6:
        return _scientific(x, 12).replace("-", "−")
    return f"{Decimal(f'{x + 0.0:.12g}'):,f}".replace("-", "−")


def number(value: object, decimals: int = 4) -> str:
    """Write a number for a reader: no trailing zeros, a true minus sign, and never "nan".

    However small it is, it keeps its first digits. Only the caller can know that it is a blurred 0.
    """
    if value is None or (isinstance(value, Real) and math.isnan(value)):
        return "–"
    if isinstance(value, np.ndarray | tuple):
        return number(float(value), decimals) if np.ndim(value) == 0 else vector(value, decimals)  # type: ignore[arg-type]
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if not isinstance(value, Real):
        return str(value)
    x = float(value)
    if isinstance(value, Integral):
        written = f"{int(value):,}"
    elif math.isinf(x):
        written = "∞" if x > 0 else "-∞"
    elif x == 0:
        written = "0"
    elif abs(x) >= 1e6 or abs(x) < 10.0**-decimals:
        written = _scientific(x, 3)
    else:
        places = max(decimals - max(int(math.log10(abs(x))) - 1, 0), 1)
        written = f"{x:,.{places}f}".rstrip("0").rstrip(".")
    return written.replace("-", "−")


def apart(value: float, limit: float, decimals: int = 4) -> str:
    """Write a number with enough decimals to tell it from a limit that it does not equal."""
    while decimals < 9 and value != limit and number(value, decimals) == number(limit, decimals):
        decimals += 1
    return number(value, decimals)


def counted(count: float, noun: str) -> str:
    """Write "1 mistake" or "2 mistakes"."""
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def vector(point: ArrayLike, decimals: int = 4) -> str:
    """Write numbers as (0.7, 0.3)."""
    return "(" + ", ".join(number(x, decimals) for x in np.ravel(point).round(decimals)) + ")"


def chances(point: ArrayLike, decimals: int = 4) -> str:
    """Write a distribution as (0.5, 0.3, 0.2) or, with two outcomes, as the first one's 0.7."""
    entries = np.ravel(point).round(decimals)
    return number(entries[0], decimals) if len(entries) == 2 else vector(entries, decimals)


def brief(value: Any) -> str:
    """Write a control's value: its name if it has one."""
    if isinstance(value, tuple) and all(isinstance(x, str) for x in value):
        return ", ".join(value) or "not chosen"
    if isinstance(value, tuple) and all(isinstance(x, float) for x in value):
        return chances(value) if math.isclose(sum(value), 1) else vector(value)
    return number(getattr(value, "name", value))


def sentences(*parts: str) -> str:
    """Join the sentences that are not empty."""
    return " ".join(filter(None, parts))


def failure(error: Exception) -> str:
    """Say that an error is the code's fault, and not the reader's."""
    return f"This panel failed, through no fault of yours: {error!r}."


def outcome_names(outcomes: Sequence[str] | None, n: int) -> tuple[str, ...]:
    """Return the given names, which must be n, or "Outcome 1" and so on."""
    if outcomes is None:
        return tuple(f"Outcome {i + 1}" for i in range(n))
    if isinstance(outcomes, str) or len(outcomes) != n:
        raise InputError(f"There are {n} outcomes, so give {n} names, not {outcomes!r}.")
    return tuple(map(str, outcomes))


def label_html(words: str) -> str:
    """Escape a control's label, and split $ and \\ off so that MathJax leaves it alone."""
    return _inert(maths.plain(words))


def _inert(words: str) -> str:
    return escape(words).replace("$", "<span>&#36;</span>").replace("\\", "<span>&#92;</span>")


def block(kind: str, words: str) -> str:
    """Return escaped text in a block of one of the theme's classes; nothing for no text."""
    return f'<div class="pw-{kind}">{maths.html(words)}</div>' if words else ""


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Return escaped cells as a table that scrolls. An empty header takes no row."""
    lines = [[("th" if name else "td", name) for name in header]]
    lines += [[("td", cell) for cell in row] for row in rows]
    cells = (
        "".join(f"<{tag}>{maths.html(words)}</{tag}>" for tag, words in line) for line in lines
    )
    body = "".join(f"<tr>{line}</tr>" for line in cells if line)
    return f'<div class="pw-scroll" tabindex="0"><table class="pw-table">{body}</table></div>'


def message(kind: str, words: str) -> str:
    """Return an "error", "failure", "hint", "right" or "reply" that a screen reader announces."""
    return (
        f'<div class="pw-message pw-{kind}" role="alert">{maths.html(words)}</div>' if words else ""
    )


def paragraph(words: str, bold: bool = False) -> str:
    """Return escaped text for a page that has no theme; nothing for no text."""
    inner = maths.html(words, _inert)
    inner = f"<b>{inner}</b>" if bold else inner
    return f"<p>{inner}</p>" if words else ""


def typeset(latex: str) -> str:
    """Return a formula for MathJax, in pieces that wrap after a \\quad or an \\allowbreak."""
    pieces = latex.replace(r",\quad ", r"\quad\allowbreak ").split(r"\allowbreak ")
    return "".join(rf"<span>\({piece}\)</span>" for piece in pieces if piece)
