"""From the entries of a table's rows to each person's one forecast of each event."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ..core.errors import InputError
from ..core.names import quoted
from ..core.simplex import Array, Indices, Mask
from .chances import ROUNDING
from .entries import Entries
from .record import YES_NO, Forecasts, stored
from .roles import refusal
from .table import Labels, Table


def _starts(*columns: Indices) -> Mask:
    """Return where a run of equal values begins in any of the columns."""
    new = np.ones(len(columns[0]), dtype=bool)
    new[1:] = np.any([column[1:] != column[:-1] for column in columns], axis=0)
    return new


def _contradiction(table: Table, row: int, who: str, event: str, timed: bool) -> InputError:
    cure = "Delete one" if timed else "If one is an update, name the column of times with time="
    return refusal(
        f"Row {table.rows[row]}: {who!r} forecasts {event!r} "
        f"twice{' at the same time' if timed else ''}. {cure}. If the rows are different options, "
        "name their column with option=; if by different people, theirs with forecaster=; if "
        "different events, add a column with event=."
    )


def latest(
    table: Table, entries: Entries, events: Labels, times: Indices | None, notes: list[str]
) -> tuple[Entries, Indices]:
    """Sort entries by event, person and option, and keep each person's last. Return their rows."""
    rows = entries.rows
    pairs = events.codes[rows] * len(entries.names) + entries.who
    option = np.zeros_like(rows) if entries.option is None else entries.option
    order = np.argsort(pairs * (option.max(initial=0) + 1) + option, kind="stable")
    if times is not None and len(order):
        new, when = _starts(pairs[order]), times[rows[order]]
        last = when == np.maximum.reduceat(when, np.flatnonzero(new))[np.cumsum(new) - 1]
        order, earlier = order[last], len(order) - last.sum()
        if earlier:
            notes.append(
                f"Took each person's last forecast, which leaves out {earlier:,} earlier entries."
            )
    again = np.flatnonzero(~_starts(pairs[order], option[order]))
    differ = (entries.values[order[again]] != entries.values[order[again - 1]]).any(axis=1)
    if differ.any():
        k = order[again[differ]].min()
        who, event = entries.names[entries.who[k]], events.names[events.codes[rows[k]]]
        raise _contradiction(table, rows[k], who, event, times is not None)
    if len(again):
        repeats = table.places(np.unique(rows[order[again]]))
        notes.append(f"Left out {len(again):,} that repeat another entry: {repeats}.")
        order = np.delete(order, again)
    counts = np.bincount(events.codes[rows[order]], minlength=len(events.names))
    return entries.take(order, counts), rows[order]


def _rescaled(table: Table, values: Array, lengths: Indices, rows: Indices) -> Array:
    """Make each run of values sum to 1, if only rounding keeps it from doing so."""
    starts = np.cumsum(lengths) - lengths
    totals = np.add.reduceat(values, starts) if len(values) else values
    if (bad := (np.abs(totals - 1) > ROUNDING * lengths) | (totals == 0)).any():
        k = np.flatnonzero(bad)[rows[bad].argmin()]
        raise InputError(
            f"Row {table.rows[rows[k]]}: the chances of this forecast's options sum to "
            f"{totals[k]:.4g}, not 1. Give a chance for every option."
        )
    return values / np.repeat(totals, lengths)


def by_columns(
    table: Table,
    entries: Entries,
    rows: Indices,
    events: Labels,
    verdicts: Indices,
    options: Sequence[str],
) -> Forecasts:
    """Gather forecasts that have a column for each of the `options`, or one for yes or no."""
    values = entries.values
    if options:
        lengths = np.full(len(values), len(options))
        values = _rescaled(table, values.ravel(), lengths, rows).reshape(values.shape)
    return Forecasts(
        tuple(entries.names),
        tuple(events.names),
        options=(tuple(options) or YES_NO,) * len(verdicts),
        happened=verdicts,
        counts=entries.counts,
        who=entries.who,
        chances=values[:, 0] if len(options) <= 2 else values.ravel(),
    )


def by_rows(
    table: Table,
    entries: Entries,
    rows: Indices,
    events: Labels,
    verdicts: Indices,
    options: Labels,
) -> Forecasts:
    """Gather forecasts that have a row for each option. One that a forecast omits gets 0."""
    width, every = len(options.names), np.arange(len(events.names))
    offered = np.unique(events.codes * width + options.codes)
    first = np.searchsorted(offered, np.arange(len(every) + 1) * width)
    sizes, names = np.diff(first), np.array(options.names, dtype=object)[offered % width]
    own = tuple(tuple(names[a:b]) for a, b in pairwise(first))
    event, winners = np.repeat(every, entries.counts), every * width + verdicts
    if (bad := (entries.counts > 0) & ((sizes < 2) | ~np.isin(winners, offered))).any():
        k = int(bad.argmax())
        raise InputError(
            f"The outcome of {events.names[k]!r} is {options.names[verdicts[k]]!r}, and its "
            f"rows have the options {quoted(own[k])}. Give every option a row."
        )
    new = np.flatnonzero(_starts(event, entries.who.astype(np.intp)))
    lengths = np.diff(new, append=len(event))
    values = _rescaled(table, entries.values[:, 0], lengths, np.minimum.reduceat(rows, new))
    room = stored(sizes)[event[new]]
    place = np.searchsorted(offered, event * width + options.codes[rows]) - first[event]
    kept, chances = place < np.repeat(room, lengths), np.zeros(room.sum())
    chances[(np.repeat(np.cumsum(room) - room, lengths) + place)[kept]] = values[kept]
    return Forecasts(
        tuple(entries.names),
        tuple(events.names),
        options=own,
        happened=np.searchsorted(offered, winners) - first[:-1],
        counts=np.bincount(event[new], minlength=len(every)),
        who=entries.who[new],
        chances=chances,
    )
