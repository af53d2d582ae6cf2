"""A long table, which has a row for each forecast or for each option of one."""

from collections.abc import Sequence

import numpy as np

from ..core.errors import InputError
from ..core.names import folded, quoted
from ..core.simplex import Mask
from .chances import probabilities
from .entries import Entries
from .roles import Roles
from .table import Labels, Table


def options_in(table: Table, roles: Roles) -> Labels:
    """Return the options of a table with a row for each: Yes first, and then by name."""
    found = table.labels(roles.option)
    return found.sorted_by([(word != "yes", word) for word in found.keys])


def _people(table: Table, roles: Roles, notes: list[str]) -> Labels:
    if not roles.forecaster:
        name = roles.probability[0] if len(roles.probability) == 1 else "forecast"
        notes.append("No column names a forecaster, so there is one.")
        return Labels(np.zeros(len(table.rows), np.intp), [name], [folded(name)])
    people = table.labels(roles.forecaster)
    if len(roles.forecaster) == 1:
        spellings = set(table.column(roles.forecaster[0]).words) - set(people.names)
        if spellings:
            notes.append(f"Matched without case or spaces: {quoted(sorted(spellings))}.")
    return people


def rows_of_people(table: Table, roles: Roles) -> Table:
    """Return the rows of the forecasters who are wanted. If that is all, each must have a name."""
    people = table.labels(roles.forecaster, blanks=bool(roles.forecasters))
    if not roles.forecasters:
        return table
    known = {folded(name): k for k, name in enumerate(people.names)}
    if unknown := [name for name in roles.forecasters if folded(name) not in known]:
        raise InputError(
            f"No forecaster is named {unknown[0]!r}. There are: {quoted(people.names)}."
        )
    return table.only(np.isin(people.codes, [known[folded(name)] for name in roles.forecasters]))


def _as_picked(people: Labels, wanted: Sequence[str]) -> Labels:
    places = {name: k for k, name in enumerate(map(folded, wanted))}
    return people.sorted_by([places.get(folded(name), 0) for name in people.names])


def read_long(
    table: Table, roles: Roles, options: Labels | None, used: Mask, notes: list[str]
) -> Entries:
    """Return the forecasts in the `used` rows. Beside a filled option, an empty one is 0."""
    people = _people(table, roles, notes)
    if roles.forecasters:
        people = _as_picked(people, roles.forecasters)
    used = used.copy()
    columns = [probabilities(table, table.column(name), used) for name in roles.probability]
    values = np.stack(columns, axis=1)
    if len(empty := np.flatnonzero(used & np.isnan(values).all(axis=1))):
        notes.append(f"Left out {len(empty):,} with no probability: {table.places(empty)}.")
        used[empty] = False
    who, option = people.codes[used].astype(np.int32), options and options.codes[used]
    return Entries(people.names, used.astype(np.intp), who, np.nan_to_num(values[used]), option)
