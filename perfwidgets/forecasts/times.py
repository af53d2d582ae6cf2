"""Columns of times. All of a column's dates have one format."""

import re
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..core.simplex import Array, Indices, Mask
from .cells import Column, is_empty, number_in, place, words
from .notes import Notes
from .settings import refusal

_FORMATS = {
    "year first": ("%Y %m %d", "%y %m %d", "%Y %b %d", "%Y%m%d", "%Y %m"),
    "day first": ("%d %m %Y", "%d %m %y", "%d %b %Y", "%d %b %y"),
    "month first": ("%m %d %Y", "%m %d %y", "%b %d %Y", "%b %d %y", "%b %Y"),
}
_CLOCK = re.compile(
    r"(?:(?<=\d)t|\b(?=\d\d?(?::\d\d|\s*[ap]\.?m\b)))(\d\d?):?(\d\d)?:?(\d\d(?:[.,]\d+)?)?"
    r"\s*(?:([ap])\.?m\b\.?)?\s*(?:z\b|utc|gmt|([ecmp])([sd])t\b)?"
    r"\s*(?:([+-])(\d\d?):?(\d\d)?(?![\d/.-]))?"
)
_FILLER = re.compile(r"\b((mon|tue|wed|thu|fri|sat|sun)[a-z]*|at|of)\b|(?<=\d)(st|nd|rd|th)|\(.*\)")
_DAY_AND_MONTH = re.compile(r"\d\d?\.(0[1-9]|1[0-2])")
_PACKED = re.compile(r"(19|20)\d\d[01]\d[0-3]\d")
_DAY = 86_400


class Times(NamedTuple):
    """Each row's `day` as it is written, and its `clock` in seconds of UTC; or NaN for none.

    The `kind` of the column is "dates", "times of day" or "numbers", which count as days.
    """

    day: Array
    clock: Array
    kind: str

    @property
    def instant(self) -> Array:
        """Seconds, with a date alone counted from its start."""
        return self.day * _DAY + np.nan_to_num(self.clock)


def _split(cell: str) -> tuple[str, float]:
    """Return a cell without its time of day, and that time in seconds."""
    if not (found := _CLOCK.search(cell := cell.lower())):
        return cell, np.nan
    hour, minute, second, half, zone, season, sign, hours, minutes = found.groups("")
    if int(hour) > (12 if half else 24) or minute > "59":
        return cell, np.nan
    whole = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    seconds = 3600 * whole + 60 * int(minute or 0) + float(second.replace(",", ".") or 0)
    if zone:  # North America's, as in e-mail
        seconds += 3600 * (5 + "ecmp".index(zone) - (season == "d"))
    if sign:
        seconds -= 3600 * int(sign + hours) + 60 * int(sign + (minutes or "0"))
    return f"{cell[: found.start()]} {cell[found.end() :]}", seconds


def _split_iso(cells: Sequence[str]) -> tuple[list[str], Array] | None:
    """Do as `_split` does, many times faster, if all the cells are like 2024-03-31T16:05."""
    if not re.match(r"\d{4}-\d\d-\d\d.\d", cells[0]):
        return None
    dates = [cell[:10] for cell in cells]
    whole, day = (
        pd.to_datetime(np.array(x, object), format=form, utc=True, errors="coerce")
        for x, form in [(cells, "ISO8601"), (dates, "%Y-%m-%d")]
    )
    seconds = (whole - day).total_seconds().to_numpy()
    return None if np.isnan(seconds).any() or min(map(len, cells)) <= 10 else (dates, seconds)


def _days(dates: Sequence[str], order: str) -> tuple[Array, list[str]]:
    """Return the dates as days in each of the formats that fit most of them, and those formats."""
    parts = (re.findall(r"\d+|[^\W\d_]+", _FILLER.sub(" ", date)) for date in dates)
    plain = [" ".join(x if x.isdigit() else x[:3] for x in date) for date in parts]
    dotted = any(re.search(r"\d\. ?\d\d?\. ?\d", date) for date in dates)
    readings = []
    for name, formats in _FORMATS.items():
        for form in formats:
            found = pd.to_datetime(plain, format=form, errors="coerce")
            days = ((found - pd.Timestamp(0)) / pd.Timedelta(days=1)).to_numpy()
            rank = np.isfinite(days).sum(), name == order, not (dotted and form.startswith("%m"))
            readings.append((rank, name, days))
    best = [x for x in readings if x[0] == max(rank for rank, _, _ in readings)]
    return np.array([days for _, _, days in best]), [name for _, name, _ in best]


def _are_numbers(cells: Sequence[str]) -> bool:
    """Return whether most of the cells that have digits are numbers, unlike 20240331."""
    sample = [cell for cell in cells[:: len(cells) // 100 + 1] if re.search(r"\d", cell)]
    plain = [x for x in sample if np.isfinite(number_in(x)) and not _PACKED.fullmatch(x)]
    return 2 * len(plain) > len(sample)


def _parse(cells: Sequence[str], order: str) -> tuple[Array, Array, str, list[str]]:
    none = np.full(len(cells), np.nan)
    if _are_numbers(cells):
        values = np.array([number_in(cell) for cell in cells])
        yearless = all(map(_DAY_AND_MONTH.fullmatch, cells))  # 30.11 is no number
        return np.where(np.isinf(values) | yearless, np.nan, values)[None], none, "numbers", []
    dates, seconds = _split_iso(cells) or zip(*map(_split, cells), strict=True)
    codes, distinct = pd.factorize(np.array(dates, object))
    if not "".join(distinct).strip():
        return np.zeros((1, len(cells))), np.array(seconds), "times of day", []
    days, orders = _days(list(distinct), order)
    clock = np.array(seconds)
    return days[:, codes], clock if np.nan_to_num(clock).any() else none, "dates", orders


def looks_like_dates(column: Column) -> bool:
    """Return whether a column starts with dates."""
    cells = [x for x in words(column, slice(200))[1] if not is_empty(x)][:5]
    days, _, kind, _ = _parse(cells or [""], "")
    return kind == "dates" and bool(np.isfinite(days[0]).all())


def _rank(values: Array) -> Indices:
    return pd.factorize(values, sort=True)[0]


def read_times(
    column: Column, used: Mask, role: str, order: str, exact: bool, notes: Notes
) -> Times:
    """Read a column in its one format. Unless times must be `exact`, only their order matters."""
    codes, cells = words(column)
    given = np.array([not is_empty(cell) for cell in cells], bool)
    days, clock, kind, orders = _parse(list(compress(cells, given)) or [""], order)
    rows = np.where(given, np.cumsum(given) - 1, -1)[codes]
    first, *others = (Times(np.append(day, np.nan)[rows], clock[rows], kind) for day in days)
    unread = np.isnan(first.day)
    like = f", like the others, which have the {orders[0]}" if orders and not unread.all() else ""
    cure = f"Write 2024-03-31 or 2024-03-31 16:05+02:00, or name another column with {role}=."
    needed = used if role == "time" else used & given[codes]
    notes.bad_cells(column, needed & unread, f"is not a full time{like}", cure)
    for other in others:
        differ = used & (first.day != other.day) & ~(unread & np.isnan(other.day))
        if differ.any() and (
            exact or (_rank(first.instant[used]) != _rank(other.instant[used])).any()
        ):
            where, cell = place(column, differ)
            effect = "which forecasts came too late" if exact else "the order of the rows"
            raise refusal(
                f"In {where}, {cell} could have the day or the month first, or the year, and that "
                f"may change {effect}. Say which with dates=."
            )
    if orders and not unread.all():
        alike = ", to the same effect" if others else ""
        notes.append(f"The dates in {column.name!r} have the {' or the '.join(orders)}{alike}.")
    return first


def in_order(columns: Sequence[Times]) -> Array:
    """Return a number for each row that rises with time, or NaN. Later columns break ties."""
    order = columns[0].instant
    for times in columns[1:]:
        ranks = _rank(order) * len(order) + _rank(times.instant)
        order = np.where(np.isnan(order + times.day), np.nan, ranks)
    return order


def is_later(made: Times, known: Times) -> Mask:
    """Compare times. If either has only a date, the same day counts as before."""
    by_day = np.isnan(made.clock + known.clock)
    return np.where(by_day, made.day > known.day, made.instant > known.instant)
