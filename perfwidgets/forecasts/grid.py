"""Whose forecast of what each cell is. From here on, all layouts are read alike."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..core.names import folded, quoted
from ..core.simplex import Mask
from .cells import Labels, each, labels, recode, words
from .headings import plainly
from .notes import Notes
from .roles import Plan
from .settings import Roles, refusal

_NO_EVENT = frozenset(("", "NULL", "null"))
_NOBODY = _NO_EVENT | {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "None", "<NA>"}
"""What pandas and databases write for a missing name. "Na" and "Nan" are people."""
_OTHER_KINDS = {"numeric", "continuous", "discrete", "date", "number"}


class Grid(NamedTuple):
    """A `table`, which of its rows are `wanted`, and the labels of its cells of forecasts.

    Labels that run down the table have codes (rows, 1), and those that run across have
    (1, columns). If there are no names of options, each forecast is the chance of yes.
    """

    table: pd.DataFrame
    wanted: Mask
    event: Labels
    forecaster: Labels
    option: Labels


def _across(names: Sequence[str]) -> Labels:
    return Labels(np.arange(max(len(names), 1))[None], list(names))


def _down(found: Labels) -> Labels:
    return found._replace(codes=found.codes[:, None])


def _events(table: pd.DataFrame, plan: Plan, notes: Notes) -> Labels:
    """Each row is an event of its own, unless rows can be several forecasts of one event."""
    layout, roles, label = plan
    if not (roles.event and (layout == "long" or roles.time or roles.key)):
        codes, names, _ = labels(table, label) if label else Labels(np.full(len(table), -1), [])
        if len(names) < (codes >= 0).sum():
            notes.append("Each row is an event of its own, though their labels repeat.")
        rows = zip(codes.tolist(), table.index.tolist(), strict=True)
        return Labels(np.arange(len(table)), [names[k] if k >= 0 else f"row {n}" for k, n in rows])
    events = labels(table, roles.event, _NO_EVENT)
    nameless = table.index[events.codes < 0]
    if 2 * len(nameless) >= len(table) > 2:
        cure = "If an event is named only on its first row, or in merged cells, fill it down."
        notes.fault(nameless, "it names no event, like half of the rows or more", cure)
    else:
        notes.left_out(nameless, "that name no event")
    return events


def _people(table: pd.DataFrame, roles: Roles, notes: Notes) -> Labels:
    if not roles.forecaster:
        notes.append("No column names a forecaster, so the forecasts count as one person's.")
        name = roles.probability[0] if len(roles.probability) == 1 else "forecast"
        return Labels(np.zeros(len(table), np.intp), [name])
    people = labels(table, roles.forecaster, _NOBODY)
    notes.left_out(table.index[people.codes < 0], "that name no forecaster")
    spellings = {*words(table[roles.forecaster[0]])[1]} - {*people.names, *_NOBODY}
    if spellings and len(roles.forecaster) == 1:
        notes.append(f"Matched without case or spaces: {quoted(sorted(spellings))}.")
    if not roles.forecasters:
        return people
    known = {folded(name): name for name in people.names}
    if unknown := [name for name in roles.forecasters if folded(name) not in known]:
        cure = f"Pick from {quoted(people.names)} with forecasters=."
        raise refusal(f"No forecaster is named {unknown[0]!r}. {cure}")
    return recode(people, list(dict.fromkeys(known[folded(name)] for name in roles.forecasters)))


def _options(table: pd.DataFrame, roles: Roles, wanted: Mask, notes: Notes) -> Labels:
    """Options that have a row each are put in order: Yes first, and then by name."""
    options = labels(table, roles.option)
    cure = "Name another column with option=."
    notes.bad_cells(table[roles.option[0]], wanted & (options.codes < 0), "is no option", cure)
    return recode(options, sorted(options.names, key=lambda x: (folded(x) != "yes", folded(x))))


def _of_our_kind(table: pd.DataFrame, notes: Notes) -> Mask:
    """Where a column calls some questions binary, pass over those that ask for a number."""
    other = np.zeros(len(table), bool)
    for name in plainly("kind", table.columns):
        if "binary" in map(folded, words(table[name])[1]):
            other |= each(table[name], lambda cell: folded(cell) in _OTHER_KINDS, bool)
    notes.left_out(table.index[other], "on questions of another kind")
    return ~other


def lay_out(table: pd.DataFrame, plan: Plan, notes: Notes) -> Grid:
    """Label the cells. Rows that name nobody or nothing are not wanted, and are counted."""
    layout, roles, _ = plan
    header = _across(roles.probability)
    people = header if layout == "wide" else _down(_people(table, roles, notes))
    events = header if layout == "form" else _down(_events(table, plan, notes))
    wanted = _of_our_kind(table, notes) & (people.codes[:, 0] >= 0) & (events.codes[:, 0] >= 0)
    options = header if layout == "long" and len(header.names) > 1 else _across([])
    if roles.option:
        options = _down(_options(table, roles, wanted, notes))
    return Grid(table, wanted & (options.codes[:, 0] >= 0), events, people, options)
