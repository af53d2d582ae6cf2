"""Bringing a course folder up to date. No notebook is lost, and an edited one is never moved."""

import hashlib
import json
import os
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import nbformat

from ..answers.file import AnswerFile
from ..answers.marker import Marker
from ..core.files import EARLIER, move_aside, write_whole
from . import copies

_UNMARKED = Path(__file__).with_name("editions-0.1.0.json")
"""The fingerprints of the lessons, with and without solutions, in a folder that has no marker."""


def fingerprint(notebook: nbformat.NotebookNode) -> str:
    """Return a digest of the cells that running, folding or saving them does not change."""
    cells = [
        (cell.cell_type, cell.source.strip(), sorted(cell.metadata.get("tags", ())))
        for cell in notebook.cells
        if cell.source.strip()
    ]
    return hashlib.sha256(json.dumps(cells).encode()).hexdigest()[:16]


def edition_of(content: bytes) -> str:
    """Return the fingerprint of a notebook that is about to be written."""
    return fingerprint(nbformat.reads(content.decode(), 4))


def _delivered(folder: Path) -> dict[str, list[str]]:
    """Return, for each file that we have put in a folder, the editions that it may have been."""
    marker = Marker.read(folder)
    return marker.editions if marker else json.loads(_UNMARKED.read_bytes())


def _beside(name: str, number: int) -> str:
    return f"{name.removesuffix('.ipynb')} (new edition{f' {number}' if number > 1 else ''}).ipynb"


def new_edition(lesson: Path) -> Path | None:
    """Return the newest edition that stands beside an edited lesson, if any."""
    start = _beside(lesson.name, 1).removesuffix(").ipynb")
    places = [
        lesson.with_name(name) for name in _delivered(lesson.parent) if name.startswith(start)
    ]
    return next((place for place in reversed(places) if place.exists()), None)


@dataclass
class Update:
    """What was done to a folder: file names, and `notes` on those that the learner has edited."""

    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    removed: int | None = None

    def in_words(self, folder: Path) -> str:
        """Return the message for the terminal."""
        lines = [
            f"Copied {len(self.added)} notebook{'' if len(self.added) == 1 else 's'} to {folder}."
        ]
        if self.removed is not None:
            lines.append(copies.removal(self.removed))
        if self.replaced or self.retired:
            lines.append(
                f"{len(self.replaced)} were replaced by a new edition, and {len(self.retired)} are "
                f"no longer needed. The old files are in {folder / EARLIER}."
            )
        return "\n".join([*lines, *self.notes])


class Folder:
    """A course folder, while it is being brought up to date."""

    def __init__(self, path: Path) -> None:
        self.path, self.editions, self.done = path, _delivered(path), Update()
        self.current: set[str] = set()
        self.marker = AnswerFile(path).marker() or Marker({})

    def holds(self, name: str) -> str | None:
        notebook = copies.opened(self.path / name)
        return None if notebook is None else fingerprint(notebook)

    def unedited(self, name: str) -> bool:
        return self.holds(name) in self.editions.get(name, ())

    def is_homework(self) -> bool:
        """Return whether it says so, or has no solution in its lessons. The first never has one."""
        names = {*self.editions, *(path.name for path in copies.notebooks())}
        found = filter(
            None, (copies.opened(self.path / x) for x in names if not x.startswith("00"))
        )
        solved = [any(map(copies.is_solution, notebook.cells)) for notebook in found]
        return self.marker.homework or (bool(solved) and not any(solved))

    def deliver(self, name: str, content: bytes) -> None:
        edition, target = edition_of(content), self.path / name
        self.current.add(name)
        if not os.path.lexists(target):
            write_whole(target, content)
            self.done.added.append(name)
        elif (held := self.holds(name)) == edition:
            pass
        elif self.unedited(name):
            self._replace(target, content)
        else:
            if held is None:
                self._offer(name, content, f"{name} cannot be read as a notebook")
            elif edition not in self.editions.get(name, ()):
                self._offer(name, content, f"You edited {name}")
            return
        self.editions[name] = [edition]

    def _replace(self, target: Path, content: bytes) -> None:
        old = move_aside(target)
        try:
            write_whole(target, content)
        except OSError:
            old.rename(target)
            raise
        self.done.replaced.append(target.name)

    def _offer(self, name: str, content: bytes, reason: str) -> None:
        """Put the new edition beside a lesson that stays, once: the learner may delete it."""
        edition = edition_of(content)
        for other in (_beside(name, number) for number in count(1)):
            there = os.path.lexists(self.path / other)
            if edition in self.editions.get(other, ()):
                break
            if not there or self.holds(other) == edition or self.unedited(other):
                self.deliver(other, content)
                break
        self.current.add(other)
        if (self.path / other).exists():
            self.done.notes.append(f"{reason}, so it stays. Its new edition is {other}.")

    def retire(self) -> None:
        for name in sorted(self.editions.keys() - self.current):
            if self.unedited(name):
                move_aside(self.path / name)
                self.done.retired.append(name)
            elif os.path.lexists(self.path / name):
                self.done.notes.append(
                    f"You edited {name}, so it stays. The course has moved on from it."
                )
            del self.editions[name]

    def check_student(self, student: str) -> None:
        if student:
            AnswerFile(self.path).require_open_to(student)

    def mark(self, homework: bool = False, student: str = "") -> None:
        file = AnswerFile(self.path)
        owner = file.student() or student
        Marker(self.editions, homework or self.marker.homework, owner).write(self.path)
        if homework and not file.path.exists():
            file.add({})  # the hidden file can be lost on its way to the student


def mark(folder: Path) -> None:
    """Make a folder a course folder, in which answers are kept."""
    Folder(folder).mark()


def update_course(
    folder: Path, solutions: bool = True, student: str = "", lecture: bool = False
) -> Update:
    """Give a folder today's lessons. One that holds the homework edition keeps to that.

    It gets the slides too if the `lecture` is asked for, or if it has them already.
    """
    course, originals = Folder(folder), copies.notebooks()
    course.check_student(student)
    if not solutions:
        copies.refuse_solutions(folder, [*course.editions], originals)
        course.done.removed = copies.count_solutions(originals)
    homework = not solutions or course.is_homework()
    contents, deck = copies.contents(originals, not homework), copies.lecture()
    if lecture or deck.name in course.editions:
        contents[deck.name] = deck.read_bytes()
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        course.deliver(name, content)
    course.retire()
    course.mark(homework, student)
    return course.done
