"""Numbers as people type them."""

import re

from .errors import InputError
from .inputs import as_number

_NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"


def read_number(text: str) -> float:
    """Read one typed number: 0.25, 0,25, 25% or 1/4."""
    plain = text.strip().replace("−", "-").replace("–", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+", plain):
        raise InputError(f"The comma in {text!r} has two readings. Leave it out, or write a point.")
    found = re.fullmatch(rf"({_NUMBER})\s*(?:(%)|/\s*({_NUMBER}))?", plain.replace(",", "."))
    divisor = (100.0 if found[2] else float(found[3] or 1)) if found else 0
    if not found or divisor == 0:
        raise InputError(f"{text.strip()[:40]!r} is not a number. Write it like 0.25, 25% or 1/4.")
    return as_number(float(found[1]) / divisor, "The number")


def read_numbers(text: str) -> list[float]:
    """Read a typed list such as "50%, 30%, 20%", "(1/2 1/2)" or "0,7; 0,3"."""
    body = re.sub(r"\s*/\s*", "/", re.sub(r"\s+%", "%", text.strip().strip("()[]")))
    # A comma between digits is a decimal comma if something else already separates the entries.
    decimal_commas = "." not in body and re.search(r"[;\s]", body.strip())
    separator = r"[;\s]+|,(?!\d)" if decimal_commas else r"[;,\s]+"
    return [read_number(part) for part in re.split(separator, body) if part]
