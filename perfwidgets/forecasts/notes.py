"""The account of how a table was read, and of everything that was left out."""

from typing import Any

import pandas as pd

from ..core.names import listed
from ..core.simplex import Mask
from .cells import Column, place
from .settings import refusal


def rows_named(rows: Any) -> str:
    """Write where some rows are, given their numbers."""
    distinct = pd.Index(rows).unique()
    return "row " + listed([str(row) for row in distinct[:5]] + [""] * (len(distinct) - 5))


class Notes(list[str]):
    """Sentences for the table's owner. `faulty` says whether to refuse a fault or to skip it."""

    def __init__(self, faulty: str = "refuse") -> None:
        super().__init__()
        self._skip = faulty == "skip"

    def left_out(self, rows: Any, reason: str) -> None:
        """Count things that are not scored, given the row of each."""
        if len(rows):
            self.append(f"Left out {len(rows):,} {reason}: {rows_named(rows)}.")

    def fault(self, rows: Any, problem: str, cure: str, where: str = "") -> None:
        """Refuse these rows, or count them as left out. The `problem` is that of the first."""
        words = f"{where or rows_named(rows[:1])}: {problem}"
        if not self._skip:
            skip = "Or leave such rows out with faulty='skip'."
            raise refusal(f"{words[0].upper()}{words[1:]}. {cure} {skip}")
        self.append(f"Left out {len(rows):,} faulty, starting at {words}.")

    def nothing_left(self) -> Exception:
        """Return the refusal of a table from which everything was left out."""
        return refusal(" ".join(["No event has both forecasts and an outcome.", *self]))

    def bad_cells(self, column: Column, bad: Mask, problem: str, cure: str) -> None:
        """Report a `fault` if any of a column's cells is `bad`."""
        if bad.any():
            where, cell = place(column, bad)
            self.fault(column.index[bad], f"{cell} {problem}", cure, where)
