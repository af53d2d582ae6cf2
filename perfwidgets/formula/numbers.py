"""One typed number, read in the same way in an answer's box and beside a slider."""

import re

from ..core.errors import InputError
from ..core.typed_numbers import read_number
from .parser import read_constant

_ARITHMETIC = re.compile(r"[\d.)]\s*[-+*×·/^−(²]|sqrt|√|ln|exp|\\frac|[½⅓⅔¼¾]")


def read_typed_number(text: str) -> float:
    """Read a number such as 0.25, 0,25 or 25%, or arithmetic such as 0.105*sqrt(2).

    >>> read_typed_number("0,7"), read_typed_number("85%"), read_typed_number("= 2^-2")
    (0.7, 0.85, 0.25)
    """
    typed = text.strip().lstrip("=≈~")
    try:
        return read_number(typed)
    except InputError:
        if not _ARITHMETIC.search(typed):
            raise
    return read_constant(typed)
