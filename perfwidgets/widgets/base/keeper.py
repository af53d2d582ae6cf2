"""Keeping one question's work in answers.json, and bringing it back."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w
from traitlets import TraitError

from ...answers.records import Record
from ...answers.values import Data, as_data, from_data
from ...core.errors import InputError
from . import internals, text
from .component import Html
from .state import LOCK
from .store import answer_store, not_saving
from .traits import option_label, options_of


def entry_of(control: w.Widget, value: object) -> Data:
    """Return a control's value as data. A menu's entry that is no data goes by its label."""
    try:
        return as_data(value)
    except InputError as error:
        if (label := option_label(control, value)) is None:
            raise InputError(f"This answer cannot be written down: {error}.") from None
        return {"option": label}


def value_of(control: w.Widget, entry: Data) -> Any:
    """Undo `entry_of`."""
    if isinstance(entry, dict) and "option" in entry:
        return options_of(control)[entry["option"]]
    return from_data(entry)


class Keeper(Html):
    """The record called `name`. On screen it is a notice, which is empty while all is well.

    `restore` shows a record in the widget, and returns it with today's verdict. `on_change` is
    called whenever the record may have been saved, or changed by another page.
    """

    def __init__(
        self,
        name: str,
        restore: Callable[[Record], Record],
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__()
        self.name, self._store, self._on_screen = name, answer_store(), Record()
        self._restore, self._on_change, self._restoring = restore, on_change, False
        self._notice = ""

    @property
    def record(self) -> Record:
        """All work on the question, saved or not."""
        return self._store.records.get(self.name, Record())

    @property
    def saved(self) -> Record:
        """The work that is in the file."""
        return self._store.saved.get(self.name, Record())

    def refresh(self) -> None:
        """Say whether answers are being saved."""
        self.value = not_saving(self._store.trouble) or self._notice
        self._on_change()

    def load(self, name: str | None = None) -> None:
        """Show the record if it is not the one on screen, or turn to that of another `name`."""
        with LOCK:
            self.name, self._notice = name or self.name, ""
            self._store.listeners.add(self)
            self._store.sync()
            if name or self.record != self._on_screen:
                self._show(self.record)
                self.refresh()

    def _show(self, record: Record) -> None:
        self._on_screen, self._restoring = record, True
        try:
            judged = self._restore(record)
        except (InputError, TraitError, KeyError, TypeError):
            words = "Your saved answer does not fit this question. It is still in answers.json."
            self._notice, judged = text.message("hint", words), record
        finally:
            self._restoring = False
        if judged != record:
            self.save(lambda: judged)

    def save(self, work: Callable[[], Record]) -> None:
        """Add new work to the record. `work` may refuse, for a value that is not plain data."""
        if self._restoring:
            return
        try:
            self._notice = ""
            self._store.add(self.name, work())
            self._on_screen = self.record
        except InputError as error:
            self._notice = not_saving(str(error)) if self._store.file else ""
            self.refresh()


def reload_all() -> None:
    """Bring every open exercise and guess of this kernel into line with the file."""
    for widget in internals.open_widgets():
        if isinstance(widget, Keeper) and widget.name:
            widget.load()
