"""Keeping a lesson's prose true."""

from decimal import Decimal

import numpy as np
from numpy.typing import ArrayLike


def quoted(values: ArrayLike, text: str) -> None:
    """Assert that the numbers in `text` are the values, rounded to the digits that it shows.

    A whole number, or one with a single decimal, must be right to four decimals if it is below 10.

    Parameters
    ----------
    values : array_like
        What the solver gives, in any shape.
    text : str
        As many numbers, with spaces between them, written as the prose has them.

    Examples
    --------
    >>> quoted([2**0.5, 1], "1.41 1")
    """
    for value, word in zip(np.ravel(values), text.split(), strict=True):
        unit = 10.0 ** int(Decimal(word).as_tuple().exponent)
        if 0.1 <= unit <= 1 and abs(float(word)) < 10:
            unit = 1e-4
        if not abs(value - float(word)) <= 0.500001 * unit:
            raise AssertionError(f"The text says {word}, but the value is {value}.")
