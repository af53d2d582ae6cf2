"""Clicks on a chart, and handles to drag."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from ...core.simplex import Array
from ..base import internals
from .canvas import CLICKS, Canvas
from .heat import Heat, ValuedScatter


class Pointable(Canvas):
    """A canvas that reports where the user points."""

    @cached_property
    def _homes(self) -> dict[str, Array]:
        """Where each draggable layer belongs. Being anywhere else is the user's doing."""
        return {}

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

        The points then go to where `move` last put them, which the callback may have changed.
        `limits` is `restrict_x` or `restrict_y`.
        """
        mark = self._mark(name, ValuedScatter, 5)
        self._ranks[name] = 5
        internals.assign(mark, enable_move=True, update_on_move=True, drag_size=1.5, **limits)

        def moved(change: Any) -> None:
            place = np.array([mark.x, mark.y], dtype=float)
            # One drag changes x and y, and both callbacks see both new values.
            if not np.array_equal(place, self._homes.get(name, place)):
                callback(*place)
                internals.assign(mark, x=self._homes[name][0], y=self._homes[name][1])

        mark.observe(moved, ["x", "y"])
        self._finish()
