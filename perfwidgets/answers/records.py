"""What is kept of each question, and the one rule for what that has earned."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import count
from typing import Any

Data = Any
"""What JSON can hold."""
MOST_TRIES = 60
_ALWAYS_KEPT = 50
"""Enough for all that can count: a handout's largest limit, after all the tries of format 1."""


def practice_name(name: str, turn: int) -> str:
    """Return the name under which the work on a calculation's other numbers is kept."""
    return f"{name}, practice {turn}"


def is_practice(name: str) -> bool:
    """Return whether a record's name is a `practice_name`."""
    turn = name[-9:].rpartition(" ")[2]
    return turn.isdecimal() and name.endswith(practice_name("", int(turn)))


@dataclass(frozen=True)
class Try:
    """An answer, the verdict that it last got, and the `time` in UTC when it was first checked.

    Work from format 1 has no time. That format also gave a mark for an entry that was never
    `checked`. A try is `overturned` if it was once called right, and no longer is.
    """

    value: Data
    right: bool
    time: str = ""
    counts: bool = True
    checked: bool = True
    overturned: bool = False

    def over(self, older: "Try") -> "Try":
        """Return the same answer given twice: at the earlier time, and with this one's verdict."""
        once_right = older.right or older.overturned or self.overturned
        return replace(
            self,
            time=min(self.time, older.time),
            checked=self.checked or older.checked,
            overturned=once_right and not self.right,
        )


@dataclass(frozen=True)
class Seen:
    """A question as it was put. A calculation's `seal` shows whose its `numbers` are."""

    question: str
    numbers: Mapping[str, Data] = field(default_factory=dict)
    seal: str = ""


@dataclass(frozen=True)
class Record:
    """An exercise's `tries`, the `entry` in its control and its `hints`; or a panel's `guess`.

    The tries are in the order in which they were made. The question was as `seen` at the first,
    and may be a multiple `choice`. `first_guess` is set once a guess has been replaced, since later
    ones knew the answer.
    """

    tries: tuple[Try, ...] = ()
    seen: Seen | None = None
    choice: bool = False
    entry: Data = None
    hints: int = 0
    guess: Mapping[str, Data] | None = None
    first_guess: Mapping[str, Data] | None = None

    @property
    def earned(self) -> bool:
        """Whether a try that counts is right. The page, the progress and the marks all ask this."""
        return any(each.right and each.counts for each in self.tries)

    @property
    def solved(self) -> bool:
        """Whether any try is right, if only as practice."""
        return any(each.right for each in self.tries)

    @property
    def done(self) -> bool:
        """Whether the guess was locked in, or the exercise has earned its mark."""
        return self.guess is not None or self.earned

    @property
    def opening_guess(self) -> Mapping[str, Data] | None:
        """The guess that was made before the answer was seen."""
        return self.guess if self.first_guess is None else self.first_guess

    def within(self, limit: int | None) -> "Record":
        """Let the earliest tries count, up to a limit if there is one.

        Format 1 had no limit, so its tries count and use up none, unless none can count at all.
        """
        used = count(1)
        counting = [
            limit is None or (next(used) if each.time else 1) <= limit for each in self.tries
        ]
        if counting == [each.counts for each in self.tries]:
            return self
        tries = (replace(x, counts=counts) for x, counts in zip(self.tries, counting, strict=True))
        return replace(self, tries=tuple(tries))

    def tries_left(self, limit: int) -> int:
        """Return how many more tries would count."""
        return max(limit - sum(bool(each.time) for each in self.tries), 0)

    def next_time(self) -> str:
        """Return the time of a new try: now, unless a clock that was set back would reorder it."""
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        return max([now, *(each.time for each in self.tries)])

    def judged(self, verdicts: Sequence[bool]) -> "Record":
        """Give each try a new verdict."""
        pairs = zip(self.tries, verdicts, strict=True)
        return replace(self, tries=tuple(replace(x, right=right).over(x) for x, right in pairs))

    def with_guess(self, guess: Mapping[str, Data]) -> "Record":
        """Lock in a guess, and remember the first."""
        first = self.opening_guess
        return replace(self, guess=guess, first_guess=None if first == guess else first)

    def with_tries(self, *new: Try) -> "Record":
        """Add tries, each value once. Of very many, some late ones go, wrong ones first."""
        tries = list(self.tries)
        for each in new:
            if each.value in (values := [old.value for old in tries]):
                place = values.index(each.value)
                tries[place] = each.over(tries[place])
            else:
                tries.append(each)
        tries.sort(key=lambda each: each.time)
        while len(tries) > MOST_TRIES:
            tries.remove(min(tries[_ALWAYS_KEPT:-1], key=lambda each: each.right))
        return replace(self, tries=tuple(tries))

    def over(self, older: "Record") -> "Record":
        """Return the work of both. Where only one value can stand, it is this record's."""
        both = older.with_tries(*self.tries)
        for guess in (self.opening_guess, self.guess):
            both = both if guess is None else both.with_guess(guess)
        begun = sorted((x for x in (older, self) if x.seen), key=_first_time)
        return replace(
            both,
            seen=begun[0].seen if begun else None,
            choice=self.choice or older.choice,
            entry=older.entry if self.entry is None else self.entry,
            hints=max(self.hints, older.hints),
        )


def _first_time(record: Record) -> str:
    return next((each.time for each in record.tries if each.time), "")


Records = dict[str, Record]


def merged(newer: Records, older: Records) -> Records:
    """Return the work of both. Where only one value can stand, it is the newer."""
    return older | {name: record.over(older.get(name, Record())) for name, record in newer.items()}
