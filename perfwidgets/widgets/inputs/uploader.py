"""A button that brings a file from the browser, however small the server's messages must be."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ...core.errors import InputError

Delivery = Callable[[], tuple[str, bytes]]
"""Returns a file's name and content, or raises the reason that it did not come."""


class Uploader(anywidget.AnyWidget):
    """Calls `deliver` for each file. One past the `limit`, in bytes, never leaves the browser."""

    _esm = Path(__file__).with_name("uploader.js").read_text("utf-8")
    description = traitlets.Unicode().tag(sync=True)
    accept = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int().tag(sync=True)

    def __init__(
        self, description: str, accept: str, limit: int, deliver: Callable[[Delivery], object]
    ) -> None:
        super().__init__(description=description, accept=accept, limit=limit)
        self._deliver, self._content = deliver, bytearray()
        self.on_msg(self._receive)

    def _receive(self, _: object, about: Mapping[str, Any], buffers: Sequence[bytes]) -> None:
        try:
            if about.get("start") == 0:
                self._content = bytearray()
            whole = about.get("start") == len(self._content) and about["size"] <= self.limit
            if whole:
                self._content += b"".join(buffers)
            if not whole or len(self._content) >= about["size"]:
                content, self._content = bytes(self._content), bytearray()
                self._deliver(lambda: self._file(about, content if whole else None))
        finally:
            # If a script takes over two seconds to start, as on a slow phone, anywidget drops every
            # message to its model. The layout is a plain widget, so the script listens there.
            self.layout.send({})

    def _file(self, about: Mapping[str, Any], content: bytes | None) -> tuple[str, bytes]:
        name, size = about["name"], about.get("size", 0)
        if size > self.limit:
            raise InputError(
                f"{name} has {size / 1e6:,.1f} MB, which is over the limit of "
                f"{self.limit / 1e6:,.0f} MB here. Choose a smaller file."
            )
        if content is None:
            raise InputError(f"{name} did not arrive whole. Close it elsewhere, and try again.")
        return name, content
