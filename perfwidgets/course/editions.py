"""Bringing a course folder up to date. No notebook is lost, and an edited one is never moved."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count
from pathlib import Path
from uuid import uuid4

import nbformat

from ..answers.file import AnswerFile
from ..answers.formats import Answers
from ..answers.header import Header
from ..answers.marker import Marker
from ..core.errors import InputError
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


@cache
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


@dataclass(frozen=True)
class Terms:
    """Whom a handout is for, and those of its `Limits` that the lecturer has set."""

    student: str = ""
    listed_as: str = ""
    limits: Mapping[str, int | None] = field(default_factory=dict)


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
        return self.marker.header.homework or (bool(solved) and not any(solved))

    def has_the_course(self) -> bool:
        """Return whether it has lessons, and not only a lecturer's own notebooks."""
        names = {*self.editions, *(path.name for path in copies.notebooks())}
        return not self.marker.header.own and any((self.path / x).exists() for x in names)

    def own_notebooks(self) -> list[Path]:
        """Return a lecturer's notebooks, if the folder was made for those and not the course.

        A handout of format 1 does not say so, but has no lesson.
        """
        header = self.marker.header
        handed_out = header.own or (header.homework and not self.has_the_course())
        return sorted(self.path.glob("[!.]*.ipynb")) if handed_out else []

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

    def _header(self, answers: Answers, terms: Terms) -> Header:
        """Return the folder's header under new terms. It keeps its student, even if renamed."""
        old = answers.header
        same = old.student and (not terms.student or old.listed_as == terms.listed_as != "")
        header = old if same else replace(old, student=terms.student, listed_as=terms.listed_as)
        return replace(header, limits=replace(old.limits, **terms.limits))

    def check(self, terms: Terms) -> None:
        """Refuse another student's numbers, or a limit that would take a counted try away."""
        file = AnswerFile(self.path)
        answers = file.read_or_blank()
        header = self._header(answers, terms)
        if terms.student:
            file.require_open_to(header)
        for name, record in Answers(answers.records, header).counted().records.items():
            pairs = zip(answers.records[name].tries, record.tries, strict=True)
            if any(old.counts and not new.counts for old, new in pairs):
                raise InputError(
                    f"In {self.path}, more tries than that have already counted at {name}. "
                    "Keep the limit, or use a new folder."
                )

    def mark(self, homework: bool, terms: Terms, own: bool) -> None:
        """Say whose the folder is, in both files: the hidden one is easily lost on its way."""
        file = AnswerFile(self.path)
        answers = file.read_or_blank()
        old, header = answers.header, self._header(answers, terms)
        if old.student and old.same_student(header):
            header = replace(header, student=old.student)
        if homework:
            identifier = old.identifier or (uuid4().hex if header.student else "")
            header = replace(header, identifier=identifier, homework=True)
        Marker(self.editions, replace(header if homework else Header(), own=own)).write(self.path)
        if homework and (header.limits != old.limits or not file.path.exists()):
            file.rewrite()


@cache
def _homework(lesson: bytes) -> tuple[bytes, int]:
    """Return a lesson without its solutions, and their number. A class needs this many times."""
    notebook = nbformat.reads(lesson.decode("utf-8-sig"), 4)
    removed = sum(map(copies.is_solution, notebook.cells))
    return copies.as_bytes(copies.without_solutions(notebook)), removed


def update_course(
    folder: Path,
    solutions: bool = True,
    terms: Terms = Terms(),
    lecture: bool = False,
) -> Update:
    """Give a folder today's lessons. One that holds the homework edition keeps to that.

    It gets the slides too if the `lecture` is asked for, or if it has them already.
    """
    course, originals = Folder(folder), copies.notebooks()
    contents, deck = {path.name: path.read_bytes() for path in originals}, copies.lecture()
    course.check(terms)
    if not solutions:
        copies.refuse_solutions(folder, [*course.editions], originals)
        course.done.removed = sum(_homework(content)[1] for content in contents.values())
    if homework := not solutions or course.is_homework():
        contents = {name: _homework(content)[0] for name, content in contents.items()}
    if lecture or deck.name in course.editions:
        contents[deck.name] = deck.read_bytes()
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        course.deliver(name, content)
    course.retire()
    course.mark(homework, terms, own=False)
    return course.done
