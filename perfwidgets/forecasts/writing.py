"""Tables written out for a spreadsheet."""

import pandas as pd

from ..core.names import as_text


def to_csv(table: pd.DataFrame) -> str:
    """Return a table as CSV text that is safe to open in a spreadsheet.

    Parameters
    ----------
    table : DataFrame
        Such as a `leaderboard`. Its index is left out. Text that a spreadsheet would run as a
        formula, because it starts with =, +, - or @, gets an apostrophe in front.
    """

    def safe(cell: object) -> object:
        return as_text(cell) if isinstance(cell, str) else cell

    return table.map(safe).rename(columns=safe).to_csv(index=False, lineterminator="\n")
