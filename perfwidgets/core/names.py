"""People's names for things: matching them, and listing them in a message."""

import unicodedata
from collections.abc import Sequence


def folded(name: str) -> str:
    """Return a name without its case and its extra spaces, for matching."""
    plain = name if name.isascii() else unicodedata.normalize("NFC", name)
    return " ".join(plain.casefold().split())


def listed(names: Sequence[str]) -> str:
    """Write the first five names, and how many more there are."""
    first = ", ".join(names[:5])
    return f"{first} and {len(names) - 5:,} more" if len(names) > 5 else first


def quoted(names: Sequence[str]) -> str:
    """List the first few names, in quotes."""
    return listed([repr(name[:60]) for name in names])


def as_text(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
