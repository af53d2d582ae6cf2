"""Columns of probabilities, checked."""

import re

import numpy as np

from ..core.errors import InputError
from ..core.simplex import Array, Mask
from .table import Column, Table

ROUNDING = 0.00501
"""How far each probability of a forecast may be off, if it was rounded to a whole percentage."""


def _unscaled(column: Column, used: Mask) -> Array:
    """Return the column's numbers, as shares if its header says that they are percentages."""
    values = column.values
    if not (unit := re.search(r"(\d\s*)?%\W*$", column.name)):
        return values
    bare = np.isfinite(values) & ~column.marked
    if (values[bare] > 1).any():
        return np.where(bare, values / 100, values)
    if not unit[1] and (shares := values[bare & used & (values > 0)]).size:  # not "Always 50%"
        raise InputError(
            f"In column {column.name!r}, does {shares[0]:g} mean {shares[0]:g}% or "
            f"{100 * shares[0]:g}%? Write % after its numbers, or take the % out of its name."
        )
    return values


def probabilities(table: Table, column: Column, used: Mask, cure: str = "") -> Array:
    """Return a column's probabilities, NaN where it is empty. Only `used` rows must be valid."""
    values = _unscaled(column, used)
    if (bad := used & ((values < 0) | (values > 1))).any():
        problem = "is not a probability. Write 0.62 or 62%, or end the column's name with %."
        raise table.fault(column, bad, f"{problem} {cure}".strip())
    return values
