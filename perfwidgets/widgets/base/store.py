"""A kernel's view of answers.json, and the work that is still waiting to be written there."""

import asyncio
from contextlib import suppress
from functools import cache
from typing import Protocol
from weakref import WeakSet

from ...answers.file import AnswerFile
from ...answers.formats import Answers
from ...answers.place import answer_file
from ...answers.records import Record, Records, merged
from ...core.errors import InputError
from . import text
from .state import LOCK

_RETRY = 2.0
"""Seconds between tries to write work that could not be written."""


class Listener(Protocol):
    """A widget that shows something of a store."""

    def refresh(self) -> None:
        """Show the store as it is now."""


class Store:
    """The answers that are `saved` in the file, the work that is `unsaved`, and the `trouble`.

    With no file, all work stays unsaved, and lasts as long as the store.
    """

    def __init__(self, file: AnswerFile | None) -> None:
        self.file, self.trouble = file, ""
        self.saved = file.read_or_blank() if file else Answers()
        self.unsaved: Records = {}
        self.listeners = WeakSet[Listener]()
        self._retry: asyncio.TimerHandle | None = None

    @property
    def answers(self) -> Answers:
        """All work, saved or not."""
        return self.saved.with_work(self.unsaved)

    def add(self, name: str, work: Record) -> None:
        """Add work to a record, and write it at once."""
        with LOCK:
            self.unsaved = merged({name: work}, self.unsaved)
            self.sync()

    def sync(self) -> None:
        """Read the file and write what is unsaved. If that fails, keep trying."""
        with LOCK:
            try:
                if self.file is not None:
                    self.saved = self.file.read()
                    self.file.require_writable()
                    if self.unsaved:
                        self.saved, self.unsaved = self.file.add(self.unsaved), {}
                self.trouble = ""
            except InputError as error:
                self.trouble = str(error)
                self._try_again()
            for listener in list(self.listeners):
                listener.refresh()

    def _try_again(self) -> None:
        if self._retry is not None:
            self._retry.cancel()
        with suppress(RuntimeError):  # a script has no event loop, and tries at its next answer
            self._retry = asyncio.get_running_loop().call_later(_RETRY, self.sync)


def not_saving(trouble: str) -> str:
    """Return the notice that answers cannot be kept; nothing if there is no trouble."""
    return text.message("error", trouble and f"Nothing is being saved. {trouble}")


_store_of = cache(Store)


def answer_store() -> Store:
    """Return the store that all widgets of this kernel share, or a new one if nothing is kept."""
    file = answer_file()
    return Store(None) if file is None else _store_of(file)
