"""A wide table, which has a column for each forecaster."""

import re
from collections.abc import Sequence

import numpy as np

from ..core.names import quoted
from ..core.simplex import Array, Mask
from . import doubts
from .chances import probabilities
from .entries import Entries
from .roles import Roles, refusal
from .table import Column, Labels, Table

_ROUGH_PERCENTAGE = re.compile(r"[<>≤≥~≈]\s*[\d.,]+\s*%?")
_CURE = (
    "If the column does not hold forecasts, name it with event= or with time=, or pick those "
    "that do with forecasters=."
)


def _is_label(column: Column, used: Mask) -> bool:
    """Return whether a column is mostly text, with no cell that looks like a forecast."""
    values = column.values[used]
    if (
        2 * np.isinf(values).sum() <= (~np.isnan(values)).sum()
        or ((values > 0) & (values < 1)).any()
    ):
        return False
    return not any(map(_ROUGH_PERCENTAGE.fullmatch, column.words))


def _is_row_number(column: Column) -> bool:
    """Return whether a column is the unnamed index that pandas and R write, filtered or not."""
    values = column.values
    if column.name or not np.isfinite(values).all() or (values % 1).any():
        return False
    return bool(values.max() > 1 or len(set(values)) == len(values))


def _sorted_out(table: Table, used: Mask, notes: list[str]) -> tuple[list[Column], list[Column]]:
    """Return the columns of forecasts, and the labels."""
    columns, labels, blank = list[Column](), list[Column](), list[Column]()
    for column in (column for column in table.columns if not column.verbatim):
        if _is_row_number(column):
            notes.append("Left out the unnamed column of row numbers.")
        elif _is_label(column, used):
            labels.append(column)
        else:
            (blank if np.isnan(column.values[used]).all() else columns).append(column)
    sure = [c for c in columns if not ((c.values > 0) & (c.values != 1))[used].any()]
    for words, group in [
        ("Read as labels, not as forecasts", labels),
        ("Left out, being empty", blank),
        ("Read as forecasts, though they hold only 0 and 1", sure),
    ]:
        if names := [column.name for column in group if column.name]:
            notes.append(f"{words}: {quoted(names)}.")
    return columns, labels


def _reports(table: Table, columns: Sequence[Column], used: Mask) -> Array:
    reports = np.empty((len(used), len(columns)))
    for k, column in enumerate(columns):
        if column.verbatim or not column.name:
            raise refusal(
                "A column of forecasts has no name, or has another role. Name it, or pick the "
                "forecasters with forecasters=."
            )
        reports[:, k] = probabilities(table, column, used, _CURE)
    reports[~used] = np.nan
    return reports


def _mind_repeats(labels: Sequence[Column], roles: Roles, notes: list[str]) -> None:
    """Rows with the same labels may be updates of one event, or events that are alike."""
    rows = [row for row in zip(*(label.texts() for label in labels), strict=True) if any(row)]
    if len(set(rows)) == len(rows):
        return
    if roles.time:
        raise refusal(
            f"The labels in {labels[0].name!r} repeat. If such rows are updates of one event, name "
            "that column with event=. If they are separate events, add the column of times there."
        )
    notes.append("Each row is an event of its own, though their labels repeat.")


def read_wide(
    table: Table, roles: Roles, events: Labels, used: Mask, notes: list[str]
) -> tuple[Entries, Labels]:
    """Return the forecasts in the `used` rows, and the events under the table's own labels."""
    if roles.forecasters:
        columns = [table.column(name) for name in roles.forecasters]
        labels = [c for c in table.columns if not c.verbatim and _is_label(c, used)]
    else:
        columns, labels = _sorted_out(table, used, notes)
        doubts.refuse_if_long(columns, [*labels, *map(table.column, roles.event)])
    names, reports = [column.name for column in columns], _reports(table, columns, used)
    if not roles.forecasters:
        doubts.refuse_if_not_forecasters(names, reports[np.flatnonzero(used)[:200]])
    if labels and not roles.event:
        _mind_repeats(labels, roles, notes)
        texts = zip(labels[0].texts(), events.names, strict=True)
        events = events._replace(names=[text or place for text, place in texts])
    return Entries.from_rows(names, reports), events
