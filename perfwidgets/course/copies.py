"""Copying lessons into a folder. A file that is already there is never touched."""

from dataclasses import dataclass
from pathlib import Path

import nbformat

from ..core.errors import InputError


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


@dataclass(frozen=True)
class Copied:
    """The files that were written, and those that were already there."""

    written: list[Path]
    kept: list[Path]


def copy_lessons(folder: Path, solutions: bool = True, source: Path | None = None) -> Copied:
    """Copy the notebooks that the folder lacks.

    Without `solutions`, a folder that already holds some is refused: it would be handed out.
    """
    contents = {
        folder / path.name: path.read_bytes() if solutions else homework(path)
        for path in notebooks(source)
    }
    for target in () if solutions else contents:
        if target.exists() and any(map(is_solution, read(target).cells)):
            raise InputError(f"{target} has solutions and is never overwritten. Use a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    copied = Copied([], [])
    for target, content in contents.items():
        try:
            with target.open("xb") as file:
                file.write(content)
            copied.written.append(target)
        except FileExistsError:
            copied.kept.append(target)
    return copied
