"""Sending the updates of many widgets in one message.

Each message costs the kernel, the server and the browser over a millisecond, and one move of a
slider changes about ten widgets.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from weakref import WeakSet

import ipywidgets as w

from . import internals
from .scripted import Scripted
from .state import LOCK


class Courier(Scripted):
    """A widget with no view. Until its half in the browser is `ready`, it carries nothing."""

    _esm = Path(__file__).with_name("courier.js").read_text("utf-8")

    def __init__(self) -> None:
        super().__init__()
        self.ready, self._depth = False, 0
        self._letters: list[tuple[str, Any]] = []
        self._buffers: list[Any] = []
        self._carried = WeakSet[w.Widget]()
        self.on_msg(self._greeted)

    def _greeted(self, *_: object) -> None:
        """The script has started. After a reload, it has missed whatever was sent until now."""
        with self.parcel():
            self.ready = True
            for widget in self._carried:
                widget.send_state()

    def carry(self, widgets: Iterable[w.Widget]) -> None:
        """Take over all later messages of these widgets, so that they stay in order."""
        for widget in widgets:
            internals.divert(widget, self._post)
            self._carried.add(widget)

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
                    self.tell(letters, buffers)

    def _post(self, address: str, message: Any, buffers: Sequence[Any]) -> None:
        with self.parcel():
            self._letters.append((address, message))
            self._buffers += buffers
