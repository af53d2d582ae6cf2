"""What the cells of one column say, as numbers, as names, or as what happened."""

import re
from collections.abc import Callable, Iterable, Sequence, Set
from itertools import compress
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from ..core.names import folded
from ..core.simplex import Array, Indices

Column: TypeAlias = "pd.Series[Any]"
"""Cells of text, or of numbers if they came from a DataFrame, indexed by their rows' numbers."""
_SHEET_ERRORS = "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"
_EMPTY = frozenset(
    ("", "na", "n/a", "nan", "null", "none", "<na>", "-", "–", "—", "?", "tbd", "pending")
).union(_SHEET_ERRORS)
YES, NO, OPEN, VOID, TIE, UNKNOWN = 0, 1, -1, -2, -3, -4
"""What happened is the index of an option, or a negative reason that there is none."""
_MEANINGS = {
    **dict.fromkeys(("yes", "y", "true"), YES),
    **dict.fromkeys(("no", "n", "false"), NO),
    **dict.fromkeys((*_EMPTY, "open", "unknown", "unresolved"), OPEN),
    **dict.fromkeys(("annulled", "ambiguous", "void", "voided"), VOID),
    **dict.fromkeys(("cancel", "cancelled", "canceled"), VOID),
}
_ALL = slice(None)
_NUMBER = re.compile(r"'?([-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?)\s*(%?)")
_ROUGH_PERCENTAGE = re.compile(r"[<>≤≥~≈]\s*[\d.,]+\s*%?")


class Labels(NamedTuple):
    """A code for each row, or −1 for no name; and each code's first spelling.

    Those read from cells have `keys`, which tell names apart column by column.
    """

    codes: Indices
    names: list[str]
    keys: Sequence[str] = ()


def as_word(cell: object) -> str:
    """Write a cell as a CSV file would. A column of ids with a gap is floats, but 41.0 is 41."""
    if isinstance(cell, float | np.floating):
        return "" if np.isnan(cell) else str(cell).removesuffix(".0")
    return str(cell).strip()


def words(column: Column, rows: slice = _ALL) -> tuple[Indices, list[str]]:
    """Return a code for each cell, and each code's text."""
    text = column.dtype == object  # so nothing is NaN
    codes, distinct = pd.factorize(column.to_numpy()[rows], use_na_sentinel=text)
    return codes, distinct.tolist() if text else list(map(as_word, distinct.tolist()))


def each(column: Column, read: Callable[[str], Any], dtype: type) -> Any:
    """Return `read` of every cell, calling it once for each distinct text."""
    codes, distinct = words(column)
    return np.fromiter(map(read, distinct), dtype, len(distinct))[codes]


def is_empty(cell: str) -> bool:
    """Return whether a cell says nothing, as "N/A" does."""
    return cell.casefold() in _EMPTY


def number_in(cell: str) -> float:
    """Return a cell's number: NaN if it is empty, and ∞ if it is text."""
    plain = cell.strip().casefold().replace("−", "-")
    if found := _NUMBER.fullmatch(plain):
        return float(found[1].replace(",", ".")) / (100 if found[2] else 1)
    return np.nan if plain in _EMPTY else np.inf


def numbers(column: Column, rows: slice = _ALL) -> Array:
    """Return every cell's `number_in`."""
    cells = column.to_numpy()[rows]
    if column.dtype != object:
        return cells.astype(float)
    try:
        return np.where(cells == "", np.nan, cells).astype(float)
    except ValueError:
        return np.asarray(each(column.iloc[rows], number_in, float))


def holds_chances(column: Column) -> bool:
    """Return whether a column has a number between 0 and 1, other than a tie among outcomes."""
    found = set(numbers(column, slice(100)).tolist())
    return any(0 < x < 1 and (x != 0.5 or not found & {0, 1}) for x in found)


def is_text(column: Column) -> bool:
    """Return whether a column is mostly text, with no cell that looks like a forecast."""
    values = numbers(column)
    if 2 * np.isinf(values).sum() <= (~np.isnan(values)).sum() or (abs(values - 0.5) < 0.5).any():
        return False
    return not any(map(_ROUGH_PERCENTAGE.fullmatch, words(column)[1]))


def meaning(cell: str) -> int:
    """Return what a cell says happened: yes, no, or one of the reasons that nothing did."""
    return _MEANINGS.get(folded(cell), {1: YES, 0: NO, 0.5: TIE}.get(number_in(cell), UNKNOWN))


def labels(table: pd.DataFrame, columns: Sequence[str], nameless: Set[str] = frozenset()) -> Labels:
    """Return the names that some columns make together, whatever their case and spacing."""
    codes, names = words(table[columns[0]])
    names = ["" if name in nameless else name for name in names]
    keys = list(map(folded, names))
    for column in columns[1:]:
        more, parts = words(table[column])
        codes, pairs = pd.factorize(codes * len(parts) + more)
        both = [divmod(pair, len(parts)) for pair in pairs.tolist()]
        names = [", ".join(filter(None, (names[a], parts[b]))) for a, b in both]
        keys = [f"{keys[a]}\n{folded(parts[b])}" for a, b in both]
    named = [key if name else None for name, key in zip(names, keys, strict=True)]
    merged, distinct = pd.factorize(np.array(named, object))
    first = (merged >= 0) & ~pd.Index(merged).duplicated()
    return Labels(merged[codes], list(compress(names, first)), distinct.tolist())


def places_in(known: Iterable[str], keys: Iterable[str], codes: Indices) -> Indices:
    """Turn codes of some `keys` into places among the `known` ones, or −1 for none."""
    places = {key: k for k, key in enumerate(known)}
    return np.array([*(places.get(key, -1) for key in keys), -1])[codes]


def recode(found: Labels, names: Sequence[str]) -> Labels:
    """Return labels as places in a list of names, with −1 for any that is not there."""
    codes = places_in(map(folded, names), map(folded, found.names), found.codes)
    return Labels(codes, list(names))


def first_of_each(codes: Indices, values: Any, count: int, default: float) -> Any:
    """Return the first value that goes with each of `count` codes. A code of −1 is none."""
    first = np.full(count + 1, default)
    first[codes[::-1]] = values[::-1]
    return first[:-1]


def place(column: Column, chosen: Any) -> tuple[str, str]:
    """Return where the first chosen cell is, and its text in quotes."""
    first = column.iloc[[int(np.argmax(chosen))]]
    return f"row {first.index[0]}, column {column.name!r}", repr(words(first)[1][0][:60])
