"""Step 4: from a table and its roles to a row for each number that is to be scored."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..core.errors import InputError
from ..core.names import quoted
from ..core.simplex import Array, Indices, Mask
from .cells import (
    NO,
    OPEN,
    TIE,
    VOID,
    Labels,
    each,
    first_of_each,
    is_empty,
    labels,
    meaning,
    places_in,
)
from .chances import faulty_chances, read_chances
from .grid import Grid, lay_out
from .headings import plainly, question_key
from .notes import Notes
from .outcomes import read_outcomes
from .roles import Plan
from .settings import Choices, Roles, refusal
from .times import Times, in_order, is_later, read_times

_REASONS = {OPEN: "with no outcome", VOID: "annulled", TIE: "tied (outcome 0.5)"}


class Tidy(NamedTuple):
    """Forecasts in one shape, whatever their table's.

    `rows` has the codes `event`, `forecaster` and `option`, a `chance`, and perhaps a `time` that
    only orders them. Its index has the table's row numbers. `events` has a `name`, a first `row`,
    an `outcome` and a `group` for each code. With no `options`, each chance is that of yes. With
    some, a row with no chance still says that its event has that option.
    """

    rows: pd.DataFrame
    events: pd.DataFrame
    forecasters: list[str]
    options: list[str]


class _About(NamedTuple):
    """A table that has facts about events, and the event of each of its rows, or −1."""

    table: pd.DataFrame
    events: Indices


def _joined(second: pd.DataFrame, plan: Plan, events: Labels) -> _About:
    theirs = labels(second, plan.roles.key)
    known, keys = (
        map(question_key, x.names) if plan.layout == "form" else x.keys for x in (events, theirs)
    )
    codes = places_in(known, keys, theirs.codes)
    if (codes < 0).all():
        raise refusal(
            f"No event is in both files. The outcomes have {quoted(theirs.names) or 'none'}, and "
            f"the forecasts have {quoted(events.names)}. Name the columns that match with "
            "event= and with key=."
        )
    return _About(second, codes)


def _events(
    grid: Grid, own: _About, ends: _About, plan: Plan, chances: Array, notes: Notes
) -> pd.DataFrame:
    """Return the events with their outcomes. If nobody forecast one, its outcome is not read."""
    table, roles, form = grid.table, plan.roles, plan.layout == "form"
    codes, count = grid.event.codes.ravel(), len(grid.event.names)
    forecast = np.bincount(codes[~np.isnan(chances).all(axis=0 if form else 1)], None, count) > 0
    asked = np.where(forecast[ends.events], ends.events, -1)
    try:
        outcomes = read_outcomes(ends.table, asked, count, roles, grid.option.names, notes)
    except InputError as error:
        where = "Among the outcomes" if form else "In the file of outcomes"
        raise (refusal(f"{where}: {error}") if roles.key else error) from None
    places = np.arange(len(table))
    first = np.zeros(count, np.intp) if form else first_of_each(own.events, places, count, -1)
    groups = labels(table, roles.group).codes[first] if roles.group and not form else -1
    names, rows = np.array(grid.event.names, object), table.index[first]
    left_out = {why: forecast & (outcomes == verdict) for verdict, why in _REASONS.items()}
    for why, left in {**left_out, "that no one forecast": ~forecast & (first >= 0)}.items():
        if form and left.any():
            notes.append(f"Left out {left.sum():,} {why}: {quoted(list(names[left]))}.")
        elif left.any():
            notes.left_out(rows[left], why)
    return pd.DataFrame({"name": names, "row": rows, "outcome": outcomes, "group": groups})


def _of_yes(table: pd.DataFrame, roles: Roles, chances: Array, notes: Notes) -> Array:
    """Return chances of yes, even if each is someone's confidence in their own answer."""
    for name in plainly("pick", table.columns.difference(roles.columns())):
        no = (each(table[name], meaning, int) == NO)[:, None] & np.isfinite(chances)
        if (chances[no] >= 0.5).all() and (chances[no] > 0.5).any():
            notes.append(f"Read each number as the chance of the answer in {name!r}.")
            return np.where(no, 1 - chances, chances)
    return chances


def _to_score(grid: Grid, plan: Plan, chances: Array, settled: Mask, notes: Notes) -> Array:
    """Empty the cells of events that are not `settled`, and those that are no probabilities."""
    table, roles = grid.table, plan.roles
    np.copyto(chances, np.nan, where=~settled)
    columns = [table[name] for name in roles.probability]
    bad = faulty_chances(columns, chances, plan.layout == "wide", notes)
    if plan.layout == "long":  # a row is one forecast, or part of one
        empty = settled[:, 0] & np.isnan(chances).all(axis=1)
        notes.left_out(table.index[empty], "with no probability")
        bad |= bad.any(axis=1, keepdims=True)
    chances[bad] = np.nan
    sole = plan.layout == "long" and not grid.option.names
    return _of_yes(table, roles, chances, notes) if sole else chances


def _late(
    grid: Grid, made: Times, about: _About, roles: Roles, dates: str, used: Mask, notes: Notes
) -> Mask:
    """Return which `used` cells were filled after the earliest time given for their outcome.

    Where that time is faulty, any of them may have been.
    """
    column, events = about.table[roles.resolved[0]], grid.event.codes
    wanted = np.isin(about.events, np.broadcast_to(events, used.shape)[used])
    known = read_times(column, wanted, "resolved", dates, True, notes)
    if made.kind != known.kind and np.isfinite(known.day).any():
        raise refusal(
            f"{roles.time[0]!r} holds {made.kind} and {column.name!r} holds {known.kind}, so we "
            "cannot tell which forecasts came after the outcome. Name other columns with time= or "
            "with resolved=, or score them all with late='keep'."
        )
    order, count = known.instant.argsort(), len(grid.event.names)  # NaN comes last
    day, clock = (
        first_of_each(about.events[order], x[order], count, np.nan)[events] for x in known[:2]
    )
    late = used & is_later(made, known._replace(day=day, clock=clock))
    why = f"made after the outcome was known, going by {quoted(roles.time + roles.resolved)}"
    rows = late.nonzero()[0]
    notes.left_out(grid.table.index[np.unique(rows) if grid.option.names else rows], why)
    notes += ["Score those too with late='keep'."] if late.any() else []
    faulty = wanted & np.isnan(known.day) & ~each(column, is_empty, bool)
    return late | np.isin(events, about.events[faulty])


def _timed(
    grid: Grid, about: _About, roles: Roles, dates: str, chances: Array, notes: Notes
) -> Array:
    """Return each row's time (rows, 1), and empty the `chances` that have none or came too late."""
    used, exact = np.isfinite(chances), bool(roles.resolved)
    made = [
        read_times(grid.table[name], np.asarray(used.any(axis=1)), "time", dates, exact, notes)
        for name in roles.time
    ]
    order = in_order(made)
    chances[np.isnan(order)] = np.nan
    if roles.resolved:
        hours = made[-1] if made[-1].kind == "times of day" else made[0]
        when = Times(made[0].day[:, None], hours.clock[:, None], made[0].kind)
        chances[_late(grid, when, about, roles, dates, used, notes)] = np.nan
    return order[:, None]


def tidy(
    table: pd.DataFrame, second: pd.DataFrame | None, plan: Plan, choices: Choices, notes: Notes
) -> Tidy:
    """Return the forecasts in a table, whose outcomes are in the `second` if there is one."""
    grid, roles = lay_out(table, plan, notes), plan.roles
    authors = None if plan.layout == "wide" else grid.forecaster.codes[:, 0]
    columns = [table[name] for name in roles.probability]
    chances = read_chances(columns, grid.wanted, authors, choices.scale, notes)
    if np.isnan(chances).all():
        raise notes.nothing_left()
    own = _About(table, np.where(grid.wanted, grid.event.codes[:, 0], -1))
    ends = own if second is None else _joined(second, plan, grid.event)
    events = _events(grid, own, ends, plan, chances, notes)
    settled = grid.wanted[:, None] & (events["outcome"].to_numpy() >= 0)[grid.event.codes]
    chances = _to_score(grid, plan, chances, settled, notes)
    cells: dict[str, Any] = {
        x: getattr(grid, x).codes.astype(np.int32) for x in ("event", "forecaster", "option")
    }
    if roles.time:
        about = ends if {*roles.resolved} <= {*ends.table.columns} else own
        cells["time"] = _timed(grid, about, roles, choices.dates, chances, notes)
    elif roles.resolved:
        notes.append("No column says when forecasts were made, so none can be left out as late.")
    kept = np.broadcast_to(settled, chances.shape) if grid.option.names else np.isfinite(chances)
    rows = {
        x: np.broadcast_to(y, kept.shape)[kept] for x, y in {**cells, "chance": chances}.items()
    }
    frame = pd.DataFrame(rows, table.index.repeat(kept.sum(axis=1)), copy=False)
    return Tidy(frame, events, grid.forecaster.names, grid.option.names)
