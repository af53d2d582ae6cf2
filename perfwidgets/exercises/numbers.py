"""Judging an answer that is a number."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from ..core.errors import InputError
from ..core.inputs import as_number
from ..core.typed_numbers import read_number
from ..formula import read_constant


def _read(value: Any) -> float:
    if not isinstance(value, str):
        return as_number(value, "The answer")
    typed = value.strip().lstrip("=≈~")
    try:
        return read_number(typed)
    except InputError:
        if not re.search(r"[\d.)]\s*[-+*×·/^−(²]|sqrt|√|ln|exp|\\frac|[½⅓⅔¼¾]", typed):
            raise
    return read_constant(typed)


def judge_number(
    answers: Sequence[float], tolerance: float, mistakes: Mapping[float, str], value: Any
) -> bool | str:
    """Accept a value near an answer. A right answer with too few digits is no mistake."""
    x = _read(value)
    miss = min(abs(x - right) for right in answers)
    if miss <= tolerance * (1 + 1e-9):
        return True
    near = [m for m in mistakes if abs(x - m) <= tolerance * 1.001 + 1e-9 * abs(m)]
    blame = mistakes[min(near, key=lambda mistake: abs(mistake - x))] if near else ""
    _, digits, place = Decimal(f"{x:.12g}").normalize().as_tuple()
    if x and miss <= 0.5 * 10.0 ** int(place) * (1 + 1e-9):
        more = f"Give more digits: it must be within {tolerance:g}."
        if len(digits) > 1:
            return f"That is the answer, rounded. {more}"
        return (
            f"{more} If you meant exactly {x:g}: {blame[:1].lower()}{blame[1:]}" if blame else more
        )
    return blame or (miss <= 6 * tolerance and f"Close: it must be within {tolerance:g}.")


def with_precision(question: str, tolerance: float) -> str:
    """Add to a question how near its answer must be."""
    return f"{question} Answer to within {tolerance:g}." if tolerance else question
