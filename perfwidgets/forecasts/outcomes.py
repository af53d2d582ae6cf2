"""What happened to each event: the index of an option, or the reason that there is none."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..core.errors import InputError
from ..core.names import folded, quoted
from ..core.simplex import Indices
from .roles import key
from .table import EMPTY, Column, Labels, Table, number_in

OPEN, VOID, TIE, _UNKNOWN = -1, -2, -3, -4
REASONS = {OPEN: "with no outcome", VOID: "annulled", TIE: "tied (outcome 0.5)"}
_WORDS = {
    **dict.fromkeys(("yes", "y", "true"), 0),
    **dict.fromkeys(("no", "n", "false"), 1),
    **dict.fromkeys((*EMPTY, "open", "unknown", "unresolved"), OPEN),
    **dict.fromkeys(("annulled", "ambiguous", "void", "voided"), VOID),
    **dict.fromkeys(("cancel", "cancelled", "canceled"), VOID),
}


def _meaning(word: str) -> int:
    """Return 0 for yes and 1 for no, as the indices of those options, or one of the reasons."""
    return _WORDS.get(folded(word), {1: 0, 0: 1, 0.5: TIE}.get(number_in(word), _UNKNOWN))


def _meanings(column: Column) -> Indices:
    return np.array([_meaning(word) for word in column.words], dtype=np.intp)[column.codes]


def yes_or_no(table: Table, column: Column) -> Indices:
    """Read a column that says of each row whether it happened."""
    verdicts = _meanings(column)
    if (bad := verdicts == _UNKNOWN).any():
        raise table.fault(
            column,
            bad,
            "is not an outcome. Write 1/0, Yes/No or TRUE/FALSE. If the events have named "
            "options, name their column with option=, or each one's column with probability=.",
        )
    return verdicts


def _by_name(table: Table, column: Column, options: Sequence[str]) -> Indices:
    known = {key(name): k for k, name in enumerate(options)} | {
        folded(name): k for k, name in enumerate(options)
    }
    answers = {_meaning(name): k for k, name in enumerate(options)}  # "Yes" may be written 1

    def verdict(word: str) -> int:
        meaning = _meaning(word)
        other = meaning if meaning < 0 else answers.get(meaning, _UNKNOWN)
        return known.get(folded(word), known.get(key(word), other))

    verdicts = np.array([verdict(word) for word in column.words], dtype=np.intp)[column.codes]
    if (bad := verdicts == _UNKNOWN).any():
        raise table.fault(
            column,
            bad,
            f"is none of the options {quoted(options)}. If each has an outcome column of its own, "
            "name them all with outcome=.",
        )
    return verdicts


def _by_flags(table: Table, columns: Sequence[Column]) -> Indices:
    flags = np.stack([yes_or_no(table, column) for column in columns], axis=1)
    winners, reason = (flags == 0).sum(axis=1), flags.min(axis=1)
    if (bad := (winners > 1) | ((winners == 0) & (reason > 0))).any():
        names = quoted([column.name for column in columns])
        raise table.fault(columns[0], bad, f"is in a row where not exactly one of {names} is 1.")
    return np.where(winners == 1, (flags == 0).argmax(axis=1), reason)


def of_rows(table: Table, names: Sequence[str], options: Sequence[str]) -> Indices:
    """Return each row's verdict: yes or no if there are no `options`, or else one of them.

    One column names the option. Several have a 1 under the option that happened.
    """
    columns = [table.column(name) for name in names]
    if len(columns) > 1:
        return _by_flags(table, columns)
    return _by_name(table, columns[0], options) if options else yes_or_no(table, columns[0])


def of_option_rows(
    table: Table, name: str, events: Labels, own: Labels, options: Sequence[str]
) -> Indices:
    """Like `of_rows`, where each row is about its `own` option, and may say 1 or 0 of that."""
    flags = _meanings(column := table.column(name))
    won, lost = (np.bincount(events.codes[flags == k], minlength=len(events.keys)) for k in (0, 1))
    if not ((won > 0) & (lost > 0)).any():
        return of_rows(table, [name], options)
    flags = yes_or_no(table, column)
    known: Mapping[str, int] = {folded(option): k for k, option in enumerate(options)}
    index = np.array([known.get(word, _UNKNOWN) for word in own.keys])[own.codes]
    if (bad := (flags == 0) & (index == _UNKNOWN)).any():
        raise table.fault(column, bad, "is for an option that no one forecast.")
    return np.where(flags == 0, index, np.minimum(flags, OPEN))


def of_events(table: Table, name: str, verdicts: Indices, events: Labels) -> Indices:
    """Return each event's verdict, on which its rows must agree. Some of them may be blank."""
    given, found = verdicts != OPEN, np.full(len(events.keys), OPEN)
    found[events.codes[given][::-1]] = verdicts[given][::-1]
    if (clash := given & (verdicts != found[events.codes])).any():
        event = events.names[events.codes[clash.argmax()]]
        raise table.fault(
            table.column(name),
            clash,
            f"is not the outcome that {event!r} has in an earlier row. If they are different "
            "events, name every column that tells them apart with event=.",
        )
    return found


def about(table: Table, names: Sequence[str], events: Labels) -> tuple[Table, Labels]:
    """Return the rows of a table of outcomes that are about these events, and their labels."""
    others, wanted = table.labels(names, blanks=True), set(events.keys)
    shared = np.array([name in wanted for name in others.keys], dtype=bool)
    if not shared.any():
        raise InputError(
            f"No event is in both files. It has {quoted(others.names) or 'none'}, and the "
            f"forecasts have {quoted(events.names)}."
        )
    if shared.all():
        return table, others
    table = table.only(shared[others.codes])
    return table, table.labels(names, blanks=True)


def joined(events: Labels, others: Labels, verdicts: Indices) -> Indices:
    """Return the verdict of each event, from those of the `others` that have the same names."""
    known = dict(zip(others.keys, verdicts.tolist(), strict=True))
    return np.array([known.get(name, OPEN) for name in events.keys])
