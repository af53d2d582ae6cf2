"""What a judge says of an answer, and what the learner is told of their tries."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..answers.records import Record
from ..core.errors import InputError
from ..core.inputs import printable
from ..widgets.base import maths, text
from .numbers import same_answer

Judge = Callable[[Any], Any]


@dataclass(frozen=True, repr=False)
class Feedback:
    """The verdict on an answer; it is true if the answer is right.

    Attributes
    ----------
    correct : bool
        Whether the answer passes.
    message : str
        What the learner is told after "Right." or "Not yet."
    """

    correct: bool
    message: str

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return printable(
            maths.plain(text.sentences("Right." if self.correct else "Not yet.", self.message))
        )


class Unread(Feedback):
    """The reply to no answer, or to text that cannot be read. Neither is a try."""


def verdict_of(judge: Judge, value: Any) -> Feedback:
    """Return what a judge says of an answer. The message is empty if it said only yes or no."""
    if value is None or (isinstance(value, str) and not value.strip()):
        return Unread(False, "Give an answer first.")
    try:
        verdict = judge(value)
    except InputError as error:
        return (Unread if isinstance(value, str) else Feedback)(False, error.advice)
    if isinstance(verdict, str):
        return Feedback(False, verdict)
    return verdict if isinstance(verdict, Feedback) else Feedback(bool(verdict), "")


def was_checked(record: Record) -> bool:
    """Return whether the entry in an exercise's control is one of its tries."""
    return any(each.checked and same_answer(each.value, record.entry) for each in record.tries)


def standing(record: Record, saved: Record, limit: int | None) -> str:
    """Return, as HTML, what an exercise has earned and what the next try is worth."""
    if saved.earned:
        return text.block("done", "Solved, and it has earned its mark" if limit else "Solved")
    if record.earned:
        return text.block("tries", "Right, but not saved")
    return text.block("tries", text.sentences(_overturned(record), _worth(record, limit)))


def _overturned(record: Record) -> str:
    if not any(each.overturned and each.counts for each in record.tries):
        return ""
    return "An answer of yours was saved as right, but does not pass the question as it is now."


def _worth(record: Record, limit: int | None) -> str:
    if limit is None:
        return ""
    if record.solved:
        return "You got it right as practice, which earns no mark."
    if not limit:
        return "This is practice, and earns no mark."
    if not (left := record.tries_left(limit)):
        return "No tries are left for the mark. You can go on trying, as practice."
    waiting = "Not checked yet. " * (record.entry not in (None, "") and not was_checked(record))
    if limit == 1:
        return f"{waiting}You have 1 try for the mark, so be sure before you press Check."
    return f"{waiting}{left} of {limit} tries left for the mark."
