"""The one adapter from bqplot marks to matplotlib, for saved figures and stored pictures."""

import textwrap
from base64 import b64encode
from collections.abc import Sequence
from io import BytesIO
from itertools import cycle
from os import PathLike
from pathlib import Path
from typing import Any

import bqplot as bq
import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Polygon

from ...core.errors import InputError
from ...core.files import write_whole
from ...core.inputs import as_number
from ...core.typed_numbers import read_number
from ..base import theme
from .canvas import CLICKS, Canvas
from .heat import Heat
from .legend import Key

Size = tuple[float, float] | str | None
_RAMP = LinearSegmentedColormap.from_list("perfwidgets", theme.HEAT)
_MARKERS = {
    "circle": ("o", 1.0),
    "square": ("s", 0.8),
    "diamond": ("d", 0.85),
    "triangle-up": ("^", 1.3),
    "triangle-down": ("v", 1.3),
    "cross": ("P", 1.2),
}
_STYLES: dict[str, Any] = {"dashed": "--", "dotted": ":", "dash_dotted": "-."}
_SETTINGS: dict[Any, Any] = {
    "text.parse_math": False,  # "$5 or $6" is a name, not a formula
    "text.usetex": False,
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#77777f",
}


def _color(color: str | None) -> str:
    return "none" if color is None else "#222222" if color == theme.INK else color


def _draw_lines(axes: Axes, mark: Any, order: int, scale: float) -> None:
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
            linewidth=0.8 * scale * mark.stroke_width,
            linestyle=_STYLES.get(mark.line_style, "-"),
            zorder=order,
        )


def _draw_points(axes: Axes, mark: Any, order: int, scale: float) -> None:
    marker, area = _MARKERS[mark.marker]
    axes.scatter(
        mark.x,
        mark.y,
        s=0.7 * area * mark.default_size * scale**2,
        marker=marker,
        color=_color(mark.colors[0]),
        edgecolors=_color(mark.stroke),
        linewidths=0.9 * scale,
        alpha=float(mark.opacities[0]),
        zorder=order,
    )


def _draw_words(axes: Axes, mark: Any, order: int, scale: float) -> None:
    for x, y, words in zip(mark.x, mark.y, mark.text, strict=True):
        axes.text(
            x,
            y,
            str(words),
            color=_color(mark.colors[0]),
            size=0.85 * scale * mark.default_size,
            weight=mark.font_weight,
            rotation=-mark.rotate_angle,
            ha={"start": "left", "middle": "center", "end": "right"}[mark.align],
            va="center",
            zorder=order,
        )


def _draw_heat(axes: Axes, mark: Any, order: int, scale: float) -> None:
    image = axes.imshow(
        mark.shades,
        cmap=_RAMP,
        vmin=0,
        vmax=1,
        origin="lower",
        aspect="auto",
        extent=(mark.x[0], mark.x[1], mark.y[0], mark.y[1]),
        interpolation="bilinear",
        zorder=order,
    )
    if len(mark.outline):
        image.set_clip_path(Polygon(mark.outline, transform=axes.transData))


_DRAW: dict[type, Any] = {
    bq.Lines: _draw_lines,
    bq.Scatter: _draw_points,
    bq.Label: _draw_words,
    Heat: _draw_heat,
}


def _key(entry: Key, scale: float) -> Any:
    color = _color(entry.look.color)
    if entry.kind == "area":
        return Patch(color=color, alpha=entry.look.opacity, linewidth=0)
    if entry.kind in ("point", "arrow"):
        marker = _MARKERS[entry.look.marker][0] if entry.kind == "point" else "4"
        edge = _color(entry.look.stroke) if entry.kind == "point" else color
        line = "none" if entry.kind == "point" else "-"
        return Line2D([], [], ls=line, marker=marker, color=color, mec=edge, ms=8 * scale, lw=1)
    return Line2D([], [], color=color, linestyle=_STYLES.get(entry.kind, "-"))


def _draw_chart(cell: Any, chart: Canvas, beside: bool, scale: float) -> None:
    """Draw one chart, with its legend `beside` it or below."""
    axes = cell.add_subplot()
    for order, mark in enumerate(chart.figure.marks, start=3):
        if mark.visible and mark is not chart.marks.get(CLICKS):
            _DRAW[type(mark)](axes, mark, order, scale)
    for axis, target in ((chart.x, axes.xaxis), (chart.y, axes.yaxis)):
        target.set_ticks(list(axis.ticks), list(axis.ticks.values()))
        target.set_label_text(axis.label)
    axes.set(
        xlim=(chart.x.scale.min, chart.x.scale.max), ylim=(chart.y.scale.min, chart.y.scale.max)
    )
    axes.set_title(chart.title, loc="left", weight="bold", size="medium")
    axes.grid(color="#e6e6ea", linewidth=0.7)
    if not chart.figure.axes:
        axes.set_aspect("equal")
        axes.set_axis_off()
    if chart.color_bar:
        bar = cell.colorbar(ScalarMappable(cmap=_RAMP), ax=axes, shrink=0.72, aspect=24, pad=0.02)
        ticks = chart.color_bar.ticks()
        bar.set_ticks(list(ticks), labels=list(ticks.values()), size="small")
        bar.set_label(chart.color_bar.label, size="small")
        bar.outline.set_visible(False)
    if entries := chart.entries():
        widest = max(len(entry.label) for entry in entries) + 7
        fits = int(cell.bbox.width / cell.dpi * 14.5 / scale / widest)
        cell.legend(
            [_key(entry, scale) for entry in entries],
            [entry.label for entry in entries],
            loc="outside right center" if beside else "outside lower center",
            ncols=1 if beside else min(max(fits, 1), len(entries)),
            frameon=False,
            fontsize="small",
        )


def _inches(size: Size, natural: tuple[float, float]) -> tuple[float, float]:
    if size is None:
        return natural
    parts = [read_number(part) for part in size.split(":")] if isinstance(size, str) else size
    if np.shape(parts) != (2,):
        raise InputError(f'size is (width, height) in inches or a ratio like "16:9", not {size!r}.')
    if isinstance(size, str):
        parts = (10, 10 * parts[1] / as_number(parts[0], "A ratio", 0, strict=True))
    return as_number(parts[0], "The width", 2, 50), as_number(parts[1], "The height", 2, 50)


def render(
    charts: Sequence[Canvas],
    notes: Sequence[str],
    kind: str,
    size: Size,
    dpi: float,
    scale: float = 0,
) -> bytes:
    """Return the charts, two to a row, above the notes, as a file of the given kind.

    Words and marks grow with the size, unless they are given a `scale`.
    """
    columns = min(len(charts), 2) or 1
    rows = -(-len(charts) // columns)
    tall = 4.3 if all(chart.figure.axes for chart in charts) else 5.0
    natural = (10.4 if columns == 2 else 8.6, tall * rows)
    width, height = _inches(size, natural)
    scale = scale or float(
        np.clip(min(width / columns / 5.2, height / max(rows, 1) / tall), 0.6, 1.7)
    )
    lines = [line for note in notes for line in textwrap.wrap(note, int(width * 14 / scale))]
    footer = 0.19 * scale * len(lines) + 0.12 if lines else 0
    height += footer if size is None else 0
    with mpl.rc_context(_SETTINGS | {"font.size": 11 * scale}):
        figure = Figure((width, max(height, 0.5)), layout="constrained", facecolor="white")
        ratios = [max(height - footer, 0.01), max(footer, 0.01)]
        top, bottom = figure.subfigures(2, 1, squeeze=False, height_ratios=ratios).ravel()
        if charts:
            cells = top.subfigures(rows, columns, squeeze=False).ravel()
            beside = len(charts) == 1 and width > 1.45 * (height - footer)
            for cell, chart in zip(cells, charts, strict=False):
                _draw_chart(cell, chart, beside, scale)
        bottom.text(0.015, 0.5, "\n".join(lines), va="center", size=9 * scale, color="#44444c")
        stream = BytesIO()
        figure.savefig(stream, format=kind, dpi=dpi)
    return stream.getvalue()


def picture(charts: Sequence[Canvas], notes: Sequence[str]) -> str:
    """Return a screen-sized PNG in base 64."""
    return b64encode(render(charts, notes, "png", None, 88)).decode()


def small_picture(chart: Canvas) -> str:
    """Return one chart as a PNG in base 64, with words that can be read at a phone's width."""
    rows = -(-len(chart.entries()) // 2)
    height = (3.1 if chart.figure.axes else 3.6) + 0.2 * rows
    return b64encode(render([chart], [], "png", (4.2, height), 170, scale=1)).decode()


def save(
    charts: Sequence[Canvas],
    notes: Sequence[str],
    path: str | PathLike[str],
    size: Size,
    dpi: float,
) -> None:
    """Write the figure; an old file stays as it is unless that succeeds."""
    target = Path(path).expanduser()
    kind = target.suffix.lower().lstrip(".")
    if kind not in ("pdf", "svg", "png"):
        raise InputError(f"The name {target.name!r} must end in .pdf, .svg or .png.")
    if not charts and not notes:
        raise InputError("There is nothing to save yet.")
    write_whole(target, render(charts, notes, kind, size, as_number(dpi, "dpi", 20, 1200)))
