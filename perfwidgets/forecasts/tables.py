"""Step 2: from a sheet's text, or a DataFrame, to a table of text.

A table is a DataFrame. Its columns hold text and have the header's names, and its index has the
number by which the owner would find each row. Blank rows are gone, and so are empty columns
that have no name.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count, islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..core.errors import InputError
from ..core.progress import Progress, no_progress
from .cells import UNKNOWN, Column, as_word, meaning
from .files import Sheets
from .headings import BY_PLACE, key, plain_roles
from .limits import check_shape

_ROLES = {"event", "forecaster", "probability", "option", "outcome", "respondent"}
_BLOCK = 2_000
"""About so many cells are read at a time. More rows at once would wake the garbage collector."""
_SHARED = 50_000
"""Equal cells share one string, to save memory. More than so many would be slow to look up."""
_STRAY = "it has a stray quote", "Delete it, or write it twice in a cell that is in quotes."
_LONG = (
    "it has more cells than the header",
    "Put quotes around any cell that holds a comma, or whatever separates the cells.",
)


class Fault(NamedTuple):
    """Some rows, what is wrong with them, and how to mend it."""

    rows: list[int]
    problem: str
    cure: str


class Tables(NamedTuple):
    """A file's tables, by the names of their `sheets`, and its `legacy` encoding if it has one.

    The rows of the `faults` could not be split into cells, and are in no table.
    """

    sheets: dict[str, pd.DataFrame]
    legacy: str = ""
    faults: Sequence[Fault] = ()


class _Header(NamedTuple):
    """A line that may be the header. The greatest is the likeliest."""

    wanted: int
    known: int
    wordy: bool
    width: int
    line: int
    """Counted from −1 downwards, so that the higher of two equals wins."""
    delimiter: str


def _lines(text: str) -> Iterator[str]:
    """Split at any line ending. A StringIO would take four bytes for each character."""
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8-sig", newline="")


def _headers(top: Sequence[str], wanted: Collection[str]) -> Iterator[_Header]:
    for skip in range(min(len(top), 50)):
        for delimiter in ",;\t|":
            try:
                row = next(csv.reader(top[skip:], delimiter=delimiter, skipinitialspace=True))
            except csv.Error:  # a quote that never closes; reading the rows will report it
                continue
            if len(cells := [cell for cell in row if cell]) > 1:
                answers = any(meaning(cell) != UNKNOWN for cell in cells)
                named = () if skip and answers else cells  # "outcome,1,0" is a row of a form
                known = sum(bool(plain_roles(cell) & _ROLES) for cell in named)
                wordy = not (answers or any(cell[0] in "0123456789." for cell in cells))
                found = len({*map(key, named)} & {*wanted})
                yield _Header(found, known, wordy, len(cells), -1 - skip, delimiter)


def _names(header: Sequence[Any]) -> list[str]:
    """Give each column a name of its own. One that pandas made up for a nameless column is none."""
    names = [re.sub(r"^Unnamed: \d+(\.\d+)?$", "", str(cell).strip()) for cell in header]
    counts = Counter(map(key, names))
    return [
        name if name and counts[key(name)] == 1 else f"{name} (column {k})".strip()
        for k, name in enumerate(names, 1)
    ]


def _rows(lines: Sequence[str], start: int, delimiter: str) -> Iterator[list[str] | None]:
    """Yield each row's cells, or None for a line with a stray quote.

    The lines that such a quote swallowed are read one by one, so that none can swallow them again.
    """
    while start < len(lines):
        rest, read = map(lines.__getitem__, range(start, len(lines))), 0
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                read = reader.line_num
                yield row
        except csv.Error:
            yield None
        swallowed = lines[start + read + 1 : start + reader.line_num - 1]
        yield from (next(_rows([line], 0, delimiter)) for line in swallowed)
        start += read + 1 + len(swallowed)


def _even(row: list[str] | None, width: int, number: int, stray: Fault, long: Fault) -> list[str]:
    """Give a row as many cells as the header. Blank one that is faulty, and list its number."""
    if row is None or "".join(row[width:]).strip():
        (stray if row is None else long).rows.append(number)
        row = []
    return row[:width] + [""] * (width - len(row))


def parse(text: str, header: _Header, progress: Progress) -> tuple[pd.DataFrame, list[Fault]]:
    """Return the table under a header, and the rows that are left out of it."""
    length, start = max(text.count("\n"), text.count("\r"), 1), 1 - header.line
    check_shape(length + header.line, header.width)  # before the lines take any memory
    rows = _rows(list(_lines(text)), -1 - header.line, header.delimiter)
    if (top := next(rows)) is None:
        raise InputError(f"The header, in row {start - 1}, has a stray quote. Delete it.")
    check_shape(length + header.line, len(names := _names(top)))
    faults = [Fault([], *_STRAY), Fault([], *_LONG)]
    blocks, shared = [np.empty(0, object)], dict[str, str]()
    for first in count(start, step := max(_BLOCK // len(names), 100)):
        block: list[Any] = list(islice(rows, step))
        if not block:
            break
        progress(min(first / length, 1))
        if not all(block) or set(map(len, block)) != {len(names)}:
            block = [_even(row, len(names), k, *faults) for k, row in enumerate(block, first)]
        cells = list(map(str.strip, chain.from_iterable(block)))
        shared = shared if len(shared) < _SHARED else {}
        blocks.append(np.fromiter(map(shared.setdefault, cells, cells), object, len(cells)))
    grid = np.concatenate(blocks).reshape(-1, len(names))
    filled, named = grid.astype(bool), np.array([not BY_PLACE.fullmatch(x) for x in names])
    table = pd.DataFrame(grid, start + np.arange(len(grid)), names, object, copy=False)
    kept = np.flatnonzero(filled.any(axis=1)), np.flatnonzero(filled.any(axis=0) | named)
    return table.iloc[kept], [fault for fault in faults if fault.rows]


def tables_in(
    sheets: Sheets, wanted: Collection[str] = (), progress: Progress = no_progress
) -> Tables:
    """Return each sheet's table, which is under the line that has most of the `wanted` names."""
    tables, faults = {}, list[Fault]()
    for name, text in sheets.texts.items():
        headers = _headers(list(islice(_lines(text), 60)), set(map(key, wanted)))
        if header := max(headers, default=None):
            tables[name], faults = parse(text, header, progress)  # a workbook has none
    if not tables:
        raise InputError(
            "No header line was found. The table needs a line of column names, separated by "
            "commas, semicolons or tabs."
        )
    return Tables(tables, sheets.legacy, faults)


def _as_cells(column: Column) -> Column:
    """Return a column of anything as one of a table. Numbers are left as they are."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iuf":
        return column
    if pd.api.types.infer_dtype(column).startswith("mixed"):  # a list cannot be hashed
        column = column.map(as_word, na_action="ignore")
    codes, distinct = pd.factorize(column)
    cells = distinct.astype(str) if column.dtype.kind == "M" else distinct
    texts = np.array([*map(as_word, cells.tolist()), ""], object)
    return pd.Series(texts[codes], column.index, object)


def from_frame(source: pd.DataFrame) -> pd.DataFrame:
    """Return a DataFrame as a table. An index that has a name is a column too."""
    check_shape(*source.shape)
    levels = [name for name in source.index.names if name is not None and name not in source]
    frame = source.reset_index(levels) if levels else source
    frame = frame[frame.notna().any(axis=1)]
    table = pd.DataFrame({k: _as_cells(frame.iloc[:, k]) for k in range(frame.shape[1])})
    return table.set_axis(_names(list(frame.columns)), axis=1)
