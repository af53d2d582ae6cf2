"""Which table holds the forecasts, and which the outcomes."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ..core.names import quoted
from .cells import as_word, each, holds_chances, is_text, number_in
from .headings import key, plain_roles, plainly
from .notes import Notes, rows_named
from .settings import Choices, Names, Roles, refusal
from .tables import Tables

_PEOPLE = {"forecaster", "respondent"}


def _has_outcomes(table: pd.DataFrame, named: Names) -> bool:
    if named:
        return key(named[0]) in map(key, table.columns)
    return bool(plainly("outcome", table.columns))


def _sheet(
    tables: Mapping[str, pd.DataFrame], chosen: str, likely: Sequence[str], what: str, argument: str
) -> str:
    if chosen and chosen not in tables:
        names = quoted([name for name in tables if name]) or "none"
        raise refusal(
            f"No sheet {chosen!r} has a table; these do: {names}. Choose with {argument}=."
        )
    if not chosen and len(likely := likely or list(tables)) > 1:
        raise refusal(
            f"Which of the sheets {quoted(likely)} holds the {what}? Choose it with {argument}=."
        )
    return chosen or likely[0]


def _choose_sheets(
    first: Tables, second: Tables | None, given: Roles, choices: Choices
) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    """Return the forecasts, and the outcomes if a `second` file or another sheet has them."""
    sheets = first.sheets
    ends = [name for name, table in sheets.items() if _has_outcomes(table, given.outcome)]
    bare = [name for name in ends if not any(holds_chances(x) for _, x in sheets[name].items())]
    rest = [name for name in sheets if name not in (choices.outcome_sheet or None, *bare)]
    name = _sheet(sheets, choices.sheet, rest if len(rest) == 1 else [], "forecasts", "sheet")
    if second is None and not choices.outcome_sheet and (name in ends or not ends):
        return sheets[name], None
    others = (second or first).sheets
    ends = [other for other, table in others.items() if _has_outcomes(table, given.outcome)]
    return sheets[name], others[
        _sheet(others, choices.outcome_sheet, ends, "outcomes", "outcome_sheet")
    ]


def _as_outcomes(forecasts: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    """Turn rows of a form into a table of outcomes, each known by the time of its row."""
    asked = [
        name
        for name in forecasts.columns.intersection(rows.columns)
        if not (plain_roles(name) & {*_PEOPLE, "time"} or is_text(forecasts[name]))
    ]
    cells = rows.map(as_word)
    answers = cells[asked].map(lambda cell: "1" if number_in(cell) == 100 else cell).to_numpy()
    row, column = np.nonzero(answers != "")
    table = {"question": np.array(asked, object)[column], "outcome": answers[row, column]}
    if times := [x for x in plainly("time", cells.columns) if re.search(r"\d", "".join(cells[x]))]:
        table["resolved at"] = cells[times[0]].to_numpy()[row]
    return pd.DataFrame(table, rows.index[row], dtype=object)


def _with_row_of_outcomes(
    first: pd.DataFrame, second: pd.DataFrame | None, given: Roles, notes: Notes
) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    """If a form's outcomes are more of its rows, in either table, make those the second table."""
    if given.outcome or _has_outcomes(first if second is None else second, ()):
        return first, second
    if second is not None:
        alike = len(second) == 1 and 2 * second.columns.isin(first.columns).sum() > second.shape[1]
        return first, _as_outcomes(first, second) if alike else second
    marked = np.zeros(len(first), bool)
    for k, name in enumerate(first.columns):
        if k == 0 or plain_roles(name) & _PEOPLE or key(name) in map(key, given.forecaster):
            marked |= each(first[name], lambda cell: "row of outcomes" in plain_roles(cell), bool)
    if not marked.any():
        return first, None
    notes.append(f"Read {rows_named(first.index[marked])} as the outcomes.")
    return first[~marked], _as_outcomes(first[~marked], first[marked])


def pair_tables(
    first: Tables, second: Tables | None, given: Roles, choices: Choices, notes: Notes
) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    """Return the table of forecasts, and that of the outcomes unless they are a column of it."""
    return _with_row_of_outcomes(*_choose_sheets(first, second, given, choices), given, notes)
