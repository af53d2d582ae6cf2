"""A bqplot figure with its axes, named marks, legend, colour bar and sentence."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self, Unpack

import bqplot as bq
import numpy as np
from numpy.typing import ArrayLike

from ...core.errors import InputError
from ...core.simplex import Array
from ..base import text, theme
from ..base.component import Component, Html, Options
from ..base.traits import assign
from .axis import Axis, Range
from .heat import ColorBar, ValuedScatter
from .legend import Key

_ASPECTS = {"triangle": 1.1, "scene": 1.5}
"""Width over height of the charts that are pictures: equal units on both axes, and none drawn."""
CLICKS, _NOTICE = "_clicks", "_hidden"  # marks that are not data
_SENTENCE = "_sentence"


@dataclass(frozen=True)
class Setting:
    """How words keep clear of each other in a figure of any size.

    They stay as far from their `anchors`, in letters, as on screen. They may be `room` wide, in
    units of x, and then `grows` says whether more lines go "up" or "down". They are left out if a
    unit of x is fewer than `least` letters long.
    """

    anchors: ArrayLike | None = None
    room: float = math.inf
    grows: str = ""
    least: float = 0


class Words(bq.Label):
    """Text that keeps what an export needs: its `source`, with any formulas, and its `setting`."""

    source: Sequence[str] = ()
    setting = Setting()


class Canvas(Component):
    """What a `Chart` draws on, and what an export reads."""

    def __init__(
        self,
        x_label: str = "",
        y_label: str = "",
        title: str = "",
        *,
        x_range: Range = (None, None),
        y_range: Range = (None, None),
        log_x: bool = False,
        log_y: bool = False,
        height: str = "normal",
        wide: bool = False,
        **options: Unpack[Options],
    ) -> None:
        if height not in ("small", "medium", "normal", *_ASPECTS):
            raise InputError(f"The height is 'small', 'medium' or 'normal', not {height!r}.")
        super().__init__("chart", height, "wide" if wide else "column", **options)
        self.title, self.sentence, self.revealed = title, "", True
        self.x = Axis(x_label, x_range, log_x, "bottom", 6)
        self.y = Axis(y_label, y_range, log_y, "left", 4 if height == "small" else 7)
        self.marks: dict[str, Any] = {}
        self.legend: dict[str, list[Key]] = {}
        self.color_bar: ColorBar | None = None
        self._scales = {"x": self.x.scale, "y": self.y.scale}
        self._ranks: dict[str, int] = {}
        # Where each draggable layer belongs, and those that the user is holding somewhere else.
        self._homes: dict[str, Array] = {}
        self._held: set[str] = set()
        self._depth = 0
        self._drawn: set[str] = set()
        self._drawn_last_time: set[str] = set()
        margin = {"top": 6, "bottom": 40, "left": 60, "right": 14}
        self.figure = bq.Figure(fig_margin=margin, padding_y=0, display_toolbar=False)
        if height in _ASPECTS:
            self.y.margin = self.x.margin
            self.figure.fig_margin = dict.fromkeys(margin, 0)
            self.figure.min_aspect_ratio = self.figure.max_aspect_ratio = _ASPECTS[height]
        else:
            self.figure.axes = [self.x.widget, self.y.widget]
        self._above, self._below = Html(), Html()
        self.adopt(self.x.widget, self.y.widget)
        self.arrange(self._above, self.figure, self._below)
        self._finish()

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """Group changes, so that the axes and the legend are set once at the end."""
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            self._finish()

    @contextmanager
    def replacing(self) -> Iterator[None]:
        """Hide whatever the last block of this kind drew, if this one leaves it out."""
        self._drawn = set(self._held)
        with self.drawing():
            yield
            for name in self._drawn_last_time - self._drawn:
                self._hide(name)
            self._drawn_last_time = self._drawn - {CLICKS}

    def _hide(self, name: str) -> None:
        if name == _SENTENCE:
            self.sentence = ""
            return
        self.marks[name].visible, self.legend[name] = False, []
        if isinstance(self.marks[name], ValuedScatter):
            self.marks[name].bar = None

    def _finish(self) -> None:
        if self._depth:
            return
        data = [
            mark
            for name, mark in self.marks.items()
            if mark.visible and name not in (CLICKS, _NOTICE, *self._held)
        ]
        self.x.fit([np.asarray(mark.x, dtype=float) for mark in data])
        self.y.fit([np.asarray(mark.y, dtype=float) for mark in data])
        if self.figure.axes and self.y.label:  # long numbers push the axis's label outwards
            more = 7 * max(max(map(len, self.y.ticks.values()), default=0) - 5, 0)
            assign(self.figure, fig_margin=self.figure.fig_margin | {"left": 60 + more})
            assign(self.y.widget, label_offset=f"{46 + more}px")
        if (blank := self.y.blank or not (data or self.revealed)) or _NOTICE in self.marks:
            x, y = (np.array([(s.min + s.max) / 2]) for s in self._scales.values())
            style = {"align": "middle", "colors": [theme.GREY], "default_size": 13.0}
            notice = np.array(["Hidden until you lock in"])
            assign(self._mark(_NOTICE, Words, 3), x=x, y=y, text=notice, visible=blank, **style)
        if CLICKS in self.marks:
            ends = {key: np.array([s.min, s.max]) for key, s in self._scales.items()}
            assign(self.marks[CLICKS], **ends)
        if len(self.figure.marks) != len(self.marks):
            self.figure.marks = [
                self.marks[k] for k in sorted(self.marks, key=self._ranks.__getitem__)
            ]
        keys = "".join(entry.html() for entry in self.entries())
        self._above.value = text.block("title", self.title)
        self._below.value = (
            "".join(bar.html() for bar in self.color_bars())
            + f'<div class="pw-legend">{keys}</div>'
            + text.block("caption", self.sentence)
        )

    def _mark(self, name: str, kind: type, rank: int) -> Any:
        self._drawn.add(name)
        if name not in self.marks:
            self.marks[name], self._ranks[name] = kind(scales=self._scales), rank
        if not isinstance(self.marks[name], kind):
            raise ValueError(f"The layer {name!r} is of another kind. Choose another name.")
        return self.marks[name]

    def entries(self) -> list[Key]:
        """Return the legend as it stands."""
        return [entry for entries in self.legend.values() for entry in entries]

    def color_bars(self) -> list[ColorBar]:
        """Return the colour bars of the heat map and of points, each once."""
        points = (mark.bar for mark in self.marks.values() if isinstance(mark, ValuedScatter))
        return list(dict.fromkeys(filter(None, (self.color_bar, *points))))

    def say(self, sentence: str, answer: str = "") -> Self:
        """Set the sentence below the plot; `answer` is added once revealed."""
        self._drawn.add(_SENTENCE)
        self.sentence = f"{sentence} {answer}".strip() if self.revealed else sentence
        self._finish()
        return self

    def describe(self) -> str:
        axes = (
            f"Plot of {self.y.label} against {self.x.label}." if self.figure.axes else "Triangle."
        )
        keys = "; ".join(entry.label for entry in self.entries())
        shows = f"It shows: {keys}." if keys else ""
        return text.sentences(self.description, self.title, axes, shows, self.sentence)
