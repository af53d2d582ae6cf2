"""The marks as a CSV file: a table of our own, or the class list with columns added."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ...core.errors import InputError
from ...forecasts import to_csv
from ...widgets.base import maths
from ..roster import MarkColumn, Roster
from .asked import Question
from .results import Result


@dataclass(frozen=True)
class Gradebook:
    """Where the marks go. If a `column` is named, it has the total, and no other is added."""

    path: Path
    roster: Roster | None = None
    column: str | None = None

    def __post_init__(self) -> None:
        if self.path.suffix.lower() != ".csv" or not self.path.parent.is_dir():
            raise InputError(
                f"--out must name a .csv file in a folder that exists, not {self.path}."
            )
        if self.roster and self.roster.path.resolve() == self.path.resolve():
            raise InputError("--out names the class list. Give the gradebook another name.")
        if self.column is not None and self.column.strip() in ("", "student"):
            raise InputError(f"--column needs a heading for the marks, not {self.column!r}.")

    def _columns(self, exercises: Sequence[Question]) -> list[tuple[str, Sequence[Question]]]:
        """Return each heading, and the exercises whose marks add up under it."""
        total = self.column or (self.roster and self.roster.grade_column) or "total"
        each = [] if self.column else [(maths.plain(x.name), [x]) for x in exercises]
        return [*each, (total, exercises)]

    def require_room(self, exercises: Sequence[Question]) -> None:
        """Refuse headings that clash, with each other or with the class list's."""
        headings = [heading for heading, _ in self._columns(exercises)]
        if taken := [x for x, count in Counter(["student", *headings]).items() if count > 1]:
            raise InputError(f"The gradebook has its own column {taken[0]!r}. Use another name=.")
        if self.roster:
            for heading in headings:
                self.roster.require_room(heading, chosen=bool(self.column))

    def content(self, results: Sequence[Result], exercises: Sequence[Question]) -> bytes:
        """A student with no file to mark has empty cells, which are not zeros."""
        if self.roster:
            places = {x.row.listed.row: x for x in results if x.row.listed}
        else:
            places = dict(enumerate(results))
        columns = [
            MarkColumn(
                heading,
                len(summed),
                {k: x.total(summed) for k, x in places.items() if x.row.files},
            )
            for heading, summed in self._columns(exercises)
        ]
        if self.roster:
            return self.roster.with_marks(columns)
        table = {"student": [x.row.name for x in results]}
        table |= {x.name: [str(x.marks.get(k, "")) for k in places] for x in columns}
        return to_csv(pd.DataFrame(table)).encode("utf-8-sig")  # the mark tells Excel it is UTF-8
