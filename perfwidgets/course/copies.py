"""Copying lessons into a folder. A file that is already there is never touched."""

import os
from dataclasses import dataclass
from pathlib import Path

import nbformat

from ..core.errors import InputError
from ..core.files import write_whole


def lesson_folder() -> Path:
    """Return where the lessons are: in the package, or beside it in an editable install."""
    package = Path(__file__).resolve().parents[1]
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "lessons"


def notebooks(source: Path | None = None) -> list[Path]:
    """Return the lessons in order, or the notebook or folder of notebooks given."""
    source = lesson_folder() if source is None else source
    found = [source] if source.is_file() else sorted(source.glob("*.ipynb"))
    if not found:
        raise InputError(f"There is no notebook at {source}.")
    return found


def read(path: Path) -> nbformat.NotebookNode:
    """Read a notebook."""
    try:
        return nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(f"{path} is not a notebook: {error}") from None


def is_solution(cell: nbformat.NotebookNode) -> bool:
    """Return whether a cell is tagged as a solution."""
    return any(
        tag.strip().lower() in ("solution", "solutions") for tag in cell.metadata.get("tags", ())
    )


def homework(path: Path) -> bytes:
    """Return a notebook without its solution cells, or outputs that could give them away."""
    notebook = read(path)
    notebook.cells = [cell for cell in notebook.cells if not is_solution(cell)]
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return (nbformat.writes(notebook) + "\n").encode()


def _gives_away(copy: nbformat.NotebookNode, original: nbformat.NotebookNode) -> bool:
    """Return whether a copy has a solution, even one that was tagged after it was made."""
    secret = {cell.source.strip() for cell in original.cells if is_solution(cell)}
    secret -= {"", *(cell.source.strip() for cell in original.cells if not is_solution(cell))}
    return any(is_solution(cell) or cell.source.strip() in secret for cell in copy.cells)


@dataclass(frozen=True)
class Copied:
    """The files that were written, and those that were already there."""

    written: list[Path]
    kept: list[Path]


def copy_lessons(folder: Path, solutions: bool = True, source: Path | None = None) -> Copied:
    """Copy the notebooks that the folder lacks.

    Without `solutions`, a folder that already holds some is refused: it would be handed out. So
    is one that holds another edition of your own `source`.
    """
    contents = {
        path: path.read_bytes() if solutions else homework(path) for path in notebooks(source)
    }
    for path, content in contents.items():
        target = folder / path.name
        if not solutions and target.exists():
            if _gives_away(read(target), read(path)):
                raise InputError(
                    f"{target} has solutions and is never overwritten. Use a new folder."
                )
            if source is not None and target.read_bytes() != content:
                raise InputError(
                    f"{target} differs from {path} and is never overwritten. Use a new folder."
                )
    folder.mkdir(parents=True, exist_ok=True)
    copied = Copied([], [])
    for path, content in contents.items():
        if os.path.lexists(target := folder / path.name):
            copied.kept.append(target)
        else:
            write_whole(target, content)
            copied.written.append(target)
    return copied
