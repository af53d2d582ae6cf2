"""What happened to each event: the index of an option, or the reason that there is none."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..core.names import folded, quoted
from ..core.simplex import Indices
from .cells import NO, OPEN, UNKNOWN, VOID, YES, Column, each, first_of_each, labels, meaning
from .headings import key, plainly
from .notes import Notes
from .settings import Roles


def _unsettled(table: pd.DataFrame, outcome: Column) -> Indices:
    """Return why a column such as "resolved" or "status" overrules each row's outcome, or 0."""
    reasons = np.zeros(len(table), np.intp)
    status = [name for name in plainly("status", table.columns) if name != outcome.name]
    if len(status) == 1:
        flags = each(table[status[0]], meaning, int)
        reasons[(flags == NO) & (flags != each(outcome, meaning, int)).any()] = OPEN
    for name in plainly("stage", table.columns):
        said = each(table[name], lambda cell: meaning(cell) if cell else 0, int)
        reasons = np.where((said == OPEN) | (said == VOID), said, reasons)
    return reasons


def _yes_or_no(column: Column, notes: Notes) -> Indices:
    verdicts: Indices = each(column, meaning, int)
    notes.bad_cells(
        column,
        verdicts == UNKNOWN,
        "is not an outcome",
        "Write 1/0, Yes/No or TRUE/FALSE. If the events have named options, name their column "
        "with option=, or each one's column with probability=.",
    )
    return verdicts


def _by_name(column: Column, options: Sequence[str], notes: Notes) -> Indices:
    known = {match(name): k for match in (key, folded) for k, name in enumerate(options)}
    answers = {meaning(name): k for k, name in enumerate(options) if meaning(name) >= 0}

    def verdict(cell: str) -> int:
        said = meaning(cell)  # "Yes" may be written 1
        other = said if said < 0 else answers.get(said, UNKNOWN)
        return known.get(folded(cell), known.get(key(cell), other))

    verdicts: Indices = each(column, verdict, int)
    cure = "If each has an outcome column of its own, name them all with outcome=."
    notes.bad_cells(column, verdicts == UNKNOWN, f"is none of the options {quoted(options)}", cure)
    return verdicts


def _by_flags(columns: Sequence[Column], notes: Notes) -> Indices:
    flags = np.column_stack([_yes_or_no(column, notes) for column in columns])
    winners, reason = (flags == YES).sum(axis=1), flags.min(axis=1)
    bad = (winners > 1) | ((winners == 0) & (reason > 0))
    problem = f"is in a row where not exactly one of {quoted([str(x.name) for x in columns])} is 1"
    notes.bad_cells(columns[0], bad, problem, "Name a column for each option with outcome=.")
    return np.where(bad, UNKNOWN, np.where(winners == 1, (flags == YES).argmax(axis=1), reason))


def _of_rows(
    table: pd.DataFrame, events: Indices, roles: Roles, options: Sequence[str], notes: Notes
) -> Indices:
    """Return each row's verdict. A row that is about one option may say 1 or 0 of that option."""
    first, *others = (table[name] for name in roles.outcome)
    if others:
        return _by_flags([first, *others], notes)
    if not options:
        return _yes_or_no(first, notes)
    own = [x for x in table.columns if key(x) in map(key, roles.option) and x != first.name]
    flags = each(first, meaning, int)
    if not (own and len(np.intersect1d(events[flags == YES], events[flags == NO]))):
        return _by_name(first, options, notes)
    verdicts = np.minimum(_yes_or_no(first, notes), OPEN)
    verdicts[flags == YES] = _by_name(table[own[0]][flags == YES], options, notes)
    return verdicts


def read_outcomes(
    table: pd.DataFrame,
    events: Indices,
    count: int,
    roles: Roles,
    options: Sequence[str],
    notes: Notes,
) -> Indices:
    """Return the verdict on each of `count` events, given the event of each row, or −1 for none.

    With no `options` it is yes or no. An event's rows must agree, though some may be blank.
    """
    reasons = _unsettled(table, table[roles.outcome[0]])
    annulled, rows = events[(events >= 0) & (reasons == VOID)], (events >= 0) & (reasons == 0)
    table, events = table[rows], events[rows]
    verdicts = _of_rows(table, events, roles, options, notes)
    given = (verdicts != OPEN) & (verdicts != UNKNOWN)
    found: Indices = first_of_each(events[given], verdicts[given], count, OPEN)
    if (clash := given & (verdicts != found[events])).any():
        event = quoted(labels(table[clash], roles.key or roles.event).names[:1])
        notes.bad_cells(
            table[roles.outcome[0]],
            clash,
            f"is not the outcome that {event} has in an earlier row",
            "If they are different events, name every column that tells them apart with event=.",
        )
    found[events[clash | (verdicts == UNKNOWN)]] = UNKNOWN
    found[annulled] = VOID
    return found
