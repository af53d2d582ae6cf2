"""What is kept of each question, and the format of the file that holds it."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from ..core.errors import InputError
from .values import Data

FORMAT = 1
MOST_BYTES = 5_000_000
_MOST_TRIES = 20


@dataclass(frozen=True)
class Try:
    """An answer that was checked, and the verdict that it got."""

    value: Data
    right: bool


@dataclass(frozen=True)
class Record:
    """An exercise's `tries`, the `entry` in its control and its `hints`; or a panel's `guess`."""

    tries: tuple[Try, ...] = ()
    entry: Data = None
    hints: int = 0
    guess: Mapping[str, Data] | None = None

    @property
    def done(self) -> bool:
        """Whether the guess was locked in, or the exercise solved."""
        return self.guess is not None or any(each.right for each in self.tries)

    def with_tries(self, *new: Try) -> "Record":
        """Add tries, each value once. Of very many, some in the middle go, wrong ones first."""
        values = [each.value for each in new]
        tries = [*(each for each in self.tries if each.value not in values), *new]
        while len(tries) > _MOST_TRIES:
            tries.remove(min(tries[_MOST_TRIES // 2 : -1], key=lambda each: each.right))
        return replace(self, tries=tuple(tries))

    def over(self, older: "Record") -> "Record":
        """Return the work of both. Where only one value can stand, it is this record's."""
        return Record(
            older.with_tries(*self.tries).tries,
            older.entry if self.entry is None else self.entry,
            max(self.hints, older.hints),
            older.guess if self.guess is None else self.guess,
        )


Records = dict[str, Record]


def to_bytes(records: Records) -> bytes:
    """Return the content of an answers file."""
    blank = asdict(Record())
    answers = {
        name: {key: value for key, value in asdict(record).items() if value != blank[key]}
        for name, record in records.items()
    }
    content = json.dumps({"format": FORMAT, "answers": answers}, indent=1).encode()
    if len(content) > MOST_BYTES:
        raise InputError(f"The answers would pass the limit of {MOST_BYTES // 10**6} MB.")
    return content


def from_bytes(content: bytes, name: str) -> Records:
    """Read an answers file. `name` is for the message if it cannot be."""
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} is over the limit of {MOST_BYTES // 10**6} MB.")
    try:
        whole = json.loads(content)
        if (version := whole["format"]) == FORMAT:
            return {key: _record(**fields) for key, fields in whole["answers"].items()}
        newer = version > FORMAT
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        newer = False
    if newer:
        raise InputError(
            f"{name} is from a newer perfwidgets (format {version}). Upgrade to use it."
        )
    raise InputError(f"{name} is damaged, or is not a file of answers.")


def _record(tries: Any = (), entry: Data = None, hints: Any = 0, guess: Any = None) -> Record:
    record = Record(tuple(Try(**each) for each in tries), entry, hints, guess)
    verdicts = all(isinstance(each.right, bool) for each in record.tries)
    if not (verdicts and type(hints) is int and hints >= 0 and isinstance(guess, dict | None)):
        raise TypeError
    return record
