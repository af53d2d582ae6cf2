"""A bqplot figure with named layers, a legend, a colour bar and a sentence."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import bqplot as bq
import ipywidgets as w
import numpy as np
from numpy.typing import ArrayLike

from ..solver.simplex import Array, Mask
from . import text, theme
from .axis import Axis, Range
from .component import Component
from .heat import ColorBar, Heat
from .legend import Entry
from .theme import Look

_TRIANGLE_ASPECT = 1.1
_AIDS = ("_clicks", "_hidden")  # layers that are not data


def broken(paths: Array) -> Array:
    """Join paths shaped (k, m, ...) into one, with NaN between them to lift the pen."""
    gaps = np.full((len(paths), 1, *paths.shape[2:]), np.nan)
    return np.concatenate([paths, gaps], axis=1).reshape(-1, *paths.shape[2:])[:-1]


def assign(mark: w.Widget, **traits: Any) -> None:
    """Send the traits that differ, in one message."""
    changed = {name: new for name, new in traits.items() if not _same(getattr(mark, name), new)}
    if changed:
        with mark.hold_sync(), mark.hold_trait_notifications():
            for name, new in changed.items():
                setattr(mark, name, new)


def _same(old: Any, new: Any) -> bool:
    if isinstance(old, np.ndarray) and isinstance(new, np.ndarray):
        return old.size == new.size and old.tobytes() == new.tobytes()
    return not isinstance(new, np.ndarray) and old == new


class Chart(Component):
    """An x–y plot. Drawing a layer's name again gives the same mark new data.

    A layer's name is its legend entry, unless it starts with "_" or a `label` is given. A layer
    drawn with `answer=True` gets no data while `revealed` is false. `height` is "small", "medium"
    or "normal"; a `wide` chart takes a whole row of its panel.

    >>> chart = Chart("p₁", "score").line("Brier", [0, 0.5, 1], [-1, 0.5, 1])
    >>> chart.marks["Brier"].y.tolist()
    [-1.0, 0.5, 1.0]
    """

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
    ) -> None:
        super().__init__("chart", height, *["wide"] * wide)
        self.title, self.sentence, self.revealed = title, "", True
        self.x = Axis(x_label, x_range, log_x, "bottom", 6)
        self.y = Axis(y_label, y_range, log_y, "left", 4 if height == "small" else 7)
        self.marks: dict[str, Any] = {}
        self.legend: dict[str, list[Entry]] = {}
        self.color_bar: ColorBar | None = None
        self._scales = {"x": self.x.scale, "y": self.y.scale}
        self._ranks: dict[str, int] = {}
        self._homes: dict[str, Array] = {}
        self._depth, self._moving = 0, False
        margin = {"top": 6, "bottom": 42, "left": 65, "right": 12}
        self.figure = bq.Figure(fig_margin=margin, padding_y=0, display_toolbar=False)
        if height == "triangle":  # equal units on both axes, and no axes drawn
            self.y.margin = self.x.margin
            self.figure.fig_margin = dict.fromkeys(margin, 0)
            self.figure.min_aspect_ratio = self.figure.max_aspect_ratio = _TRIANGLE_ASPECT
        else:
            self.figure.axes = [self.x.widget, self.y.widget]
        self._above, self._below = w.HTML(), w.HTML()
        self.spares = [*self.spares, self.x.widget, self.y.widget]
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

    def _finish(self) -> None:
        if self._depth:
            return
        data = [mark for name, mark in self.marks.items() if mark.visible and name not in _AIDS]
        self.x.fit([np.asarray(mark.x, dtype=float) for mark in data])
        self.y.fit([np.asarray(mark.y, dtype=float) for mark in data])
        if (blank := not (data or self.revealed)) or "_hidden" in self.marks:
            x, y = (np.array([(s.min + s.max) / 2]) for s in self._scales.values())
            style = {"align": "middle", "colors": [theme.GREY], "default_size": 13.0}
            notice = np.array(["Hidden until you lock in"])
            assign(
                self._mark("_hidden", bq.Label, 3), x=x, y=y, text=notice, visible=blank, **style
            )
        if "_clicks" in self.marks:
            ends = {key: np.array([s.min, s.max]) for key, s in self._scales.items()}
            assign(self.marks["_clicks"], **ends)
        if len(self.figure.marks) != len(self.marks):
            self.figure.marks = [
                self.marks[k] for k in sorted(self.marks, key=self._ranks.__getitem__)
            ]
        keys = "".join(entry.html() for entry in self.entries())
        self._above.value = text.block("title", self.title)
        self._below.value = (
            (self.color_bar.html() if self.color_bar else "")
            + f'<div class="pw-legend">{keys}</div>'
            + text.block("note", self.sentence)
        )

    def _mark(self, name: str, kind: type, rank: int) -> Any:
        if name not in self.marks:
            self.marks[name], self._ranks[name] = kind(scales=self._scales), rank
        if not isinstance(self.marks[name], kind):
            raise ValueError(f"The layer {name!r} is of another kind. Choose another name.")
        return self.marks[name]

    def _place(self, x: ArrayLike, y: ArrayLike, answer: bool) -> tuple[Array, Array]:
        xs, ys = self.x.place(x), self.y.place(y)
        if xs.shape[-1] != ys.shape[-1]:
            raise ValueError(f"There are {xs.shape[-1]} x values but {ys.shape[-1]} y values.")
        hidden = (answer and not self.revealed) or not np.isfinite(xs + ys).any()
        return (np.empty(0), np.empty(0)) if hidden else (xs, ys)

    def _keys(self, name: str, label: str | None, shown: bool, kind: str, look: Look) -> "Chart":
        words = label if label is not None else "" if name.startswith("_") else name
        self.legend[name] = [Entry(words, kind, look)] if shown and words else []
        self._finish()
        return self

    def entries(self) -> list[Entry]:
        """Return the legend as it stands."""
        return [entry for entries in self.legend.values() for entry in entries]

    def line(
        self,
        name: str,
        x: ArrayLike,
        y: ArrayLike,
        color: str = theme.BLUE,
        style: str = "solid",
        *,
        width: float = 2,
        opacity: float = 1,
        label: str | None = None,
        answer: bool = False,
        key: str | None = None,
    ) -> "Chart":
        """Draw a line, broken at NaN. `style` is "solid", "dashed" or "dotted"."""
        xs, ys = self._place(x, y, answer)
        drawn = np.flatnonzero(np.isfinite(xs + ys))
        end = drawn[-1] + 1 if len(drawn) else 0  # bqplot fails on a trailing NaN
        ys = np.where(np.isnan(xs), np.nan, ys)[:end]
        assign(
            self._mark(name, bq.Lines, 2),
            x=xs[:end],
            y=ys,
            visible=bool(end),
            colors=[color],
            line_style=style,
            stroke_width=width,
            opacities=[opacity],
        )
        ink = theme.INK if color == theme.DARK else color
        return self._keys(name, label, bool(end), key or style, Look(ink))

    def lines(
        self,
        name: str,
        x: ArrayLike,
        series: ArrayLike,
        labels: Sequence[str],
        *,
        answer: bool = False,
    ) -> "Chart":
        """Draw each row of `series` in its own colour; rows past the labels are grey."""
        xs, ys = self._place(x, np.atleast_2d(series), answer)
        if len(xs) == 1:  # bqplot would squeeze k series of one point into one series of k
            xs, ys = np.repeat(xs, 2), np.repeat(ys, 2, axis=1)
        named = list(zip(labels, theme.SERIES, strict=False))[: len(ys)]
        rest = len(ys) - len(named)
        assign(
            self._mark(name, bq.Lines, 2),
            x=xs,
            y=ys,
            visible=bool(len(xs)),
            colors=[color for _, color in named] + [theme.GREY] * rest or [theme.GREY],
            opacities=[1.0] * len(named) + [0.35] * rest,
        )
        named += [("others", theme.GREY)] * bool(rest)
        self.legend[name] = [Entry(label, "solid", Look(color)) for label, color in named]
        self._finish()
        return self

    def points(
        self,
        name: str,
        x: ArrayLike,
        y: ArrayLike,
        look: Look = theme.DOT,
        *,
        label: str | None = None,
        answer: bool = False,
    ) -> "Chart":
        """Draw points."""
        xs, ys = self._place(x, y, answer)
        kept = np.isfinite(xs + ys)
        assign(
            self._mark(name, bq.Scatter, 3),
            x=xs[kept],
            y=ys[kept],
            visible=bool(kept.any()),
            colors=[look.color],
            marker=look.marker,
            default_size=look.size,
            stroke=look.stroke,
            stroke_width=1.2,
            opacities=np.array([look.opacity]),
        )
        return self._keys(name, label, bool(kept.any()), "point", look)

    def area(
        self,
        name: str,
        x: ArrayLike,
        y: ArrayLike,
        color: str = theme.BLUE,
        *,
        opacity: float = 0.25,
        label: str | None = None,
        answer: bool = False,
    ) -> "Chart":
        """Fill the polygon with corners (x, y)."""
        xs, ys = self._place(x, y, answer)
        kept = np.isfinite(xs + ys)
        assign(
            self._mark(name, bq.Lines, 1),
            x=xs[kept],
            y=ys[kept],
            visible=bool(kept.any()),
            stroke_width=0.0,
            fill="inside",
            fill_colors=[color],
            fill_opacities=[opacity],
        )
        return self._keys(name, label, bool(kept.any()), "area", Look(color, opacity=opacity))

    def bars(
        self,
        name: str,
        x: ArrayLike,
        heights: ArrayLike,
        color: str = theme.BLUE,
        *,
        width: float = 0.7,
        label: str | None = None,
        answer: bool = False,
    ) -> "Chart":
        """Draw bars from 0, centred on x."""
        xs = np.add.outer(np.asarray(x, dtype=float), np.array([-0.5, -0.5, 0.5, 0.5]) * width)
        tops = np.asarray(heights, dtype=float)[:, None]
        ys = np.where([False, True, True, False], np.where(np.isfinite(tops), tops, 0), 0)
        return self.area(
            name, xs.ravel(), ys.ravel(), color, opacity=0.9, label=label, answer=answer
        )

    def words(
        self, name: str, x: ArrayLike, y: ArrayLike, words: Sequence[str], **style: Any
    ) -> "Chart":
        """Write text at points. `style` takes the traits of `bqplot.Label`."""
        defaults = {"colors": [theme.INK], "default_size": 12.0, "font_weight": "normal"}
        assign(
            self._mark(name, bq.Label, 3),
            x=self.x.place(x),
            y=self.y.place(y),
            text=np.array(words, dtype=str),
            visible=bool(len(words)),
            apply_clip=False,
            **(defaults | style),
        )
        self._finish()
        return self

    def heat(
        self,
        values: Array | None,
        bar: ColorBar | None,
        x: tuple[float, float],
        y: tuple[float, float],
        inside: Mask | None = None,
    ) -> "Chart":
        """Fill a rectangle with `values[row, column]`, rows rising in y; None clears it."""
        mark = self._mark("_heat", Heat, 0)
        with mark.hold_sync():
            if values is None or bar is None:
                mark.paint(np.full((1, 1), np.nan))
            else:
                mark.paint(bar.shades(values), inside)
            assign(mark, x=np.array(x, dtype=float), y=np.array(y, dtype=float))
            mark.visible = values is not None
        self.color_bar = bar if mark.visible else None
        self._finish()
        return self

    def say(self, sentence: str, answer: str = "") -> "Chart":
        """Set the sentence below the plot; `answer` is added once revealed."""
        self.sentence = f"{sentence} {answer}".strip() if self.revealed else sentence
        self._finish()
        return self

    def on_click(self, callback: Callable[[float, float], None]) -> None:
        """Call `callback(x, y)` on a click anywhere in the plot."""

        def clicked(mark: Any, event: dict[str, Any]) -> None:
            x, y = event["data"]["click_x"], event["data"]["click_y"]
            callback(10**x if self.x.log else x, 10**y if self.y.log else y)

        # Lines swallow clicks, so a transparent image lies over everything but the handles.
        self._mark("_clicks", Heat, 4).on_element_click(clicked)
        self._finish()

    def on_drag(self, name: str, callback: Callable[[Array, Array], None], **limits: bool) -> None:
        """Make a layer of points draggable, and call `callback(x, y)` as they move.

        The points then go to where `move` last put them, which the callback may have changed.
        `limits` is `restrict_x` or `restrict_y`.
        """
        mark = self._mark(name, bq.Scatter, 5)
        self._ranks[name] = 5
        assign(mark, enable_move=True, update_on_move=True, drag_size=1.5, **limits)

        def moved(change: Any) -> None:
            place = np.array([mark.x, mark.y], dtype=float)
            # One drag changes x and y, and both callbacks see both new values.
            if not self._moving and not np.array_equal(place, self._homes.get(name, place)):
                callback(*place)
                with self._placing():
                    assign(mark, x=self._homes[name][0], y=self._homes[name][1])

        mark.observe(moved, ["x", "y"])
        self._finish()

    @contextmanager
    def _placing(self) -> Iterator[None]:
        self._moving = True
        try:
            yield
        finally:
            self._moving = False

    def move(self, name: str, x: ArrayLike, y: ArrayLike, look: Look = theme.REPORT) -> None:
        """Place draggable points without calling back."""
        with self._placing():
            self.points(name, x, y, look)
        self._homes[name] = np.array([self.marks[name].x, self.marks[name].y], dtype=float)

    def charts(self) -> list["Chart"]:
        return [self]

    def describe(self) -> str:
        axes = (
            f"Plot of {self.y.label} against {self.x.label}." if self.figure.axes else "Triangle."
        )
        keys = "; ".join(entry.label for entry in self.entries())
        return " ".join(
            filter(None, [self.title, axes, keys and f"It shows: {keys}.", self.sentence])
        )
