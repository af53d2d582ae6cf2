"""The one adapter from bqplot marks to matplotlib: a chart, drawn on given axes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

import bqplot as bq
import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from ...core.simplex import Array
from ..base import theme
from .axis import Axis
from .canvas import CLICKS, Canvas, Words
from .heat import ColorBar, Heat, ValuedScatter
from .legend import Key
from .lettering import Lettering

BASE_SIZE = 11
"""The size of words, in points, at a `scale` of 1."""
SMALL = 0.87
_ON_SCREEN = 21
"""About how many letters long a triangle's side is on screen."""
_SHORTEST = 8
"""The narrowest that a line of a name is made, in letters as wide as they are high."""
_MARKERS = {
    "circle": ("o", 1.0),
    "square": ("s", 0.8),
    "diamond": ("d", 0.85),
    "triangle-up": ("^", 1.3),
    "triangle-down": ("v", 1.3),
    "cross": ("P", 1.2),
}
_STYLES: dict[str, Any] = {"dashed": "--", "dotted": ":", "dash_dotted": "-."}


def _color(color: str | None) -> Any:
    return "none" if color is None else mpl.rcParams["text.color"] if color == theme.INK else color


def _scale_of(bar: ColorBar) -> dict[str, Any]:
    ramp = LinearSegmentedColormap.from_list("perfwidgets", bar.colors)
    return {"cmap": ramp.with_extremes(bad=(0, 0, 0, 0)), "norm": Normalize(bar.low, bar.high)}


@dataclass
class Pen:
    """Draws charts with words of a `size`, in points. Marks keep in proportion to the words."""

    size: float
    lettering: Lettering = field(default_factory=Lettering)

    @property
    def scale(self) -> float:
        """The size of marks, against their usual one."""
        return self.size / BASE_SIZE

    def text(
        self, words: str, room: float, size: float = 1, weight: str = "normal"
    ) -> tuple[str, Any]:
        """Return words that fit `room` points, and their properties. `size` is relative."""
        weight = self.lettering.weight(words, weight)
        style = {**self.lettering.style(words), "size": size * self.size, "weight": weight}
        return self.lettering.fitted(words, room, size * self.size, weight), style

    def _lines(self, axes: Axes, mark: Any, order: int) -> None:
        if mark.fill == "inside":
            color, opacity = _color(mark.fill_colors[0]), mark.fill_opacities[0]
            axes.fill(mark.x, mark.y, color=color, alpha=opacity, linewidth=0, zorder=order)
            return
        styles = zip(np.atleast_2d(mark.y), cycle(mark.colors), cycle(mark.opacities or [1]))
        for y, color, opacity in styles:
            axes.plot(
                mark.x,
                y,
                color=_color(color),
                alpha=opacity,
                linewidth=0.8 * self.scale * mark.stroke_width,
                linestyle=_STYLES.get(mark.line_style, "-"),
                marker="",
                zorder=order,
            )

    def _points(self, axes: Axes, mark: ValuedScatter, order: int) -> None:
        marker, area = _MARKERS[mark.marker]
        colors: dict[str, Any] = {"color": _color(mark.colors[0])}
        if mark.bar:
            values = mark.values.clip(mark.bar.low, mark.bar.high)
            colors = {"c": values, "plotnonfinite": True, **_scale_of(mark.bar)}
            colors["cmap"] = colors["cmap"].with_extremes(bad=theme.GREY)
        axes.scatter(
            mark.x,
            mark.y,
            s=0.7 * area * mark.default_size * self.scale**2,
            marker=marker,
            edgecolors=_color(mark.stroke),
            linewidths=0.9 * self.scale,
            alpha=float(mark.opacities[0]),
            zorder=order,
            **colors,
        )

    def _words(
        self, axes: Axes, mark: Words, order: int, unit: float, ends: tuple[float, float]
    ) -> Array:
        """Write words, where a `unit` is so many points. Return how far they pass y's `ends`."""
        setting, size = mark.setting, 0.85 * mark.default_size / BASE_SIZE
        places, letter, beyond = np.column_stack([mark.x, mark.y]), size * self.size, np.zeros(2)
        anchors = places if setting.anchors is None else np.reshape(setting.anchors, (-1, 2))
        offsets = (places - anchors) * _ON_SCREEN * self.size
        offsets[:, 1] += {"up": -0.55, "down": 0.55}.get(setting.grows, 0) * letter
        for anchor, offset, words in zip(anchors, offsets, mark.source or mark.text, strict=True):
            room = (setting.room - 0.1) * unit + 1.3 * self.size  # it starts outside the corner
            if room < _SHORTEST * self.size:  # so it reaches further out
                needed = self.lettering.width(
                    str(words), letter, self.lettering.weight(str(words), mark.font_weight)
                )
                further = np.clip(needed - room, 0, _SHORTEST * self.size - room)
                offset[0] += {"start": -further, "end": further}.get(mark.align, 0)
                room += further + 0.01
            lines, style = self.text(str(words), room, size, mark.font_weight)
            axes.annotate(
                lines,
                tuple(anchor),
                xytext=tuple(offset),
                textcoords="offset points",
                annotation_clip=False,
                color=_color(mark.colors[0]),
                rotation=-mark.rotate_angle,
                ha={"start": "left", "middle": "center", "end": "right"}[mark.align],
                va={"up": "bottom", "down": "top"}.get(setting.grows, "center"),
                zorder=order,
                **style,
            )
            if setting.grows:
                side = int(setting.grows == "up")
                start = ((anchor[1] - ends[side]) * unit + offset[1]) * (1 if side else -1)
                beyond[side] = start + 1.25 * letter * (lines.count("\n") + 1)
        return beyond

    def _heat(self, axes: Axes, mark: Heat, order: int, bar: ColorBar) -> None:
        image = axes.imshow(
            bar.low + mark.shades.astype(float) * (bar.high - bar.low),
            origin="lower",
            aspect="auto",
            extent=(mark.x[0], mark.x[1], mark.y[0], mark.y[1]),
            interpolation="bilinear",
            zorder=order,
            **_scale_of(bar),
        )
        if len(mark.outline):
            image.set_clip_path(Polygon(mark.outline, transform=axes.transData))

    def chart(self, axes: Axes, chart: Canvas, room: tuple[float, float]) -> float:
        """Draw on axes of about `room` points. Return how far a picture's words hang below them."""
        x, y = ((axis.scale.min, axis.scale.max) for axis in (chart.x, chart.y))
        width = room[0] if chart.figure.axes else min(room[0], room[1] * np.ptp(x) / np.ptp(y))
        unit, beyond = width / np.ptp(x), np.zeros(2)
        for order, mark in enumerate(chart.figure.marks, start=3):
            if not mark.visible or mark is chart.marks.get(CLICKS):
                continue
            if isinstance(mark, Heat) and chart.color_bar:
                self._heat(axes, mark, order, chart.color_bar)
            elif isinstance(mark, ValuedScatter):
                self._points(axes, mark, order)
            elif isinstance(mark, bq.Lines):
                self._lines(axes, mark, order)
            elif unit >= mark.setting.least * self.size:
                beyond = np.maximum(beyond, self._words(axes, mark, order, unit, y))
        self._frame(axes, chart, room, beyond[1])
        axes.set(xlim=x, ylim=y)
        return beyond[0]

    def _frame(self, axes: Axes, chart: Canvas, room: tuple[float, float], rise: float) -> None:
        title, style = self.text(chart.title, max(room[0], _SHORTEST * self.size), weight="bold")
        axes.set_title(
            title,
            loc="left" if chart.figure.axes else "center",
            pad=rise + 0.6 * self.size,
            **style,
        )
        if not chart.figure.axes:
            axes.set_aspect("equal", anchor="N")
            axes.set_axis_off()
            return
        self._axis(axes.xaxis, chart.x, room[0], across=True)
        self._axis(axes.yaxis, chart.y, room[1], across=False)

    def _axis(self, target: Any, axis: Axis, length: float, across: bool) -> None:
        """Label an axis. Numbers that crowd are thinned, and names are wrapped or slanted."""
        ticks, each, wide = dict(axis.ticks), np.inf, 1.3 * _SHORTEST * self.size
        style = self.text("".join(ticks.values()), np.inf)[1]
        if axis.names:
            each = 0.9 * length / len(ticks) if across else wide
            words = " ".join(ticks.values()).split()
            if across and any(self.lettering.width(x, self.size) > each for x in words):
                each = 1.5 * wide if each > 3.5 * self.size else np.inf
                style |= {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
        elif len(ticks) > 3:
            widest = max(map(len, ticks.values())) * 0.6 if across else 0.8
            if len(ticks) * (widest + 0.4) * self.size > length:
                ticks = dict(list(ticks.items())[::2])
        target.set_ticks(list(ticks), [self.text(x, each)[0] for x in ticks.values()], **style)
        label, style = self.text(axis.label, max(length, wide))
        target.set_label_text(label, **style)

    def bar(
        self, parent: Any, axes: Sequence[Axes], bar: ColorBar, length: float, below: bool
    ) -> None:
        """Draw a colour bar about `length` points long, beside or `below` some axes of a figure."""
        scale = ScalarMappable(**_scale_of(bar))
        drawn = parent.colorbar(
            scale,
            ax=axes,
            location="bottom" if below else "right",
            shrink=0.72,
            aspect=24,
            pad=0.02,
            panchor=False,
        )
        ticks = bar.ticks(5 if length > 16 * self.size else 3)
        places = [bar.low + at * (bar.high - bar.low) for at in ticks]
        drawn.set_ticks(places, labels=list(ticks.values()), **self.text("≤−", np.inf, SMALL)[1])
        label, style = self.text(bar.label, length, SMALL)
        drawn.set_label(label, **style)
        drawn.outline.set_visible(False)

    def handle(self, entry: Key, room: float = np.inf) -> Line2D:
        """Return a labelled line with no data, which stands for an entry in a legend."""
        look, kind = entry.look, entry.kind
        style: dict[str, Any] = {"ls": _STYLES.get(kind, "-"), "lw": 1.5 * self.scale, "marker": ""}
        if kind == "area":
            style |= {"lw": 0.7 * self.size, "alpha": look.opacity, "solid_capstyle": "butt"}
        elif kind == "point":
            style |= {"ls": "none", "marker": _MARKERS[look.marker][0], "mec": _color(look.stroke)}
        elif kind == "arrow":
            style |= {"marker": "4", "lw": self.scale}
        label = self.text(entry.label, room, SMALL)[0]
        hidden = label.startswith("_")  # by matplotlib's custom
        style["label"] = f" {label}" if hidden else label
        return Line2D([], [], color=_color(look.color), ms=8 * self.scale, mew=self.scale, **style)

    def legend(self, parent: Any, entries: Sequence[Key], room: float, **place: Any) -> None:
        """Give axes or a figure a legend, in as many columns as fit `room` points."""
        size = SMALL * self.size
        widths = [self.lettering.width(entry.label, size) + 3.9 * size for entry in entries]

        def across(columns: int) -> float:
            return sum(part.max() for part in np.array_split(widths, columns))

        most = 1 if "right" in place["loc"] else len(entries)
        legend = parent.legend(
            handles=[self.handle(entry, room - 3.9 * size) for entry in entries],
            ncols=max((k for k in range(1, most + 1) if across(k) <= room), default=1),
            frameon=False,
            fontsize=size,
            handlelength=1.8,
            handletextpad=0.6,
            columnspacing=1.3,
            **place,
        )
        for text, entry in zip(legend.get_texts(), entries, strict=True):
            text.set(**self.lettering.style(entry.label))
