"""Charts drawn in the user's own matplotlib figure, and in the user's own style."""

from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import offset_copy

from ...core.errors import InputError
from .adapter import Pen
from .canvas import Canvas
from .layout import draw_charts, natural_size, settle


def _one_each(ax: Any, count: int) -> list[Axes]:
    """Return axes for each chart. A single subplot is split among several."""
    given = list(np.ravel(ax))
    if not given or not all(isinstance(axes, Axes) for axes in given):
        raise InputError(f"ax must be matplotlib axes, as plt.subplots() gives, not {ax!r:.60}.")
    if len(given) == 1 < count and (place := given[0].get_subplotspec()):
        first, *others = place.subgridspec(1, count, wspace=0.1)
        given[0].set_subplotspec(first)
        given += [given[0].figure.add_subplot(other) for other in others]
    if len(given) != count:
        raise InputError(f"This has {count} charts, so give that many axes, not {len(given)}.")
    return given


def _draw_on(axes: Axes, chart: Canvas, pen: Pen, legend: bool, colorbar: bool) -> None:
    figure: Any = axes.figure
    width, height = axes.bbox.size / figure.dpi * 72
    bars, entries = chart.color_bars() if colorbar else [], chart.entries()
    hanging = pen.chart(axes, chart, (width * 0.85 ** len(bars), height))
    for entry in entries:  # for a legend of the user's own
        axes.add_line(pen.handle(entry))
    for bar in bars:
        pen.bar(figure, [axes], bar, height, below=False)
    if legend and entries:
        ticks = (tick.get_text().count("\n") for tick in axes.get_xticklabels())
        lines = axes.get_xlabel().count("\n") + max(ticks, default=0)
        drop = pen.size * (3 + 1.25 * lines) if chart.figure.axes else hanging
        below = offset_copy(axes.transAxes, figure, y=-drop, units="points")
        place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": below}
        pen.legend(axes, entries, 1.1 * width, **place)


def to_matplotlib(charts: Sequence[Canvas], ax: Any, legend: bool, colorbar: bool) -> Figure:
    """Draw on the axes, or in a new figure, and return the whole figure."""
    if not charts:
        raise InputError("There is no chart to draw.")
    pen = Pen(mpl.rcParams["font.size"])
    if ax is None:
        from matplotlib import pyplot

        figure = pyplot.figure(figsize=natural_size(charts), layout="constrained")
        draw_charts(figure, charts, pen, legend, colorbar)
        return figure
    every = _one_each(ax, len(charts))
    for axes, chart in zip(every, charts, strict=True):
        _draw_on(axes, chart, pen, legend, colorbar)
    parent: Any = every[0].figure
    settle(parent.figure, 5 * legend)
    return parent.figure
