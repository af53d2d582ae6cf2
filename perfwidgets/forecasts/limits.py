"""How large a table may be."""

from ..core.errors import InputError

MAX_BYTES = 500_000_000
MAX_CELLS = 50_000_000
MAX_ROWS = 5_000_000
MAX_UNPACKED = 200_000_000
"""A workbook is read whole, and takes several times its unpacked size in memory."""


def check_size(amount: int, limit: int, unit: str) -> None:
    """Refuse an amount that is past its limit."""
    if amount > limit:
        raise InputError(f"The table has {amount:,} {unit}; the limit is {limit:,}. Split it up.")


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table of too many rows or cells."""
    check_size(rows, MAX_ROWS, "rows")
    check_size(rows * columns, MAX_CELLS, "cells")


def check_reach(sheet: str, filled: int, height: int, width: int) -> None:
    """Refuse a sheet that is nearly all gaps."""
    if height * width > min(max(2_000_000, 200 * filled), MAX_CELLS):
        raise InputError(
            f"The sheet {sheet!r} has {filled:,} filled cells, but they reach row {height:,} and "
            f"column {width:,}. Delete the stray ones, or copy the table to a new workbook."
        )
