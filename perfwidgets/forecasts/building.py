"""Step 5: from tidy rows to the record, which has each person's one forecast of each event."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from ..core.errors import InputError
from ..core.names import quoted
from .chances import ROUNDING
from .groups import find_groups
from .notes import Notes
from .record import YES_NO, Forecasts, stored
from .tidy import Tidy

_FORECAST = ["event", "forecaster"]


def _forecast_codes(rows: pd.DataFrame, found: Tidy) -> "pd.Index[Any]":
    """Return a number for each row's event and forecaster together, which sorts by those."""
    events, people = rows["event"].to_numpy(int), rows["forecaster"].to_numpy()
    return pd.Index(events * len(found.forecasters) + people, copy=False)


def _own_options(found: Tidy) -> Tidy:
    """Give each event its `options`, and number them and what `happened` from 0 within it."""
    rows, events, count = found.rows, found.events, len(found.options)
    if not count:
        yes_no = pd.Series([YES_NO] * len(events))
        return found._replace(events=events.assign(options=yes_no, happened=events["outcome"]))
    both = pd.Index(rows["event"].to_numpy(int) * count + rows["option"].to_numpy(), copy=False)
    codes, pairs = both.factorize(sort=True)
    bounds = pairs.searchsorted(np.arange(len(events) + 1) * count)
    names = tuple(np.array(found.options, object)[pairs % count])
    happened = pairs.get_indexer(events.index * count + events["outcome"].to_numpy()) - bounds[:-1]
    options = pd.Series([names[start:end] for start, end in pairwise(bounds.tolist())])
    return found._replace(
        rows=rows.assign(option=codes - bounds[rows["event"]]).dropna(subset="chance"),
        events=events.assign(options=options, size=np.diff(bounds), happened=happened),
    )


def _latest(found: Tidy, notes: Notes) -> pd.DataFrame:
    """Keep each person's last forecast of each event, once."""
    rows, timed = found.rows, "time" in found.rows
    codes = _forecast_codes(rows, found)
    if timed and not codes.is_unique:
        last = (rows["time"] == rows["time"].groupby(codes).transform("max")).to_numpy()
        rows, codes = rows[last], codes[last]
    if earlier := len(found.rows) - len(rows):
        notes.append(
            f"Took each person's last forecast, which leaves out {earlier:,} earlier entries."
        )
    entries = codes * len(found.options) + rows["option"].to_numpy() if found.options else codes
    if entries.is_unique:
        return rows
    notes.left_out(rows.index[again := rows.duplicated()], "that repeat another entry")
    rows = rows[~again]
    if not (twice := rows.duplicated([*_FORECAST, "option"])).any():
        return rows
    event, who = rows[_FORECAST][twice].iloc[0]
    problem = f"{found.forecasters[who]!r} forecasts {found.events['name'][event]!r} twice"
    notes.fault(
        rows.index[twice],
        problem + " at the same time" * timed,
        f"{'Delete one' if timed else 'If one is an update, name the column of times with time='}. "
        "If the rows are different options, name their column with option=; if by different "
        "people, theirs with forecaster=; if different events, add a column with event=.",
    )
    codes = _forecast_codes(rows, found)
    return rows[~codes.isin(codes[twice])]


def _whole(rows: pd.DataFrame, found: Tidy, notes: Notes) -> pd.DataFrame:
    """Keep the forecasts whose options sum to 1 and can be judged. Scale away their rounding."""
    events = found.events
    judged = ((events["happened"] >= 0) & (events["size"] > 1)).to_numpy()[rows["event"]]
    if not judged.all():
        event = events.iloc[rows["event"][~judged].iloc[0]]
        outcome, own = found.options[event["outcome"]], quoted(event["options"])
        problem = f"the outcome of {event['name']!r} is {outcome!r}, and its options are {own}"
        notes.fault(rows.index[~judged], problem, "Give every option a row.")
    forecast = pd.factorize(_forecast_codes(rows, found))[0]
    total, length = np.bincount(forecast, rows["chance"])[forecast], np.bincount(forecast)[forecast]
    if (off := judged & ((np.abs(total - 1) > ROUNDING * length) | (total == 0))).any():
        problem = f"the chances of this forecast's options sum to {total[off][0]:.4g}, not 1"
        notes.fault(rows.index[off].unique(), problem, "Give a chance for every option.")
    return rows.assign(chance=rows["chance"] / np.where(off, 1, total))[judged & ~off]


def _complete(rows: pd.DataFrame, found: Tidy, missing: str, notes: Notes) -> pd.DataFrame:
    """Keep the events that everyone answered, or refuse any other, as `missing` says."""
    counts = rows.groupby("event")["forecaster"].nunique()
    short = found.events.iloc[counts.index[counts < len(found.forecasters)]]
    if missing == "refuse" and len(short):
        present = set(rows["forecaster"][rows["event"] == short.index[0]])
        absent = next(name for k, name in enumerate(found.forecasters) if k not in present)
        raise InputError(
            f"Row {short['row'].iloc[0]}: {absent!r} has no forecast for "
            f"{short['name'].iloc[0]!r}. Fill it in, or leave out missing='refuse'."
        )
    notes.left_out(short["row"], "with an empty forecast")
    return rows[~rows["event"].isin(short.index)]


def _with_halves(record: Forecasts, notes: Notes) -> Forecasts:
    if not record.binary:
        raise InputError("missing='half' is for events with two options. Leave the argument out.")
    events, people = record.reports.shape
    if invented := events * people - len(record.who):
        notes.append(f"Filled in 0.5 for {invented:,} of the {events * people:,} forecasts.")
    who, chances = np.tile(np.arange(people, dtype=np.int32), events), record.reports.ravel()
    return replace(
        record, counts=np.full(events, people), who=who, chances=np.nan_to_num(chances, nan=0.5)
    )


def _without_idle(record: Forecasts, notes: Notes) -> Forecasts:
    if (active := np.bincount(record.who, minlength=len(record.forecasters)) > 0).all():
        return record
    names = np.array(record.forecasters, object)
    notes.append(f"Left out, with no forecast to score: {quoted(list(names[~active]))}.")
    who = (np.cumsum(active, dtype=np.int32) - 1)[record.who]
    return replace(record, forecasters=tuple(names[active]), who=who)


def _record(rows: pd.DataFrame, found: Tidy) -> Forecasts:
    """Gather rows that are in order. An option that a forecast omits gets 0."""
    chances = rows["chance"].to_numpy()
    if found.options:
        first = np.diff(_forecast_codes(rows, found), prepend=-1) != 0
        lengths = stored(found.events["size"].to_numpy())[rows["event"]]
        places, kept = (
            np.cumsum(lengths * first) - lengths + rows["option"],
            rows["option"] < lengths,
        )
        chances = np.bincount(places[kept], chances[kept], lengths[first].sum())
        rows = rows[first]
    starts = np.flatnonzero(np.diff(rows["event"], prepend=np.int32(-1)))
    events = found.events.iloc[rows["event"].to_numpy()[starts]]
    return Forecasts(
        tuple(found.forecasters),
        tuple(events["name"].tolist()),
        tuple(events["options"].tolist()),
        events["happened"].to_numpy(),
        counts=np.diff(starts, append=len(rows)),
        who=rows["forecaster"].to_numpy(),
        chances=chances,
        groups=events["group"].to_numpy(),
    )


def build(found: Tidy, by_time: bool, missing: str, notes: Notes) -> Forecasts:
    """Return the record of some tidy rows. Events keep their order, or go `by_time`."""
    found = _own_options(found)
    rows = _latest(found, notes)
    rows = _whole(rows, found, notes) if found.options else rows
    rows = _complete(rows, found, missing, notes) if missing in ("refuse", "skip") else rows
    if rows.empty:
        raise notes.nothing_left()
    if not (codes := _forecast_codes(rows, found)).is_monotonic_increasing:
        rows = rows.iloc[codes.argsort(kind="stable")]
    if by_time:
        last = rows.groupby("event")["time"].transform("max")
        rows = rows.iloc[last.to_numpy().argsort(kind="stable")]
    record = _record(rows, found)
    record = replace(record, groups=find_groups(record, notes))
    return _with_halves(record, notes) if missing == "half" else _without_idle(record, notes)
