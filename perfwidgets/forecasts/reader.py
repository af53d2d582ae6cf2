"""Real forecasts from a table. Nothing is guessed at, and nothing is left out without a note."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ..core.errors import InputError
from ..core.names import quoted
from ..core.progress import Progress, no_progress
from .assembly import read_opened
from .record import Forecasts
from .roles import PLAIN, Roles, as_names, key
from .sources import Frame, Source, Text, open_frame, open_sheet, read_bytes, sheets_of, tables_in

Names = str | Sequence[str] | None


def simulated_file() -> Path:
    """Return the path of a small CSV of simulated forecasts of rain."""
    return Path(__file__).with_name("simulated_forecasts.csv")


def read_forecasts(
    source: Source,
    outcome: Names = None,
    *,
    forecasters: Names = None,
    event: Names = None,
    forecaster: Names = None,
    probability: Names = None,
    option: Names = None,
    time: Names = None,
    resolutions: Source | None = None,
    sheet: str = "",
    missing: str = "absent",
    progress: Progress = no_progress,
) -> Forecasts:
    """Read a CSV file or a workbook (a path, bytes or an open file), or a DataFrame.

    A wide table has a row for each event and a column for each forecaster; its text columns are
    labels. A long one has a row for each forecast. Columns with plain names need not be named.

    Parameters
    ----------
    outcome
        The column of 1/0, Yes/No or TRUE/FALSE, or of the option that happened; or a column of 1/0
        for each `probability` column. Open, annulled and tied events are left out.
    forecasters
        The only ones to keep.
    event, forecaster, probability
        A long table's columns. Several may name the event, and each option may have its own
        `probability` column.
    option
        The column that names the option, if each has a row.
    time
        The column that orders the events, and decides which of a person's forecasts is the last.
        Without it, events keep the table's order.
    resolutions
        A second table, with the `event` and `outcome` columns.
    missing
        What an empty forecast means: that person is "absent" from the event; "refuse" the table;
        "skip" the event; or read "half", which invents a forecast of 0.5.

    >>> read_forecasts(simulated_file()).reports.shape
    (120, 5)
    """
    named = event, forecaster, probability, outcome, option, time, forecasters
    roles = Roles(*map(as_names, named))
    first: Text | Frame
    if isinstance(source, pd.DataFrame):
        first = open_frame(source)
    else:
        wanted = wanted_keys(roles, resolutions is not None)
        first = open_sheet(sheets_of(read_bytes(source)), wanted, sheet)
    second: Text | Frame | None = None
    if isinstance(resolutions, pd.DataFrame):
        second = open_frame(resolutions)
    elif resolutions is not None:
        second = open_outcomes(sheets_of(read_bytes(resolutions)), roles)
    return read_opened(first, second, roles, missing, progress)


def wanted_keys(roles: Roles, second: bool) -> list[str]:
    """Return the keys that the header of the forecasts must have, beside a `second` file or not."""
    return (replace(roles, outcome=()) if second else roles).taken()


def open_outcomes(sheets: Mapping[str, bytes], roles: Roles) -> Text:
    """Open a file of outcomes. Of a workbook's sheets, that is the one with an outcome column."""
    tables = tables_in(sheets, list(map(key, roles.event + roles.outcome)))
    names = set(map(key, roles.outcome)) or PLAIN["outcome"]
    found = [table for table in tables if not names.isdisjoint(map(key, table.header))] or tables
    if len(found) > 1:
        raise InputError(
            f"Which of the sheets {quoted([table.sheet for table in found])} holds the outcomes? "
            "Save it as a file of its own."
        )
    return found[0]
