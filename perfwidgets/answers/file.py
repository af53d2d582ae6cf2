"""One answers.json, which several lessons may be writing to at once."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from ..core.errors import InputError
from ..core.files import move_aside, write_whole
from ..core.names import folded
from .marker import Marker
from .records import MOST_BYTES, Answers, Records, from_bytes, merged, to_bytes

NAME = "answers.json"


@dataclass(frozen=True)
class AnswerFile:
    """The answers of a folder. Whatever stops them being read or saved is an `InputError`."""

    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / NAME

    def _stored(self) -> Answers:
        with self._explained():
            if not self.path.exists():
                return Answers({})
            with self.path.open("rb") as stream:
                return from_bytes(stream.read(MOST_BYTES + 1), NAME)

    def marker(self) -> Marker | None:
        """Return the folder's marker. A handout that has lost it is known by its answers file."""
        if marker := Marker.read(self.folder):
            return marker
        try:
            _, student, homework = self._stored()
        except InputError:
            return None
        return Marker({}, True, student) if student or homework else None

    def whole(self) -> Answers:
        """Return the file's content. A folder's student is known even before there is a file."""
        (records, student, _), marker = self._stored(), self.marker() or Marker({})
        return Answers(records, student or marker.student, marker.homework)

    def read(self) -> Records:
        """Return every record; none if there is no file yet."""
        return self._stored().records

    def student(self) -> str:
        """Return whose numbers the calculations have, even if the file is damaged."""
        try:
            return self.whole().student
        except InputError:  # each exercise says so
            return (self.marker() or Marker({})).student

    def homework(self) -> bool:
        """Return whether the folder is to hold no solutions."""
        return (self.marker() or Marker({})).homework

    def require_open_to(self, student: str) -> None:
        """Refuse to give one student's numbers to a folder that has, or has answered, others."""
        records, owner, _ = self.whole()
        if (records or owner) and folded(owner) != folded(student):
            ours, theirs = (repr(x) if x else "the standard course" for x in (owner, student))
            raise InputError(
                f"This folder has the numbers of {ours}, not those of {theirs}. Use another folder."
            )

    def require_writable(self) -> None:
        """Refuse a folder or a file that is read-only."""
        for place, words in [(self.folder, "The course folder"), (self.path, NAME)]:
            if place.exists() and not os.access(place, os.W_OK):
                raise InputError(f"{words} is read-only.")

    def add(self, work: Records) -> Records:
        """Add new work to the file as it is now, and return all of its records."""
        with self._locked():
            old, student, homework = self.whole()
            new = merged(work, old)
            if new != old or not self.path.exists():
                write_whole(self.path, to_bytes(new, student, homework))
            return new

    def take_in(self, others: Answers) -> None:
        """Add the work of another file. Where only one value can stand, it is this file's."""
        with self._locked():
            self.require_open_to(others.student)
            ours = self.read()
            both = ours | merged(ours, others.records)
            write_whole(self.path, to_bytes(both, others.student, self.homework()))

    def clear(self) -> Path | None:
        """Move the file aside, whatever its state, and return where it is. A handout stays one."""
        with self._locked():
            blank = to_bytes({}, self.student(), True) if self.homework() else None
            used = self.path.exists() and self.path.read_bytes() != blank
            moved = move_aside(self.path) if used else None
            if blank:
                write_whole(self.path, blank)
            return moved

    @contextmanager
    def _locked(self) -> Iterator[None]:
        self.require_writable()
        with self._explained(), FileLock(self.folder / ".answers.lock", timeout=10):
            yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            reason = error.strerror or "another lesson is holding it"
            raise InputError(f"{NAME} cannot be used: {reason}.") from error
