"""What is kept of each question, and the format of the file that holds it."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from ..core.errors import InputError
from .values import Data

FORMAT = 1
MOST_BYTES = 5_000_000
MOST_TRIES = 20


@dataclass(frozen=True)
class Try:
    """An answer that was checked, and the verdict that it got."""

    value: Data
    right: bool


@dataclass(frozen=True)
class Record:
    """An exercise's `tries`, the `entry` in its control and its `hints`; or a panel's `guess`.

    `first_guess` is set once a guess has been replaced, since later ones knew the answer.
    """

    tries: tuple[Try, ...] = ()
    entry: Data = None
    hints: int = 0
    guess: Mapping[str, Data] | None = None
    first_guess: Mapping[str, Data] | None = None

    @property
    def done(self) -> bool:
        """Whether the guess was locked in, or the exercise solved."""
        return self.guess is not None or any(each.right for each in self.tries)

    @property
    def opening_guess(self) -> Mapping[str, Data] | None:
        """The guess that was made before the answer was seen."""
        return self.guess if self.first_guess is None else self.first_guess

    def with_guess(self, guess: Mapping[str, Data]) -> "Record":
        """Lock in a guess, and remember the first."""
        first = self.opening_guess
        return replace(self, guess=guess, first_guess=None if first == guess else first)

    def with_tries(self, *new: Try) -> "Record":
        """Add tries, each value once. Of very many, some in the middle go, wrong ones first."""
        values = [each.value for each in new]
        tries = [*(each for each in self.tries if each.value not in values), *new]
        while len(tries) > MOST_TRIES:
            tries.remove(min(tries[MOST_TRIES // 2 : -1], key=lambda each: each.right))
        return replace(self, tries=tuple(tries))

    def over(self, older: "Record") -> "Record":
        """Return the work of both. Where only one value can stand, it is this record's."""
        both = older.with_tries(*self.tries)
        for guess in (self.opening_guess, self.guess):
            both = both if guess is None else both.with_guess(guess)
        entry = older.entry if self.entry is None else self.entry
        return replace(both, entry=entry, hints=max(self.hints, older.hints))


Records = dict[str, Record]


def merged(newer: Records, older: Records) -> Records:
    """Return the work of both. Where only one value can stand, it is the newer."""
    return older | {name: record.over(older.get(name, Record())) for name, record in newer.items()}


class Answers(NamedTuple):
    """A file's records, and the `student` whose numbers they answer; "" for the standard ones.

    A handout's file says that it is `homework`, since the folder's hidden file is easily lost.
    """

    records: Records
    student: str = ""
    homework: bool = False


def to_bytes(records: Records, student: str = "", homework: bool = False) -> bytes:
    """Return the content of an answers file."""
    blank = asdict(Record())
    answers = {
        name: {key: value for key, value in asdict(record).items() if value != blank[key]}
        for name, record in records.items()
    }
    whose = {key: value for key, value in [("student", student), ("homework", homework)] if value}
    content = json.dumps({"format": FORMAT, **whose, "answers": answers}, indent=1).encode()
    if len(content) > MOST_BYTES:
        raise InputError(f"The answers would pass the limit of {MOST_BYTES // 10**6} MB.")
    return content


def from_bytes(content: bytes, name: str) -> Answers:
    """Read an answers file. `name` is for the message if it cannot be."""
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} is over the limit of {MOST_BYTES // 10**6} MB.")
    try:
        whole = json.loads(content)
        if (version := whole["format"]) == FORMAT:
            records = {key: _record(**fields) for key, fields in whole["answers"].items()}
            student = whole.get("student", "").strip().encode().decode()
            return Answers(records, student, whole.get("homework") is True)
        newer = version > FORMAT
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        newer = False
    if newer:
        raise InputError(
            f"{name} is from a newer perfwidgets (format {version}). Upgrade to use it."
        )
    raise InputError(f"{name} is damaged, or is not a file of answers.")


def _record(
    tries: Any = (), entry: Data = None, hints: Any = 0, guess: Any = None, first_guess: Any = None
) -> Record:
    if len(tries) > MOST_TRIES:
        raise ValueError
    record = Record(tuple(Try(**each) for each in tries), entry, hints, guess, first_guess)
    guesses = all(isinstance(each, dict | None) for each in (guess, first_guess))
    verdicts = all(isinstance(each.right, bool) for each in record.tries)
    if not (verdicts and type(hints) is int and hints >= 0 and guesses):
        raise TypeError
    return record
