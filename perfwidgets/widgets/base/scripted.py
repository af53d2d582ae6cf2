"""A widget with a script of our own in the browser."""

from collections.abc import Sequence
from typing import Any

import anywidget


class Scripted(anywidget.AnyWidget):
    """Its script listens for "msg:custom" on `model.get("layout")`, not on its own model.

    If a script takes over two seconds to start, as on a slow phone, anywidget drops every message
    to that model from then on. The layout is a plain widget, and always gets its messages.
    """

    def tell(self, content: object, buffers: Sequence[Any] = ()) -> None:
        """Send a message to the script."""
        self.layout.send(content, list(buffers))
