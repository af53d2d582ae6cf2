"""Clicks on a chart, and handles to drag."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...core.simplex import Array
from ..base.traits import assign
from .canvas import CLICKS, Canvas
from .heat import Heat, ValuedScatter


class Pointable(Canvas):
    """A canvas that reports where the user points."""

    def on_click(self, callback: Callable[[float, float], None]) -> None:
        """Call `callback(x, y)` on a click anywhere in the plot."""

        def clicked(mark: Any, event: dict[str, Any]) -> None:
            x, y = event["data"]["click_x"], event["data"]["click_y"]
            callback(10**x if self.x.log else x, 10**y if self.y.log else y)

        # Lines swallow clicks, so a transparent image lies over everything but the handles.
        self._mark(CLICKS, Heat, 4).on_element_click(clicked)
        self._finish()

    def on_drag(self, name: str, callback: Callable[[Array, Array], None], **limits: bool) -> None:
        """Make a layer of points draggable, and call `callback(x, y)` as they move.

        A point stays under the pointer while it is held, however late the kernel's answers come.
        On release it goes to where `move` last put it, which the callback may have changed.
        `limits` is `restrict_x` or `restrict_y`.
        """
        mark = self._mark(name, ValuedScatter, 5)
        shadow = self._mark(shadow_of(name), ValuedScatter, 3)
        self._ranks[name], shadow.visible = 5, False
        assign(mark, enable_move=True, update_on_move=True, drag_size=1.5, **limits)

        def arrive(place: Array) -> None:
            # One drag changes x and y, and both callbacks see both new values.
            if not np.allclose(place, self._homes.get(name, place), rtol=1e-12, atol=0):
                callback(*place)
            if name in self._homes and name not in self._held:
                assign(mark, x=self._homes[name][0], y=self._homes[name][1])

        def released(_: object, event: dict[str, Any]) -> None:
            # The last move may still be waiting in the browser, but the event has its place.
            place = np.array([mark.x, mark.y], dtype=float)
            place[:, event["index"]] = event["point"]["x"], event["point"]["y"]
            self._held.discard(name)
            assign(shadow, x=np.empty(0), y=np.empty(0), visible=False)
            arrive(place)

        mark.observe(lambda _: arrive(np.array([mark.x, mark.y], dtype=float)), ["x", "y"])
        mark.on_drag_start(lambda *_: self._held.add(name))
        mark.on_drag_end(released)
        self._finish()


def shadow_of(name: str) -> str:
    """Return the layer that shows where the points of a held layer belong."""
    return f"_shadow of {name}"
