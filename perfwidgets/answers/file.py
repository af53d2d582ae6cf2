"""One answers.json, which several lessons may be writing to at once."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from ..core.errors import InputError
from ..core.files import move_aside, write_whole
from .records import MOST_BYTES, Record, Records, from_bytes, to_bytes

NAME = "answers.json"


@dataclass(frozen=True)
class AnswerFile:
    """The answers of a folder. Whatever stops them being read or saved is an `InputError`."""

    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / NAME

    def read(self) -> Records:
        """Return every record; none if there is no file yet."""
        with self._explained():
            if not self.path.exists():
                return {}
            with self.path.open("rb") as stream:
                return from_bytes(stream.read(MOST_BYTES + 1), NAME)

    def require_writable(self) -> None:
        """Refuse a folder or a file that is read-only."""
        for place, words in [(self.folder, "The course folder"), (self.path, NAME)]:
            if place.exists() and not os.access(place, os.W_OK):
                raise InputError(f"{words} is read-only.")

    def update(self, name: str, change: Callable[[Record], Record]) -> Record:
        """Change one record as the file now has it, and return the result."""
        with self._locked():
            records = self.read()
            old = records.get(name, Record())
            if (new := change(old)) != old:
                write_whole(self.path, to_bytes(records | {name: new}))
            return new

    def take_in(self, others: Records) -> None:
        """Add the work of another file to this one's."""
        with self._locked():
            ours = self.read()
            both = {name: ours.get(name, Record()).over(old) for name, old in others.items()}
            write_whole(self.path, to_bytes(ours | both))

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
