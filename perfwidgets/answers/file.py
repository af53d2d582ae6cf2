"""One answers.json, which several lessons may be writing to at once."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from ..core.errors import InputError
from ..core.files import move_aside, write_whole
from ..core.names import folded
from .marker import Marker
from .records import MOST_BYTES, Answers, Record, Records, from_bytes, to_bytes

NAME = "answers.json"


@dataclass(frozen=True)
class AnswerFile:
    """The answers of a folder. Whatever stops them being read or saved is an `InputError`."""

    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / NAME

    def whole(self) -> Answers:
        """Return the file's content. A folder's student is known even before there is a file."""
        with self._explained():
            if not self.path.exists():
                return Answers({}, self._marker().student)
            with self.path.open("rb") as stream:
                records, student = from_bytes(stream.read(MOST_BYTES + 1), NAME)
        return Answers(records, student or self._marker().student)

    def read(self) -> Records:
        """Return every record; none if there is no file yet."""
        return self.whole().records

    def _marker(self) -> Marker:
        return Marker.read(self.folder) or Marker({})

    def student(self) -> str:
        """Return whose numbers the calculations have, even if the file is damaged."""
        try:
            return self.whole().student
        except InputError:  # each exercise says so
            return self._marker().student

    def homework(self) -> bool:
        """Return whether the folder is to hold no solutions."""
        return self._marker().homework

    def require_open_to(self, student: str) -> None:
        """Refuse to give one student's numbers to a folder that has, or has answered, others."""
        records, owner = self.whole()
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

    def update(self, name: str, change: Callable[[Record], Record]) -> Record:
        """Change one record as the file now has it, and return the result."""
        with self._locked():
            records, student = self.whole()
            old = records.get(name, Record())
            if (new := change(old)) != old:
                write_whole(self.path, to_bytes(records | {name: new}, student))
            return new

    def take_in(self, others: Answers) -> None:
        """Add the work of another file to this one's."""
        with self._locked():
            self.require_open_to(others.student)
            ours = self.read()
            both = {
                name: ours.get(name, Record()).over(old) for name, old in others.records.items()
            }
            write_whole(self.path, to_bytes(ours | both, others.student))

    def clear(self) -> Path | None:
        """Move the file aside, whatever its state, and return where it is now."""
        with self._locked():
            return move_aside(self.path) if self.path.exists() else None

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
