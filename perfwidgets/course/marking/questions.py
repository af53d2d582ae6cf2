"""The exercises and guesses that notebooks ask, found by running them. These are the lecturer's."""

import json
import os
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from nbformat import NotebookNode
from traitlets.config import Config

from ...core.errors import InputError
from ...exercises.calculating import Drill
from ...exercises.checker import Exercise
from ...widgets.base import internals
from ...widgets.base.keeper import entry_of
from ...widgets.base.traits import options_of
from ...widgets.lab import Lab
from ...widgets.wiring import label_of
from .. import copies, pages
from .asked import Control, Question

Asker = Exercise | Lab[Any]


class _Shell(InteractiveShell):
    """Runs cells with no screen."""

    def enable_gui(self, gui: str | None = None) -> None:
        pass


def _is_exercise(cell: NotebookNode) -> bool:
    return pages.is_set_up(cell) or (pages.is_panel(cell) and cell.source.startswith("exercises."))


def _askers(path: Path, wanted: Collection[str] | None) -> Iterator[Asker]:
    """Run a notebook. If only some names are `wanted`, run no more of it than they need."""
    shell = _Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shell.init_create_namespaces()
    shell.init_user_ns()
    os.chdir(path.parent)
    sys.path.insert(0, str(path.parent))
    shown = pages.shown_cells(copies.read(path))
    cells = [x for x in shown if x.cell_type == "code" and not copies.is_solution(x)]
    left = set(wanted or ())
    for cell in cells if wanted is None else sorted(cells, key=_is_exercise, reverse=True):
        if wanted is not None and not left:
            return
        before = {id(widget): widget for widget in internals.open_widgets()}
        result = shell.run_cell(cell.source, silent=True)
        if error := result.error_before_exec or result.error_in_exec:
            raise copies.failure(path, cell, f"{type(error).__name__}: {error}")
        for widget in internals.open_widgets():
            if id(widget) in before or not isinstance(widget, Exercise | Lab):
                continue
            asks = isinstance(widget, Exercise) or widget.guessing
            if asks and (wanted is None or widget.name in left):
                left.discard(widget.name)
                yield widget


def _essence(asker: Asker) -> str:
    """Return a question with its options, if it has any."""
    return asker.describe() if isinstance(asker, Exercise) else asker.question


def find(path: Path, wanted: Collection[str] | None) -> dict[str, Asker]:
    """Return a notebook's exercises and guesses by name."""
    found: dict[str, Asker] = {}
    for asker in _askers(path, wanted):
        if asker.name and _essence(found.setdefault(asker.name, asker)) != _essence(asker):
            raise InputError(f"In {path.name}, two questions are named {asker.name!r}. Rename one.")
    if missing := [name for name in wanted or () if name not in found]:
        raise InputError(f"{path.name} lists the question {missing[0]!r}, but makes none so named.")
    return found if wanted is None else {name: found[name] for name in wanted}


def _control(name: str, control: Any) -> Control | None:
    try:
        options = options_of(control).items()
        labels = {json.dumps(entry_of(control, value)): words for words, value in options}
        return Control(name, label_of(name, control), entry_of(control, control.value), labels)
    except InputError:  # its value cannot be kept
        return None


def describe(asker: Asker, title: str) -> Question:
    """Return what the marks and the report need of a question, as plain data."""
    if isinstance(asker, Exercise):
        varies = isinstance(asker, Drill)
        return Question(asker.name, title, asker.question, varies=varies, is_choice=asker.is_choice)
    controls = filter(None, (_control(name, x) for name, x in asker.controls.items()))
    return Question(asker.name, title, asker.question, tuple(controls), asker.explanation)
