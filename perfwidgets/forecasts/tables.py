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


class Tables(NamedTuple):
    """A file's tables, by the names of their `sheets`, and its `legacy` encoding if it has one.

    The `overlong` rows had more cells than the header, and are in no table.
    """

    sheets: dict[str, pd.DataFrame]
    legacy: str = ""
    overlong: Sequence[int] = ()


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


def _even_out(rows: list[list[str]], width: int, start: int) -> Iterator[int]:
    """Give each row as many cells as the header. Blank one with more, and yield its number."""
    for number, row in enumerate(rows, start):
        if "".join(row[width:]).strip():
            row.clear()
            yield number
        row[width:] = [""] * (width - len(row))


def parse(text: str, header: _Header, progress: Progress) -> tuple[pd.DataFrame, list[int]]:
    """Return the table under a header, and the rows left out of it for having too many cells."""
    lines = islice(_lines(text), -1 - header.line, None)
    rows = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    length, start = max(text.count("\n"), text.count("\r"), 1), 1 - header.line
    blocks, overlong, shared = [np.empty(0, object)], list[int](), dict[str, str]()
    try:
        names = _names(next(rows))
        check_shape(length + header.line, len(names))
        for first in count(start, step := max(_BLOCK // len(names), 100)):
            if not (block := list(islice(rows, step))):
                break
            progress(min(rows.line_num / length, 1))
            if set(map(len, block)) != {len(names)}:
                overlong += _even_out(block, len(names), first)
            cells = list(map(str.strip, chain.from_iterable(block)))
            shared = shared if len(shared) < _SHARED else {}
            blocks.append(np.fromiter(map(shared.setdefault, cells, cells), object, len(cells)))
    except csv.Error as error:
        raise InputError(f"The file is not valid CSV: {error}. Look for a stray quote.") from None
    grid = np.concatenate(blocks).reshape(-1, len(names))
    filled, named = grid.astype(bool), np.array([not BY_PLACE.fullmatch(x) for x in names])
    table = pd.DataFrame(grid, start + np.arange(len(grid)), names, object, copy=False)
    kept = np.flatnonzero(filled.any(axis=1)), np.flatnonzero(filled.any(axis=0) | named)
    return table.iloc[kept], overlong


def tables_in(
    sheets: Sheets, wanted: Collection[str] = (), progress: Progress = no_progress
) -> Tables:
    """Return each sheet's table, which is under the line that has most of the `wanted` names."""
    tables, overlong = {}, list[int]()
    for name, text in sheets.texts.items():
        headers = _headers(list(islice(_lines(text), 60)), set(map(key, wanted)))
        if header := max(headers, default=None):
            tables[name], overlong = parse(text, header, progress)  # a workbook's rows are even
    if not tables:
        raise InputError(
            "No header line was found. The table needs a line of column names, separated by "
            "commas, semicolons or tabs."
        )
    return Tables(tables, sheets.legacy, overlong)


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
