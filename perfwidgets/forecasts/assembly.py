"""From open tables to forecasts: the steps of reading, in order."""

from collections.abc import Sequence

import numpy as np

from ..core.errors import InputError
from ..core.names import quoted
from ..core.progress import Progress, no_progress
from ..core.simplex import Indices
from . import doubts, gaps, outcomes, updates
from .long import options_in, read_long, rows_of_people
from .record import Forecasts
from .roles import Roles, key, refusal
from .sources import Frame, Text
from .table import Labels, Table, read_table
from .times import order_in_time
from .wide import read_wide


def _how_read(given: Roles, roles: Roles) -> list[str]:
    found = [
        f"{quoted(names)} as the {role}"
        for role, names in vars(roles).items()
        if names != getattr(given, role) and (roles.probability or role != "outcome")
    ]
    return [f"Read {', '.join(found)}."] if found else []


def _verdicts(
    table: Table, roles: Roles, events: Labels, options: Sequence[str], own: Labels | None
) -> Indices:
    if own is None:
        verdicts = outcomes.of_rows(table, roles.outcome, options)
    else:
        verdicts = outcomes.of_option_rows(table, roles.outcome[0], events, own, options)
    return outcomes.of_events(table, roles.outcome[0], verdicts, events)


def _resolved(
    second: Text | Frame, roles: Roles, events: Labels, options: Sequence[str]
) -> Indices:
    """Return each event's verdict from a second table, which may hold other events too."""
    shared = set(map(key, roles.option)) <= set(map(key, second.header)) - {key(roles.outcome[0])}
    option = roles.option if shared else ()
    try:
        table = read_table(second, roles.event + roles.outcome + option, (), no_progress)
        table, others = outcomes.about(table, roles.event, events)
        own = table.labels(option) if option else None
        return outcomes.joined(events, others, _verdicts(table, roles, others, options, own))
    except InputError as error:
        raise refusal(f"In the file of outcomes: {error}") from None


def _events(table: Table, roles: Roles) -> Labels:
    """Return the events. Each row is one, unless rows can be several forecasts of one event."""
    rows = np.arange(len(table.rows))
    if roles.event and (roles.probability or roles.time):
        return table.labels(roles.event)
    places = [f"row {row}" for row in table.rows.tolist()]
    if not roles.event:
        return Labels(rows, places, places)
    named = table.labels(roles.event, blanks=True)
    names = [named.names[k] or place for k, place in zip(named.codes, places, strict=True)]
    return Labels(rows, names, [named.keys[k] for k in named.codes])


def _in_order(events: Labels, rows: Indices, times: Indices | None) -> Indices:
    """Return the events by the times of their last forecasts, which are in these rows."""
    last = np.zeros(len(events.names), np.intp)
    if times is not None:
        np.maximum.at(last, events.codes[rows], times[rows])
    return np.argsort(last, kind="stable")


def read_opened(
    first: Text | Frame, second: Text | Frame | None, given: Roles, missing: str, progress: Progress
) -> Forecasts:
    """Read the `first` table, with its outcomes in the `second` if there is one."""
    if missing not in gaps.MISSING:
        raise InputError(f"missing is one of {quoted(gaps.MISSING)}, not {missing!r}.")
    roles = doubts.settled(first, second, given)
    notes = _how_read(given, roles)
    labels = roles.event + roles.forecaster + roles.option + roles.time
    verbatim = labels if second else labels + roles.outcome
    table = read_table(first, verbatim, roles.probability or first.header, progress)
    if not len(table.rows):
        raise InputError("No event is in the table: it has only a header.")
    if roles.forecaster:
        table = rows_of_people(table, roles)
    events, own = _events(table, roles), options_in(table, roles) if roles.option else None
    options = own.names if own else roles.probability if len(roles.probability) > 1 else ()
    if second is None:
        verdicts = _verdicts(table, roles, events, options, own)
    else:
        verdicts = _resolved(second, roles, events, options)
    if not (used := (verdicts >= 0)[events.codes]).any():
        raise InputError("No event has an outcome yet.")
    if roles.probability:
        entries = read_long(table, roles, own, used, notes)
    else:
        entries, events = read_wide(table, roles, events, used, notes)
    times = order_in_time(table, roles.time) if roles.time else None
    rows = np.empty(0, np.intp)
    if roles.probability or roles.time:
        entries, rows = updates.latest(table, entries, events, times, notes)
    if own:
        found = updates.by_rows(table, entries, rows, events, verdicts, own)
    else:
        found = updates.by_columns(table, entries, rows, events, verdicts, options)

    def places(chosen: Indices) -> str:
        return table.places(np.unique(events.codes, return_index=True)[1][np.sort(chosen)])

    for verdict, reason in outcomes.REASONS.items():
        if len(left := np.flatnonzero(verdicts == verdict)):
            notes.append(f"Left out {len(left):,} {reason}: {places(left)}.")
    notes += [f"The events are in the order of {quoted(roles.time)}."] if roles.time else []
    order = _in_order(events, rows, times)
    return gaps.finish(found, order[verdicts[order] >= 0], missing, places, notes)
