"""Keeping one question's work in answers.json, and bringing it back."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w
from traitlets import TraitError

from ...answers.header import Header
from ...answers.records import Data, Record
from ...answers.values import as_data, from_data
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

    `restore` shows a record in the widget, after `judge` has returned it with today's verdicts.
    `on_change` is called whenever the record may have been saved, or changed by another page.
    """

    def __init__(
        self,
        name: str,
        restore: Callable[[Record], None],
        judge: Callable[[Record], Record] = lambda record: record,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__()
        self.name, self._store, self._on_screen = name, answer_store(), Record()
        self._restore, self._on_change, self._restoring = restore, on_change, False
        self._judge, self._notice = judge, ""

    @property
    def record(self) -> Record:
        """All work on the question, saved or not."""
        return self._store.answers.records.get(self.name, Record())

    @property
    def saved(self) -> Record:
        """The work that is in the file."""
        return self._store.saved.records.get(self.name, Record())

    @property
    def header(self) -> Header:
        """Whose the work is, and how many tries count."""
        return self._store.saved.header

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
        judged = self._judge(record)
        self._on_screen, self._restoring = record, True
        try:
            self._restore(judged)
        except (InputError, TraitError, KeyError, TypeError):
            words = "Your saved answer does not fit this question. It is still in answers.json."
            self._notice = text.message("hint", words)
        finally:
            self._restoring = False
        if judged != record:
            self._store.add(self.name, judged)
            self._on_screen = self.record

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
