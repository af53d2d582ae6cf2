"""Copies of a lecturer's own notebooks."""

import os
from pathlib import Path

from ..core.errors import InputError
from ..core.files import write_whole
from ..core.names import listed
from . import copies
from .editions import Folder, Update, edition_of


def copy_own(folder: Path, source: Path, solutions: bool = True, student: str = "") -> Update:
    """Copy a notebook or a folder of them that is not the course. No file is replaced."""
    originals, course = copies.notebooks(source), Folder(folder)
    solutions = solutions and not course.marker.homework
    contents, done = copies.contents(originals, solutions), course.done
    course.check_student(student)
    if not solutions:
        copies.refuse_solutions(folder, [], originals)
        done.removed = copies.count_solutions(originals)
        _refuse_older(course, contents)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        if os.path.lexists(folder / name):
            damaged = "" if course.holds(name) else " It cannot be read as a notebook."
            done.notes.append(f"Kept {name}, which was already there.{damaged}")
        else:
            write_whole(folder / name, content)
            done.added.append(name)
    if others := [x.name for x in sorted(source.glob("[!._]*")) if x not in originals]:
        done.notes.append(f"Only notebooks are copied. If they need {listed(others)}, add those.")
    course.mark(not solutions, student)
    return done


def _refuse_older(course: Folder, contents: dict[str, bytes]) -> None:
    for name, content in contents.items():
        if course.holds(name) not in (None, edition_of(content)):
            raise InputError(
                f"{course.path / name} differs from its source and is never overwritten. "
                "Use a new folder."
            )
