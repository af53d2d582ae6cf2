"""A button whose click never overtakes what was typed or dragged before it.

While the kernel is busy, the browser holds back a control's later values, but sends a click at
once. So a click first asks the browser for an echo, which arrives behind those values.
"""

from collections.abc import Callable
from typing import Any

import ipywidgets as w
import traitlets

from .internals import running_a_cell
from .state import LOCK


class _Echo(w.Widget):
    """The browser copies `asked` to `answered`. That stays 0 if there is no browser."""

    asked = traitlets.Int(1).tag(sync=True)
    answered = traitlets.Int(0).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._waiting: list[Callable[[], None]] = []
        self._link = w.jsdlink((self, "asked"), (self, "answered"))
        self.observe(self._heard, "answered")

    def after(self, act: Callable[[], None]) -> None:
        """Call `act` once everything that the browser has held back is here."""
        if not self.answered or running_a_cell():
            act()
            return
        with LOCK:
            self._waiting.append(act)
            self.asked += 1

    def _heard(self, _: Any) -> None:
        while self._waiting:
            self._waiting.pop(0)()


class Button(w.Button):
    """An ipywidgets button that acts on what the learner saw when they pressed it."""

    _echo: _Echo | None = None

    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(description=description, **options)
        if Button._echo is None or Button._echo.comm is None:
            Button._echo = _Echo()

    def click(self) -> None:
        assert Button._echo is not None
        Button._echo.after(super().click)
