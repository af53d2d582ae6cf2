"""One answers.json, which several lessons may be writing to at once."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from uuid import uuid4

from filelock import FileLock

from ..core.errors import InputError
from ..core.files import move_aside, write_whole
from .formats import MOST_BYTES, Answers, from_bytes, to_bytes
from .header import Header
from .marker import Marker
from .records import Record, Records, is_practice, merged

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
                return Answers()
            with self.path.open("rb") as stream:
                return from_bytes(stream.read(MOST_BYTES + 1), NAME)

    def _readable(self) -> Answers:
        try:
            return self._stored()
        except InputError:  # each exercise says so
            return Answers()

    def marker(self) -> Marker | None:
        """Return the folder's marker. A handout that has lost it is known by its answers file."""
        if marker := Marker.read(self.folder):
            return marker
        header = self._readable().header
        return Marker({}, header) if header.homework else None

    def _in_folder(self, stored: Answers) -> Answers:
        """The file says whose the work is, and a handout's marker says how many tries count."""
        ours, given = stored.header, (Marker.read(self.folder) or Marker({}, stored.header)).header
        owner = ours if ours.student else given
        issued = given.identifier if given.same_student(owner) else ""
        header = replace(
            given if given.homework else ours,
            student=owner.student,
            listed_as=owner.listed_as,
            identifier=ours.identifier or issued,
            own=given.own,
        )
        return stored if header == ours else Answers(stored.records, header).counted()

    def read(self) -> Answers:
        """Return the file's content. A folder's student is known even before there is a file."""
        return self._in_folder(self._stored())

    def read_or_blank(self) -> Answers:
        """Like `read`, but a damaged file has no records."""
        return self._in_folder(self._readable())

    def require_open_to(self, other: Header) -> None:
        """Refuse to give one student's numbers to a folder that has, or has answered, others."""
        own = self.read()
        if (own.records or own.header.student) and not own.header.same_student(other):
            ours, theirs = (
                repr(x.seed) if x.seed else "the standard course" for x in (own.header, other)
            )
            raise InputError(
                f"This folder has the numbers of {ours}, not those of {theirs}. Use another folder."
            )

    def require_writable(self) -> None:
        """Refuse a folder or a file that is read-only."""
        for place, words in [(self.folder, "The course folder"), (self.path, NAME)]:
            if place.exists() and not os.access(place, os.W_OK):
                raise InputError(f"{words} is read-only.")

    def _write(self, answers: Answers) -> Answers:
        """A file that names nobody is identified with its first work, not as it is handed round."""
        if answers.records and not answers.header.identifier:
            answers = replace(answers, header=replace(answers.header, identifier=uuid4().hex))
        write_whole(self.path, to_bytes(answers))
        return answers

    def add(self, work: Records) -> Answers:
        """Add new work to the file as it is now, and return all of it."""
        with self._locked():
            old = self.read()
            new = old.with_work(work)
            return new if new == old and self.path.exists() else self._write(new)

    def rewrite(self) -> None:
        """Make the file say all that the folder's marker does."""
        with self._locked():
            self._write(self.read())

    def take_in(self, others: Answers) -> None:
        """Add the work of another file. Where only one value can stand, it is this file's.

        A folder with no work yet carries on as that file, but a handout keeps its own limits.
        """
        with self._locked():
            self.require_open_to(others.header)
            own, theirs = self.read(), others.header
            first, second = (own.header, theirs) if own.records else (theirs, own.header)
            header = replace(
                own.header if own.header.homework else theirs,
                student=first.student,
                listed_as=first.listed_as,
                identifier=first.identifier or second.identifier,
                own=own.header.own,
            )
            both = own.records | merged(own.records, others.records)
            self._write(Answers(both, header).counted())

    def clear(self) -> Path | None:
        """Move the file aside, whatever its state, and return where it is.

        A handout stays one, and keeps its tries.
        """
        with self._locked():
            handout = (self.marker() or Marker({})).header.homework
            left = _only_tries(self.read_or_blank()) if handout else None
            used = self.path.exists() and self.path.read_bytes() != (left and to_bytes(left))
            moved = move_aside(self.path) if used else None
            if left:
                self._write(left)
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


def _only_tries(answers: Answers) -> Answers:
    """Return the tries that count, or would under a higher limit."""
    records = {
        name: Record(record.tries, record.seen, record.choice)
        for name, record in answers.records.items()
        if record.tries and not is_practice(name)
    }
    return replace(answers, records=records)
