"""A path, bytes, an open file or a DataFrame, opened as far as its header."""

import csv
import io
import re
import zipfile
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import IO, Any, NamedTuple

import pandas as pd

from ..core.errors import InputError
from ..core.names import quoted
from .roles import PLAIN, key, refusal

MAX_BYTES = 500_000_000
MAX_CELLS = 50_000_000
MAX_ROWS = 5_000_000
MAX_UNPACKED = 200_000_000
"""A workbook is read whole, and takes several times its unpacked size in memory."""
Source = str | PathLike[str] | bytes | memoryview | IO[Any] | pd.DataFrame
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_KNOWN = frozenset().union(*PLAIN.values())


def _check_size(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise InputError(f"The table has {amount:,} {unit}; the limit is {limit:,}. Split it up.")


def _check_shape(rows: int, columns: int) -> None:
    _check_size(rows, MAX_ROWS, "rows")
    _check_size(rows * columns, MAX_CELLS, "cells")


def read_bytes(source: str | PathLike[str] | bytes | memoryview | IO[Any]) -> bytes:
    """Return a file's content, unless it is past the limit."""
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        if not path.is_file():
            raise InputError(f"There is no file {str(source)[:200]!r} in {Path.cwd()}.")
        _check_size(path.stat().st_size, MAX_BYTES, "bytes")
        return path.read_bytes()
    content = source.read(MAX_BYTES + 1) if hasattr(source, "read") else source
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise InputError(f"Give a path, bytes, an open file or a DataFrame, not {source!r:.60}.")
    _check_size(len(content), MAX_BYTES, "bytes")
    return content.encode() if isinstance(content, str) else bytes(content)


def _lines(data: bytes) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", newline="")


def _name(cell: object) -> str:
    """Return a column's name. One that pandas made up for a nameless column is none."""
    return re.sub(r"^Unnamed: \d+(\.\d+)?$", "", str(cell).strip())


@dataclass(frozen=True)
class Text:
    """A table as UTF-8 text of about `length` lines, with `skip` of them before its header."""

    header: list[str]
    data: bytes = field(repr=False)
    skip: int
    delimiter: str
    length: int
    sheet: str

    def records(self) -> Iterator[list[str]]:
        """Yield the rows below the header."""
        lines = islice(_lines(self.data), self.skip, None)
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        return islice(reader, 1, None)

    def head(self, rows: int) -> list[list[str]]:
        """Return the first rows that are not blank."""
        try:
            return list(islice((row for row in self.records() if any(row)), rows))
        except csv.Error:  # reading all the rows reports it
            return []


@dataclass(frozen=True)
class Frame:
    """A table that is a DataFrame already."""

    header: list[str]
    frame: pd.DataFrame = field(repr=False)

    def head(self, rows: int) -> list[list[str]]:
        """Return the first rows."""
        return [list(map(str, row)) for row in self.frame.head(rows).to_numpy()]


class _Header(NamedTuple):
    """A line that may be the header. The greatest is the likeliest."""

    wanted: int
    known: int
    wordy: bool
    width: int


def _open_text(data: bytes, wanted: Collection[str], sheet: str) -> Text:
    top, lines = list(islice(_lines(data), 60)), dict[tuple[int, str], list[str]]()
    for skip in range(min(len(top), 50)):
        for delimiter in ",;\t|":
            try:
                cells = next(csv.reader(top[skip:], delimiter=delimiter, skipinitialspace=True))
            except csv.Error:  # a quote that never closes; reading the rows will report it
                continue
            if sum(map(bool, cells)) > 1:
                lines[skip, delimiter] = cells

    def likeness(place: tuple[int, str]) -> _Header:
        keys, numbers = set(map(key, lines[place])), re.search(r"(?<![\w-])\d", top[place[0]])
        width = sum(map(bool, lines[place]))
        return _Header(len(keys & {*wanted}), len(keys & _KNOWN), not numbers, width)

    skip, delimiter = max(lines, key=likeness, default=(0, ""))
    header = [_name(cell) for cell in lines.get((skip, delimiter), [])]
    length = max(data.count(b"\n"), data.count(b"\r"), 1)
    _check_shape(length - skip - 1, len(header))
    return Text(header, data, skip, delimiter or ",", length, sheet)


def sheets_of(content: bytes) -> dict[str, bytes]:
    """Return a workbook's sheets as CSV by name, or a text file as the sheet "". All are UTF-8."""
    if not content.startswith(_WORKBOOKS):
        from bs4 import UnicodeDammit  # slow to load

        text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
        return {"": (text or "").encode() if content else b""}
    from python_calamine import CalamineError

    stream = io.BytesIO(content)
    try:
        parts = zipfile.ZipFile(stream).infolist() if content.startswith(b"PK") else []
        _check_size(sum(part.file_size for part in parts), MAX_UNPACKED, "bytes once unpacked")
        stream.seek(0)
        book = pd.read_excel(
            stream, None, header=None, dtype=object, na_filter=False, engine="calamine"
        )
    except (CalamineError, zipfile.BadZipFile):
        raise InputError(
            "The file is not a workbook that can be read. It may be damaged, protected by a "
            "password, or a zip archive. Save the table as CSV."
        ) from None
    return {name: x.to_csv(header=False, index=False).encode() for name, x in book.items()}


def tables_in(sheets: Mapping[str, bytes], wanted: Collection[str]) -> list[Text]:
    """Open each sheet that has a header: the line with most of the `wanted` keys."""
    opened = [_open_text(data, wanted, name) for name, data in sheets.items()]
    if not (tables := [text for text in opened if text.header]):
        raise InputError(
            "No header line was found. The table needs a line of column names, separated by "
            "commas, semicolons or tabs."
        )
    return tables


def open_sheet(sheets: Mapping[str, bytes], wanted: Collection[str], sheet: str = "") -> Text:
    """Open the sheet named, or the only one that holds a table."""
    if sheet and sheet not in sheets:
        names = quoted([name for name in sheets if name]) or "none"
        raise refusal(f"There is no sheet {sheet!r}; the file has {names}. Choose with sheet=.")
    if len(tables := tables_in({sheet: sheets[sheet]} if sheet else sheets, wanted)) > 1:
        names = quoted([text.sheet for text in tables])
        raise refusal(f"Which of the sheets {names} holds the forecasts? Choose it with sheet=.")
    return tables[0]


def open_frame(source: pd.DataFrame) -> Frame:
    """Open a DataFrame. An index that has a name is a column too."""
    _check_shape(*source.shape)
    levels = [name for name in source.index.names if name is not None and name not in source]
    frame = source.reset_index(levels) if levels else source
    return Frame([_name(name) for name in frame.columns], frame)
