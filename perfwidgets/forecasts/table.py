"""Reading a CSV file or a DataFrame into columns of numbers, remembering what was not a number."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..core.errors import InputError
from ..core.progress import Progress
from ..core.simplex import Array, Mask

MAX_BYTES = 500_000_000
MAX_CELLS = 50_000_000
Source = str | PathLike[str] | bytes | memoryview | pd.DataFrame
_EMPTY = {
    "",
    "na",
    "n/a",
    "#n/a",
    "nan",
    "null",
    "none",
    "<na>",
    "-",
    "–",
    "—",
    "?",
    "tbd",
    "pending",
}
_CONTROLS = {
    "with outcome=": "in the box Outcome column",
    "with forecasters=": "in the box Only these forecasters",
    "missing='skip'": '"skip the event"',
    "missing='half'": '"read it as half"',
}
_WORDS = {**dict.fromkeys(("yes", "y", "true"), 1.0), **dict.fromkeys(("no", "n", "false"), 0.0)}
_NUMBER = re.compile(r"'?([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?)\s*(%?)")


def key(name: Any) -> str:
    """Return a name without its case and spacing, for matching."""
    return re.sub(r"[\s_]+", "", str(name)).casefold()


@dataclass
class Column:
    """A column as numbers: NaN for an empty cell, and ∞ for text, which `texts` holds by row.

    Yes and No are numbers only if `yes_no`. With `verbatim`, every cell is kept as text.
    """

    name: str
    yes_no: bool = False
    verbatim: bool = False
    parts: list[Array] = field(default_factory=list)
    marks: list[Mask] = field(default_factory=list)
    texts: dict[int, str] = field(default_factory=dict)

    @property
    def marked(self) -> Mask:
        """Which cells have a % sign of their own, in a column whose name has one."""
        return np.concatenate([np.empty(0, dtype=bool), *self.marks])

    @property
    def values(self) -> Array:
        """All the numbers."""
        self.parts = self.parts if len(self.parts) == 1 else [np.concatenate([[], *self.parts])]
        return self.parts[0]

    def extend(self, cells: Sequence[Any], start: int) -> None:
        """Add cells, the first of which is row `start`."""
        marks = np.zeros(len(cells), dtype=bool)
        try:
            numbers = np.full(len(cells), np.inf) if self.verbatim else np.array(cells, float)
        except (TypeError, ValueError):
            known = {cell: self._read(str(cell)) for cell in set(cells)}
            numbers = np.array([known[cell] for cell in cells])
            if "%" in self.name:
                marks = np.array(["%" in str(cell) for cell in cells], dtype=bool)
        self.marks.append(marks)
        numbers[np.isinf(numbers)] = np.inf
        self.parts.append(numbers)
        self.texts.update(
            (start + i, str(cells[i]).strip()) for i in np.flatnonzero(numbers == np.inf).tolist()
        )

    def _read(self, cell: str) -> float:
        plain = cell.strip().casefold().replace("−", "-")
        if found := _NUMBER.fullmatch(plain):
            return float(found[1].replace(",", ".")) / (100 if found[2] else 1)
        return np.nan if plain in _EMPTY else _WORDS.get(plain, np.inf) if self.yes_no else np.inf


@dataclass(frozen=True)
class Table:
    """The columns, and for each row the number by which its owner would find it."""

    columns: list[Column]
    rows: list[Any]

    def column(self, name: str) -> Column:
        """Return the one column with this name, ignoring case and spaces."""
        found = [column for column in self.columns if key(column.name) == key(name)]
        if len(found) != 1:
            names = ", ".join(repr(column.name) for column in self.columns[:30])
            raise InputError(
                f"{len(found) or 'No'} columns are named {name!r}. There are: {names}."
            )
        return found[0]


def _columns(
    names: Sequence[Any], outcomes: Collection[str], verbatim: Collection[str]
) -> list[Column]:
    return [Column(str(x).strip(), key(x) in outcomes, key(x) in verbatim) for x in names]


def _check_size(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise InputError(f"The table has {amount:,} {unit}; the limit is {limit:,}. Split it up.")


def read_bytes(name: str | PathLike[str]) -> bytes:
    """Return a file's content, unless it is past the limit."""
    path = Path(name).expanduser()
    if not path.is_file():
        raise InputError(f"There is no file {str(name)[:200]!r} in {Path.cwd()}.")
    _check_size(path.stat().st_size, MAX_BYTES, "bytes")
    return path.read_bytes()


def read_table(
    source: Source, outcomes: Collection[str], verbatim: Collection[str], progress: Progress
) -> Table:
    """Read a table whose header is the first line that names one of the `outcomes` (as keys)."""
    if isinstance(source, pd.DataFrame):
        _check_size(source.size, MAX_CELLS, "cells")
        columns = _columns(list(source.columns), outcomes, verbatim)
        for column, (_, series) in zip(columns, source.items(), strict=True):
            numeric = pd.api.types.is_numeric_dtype(series) and not column.verbatim
            if numeric and (column.yes_no or not pd.api.types.is_bool_dtype(series)):
                column.extend(series.to_numpy(float, na_value=np.nan), 0)  # type: ignore[arg-type]
            else:
                column.extend(["" if pd.isna(cell) else str(cell) for cell in series], 0)
        return Table(columns, list(source.index))
    if not isinstance(source, bytes | memoryview):
        source = read_bytes(source)
    _check_size(len(source), MAX_BYTES, "bytes")
    try:
        return _read_csv(bytes(source), outcomes, verbatim, progress)
    except UnicodeDecodeError:
        raise InputError('The file is not UTF-8 text. Save it as "CSV UTF-8".') from None
    except csv.Error as error:
        raise InputError(f"The file is not valid CSV: {error}. Look for a stray quote.") from None


def _lines(data: bytes) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", newline="")


def _find_header(data: bytes, outcomes: Collection[str]) -> tuple[int, str]:
    """Return how many lines come before the header, and the delimiter."""
    lines = list(islice(_lines(data), 60))
    for skip in range(min(len(lines), 50)):
        splits = {
            d: next(csv.reader(lines[skip:], delimiter=d, skipinitialspace=True)) for d in ",;\t|"
        }
        named = [d for d, cells in splits.items() if any(key(cell) in outcomes for cell in cells)]
        if named := [d for d in named if sum(map(bool, splits[d])) > 1]:
            return skip, max(named, key=lambda d: len(splits[d]))
    first = next((line.strip() for line in lines if line.strip()), "")
    raise refusal(
        f"No header line has a column named {' or '.join(map(repr, outcomes))}; the file starts "
        f"{first[:120]!r}. Name the column that says what happened with outcome=."
    )


def _read_csv(
    data: bytes, outcomes: Collection[str], verbatim: Collection[str], progress: Progress
) -> Table:
    skip, delimiter = _find_header(data, outcomes)
    lines = islice(_lines(data), skip, None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    columns = _columns(next(reader), outcomes, verbatim)
    width, length = len(columns), max(data.count(b"\n"), data.count(b"\r"), 1)
    _check_size(width * length, MAX_CELLS, "cells")
    numbers: list[int] = []

    def rows() -> Iterator[list[str]]:
        for row in reader:
            if any(map(str.strip, row)):
                numbers.append(skip + reader.line_num)
                if any(map(str.strip, row[width:])):
                    raise InputError(
                        f"Row {numbers[-1]} has {len(row)} cells, but the header has {width}. "
                        f"Put quotes around any cell that holds {delimiter!r}."
                    )
                yield row[:width] + [""] * (width - len(row))

    stream = rows()
    while chunk := list(islice(stream, max(100_000 // width, 1))):
        progress(min(len(numbers) / length, 1))
        for column, cells in zip(columns, zip(*chunk, strict=True), strict=True):
            column.extend(cells, len(numbers) - len(chunk))
    return Table(columns, numbers)


def refusal(message: str) -> InputError:
    """Return a refusal that names arguments; in the upload panel it names their controls."""
    on_screen = message
    for argument, control in _CONTROLS.items():
        on_screen = on_screen.replace(argument, control)
    return InputError(message, on_screen)
