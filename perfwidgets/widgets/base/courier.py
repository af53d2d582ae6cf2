"""Sending the updates of many widgets in one message.

Each message costs the kernel, the server and the browser over a millisecond, and one move of a
slider changes about ten widgets.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w

from . import internals
from .state import LOCK


class Courier(anywidget.AnyWidget):
    """A widget with no view. Until its half in the browser is `ready`, it carries nothing."""

    _esm = Path(__file__).with_name("courier.js").read_text("utf-8")

    def __init__(self) -> None:
        super().__init__()
        self.ready, self._depth = False, 0
        self._letters: list[tuple[str, Any]] = []
        self._buffers: list[Any] = []
        self.on_msg(lambda *_: setattr(self, "ready", True))

    def carry(self, widgets: Iterable[w.Widget]) -> None:
        """Take over all later messages of these widgets, so that they stay in order."""
        for widget in widgets:
            internals.divert(widget, self._post)

    @contextmanager
    def parcel(self) -> Iterator[None]:
        """Send what is posted inside this block at its end."""
        with LOCK:
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1
                if self._letters and not self._depth:
                    letters, buffers = self._letters, self._buffers
                    self._letters, self._buffers = [], []
                    self.send(letters, buffers)

    def _post(self, address: str, message: Any, buffers: Sequence[Any]) -> None:
        with self.parcel():
            self._letters.append((address, message))
            self._buffers += buffers
