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
    """Return the path of a small CSV to try `read_forecasts` on.

    It is a wide table: five simulated forecasters' chances of rain on 120 days, and the outcomes.
    """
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
    r"""Read people's forecasts, and what happened, from a file or a table.

    A wide table has a row for each event and a column for each forecaster; its text columns are
    labels. A long one has a row for each forecast. A column with a plain name, such as "question"
    or "outcome", need not be named. `docs/forecasts.md` lists those names, and the file format.

    Parameters
    ----------
    source : path, bytes, open file or DataFrame
        A CSV file, a workbook (.xlsx, .xls or .ods), or a table that is already in memory.
    outcome : str or list of str
        The column of 1/0, Yes/No or TRUE/FALSE, or of the name of the option that happened. With
        several `probability` columns, it may be a list of 1/0 columns in the same order. Open,
        annulled and tied events are left out.
    forecasters : list of str
        The only people to keep: columns of a wide table, or names in a long one.
    event : str or list of str
        The column that names the event, or several that do so together.
    forecaster : str
        The column of a long table that says whose forecast it is. One person's table needs none.
    probability : str or list of str
        The column of a long table that holds the chance, or a column for each option.
    option : str
        The column that names the option, if each has a row. Events may have different options, and
        one that a forecast omits gets 0.
    time : str or list of str
        The column that says when a forecast was made. Each person's last forecast counts, and
        events are ordered by their last forecasts. Without it, events keep the table's order.
    resolutions : path, bytes, open file or DataFrame
        A second table, with the `event` and `outcome` columns. Of a workbook's sheets, the one with
        an outcome column is taken.
    sheet : str
        The name of the sheet to read, if several in `source` hold tables.
    missing : str
        What an empty forecast means. "absent" leaves that person out of the event, "refuse" refuses
        the table, "skip" leaves the event out, and "half" invents 0.5, with two options only.

    Returns
    -------
    Forecasts
        Print it to see how the table was read, and what was left out.

    Examples
    --------
    >>> from perfwidgets import experts
    >>> data = experts.read_forecasts(b"Ann,Bob,outcome\n0.9,0.4,yes\n0.2,,no")
    >>> data.forecasters, data.reports.tolist(), data.outcomes.tolist()
    (('Ann', 'Bob'), [[0.9, 0.4], [0.2, nan]], [1, 0])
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
