"""A column of times, reduced to their order."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..core.simplex import Indices
from .table import Column, Table, number_in

_SHORT_DATE = re.compile(r"(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)\b(.*)")
_ZONE = re.compile(r"(?:GMT|UTC)\s*([+-])(\d\d?):?(\d\d)?\b")
_DAY_AND_MONTH = re.compile(r"\d\d?\.(0[1-9]|1[0-2])")


def _instants(words: Sequence[str], form: str) -> "pd.Index[Any]":
    times = pd.to_datetime(np.array(words, dtype=object), format=form, utc=True, errors="coerce")
    return times.where(times.year > 1000)  # a date with no year


def _with_offset(word: str) -> str:
    """Write GMT+2 as +02:00, since the parser reads it as behind. Blank a zone such as EST."""
    word = _ZONE.sub(lambda x: f"{x[1]}{x[2]:0>2}:{x[3] or '00'}", word)
    return "" if re.search(r"\d(\s*[AP]M)?\s+(?!UTC|GMT|[AP]M)[A-Z]{2,4}T$", word) else word


def _year_first(word: str, day_first: bool) -> str:
    if not (found := _SHORT_DATE.fullmatch(word)):
        return word
    first, mark, second, year, rest = found.groups()
    day, month = (first, second) if day_first or mark == "." else (second, first)
    century = "" if len(year) == 4 else "19" if year > "68" else "20"
    return f"{century}{year}-{month:0>2}-{day:0>2}{rest}" if int(month) <= 12 else ""


def _readings(words: list[str]) -> list["pd.Index[Any]"]:
    """Return the ways to read every word: as a number, as ISO 8601, or day or month first."""
    if np.isfinite(number_in(words[0])):
        numbers = np.array([number_in(word) for word in words])
        dates = all(map(_DAY_AND_MONTH.fullmatch, words))  # 30.11 has no year
        return [pd.Index(np.where(np.isfinite(numbers) & (not dates), numbers, np.nan))]
    if not (standard := _instants(words, "ISO8601")).hasnans:
        return [standard]
    words = list(map(_with_offset, words))
    ways = dict.fromkeys(tuple(_year_first(x, first) for x in words) for first in (True, False))
    return [_instants(way, "mixed") for way in ways]


def _ranks(table: Table, column: Column) -> Indices:
    readings = _readings(column.words)
    orders = [pd.factorize(times, sort=True)[0] for times in readings if not times.hasnans]
    if not orders:
        bad = min((np.asarray(times.isna()) for times in readings), key=np.sum)
        raise table.fault(
            column,
            bad[column.codes],
            "is not a full time. Write 2024-03-31, or 2024-03-31 16:05+02:00.",
        )
    if (orders[0] != orders[-1]).any():
        differ = np.asarray(readings[0] != readings[-1])
        raise table.fault(
            column,
            differ[column.codes],
            "could have the day or the month first, and the order of the rows depends on it. "
            "Write dates like 2024-03-31.",
        )
    return orders[0][column.codes]


def order_in_time(table: Table, names: Sequence[str]) -> Indices:
    """Rank the rows by time; equal times share a rank. Later columns break ties."""
    ranks = np.zeros(len(table.rows), np.intp)
    for k, name in enumerate(names):
        finer = _ranks(table, table.column(name))
        ranks = pd.factorize(ranks * len(ranks) + finer, sort=True)[0] if k else finer
    return ranks
