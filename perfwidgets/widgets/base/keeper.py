"""Keeping one question's work in answers.json, and bringing it back."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w
from traitlets import TraitError

from ...answers.place import answer_file
from ...answers.records import Record
from ...answers.values import Data, as_data, from_data
from ...core.errors import InputError
from . import internals, text
from .state import LOCK


def entry_of(control: w.Widget, value: object) -> Data:
    """Return a control's value as data. A menu's entry that is no data goes by its label."""
    try:
        return as_data(value)
    except InputError as error:
        if (label := internals.option_label(control, value)) is None:
            raise InputError(f"This answer cannot be written down: {error}.") from None
        return {"option": label}


def value_of(control: w.Widget, entry: Data) -> Any:
    """Undo `entry_of`."""
    if isinstance(entry, dict) and "option" in entry:
        return internals.options(control)[entry["option"]]
    return from_data(entry)


def not_saving(error: InputError) -> str:
    """Return the notice that answers cannot be kept."""
    return text.message("error", f"Nothing is being saved. {error}")


class Keeper(w.HTML):
    """The record called `name`. On screen it is a notice, which is empty while all is well.

    `restore` shows a record in the widget, and returns it with today's verdict. Where no answers
    are kept, the record lasts only as long as the widget.
    """

    def __init__(self, name: str, restore: Callable[[Record], Record]) -> None:
        super().__init__()
        self.name, self.record = name, Record()
        self._others: dict[str, Record] = {}
        self._file, self._restore, self._restoring = answer_file(), restore, False

    def load(self) -> None:
        """Show the file's record, if that is not the one on screen."""
        if self._file is None:
            return
        with LOCK:
            try:
                self.value = ""
                if (found := self._file.read().get(self.name, Record())) != self.record:
                    self._show(found)
                self._file.require_writable()
            except InputError as error:
                self.value = not_saving(error)

    def turn_to(self, name: str) -> None:
        """Show and keep another record from now on."""
        with LOCK:
            self._others[self.name], self.name = self.record, name
            self._show(self._others.get(name, Record()))
            self.load()

    def _show(self, record: Record) -> None:
        self.record, self._restoring = record, True
        try:
            judged = self._restore(record)
        except (InputError, TraitError, KeyError, TypeError):
            words = "Your saved answer does not fit this question. It is still in answers.json."
            self.value, judged = text.message("hint", words), record
        finally:
            self._restoring = False
        if judged != record:
            self.save(lambda _: judged)

    def save(self, change: Callable[[Record], Record]) -> None:
        """Change the record, and write it at once."""
        if self._restoring:
            return
        try:
            self.record = change(self.record)
            if self._file is not None:
                self.record = self._file.update(self.name, change)
            self.value = ""
        except InputError as error:
            if self._file is not None:
                self.value = not_saving(error)


def reload_all() -> None:
    """Bring every open exercise and guess of this kernel into line with the file."""
    for widget in internals.open_widgets():
        if isinstance(widget, Keeper):
            widget.load()
