"""Numbers and users' words, written so that they read well and stay text."""

import math
from collections.abc import Sequence
from html import escape
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def subscript(index: int) -> str:
    """Write 12 as ₁₂."""
    return str(index).translate(_SUBSCRIPTS)


def power_of_ten(exponent: int) -> str:
    """Write 10ᵏ, in full when that is short."""
    if abs(exponent) <= 3:
        return f"{10.0**exponent:g}"
    return "10" + str(exponent).translate(_SUPERSCRIPTS)


def number(value: object, decimals: int = 4) -> str:
    """Write a number for a reader: no trailing zeros, a true minus sign, and never "nan"."""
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
    elif abs(x) < 1e-9:
        written = "0"
    elif abs(x) >= 1e6 or abs(x) < 10.0**-decimals:
        digits, exponent = f"{x:.2e}".split("e")
        written = f"{float(digits):g}×10{str(int(exponent)).translate(_SUPERSCRIPTS)}"
    else:
        places = max(decimals - max(int(math.log10(abs(x))) - 1, 0), 1)
        written = f"{x:,.{places}f}".rstrip("0").rstrip(".")
    return written.replace("-", "−")


def vector(point: ArrayLike, decimals: int = 4) -> str:
    """Write a distribution as (0.7, 0.3)."""
    return "(" + ", ".join(number(x, decimals) for x in np.ravel(point).round(decimals)) + ")"


def outcome_names(outcomes: Sequence[str] | None, n: int) -> tuple[str, ...]:
    """Return the given names, which must be n, or "Outcome 1" and so on."""
    if outcomes is None:
        return tuple(f"Outcome {i + 1}" for i in range(n))
    if isinstance(outcomes, str) or len(outcomes) != n:
        raise ValueError(f"There are {n} outcomes, so give {n} names, not {outcomes!r}.")
    return tuple(map(str, outcomes))


def label_html(words: str) -> str:
    """Escape a control's label, and split $ and \\ off so that MathJax leaves it alone."""
    return escape(words).replace("$", "<span>&#36;</span>").replace("\\", "<span>&#92;</span>")


def block(kind: str, words: str) -> str:
    """Return escaped text in a block of one of the theme's classes; nothing for no text."""
    return f'<div class="pw-{kind}">{escape(words)}</div>' if words else ""


def message(kind: str, words: str) -> str:
    """Return an "error", a "hint" or a "right" message that a screen reader announces."""
    return f'<div class="pw-message pw-{kind}" role="alert">{escape(words)}</div>' if words else ""
