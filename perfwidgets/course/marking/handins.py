"""What a class has handed in, read as data."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...answers.formats import MOST_BYTES, Answers, from_bytes
from ...core.errors import InputError
from .files import CLASS_LIMITS, DEPTH, STUDENT_LIMITS, UNREADABLE, Item, Zips, in_folder, reason


@dataclass(frozen=True)
class HandIn:
    """A file's `answers` and their `digest`, or the `problem` with something that has none.

    Its `path` runs through `top`: the file or the folder that one student's work is expected in.
    A `stray` does not even look like answers.
    """

    path: str
    top: str
    answers: Answers | None = None
    digest: bytes = b""
    problem: str = ""
    stray: bool = False

    def refused(self, problem: str) -> "HandIn":
        """Return the same hand-in, as one that is not marked."""
        return replace(self, answers=None, problem=problem)


def _likely_answers(files: Sequence[Item]) -> list[Item]:
    """Return the JSON files with "answers" in their names or, failing those, the topmost."""
    every = [file for file in files if file.has_ending(".json")]
    topmost = min((len(file.parts) for file in every), default=0)
    named = [file for file in every if "answers" in file.parts[-1].lower()]
    return named or [file for file in every if len(file.parts) == topmost]


def _by_top(files: Sequence[Item], level: int) -> dict[str, list[Item]]:
    groups = defaultdict[str, list[Item]](list)
    for file in files:
        if len(file.parts) > level:
            groups[file.parts[level]].append(file)
    return groups


def _by_student(files: Sequence[Item], level: int, zips: Zips) -> dict[str, list[Item]]:
    """Group files by student. A lone zip or folder that holds several students' is looked into."""
    groups = _by_top(files, level)
    if len(groups) != 1 or level == DEPTH:
        return groups
    ((top, inside),) = groups.items()
    if len(inside) == 1 and inside[0].has_ending(".zip") and not inside[0].nested:
        inside = zips.files_in(inside[0])
    inner = _by_student(inside, level + 1, zips)
    every = [file for own in inner.values() for file in own]
    work = {*_likely_answers(every), *(file for file in every if file.has_ending(".zip"))}
    return inner if sum(not work.isdisjoint(own) for own in inner.values()) > 1 else {top: inside}


def _read(file: Item, top: str) -> HandIn:
    assert file.open
    try:
        with file.open() as stream:
            content = stream.read(MOST_BYTES + 1)
        answers = from_bytes(content, file.path)
    except InputError as error:
        return HandIn(file.path, top, problem=str(error))
    except UNREADABLE as error:
        return HandIn(file.path, top, problem=f"{file.path} cannot be read: {reason(error)}.")
    return HandIn(file.path, top, answers, hashlib.sha256(content).digest())


def _of_student(top: str, given: Sequence[Item]) -> Iterator[HandIn]:
    files = list(given)
    with Zips(*STUDENT_LIMITS) as zips:
        for file in files:  # which grows
            if file.has_ending(".zip"):
                try:
                    files += zips.files_in(file)
                except InputError as error:
                    yield HandIn(file.path, top, problem=str(error))
        yield from (_read(file, top) for file in _likely_answers(files))


def _stray(top: str) -> HandIn:
    notebook = top.lower().endswith(".ipynb")
    words = "is a notebook, which holds no answers" if notebook else "holds no answers"
    return HandIn(top, top, problem=f"{top} {words}.", stray=True)


def hand_ins(place: Path, ours: Collection[Path]) -> list[HandIn]:
    """Return all that was handed in, in a folder or a zip. `ours` are files that were not."""
    with Zips(*CLASS_LIMITS) as zips:
        if place.is_dir():
            files = list(in_folder(place, {path.resolve() for path in ours}))
        elif place.is_file() and place.suffix.lower() == ".zip":
            whole = zips.files_in(Item((place.name,), lambda: place.open("rb")))
            files = [replace(file, parts=file.parts[1:]) for file in whole]
        else:
            raise InputError(f"There is no folder or zip {place}.")
        students = _by_student(files, 0, zips).items()
        return [x for top, own in students for x in [*_of_student(top, own)] or [_stray(top)]]
