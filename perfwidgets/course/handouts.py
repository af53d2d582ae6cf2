"""Copies of a lecturer's own notebooks, and a folder for each student on a class list."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..answers.file import NAME
from ..core.errors import InputError
from ..core.files import write_whole
from ..core.names import folded, listed, quoted
from . import copies, own_code, pages
from .editions import Folder, Terms, Update, edition_of
from .hidden import hide
from .roster import Roster

_HIDING = (
    "A hidden cell still runs, and shows its output. To decide yourself whether a cell is hidden, "
    "tag it 'visible' or 'hidden'."
)


def _homework(path: Path) -> tuple[bytes, list[str]]:
    """Return a notebook as it is handed out, and what the lecturer should know of that."""
    notebook = copies.read(path)
    written = {name for code in own_code.code_of(notebook.cells) for name in code.sets}
    copies.without_solutions(notebook)
    notebook.cells = [x for x in notebook.cells if "check" not in x.metadata.get("tags", ())]
    cells = own_code.code_of(x for x in notebook.cells if not pages.is_hidden(x))
    if name := own_code.shared_name(cells):
        raise InputError(f"In {path.name}, two exercises go by {name!r}. Give each its own name=.")
    notes, gone = [], written - {name for code in cells for name in code.sets}
    for code in own_code.revealing(cells):
        notes.append(f"In {path.name}, hid the cell that starts {code.start}.")
        if missing := sorted(code.reads & gone):
            notes.append(f"It uses {quoted(missing)}, which only a cell that is left out defines.")
        hide(code.cell)
    return copies.as_bytes(pages.with_download(notebook)), notes


def _data_files(data: Sequence[Path], originals: Sequence[Path]) -> Iterator[tuple[Path, Path]]:
    """Yield each file, and its place in the handout: as it lies from the notebooks, or beside."""
    home = Path(os.path.abspath(originals[0].parent))
    for given in (Path(os.path.abspath(path)) for path in data):
        if not given.exists():
            raise InputError(f"--data names {given}, which is not there.")
        start = home if given.is_relative_to(home) else given.parent
        inside = (x for x in given.rglob("*") if x.is_file())
        shown = (x for x in inside if not any(y[0] == "." for y in x.relative_to(given).parts))
        for file in sorted(shown) if given.is_dir() else [given]:
            if file.suffix == ".ipynb" or file.relative_to(start) == Path(NAME):
                raise InputError(f"--data would hand out {file} as it is. Name only data files.")
            yield file, file.relative_to(start)


def _copy_data(files: Sequence[tuple[Path, Path]], course: Folder) -> None:
    for file, place in files:
        if not os.path.lexists(target := course.path / place):
            target.parent.mkdir(parents=True, exist_ok=True)
            write_whole(target, file.read_bytes())
        elif target.read_bytes() != file.read_bytes():
            course.done.notes.append(f"Kept {place}, which was already there and differs.")
    if files:
        course.done.notes.append(f"With them go {listed([str(place) for _, place in files])}.")


def copy_own(
    folder: Path,
    source: Path,
    solutions: bool = True,
    terms: Terms = Terms(),  # noqa: B008 (it is immutable)
    data: Sequence[Path] = (),
) -> Update:
    """Copy a notebook or a folder of them that is not the course. No file is replaced."""
    originals, course = copies.notebooks(source), Folder(folder)
    files, done = list(_data_files(data, originals)), course.done
    homework = not solutions or course.marker.header.homework
    own = not course.has_the_course()
    course.check(terms)
    contents = {path.name: path.read_bytes() for path in originals}
    if homework:
        copies.refuse_solutions(folder, [], originals)
        made = {path.name: _homework(path) for path in originals}
        contents = {name: content for name, (content, _) in made.items()}
        done.removed = copies.count_solutions(originals)
        done.notes += [*(note for _, notes in made.values() for note in notes), _HIDING]
        _refuse_older(course, contents)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        if os.path.lexists(folder / name):
            damaged = "" if course.holds(name) else " It cannot be read as a notebook."
            done.notes.append(f"Kept {name}, which was already there.{damaged}")
        else:
            write_whole(folder / name, content)
            done.added.append(name)
    _copy_data(files, course)
    taken = {*contents, *(place.parts[0] for _, place in files)}
    if others := [x.name for x in sorted(source.glob("[!._]*")) if x.name not in taken]:
        done.notes.append(f"Left out {listed(others)}. Name with --data any that students need.")
    course.mark(homework, terms, own)
    return done


def _refuse_older(course: Folder, contents: dict[str, bytes]) -> None:
    for name, content in contents.items():
        if course.holds(name) not in (None, edition_of(content)):
            raise InputError(
                f"{course.path / name} differs from its source and is never overwritten. "
                "Use a new folder."
            )


def for_class(
    folder: Path, roster: Roster, terms: Terms, hand_out: Callable[[Path, Terms], Update]
) -> Iterator[tuple[Path, Update]]:
    """Make a handout for each student, in a folder that is named after their user name or ID."""
    places: dict[str, tuple[Path, Terms]] = {}
    for student in roster.students:
        name = re.sub(r"[^\w@.+ -]", "_", student.key)[:60].strip(". ") or "_"
        if folded(name) in places:
            raise InputError(f"Two students of {roster.path} would share the folder {name!r}.")
        key = "" if student.key == student.name else student.key
        own = replace(terms, student=student.name, listed_as=key)
        places[folded(name)] = folder / name, own
    for place, own in places.values():
        yield place, hand_out(place, own)
