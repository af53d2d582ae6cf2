"""Real forecasts from a table. Nothing is guessed at, and nothing is left out without a note."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ..core.errors import InputError
from ..core.names import quoted
from ..core.progress import Progress, no_progress
from .building import build
from .files import File, read_bytes, sheets_of
from .notes import Notes
from .pairing import pair_tables
from .record import Forecasts
from .roles import find_roles
from .settings import Choices, Roles, as_names, refusal
from .tables import Tables, from_frame, tables_in
from .tidy import tidy

Names = str | Sequence[str] | None
Source = File | pd.DataFrame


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
    resolved: Names = None,
    group: Names = None,
    resolutions: Source | None = None,
    key: Names = None,
    sheet: str = "",
    outcome_sheet: str = "",
    encoding: str | None = None,
    scale: str = "",
    dates: str = "",
    late: str = "skip",
    faulty: str = "refuse",
    missing: str = "absent",
    progress: Progress = no_progress,
) -> Forecasts:
    r"""Read people's forecasts, and what happened, from a file or a table.

    A wide table has a row for each event and a column for each forecaster; its text columns are
    labels. A long one has a row for each forecast. A form has a row for each person and a column
    for each question. A column with a plain name, such as "question" or "outcome", need not be
    named. `docs/forecasts.md` lists those names, and the file format.

    Parameters
    ----------
    source : path, bytes, open file or DataFrame
        A CSV file, a workbook (.xlsx, .xls or .ods), or a table that is already in memory.
    outcome : str or list of str
        The column of 1/0, Yes/No or TRUE/FALSE, or of the name of the option that happened. With
        several `probability` columns, it may be a list of 1/0 columns in the same order. Open,
        annulled and tied events are left out.
    forecasters : list of str
        The only people to keep: columns of a wide table, or names in any other.
    event : str or list of str
        The column that names the event, or several that do so together.
    forecaster : str
        The column of a long table or a form that says whose forecast it is. One person's table
        needs none.
    probability : str or list of str
        The column of a long table that holds the chance, or a column for each option.
    option : str
        The column that names the option, if each has a row. Events may have different options, and
        one that a forecast omits gets 0.
    time : str or list of str
        The column that says when a forecast was made. Each person's last forecast counts, and
        events are ordered by their last forecasts. Without it, events keep the table's order.
    resolved : str
        The column, in either table, that says when the outcome was known.
    group : str or list of str
        The columns that say which events are rows of one real event, such as a race's candidates.
        Each group counts once towards `beyond_luck`. Rows that mirror each other need no column.
    resolutions : path, bytes, open file or DataFrame
        A second table, with the events and their `outcome`.
    key : str or list of str
        The columns of that table that match `event`, if their names and cells do not show it.
    sheet, outcome_sheet : str
        The names of the sheets that hold the forecasts and the outcomes, if several could.
    encoding : str
        The encoding of a text file that is not Unicode, such as "cp1251". The default is Western
        European Windows.
    scale : str
        What numbers with no % sign are: "shares" from 0 to 1, "percentages", or decimal "odds" with
        a column for each option. By default, the header and all of the cells decide.
    dates : str
        How to read dates that fit several formats: "day first", "month first" or "year first".
    late : str
        "skip" leaves out forecasts that were made after the outcome was known, and "keep" scores
        them.
    faulty : str
        What to do about a cell that makes no sense in its role, or rows that contradict each other.
        "refuse" refuses the table, and "skip" leaves those forecasts out and counts them.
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
    named = event, forecaster, probability, outcome, option, time, resolved, group, key, forecasters
    given = Roles(*map(as_names, named))
    choices = Choices(sheet, outcome_sheet, encoding or "", scale, dates, late, faulty, missing)
    first = open_tables(source, given.columns(), choices.encoding, progress)
    second = (
        None if resolutions is None else open_tables(resolutions, given.outcome, choices.encoding)
    )
    return read_tables(first, second, given, choices)


def open_tables(
    source: Source, wanted: Sequence[str] = (), encoding: str = "", progress: Progress = no_progress
) -> Tables:
    """Take a source through the first two steps. `wanted` are names that its header should have."""
    if isinstance(source, pd.DataFrame):
        return Tables({"": from_frame(source)})
    return tables_in(sheets_of(read_bytes(source), encoding), wanted, progress)


def _not_unicode(encoding: str, names: Sequence[str]) -> str:
    example = next((f", which gives {x[:60]!r}" for x in names if not x.isascii()), "")
    return (
        f"The file is not Unicode, so it was read as {encoding}{example}. If that garbles it, save "
        "it as CSV UTF-8, or name its code page with encoding=."
    )


def read_tables(sheets: Tables, others: Tables | None, given: Roles, choices: Choices) -> Forecasts:
    """Take tables through the other steps: the columns' roles, tidy rows, and the record."""
    notes, legacy = Notes(choices.faulty), sheets.legacy or (others and others.legacy)
    try:
        for file, whose in [(sheets, ""), (others, ", in the file of outcomes")]:
            for rows, problem, cure in file.faults if file else ():
                notes.fault(rows, problem + whose, cure)
        first, second = pair_tables(sheets, others, given, choices, notes)
        plan = find_roles(first, second, given, choices.late, notes)
        found = tidy(first, second, plan, choices, notes)
        if by_time := bool(plan.roles.time) and plan.layout != "form":
            notes.append(f"The events are in the order of {quoted(plan.roles.time)}.")
        record = build(found, by_time, choices.missing, notes)
    except InputError as error:
        if legacy and not str(error).isascii():
            raise refusal(f"{error} {_not_unicode(legacy, ())}") from None
        raise
    notes += [_not_unicode(legacy, record.forecasters + record.events)] if legacy else []
    return replace(record, notes=tuple(notes))
