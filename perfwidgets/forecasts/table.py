"""The cells of a table, as columns of numbers or of labels."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count, islice
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..core.errors import InputError
from ..core.names import folded, listed
from ..core.progress import Progress
from ..core.simplex import Array, Indices, Mask
from .roles import key, refusal
from .sources import Frame, Text

EMPTY = frozenset(
    ("", "na", "n/a", "#n/a", "nan", "null", "none", "<na>", "-", "–", "—", "?", "tbd", "pending")
)
_NUMBER = re.compile(r"'?([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?)\s*(%?)")


def number_in(cell: str) -> float:
    """Return a cell's number: NaN if it is empty, and ∞ if it is text."""
    plain = cell.strip().casefold().replace("−", "-")
    if found := _NUMBER.fullmatch(plain):
        return float(found[1].replace(",", ".")) / (100 if found[2] else 1)
    return np.nan if plain in EMPTY else np.inf


class Labels(NamedTuple):
    """A code for each row; and for each code, its first spelling and its `folded` key."""

    codes: Indices
    names: list[str]
    keys: list[str]

    def sorted_by(self, ranks: Sequence[Any]) -> "Labels":
        """Return the same labels, with their codes in the order of some ranks."""
        order = sorted(range(len(ranks)), key=ranks.__getitem__)
        names, keys = ([words[k] for k in order] for words in (self.names, self.keys))
        return Labels(np.argsort(order)[self.codes], names, keys)


class Column:
    """A column of cells. Each distinct text is held once; with `verbatim`, every cell is text."""

    def __init__(self, name: str, verbatim: bool) -> None:
        self.name, self.verbatim = name, verbatim
        self._words: dict[str, int] = defaultdict(count().__next__)
        self._numbers, self._codes, self._marks = bytearray(), bytearray(), bytearray()

    def extend(self, cells: Sequence[Any]) -> None:
        """Add cells."""
        texts = cells if self.verbatim else self._read_numbers(cells)
        self._codes += np.fromiter(map(self._words.__getitem__, texts), np.intp, len(texts)).data

    def _read_numbers(self, cells: Sequence[Any]) -> list[str]:
        """Keep the cells' numbers, and return the cells that are text."""
        try:
            numbers = np.array(cells, float)
        except (TypeError, ValueError):
            known = {cell: number_in(str(cell)) for cell in set(cells)}
            numbers = np.fromiter(map(known.__getitem__, cells), float, len(cells))
        if "%" in self.name:
            self._marks += bytes("%" in str(cell) for cell in cells)
        numbers[(text := np.isinf(numbers))] = np.inf
        self._numbers += numbers.data
        return list(map(str, compress(cells, text.tolist()))) if text.any() else []

    @cached_property
    def values(self) -> Array:
        """Every row's `number_in`."""
        if self.verbatim:
            return np.array([number_in(word) for word in self.words])[self.codes]
        return np.frombuffer(self._numbers)

    @cached_property
    def marked(self) -> Mask:
        """Which cells have a % sign of their own, in a column whose name has one."""
        return np.frombuffer(self._marks, bool)

    @cached_property
    def words(self) -> list[str]:
        """The distinct texts. Ask only once all the cells are in."""
        words, self._words = list(map(str.strip, self._words)), {}
        return words

    @cached_property
    def codes(self) -> Indices:
        """The index in `words` of each cell that is text."""
        return np.frombuffer(self._codes, np.intp)

    def texts(self) -> list[str]:
        """Return every row's text; nothing for a number."""
        words = np.array(self.words, dtype=object)[self.codes]
        if self.verbatim:
            return list(words)
        texts = np.full(len(self.values), "", dtype=object)
        texts[np.isinf(self.values)] = words
        return list(texts)

    def only(self, rows: Mask) -> "Column":
        """Return some of the rows."""
        part = Column(self.name, self.verbatim)
        codes, kept = pd.factorize(
            self.codes[rows if self.verbatim else rows[np.isinf(self.values)]]
        )
        part.codes, part.words = codes, [self.words[k] for k in kept]
        if not self.verbatim:
            part.values = self.values[rows]
            part.marked = self.marked[rows] if "%" in self.name else self.marked
        return part

    def labels(self) -> Labels:
        """Return a verbatim column's labels. Spellings with one key are one label."""
        together = "\0".join(self.words)  # ids are mostly folded already, and one test shows it
        keys = self.words if folded(together) == together else list(map(folded, self.words))
        if len(set(keys)) == len(keys):
            return Labels(self.codes, self.words, keys)
        merged = pd.factorize(np.array(keys, dtype=object))[0]
        first = np.unique(merged, return_index=True)[1]
        return Labels(merged[self.codes], [self.words[k] for k in first], [keys[k] for k in first])


@dataclass(frozen=True)
class Table:
    """The columns, and for each row the number by which its owner would find it."""

    columns: list[Column]
    rows: Any

    @cached_property
    def _by_key(self) -> dict[str, Column]:
        return {key(column.name): column for column in self.columns}

    def column(self, name: str) -> Column:
        """Return the column with this name, ignoring case and spaces."""
        return self._by_key[key(name)]

    def fault(self, column: Column, bad: Mask | Indices, problem: str) -> InputError:
        """Return a refusal that quotes the first bad cell, given as a mask or as row indices."""
        row = int(bad.argmax() if bad.dtype == bool else bad.min())
        text = column.verbatim or np.isinf(column.values[row])
        cell = column.texts()[row] if text else f"{column.values[row]:g}".replace("nan", "")
        return refusal(f"Row {self.rows[row]}, column {column.name!r}: {cell[:60]!r} {problem}")

    def only(self, rows: Mask) -> "Table":
        """Return some of the rows."""
        return Table([column.only(rows) for column in self.columns], self.rows[rows])

    def places(self, rows: Indices) -> str:
        """Write where some rows are."""
        first = [str(self.rows[k]) for k in rows[:5]]
        return "row " + listed(first + [""] * (len(rows) - len(first)))

    def labels(self, names: Sequence[str], blanks: bool = False) -> Labels:
        """Return the labels that some verbatim columns make together, refusing a blank one."""
        found, *others = (self.column(name).labels() for name in names)
        for other in others:
            codes, pairs = pd.factorize(found.codes * len(other.keys) + other.codes)
            parts = list(zip(*divmod(pairs, len(other.keys)), strict=True))
            found = Labels(
                codes,
                [", ".join(filter(None, (found.names[a], other.names[b]))) for a, b in parts],
                [f"{found.keys[a]}\n{other.keys[b]}" for a, b in parts],
            )
        if not blanks and "" in found.names:
            blank = found.codes == found.names.index("")
            raise self.fault(
                self.column(names[0]),
                blank,
                f"is empty, as in {blank.sum():,} of the rows. Fill in a name, or delete them.",
            )
        return found


def every_name(header: Sequence[str]) -> str:
    """Say which columns there are."""
    return f"There are: {', '.join(repr(name[:40]) for name in header[:30])}."


def require_columns(header: Sequence[str], names: Collection[str], where: str = "") -> None:
    """Refuse a name that no column has, or that several have."""
    counts = Counter(map(key, header))
    for name in names:
        if (found := counts[key(name)]) != 1:
            raise InputError(
                f"{found or 'No'} columns{where} are named {name!r}. {every_name(header)}"
            )


def _as_texts(series: "pd.Series[Any]") -> list[str]:
    """Write cells as a CSV file would. A column of ids with a gap is floats, but 41.0 is 41."""
    codes, distinct = pd.factorize(series)
    words = [f"{x:.0f}" if isinstance(x, float) and x.is_integer() else str(x) for x in distinct]
    return list(np.array([*words, ""], dtype=object)[codes])


def _read_frame(source: Frame, columns: dict[int, Column]) -> Any:
    frame = source.frame[source.frame.notna().any(axis=1)]
    for k, column in columns.items():
        series = frame.iloc[:, k]
        if column.verbatim or series.dtype.kind not in "iuf":
            column.extend(_as_texts(series))
        else:
            column.extend(series.to_numpy(float, na_value=np.nan))  # type: ignore[arg-type]
    return frame.index


def _chunks(source: Text) -> Iterator[tuple[Indices, list[list[str]]]]:
    """Yield the rows that are not blank, a few at a time, with their numbers in a spreadsheet."""
    records, width, start = source.records(), len(source.header), source.skip + 2
    while chunk := list(islice(records, max(2_000 // width, 100))):
        numbers, start = np.arange(start, start + len(chunk)), start + len(chunk)
        even = set(map(len, chunk)) == {width}
        if not (even and all(map(str.strip, map(itemgetter(0), chunk)))):
            filled = [bool("".join(row).strip()) for row in chunk]
            numbers, chunk = numbers[filled], list(compress(chunk, filled))
        if not even:
            for number, row in zip(numbers, chunk, strict=True):
                if "".join(row[width:]).strip():
                    raise InputError(
                        f"Row {number} has {len(row)} cells, but the header has {width}. "
                        f"Put quotes around any cell that holds {source.delimiter!r}."
                    )
                row[width:] = [""] * (width - len(row))
        if chunk:
            yield numbers, chunk


def _read_text(source: Text, columns: dict[int, Column], progress: Progress) -> Any:
    rows = [np.empty(0, np.intp)]
    try:
        for numbers, chunk in _chunks(source):
            progress(min(numbers[0] / source.length, 1))
            cells = list(zip(*chunk, strict=True))
            for k, column in columns.items():
                column.extend(cells[k])
            rows.append(numbers)
    except csv.Error as error:
        raise InputError(f"The file is not valid CSV: {error}. Look for a stray quote.") from None
    return np.concatenate(rows)


def read_table(
    source: Text | Frame, verbatim: Collection[str], numeric: Collection[str], progress: Progress
) -> Table:
    """Read the columns named, and no others."""
    texts, numbers = set(map(key, verbatim)), set(map(key, numeric))
    columns = {
        k: Column(name, key(name) in texts)
        for k, name in enumerate(source.header)
        if key(name) in texts or key(name) in numbers
    }
    if isinstance(source, Frame):
        return Table(list(columns.values()), _read_frame(source, columns))
    return Table(list(columns.values()), _read_text(source, columns, progress))
