"""Real forecasts from a table. Nothing is guessed at, and nothing is left out without a note."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..core.errors import InputError
from ..core.inputs import listed, printable
from ..core.progress import Progress, no_progress
from ..core.simplex import Array, Indices, Mask
from . import doubts
from .table import Column, Source, Table, key, read_table, refusal

_ROUGH_PERCENTAGE = re.compile(r"[<>≤≥~≈]\s*[\d.,]+\s*%?")
_OUTCOME_NAMES = ("outcome", "won", "happened", "result")


@dataclass(frozen=True, eq=False, repr=False)
class Forecasts:
    """`reports` (events, forecasters), `outcomes` (events,), and `notes` on what was left out."""

    forecasters: tuple[str, ...]
    events: tuple[str, ...]
    reports: Array
    outcomes: Indices
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        size = f"<{len(self.events):,} events, {len(self.forecasters):,} forecasters>"
        return printable("\n".join([size, *self.notes]))


def simulated_file() -> Path:
    """Return the path of a small CSV of simulated forecasts of rain."""
    return Path(__file__).with_name("simulated_forecasts.csv")


def read_forecasts(
    source: Source,
    outcome: str | None = None,
    *,
    forecasters: Sequence[str] | None = None,
    event: str | None = None,
    forecaster: str | None = None,
    probability: str | None = None,
    missing: str = "refuse",
    progress: Progress = no_progress,
) -> Forecasts:
    """Read a UTF-8 CSV (a path or its bytes) or a DataFrame, keeping the order of its events.

    A wide table has a row per event and a column per forecaster; its text columns are labels. For
    a long one, name its `event`, `forecaster` and `probability` columns, unless those are their
    names. `forecasters` picks some.

    `outcome` names the column of 1/0, Yes/No or TRUE/FALSE; by default the one called outcome,
    won, happened or result. An event with no outcome is left out, with a note. An empty forecast
    is refused, unless `missing` is "skip" (leave the event out) or "half" (read it as 0.5).

    >>> read_forecasts(simulated_file()).reports.shape
    (120, 5)
    """
    if missing not in ("refuse", "skip", "half"):
        raise InputError(f"missing is 'refuse', 'skip' or 'half', not {missing!r}.")
    if (forecaster or probability) and not (event and forecaster and probability):
        raise InputError("For a long table, name all three of event, forecaster and probability.")
    picked = [forecasters] if isinstance(forecasters, str) else forecasters
    wanted = _OUTCOME_NAMES if outcome is None else (key(outcome),)
    table = read_table(
        source, wanted, [key(name) for name in (event, forecaster) if name], progress
    )
    if not (event or picked) and (named := doubts.long_columns(table)):
        long = read_forecasts(source, outcome, missing=missing, progress=progress, **named)
        note = f"Read as a long table, by {listed([repr(name) for name in named.values()])}."
        return replace(long, notes=(note, *long.notes))
    results = [column for column in table.columns if column.yes_no]
    results += doubts.rival_outcomes(table) if outcome is None else []
    if len(results) != 1 or not results[0].yes_no:
        names = ", ".join(repr(column.name) for column in results or table.columns[:30])
        raise refusal(f"Which of {names} says what happened? Name exactly one with outcome=.")
    happened = _outcomes(table, results[0])
    if event and forecaster and probability:
        columns = [table.column(name) for name in (event, forecaster, probability)]
        found = _from_long(table, happened, *columns, picked=picked)
    else:
        found = _from_wide(table, happened, table.column(event) if event else None, picked)
    return found.finish(missing)


def _fault(table: Table, column: Column, bad: Mask, problem: str) -> InputError:
    row = int(bad.argmax())
    cell = column.texts.get(row, f"{column.values[row]:g}")
    return refusal(f"Row {table.rows[row]}, column {column.name!r}: {cell[:60]!r} {problem}")


def _outcomes(table: Table, column: Column) -> Array:
    values = column.values
    if (bad := ~(np.isnan(values) | (values == 0) | (values == 1))).any():
        raise _fault(table, column, bad, "is not an outcome. Write 1/0, Yes/No or TRUE/FALSE.")
    return values


def _unscaled(column: Column, used: Mask) -> Array:
    """Return the column's numbers, as shares if its header says that they are percentages."""
    values = column.values
    if not (unit := re.search(r"(\d\s*)?%\W*$", column.name)):
        return values
    bare = np.isfinite(values) & ~column.marked
    if (values[bare] > 1).any():
        return np.where(bare, values / 100, values)
    if not unit[1] and (shares := values[bare & used & (values > 0)]).size:  # not "Always 50%"
        raise InputError(
            f"In column {column.name!r}, does {shares[0]:g} mean {shares[0]:g}% or "
            f"{100 * shares[0]:g}%? Write % after its numbers, or take the % out of its name."
        )
    return values


def _probabilities(table: Table, column: Column, used: Mask) -> Array:
    values = _unscaled(column, used)
    if (bad := used & ((values < 0) | (values > 1))).any():
        raise _fault(
            table,
            column,
            bad,
            "is not a probability. Write 0.62 or 62%. If the column does not hold forecasts, "
            "pick those that do with forecasters=.",
        )
    return values


@dataclass
class _Found:
    """Forecasts with their gaps still in; `places` says where each event is in the file."""

    forecasters: list[str]
    events: list[str]
    places: list[object]
    reports: Array
    outcomes: Array
    notes: list[str]

    def _rows(self, chosen: ArrayLike) -> str:
        return "row " + listed([str(self.places[i]) for i in np.flatnonzero(chosen)])

    def finish(self, missing: str) -> Forecasts:
        kept = ~np.isnan(self.outcomes)
        if not kept.all():
            self.notes.append(f"Left out {(~kept).sum():,} with no outcome: {self._rows(~kept)}.")
        empty = np.isnan(self.reports) & kept[:, None]
        if (gappy := empty.any(axis=1)).any():
            if missing == "refuse":
                row, column = np.unravel_index(empty.argmax(), empty.shape)
                raise refusal(
                    f"Row {self.places[row]}: {self.forecasters[column]!r} has no forecast for "
                    f"{self.events[row]!r}. Fill it in, or choose missing='skip' to leave such "
                    "events out, or missing='half' to read it as 0.5."
                )
            done = "Left out" if missing == "skip" else "Filled in 0.5 for"
            self.notes.append(
                f"{done} {gappy.sum():,} with an empty forecast: {self._rows(gappy)}."
            )
            self.reports[empty] = 0.5
            kept &= ~gappy | (missing == "half")
        if not kept.any() or not self.forecasters:
            raise InputError(" ".join(["No event has both forecasts and an outcome.", *self.notes]))
        events = tuple(name for name, keep in zip(self.events, kept, strict=True) if keep)
        reports, outcomes = self.reports[kept], self.outcomes[kept].astype(np.intp)
        return Forecasts(tuple(self.forecasters), events, reports, outcomes, tuple(self.notes))


def _is_label(column: Column, used: Mask) -> bool:
    """Return whether a column is mostly text, with no cell that looks like a forecast."""
    values = column.values[used]
    if (
        2 * np.isinf(values).sum() <= (~np.isnan(values)).sum()
        or ((values > 0) & (values < 1)).any()
    ):
        return False
    return not any(map(_ROUGH_PERCENTAGE.fullmatch, column.texts.values()))


def _is_row_number(column: Column) -> bool:
    """Return whether a column is the unnamed index that pandas and R write."""
    return (
        not column.name
        and len(column.values) > 1
        and bool((np.diff(column.values.clip(max=1e18)) == 1).all())
    )


def _from_wide(
    table: Table, happened: Array, event: Column | None, picked: Sequence[str] | None
) -> _Found:
    used, notes = ~np.isnan(happened), list[str]()
    if not used.any():
        raise InputError("No event has an outcome yet.")
    others = [column for column in table.columns if not (column.yes_no or _is_row_number(column))]
    if any(map(_is_row_number, table.columns)):
        notes.append("Left out the unnamed column of row numbers.")
    labels = [column for column in others if _is_label(column, used)]
    if picked is None:
        columns = [c for c in others if not any(c is label for label in labels)]
        blank = [c for c in columns if np.isnan(c.values[used]).all()]
        columns = [c for c in columns if not np.isnan(c.values[used]).all()]
        doubts.refuse_if_long(columns, labels)
        sure = [c for c in columns if np.isin(c.values[used], (0, 1)).all()]
        for words, group in [
            ("Read as labels", labels),
            ("Left out, being empty", blank),
            ("Read as forecasts, though they hold only 0 and 1", sure),
        ]:
            if names := [repr(column.name) for column in group if column.name]:
                notes.append(f"{words}: {listed(names)}.")
    else:
        columns = [table.column(name) for name in picked]
    reports = np.empty((len(happened), len(columns)))
    for k, column in enumerate(columns):
        if column.yes_no or not column.name:
            raise refusal(
                "A column of numbers has no name, or is the outcome. Name it, or pick the "
                "forecasters with forecasters=."
            )
        reports[:, k] = _probabilities(table, table.column(column.name), used)
    if picked is None:
        doubts.refuse_if_not_forecasters([column.name for column in columns], reports[used])
    texts = (event or labels[0]).texts if event or labels else {}
    events = [texts.get(i) or f"row {row}" for i, row in enumerate(table.rows)]
    return _Found([c.name for c in columns], events, table.rows, reports, happened, notes)


def _from_long(
    table: Table, happened: Array, *columns: Column, picked: Sequence[str] | None
) -> _Found:
    event, forecaster, probability = columns
    codes = []
    for column in (event, forecaster):
        texts = np.array(list(column.texts.values()), dtype=object)
        if (texts == "").any():
            raise _fault(table, column, texts == "", "is empty; every row needs a name here.")
        codes.append(pd.factorize(texts))
    (row, events), (who, names) = codes
    first = np.unique(row, return_index=True)[1]
    if len(events) * len(names) > max(20 * len(row), 1_000_000):
        raise InputError(
            f"Most of the {len(names):,} forecasters lack most events. Check the columns."
        )
    if (again := pd.Series(row * len(names) + who).duplicated().to_numpy()).any():
        raise _fault(table, forecaster, again, f"forecasts {events[row[again.argmax()]]!r} twice.")
    outcomes = np.full(len(events), np.nan)
    np.fmax.at(outcomes, row, happened)
    if (clash := happened < outcomes[row]).any():
        raise _fault(table, event, clash, "has another outcome in another row.")
    by_key = {key(name): k for k, name in enumerate(names)}
    if unknown := [name for name in picked or () if key(name) not in by_key]:
        raise InputError(
            f"No forecaster is named {unknown[0]!r}. There are: {listed(list(names))}."
        )
    chosen = list(range(len(names))) if picked is None else [by_key[key(name)] for name in picked]
    reports = np.full((len(events), len(names)), np.nan)
    used = ~np.isnan(outcomes[row]) & np.isin(who, chosen)
    reports[row, who] = _probabilities(table, probability, used)
    places: list[object] = [table.rows[i] for i in first]
    return _Found(list(names[chosen]), list(events), places, reports[:, chosen], outcomes, [])
