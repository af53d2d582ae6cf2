"""Judging an answer that is a number."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ..core.errors import InputError
from ..core.inputs import as_number
from ..formula import read_typed_number

_FEWEST_DIGITS = 2
"""With fewer significant digits than this, a number is a different answer and not a rounding."""


def _is_rounding(x: float, answer: float) -> bool:
    """Return whether x is the answer to two or more significant digits, either way on a tie."""
    if not answer:
        return False
    first = math.floor(math.log10(abs(answer)))
    units = (10.0 ** (first - digits + 1) for digits in range(_FEWEST_DIGITS, 10))
    return any(
        abs(x - answer) <= 0.5 * unit * (1 + 1e-9) and abs(math.remainder(x, unit)) < 1e-6 * unit
        for unit in units
    )


def judge_number(
    answers: Sequence[float], tolerance: float, mistakes: Mapping[float, str], value: Any
) -> bool | str:
    """Accept a value near an answer. Otherwise name its mistake, or ask for more digits."""
    x = read_typed_number(value) if isinstance(value, str) else as_number(value, "The answer")
    miss = min(abs(x - right) for right in answers)
    if miss <= tolerance * (1 + 1e-9):
        return True
    if near := [m for m in mistakes if abs(x - m) <= tolerance * 1.001 + 1e-9 * abs(m)]:
        return mistakes[min(near, key=lambda mistake: abs(mistake - x))]
    if tolerance and any(_is_rounding(x, right) for right in answers):
        return f"That is the answer, rounded. Give more digits: it must be within {tolerance:g}."
    return miss <= 6 * tolerance and f"Close: it must be within {tolerance:g}."


def edges_of(judge: Any) -> list[float] | None:
    """Return numbers between which a `judge_number` gives one verdict; None for any other judge."""
    if getattr(judge, "func", None) is not judge_number:
        return None
    answers, tolerance, mistakes = judge.args
    reaches = [(x, tolerance * k) for x in answers for k in (1 + 1e-9, 6)]
    reaches += [(x, tolerance * 1.001 + 1e-9 * abs(x)) for x in mistakes]
    reaches += [((x + y) / 2, 0) for x, y in pairwise(sorted(mistakes))]
    for x in filter(None, answers):
        units = 10.0 ** (math.floor(math.log10(abs(x))) + 1 - np.arange(_FEWEST_DIGITS, 10))
        reaches += [(side(x / u) * u, 1e-7 * u) for u in units for side in (math.floor, math.ceil)]
    least = 1e-14  # so that an exact answer has a range too
    return sorted(
        {float(x + way * max(r, least * abs(x), 1e-300)) for x, r in reaches for way in (-1, 1)}
    )


def _meaning(answer: Any) -> Any:
    """Return a number to twelve digits, however it is written; anything else as it is."""
    try:
        number = read_typed_number(answer) if isinstance(answer, str) else answer
    except InputError:
        return answer.strip()
    return (
        f"{number + 0.0:.12g}" if type(number) in (int, float) and abs(number) < 1e300 else answer
    )


def same_answer(one: Any, other: Any) -> bool:
    """Return whether two stored answers are one, as 0.5 and 50% are."""
    return _meaning(one) == _meaning(other)


def with_precision(question: str, tolerance: float) -> str:
    """Add to a question how near its answer must be."""
    return f"{question} Answer to within {tolerance:g}." if tolerance else question
