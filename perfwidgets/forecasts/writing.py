"""Tables written out for a spreadsheet."""

import pandas as pd


def to_csv(table: pd.DataFrame) -> str:
    """Return a table as CSV text that is safe to open in a spreadsheet.

    Parameters
    ----------
    table : DataFrame
        Such as a `leaderboard`. Its index is left out. Text that a spreadsheet would run as a
        formula, because it starts with =, +, - or @, gets an apostrophe in front.
    """

    def as_text(cell: object) -> object:
        risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if risky else cell

    return table.map(as_text).rename(columns=as_text).to_csv(index=False, lineterminator="\n")
