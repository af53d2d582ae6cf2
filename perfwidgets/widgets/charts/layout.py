"""Several charts in one figure: their grid, and the legends and colour bars that they share."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ...core.simplex import Array
from .adapter import Pen
from .canvas import Canvas
from .heat import ColorBar
from .legend import Key


def _cell(charts: Sequence[Canvas]) -> tuple[float, float]:
    """Return the inches that suit one of the charts."""
    return 5.2, 4.3 if all(chart.figure.axes for chart in charts) else 5.0


def natural_size(charts: Sequence[Canvas]) -> tuple[float, float]:
    """Return the inches that suit the charts, two to a row."""
    return 10.4 if len(charts) > 1 else 8.6, _cell(charts)[1] * -(-len(charts) // 2)


def grid(charts: Sequence[Canvas], width: float, height: float) -> tuple[float, int, int]:
    """Return the scale, rows and columns that show the charts largest."""
    shapes = [(-(-len(charts) // columns), columns) for columns in range(1, len(charts) + 1)]
    across, up = _cell(charts)
    fits = [(min(width / k / across, height / rows / up), rows, k) for rows, k in shapes]
    return max(
        fits, key=lambda fit: (round(fit[0], 6), -fit[1] * fit[2]), default=(width / 8.6, 0, 0)
    )


def _shared_legend(charts: Sequence[Canvas]) -> list[Key]:
    """Return one legend for all the charts, if it is shorter and gives each look one meaning."""
    every = [entry for chart in charts for entry in chart.entries()]
    distinct = list(dict.fromkeys(every))
    looks, labels = {(x.kind, x.look) for x in distinct}, {x.label for x in distinct}
    return distinct if len(looks) == len(labels) == len(distinct) < len(every) else []


def _keys_height(pen: Pen, entries: Sequence[Key], width: float) -> float:
    """Return about how many points a legend takes from the charts above it."""
    length = sum(len(entry.label) + 8 for entry in entries) * 0.55 * pen.size
    return 1.3 * pen.size * np.ceil(length / width)


def _shared_bars(charts: Sequence[Canvas]) -> list[ColorBar]:
    """Return the colour bars that several charts all have, open wherever any chart's is."""
    every = [chart.color_bars() for chart in charts]
    scales = {tuple((x.label, x.low, x.high, x.colors) for x in bars) for bars in every}
    if len(charts) == 1 or len(scales) > 1:
        return []
    return [
        replace(
            same[0],
            open_low=any(x.open_low for x in same),
            open_high=any(x.open_high for x in same),
        )
        for same in zip(*every, strict=True)
    ]


class _Cell(NamedTuple):
    """A chart, and the legend and colour bars that it does not share."""

    chart: Canvas
    entries: list[Key]
    bars: list[ColorBar]

    def draw(self, axes: Axes, pen: Pen, room: Array, alone: bool, measured: Array | None) -> None:
        """Draw in so much `room`. The axes' part is estimated, unless it was `measured`."""
        picture, beside = not self.chart.figure.axes, alone and room[0] > 1.45 * room[1]
        below = picture and 1.05 * room[1] > room[0]
        taken = np.array([not below, below]) * 4.5 * len(self.bars) + (
            [1, 2] if picture else [5, 5]
        )
        taken *= pen.size
        if self.entries:
            taken += (0.3 * room[0], 0) if beside else (0, _keys_height(pen, self.entries, room[0]))
        width, height = np.maximum(room - taken, 0.3 * room) if measured is None else measured
        pen.chart(axes, self.chart, (width, height))
        for bar in self.bars:
            pen.bar(axes.figure, [axes], bar, width if below else height, below)
        if self.entries:
            place = "outside right center" if beside else "outside lower center"
            pen.legend(axes.figure, self.entries, room[0] * (0.4 if beside else 0.97), loc=place)


def draw_charts(
    figure: Any,
    charts: Sequence[Canvas],
    pen: Pen,
    legend: bool = True,
    colorbar: bool = True,
    measured: Sequence[Array] = (),
) -> list[Axes]:
    """Fill a figure, or a part of one, with charts. They share what legends and bars they can."""
    width, height = figure.bbox.size / figure.dpi * 72
    _, rows, columns = grid(charts, width, height)
    keys = _shared_legend(charts) if legend else []
    bars = _shared_bars(charts) if colorbar and (keys or not legend) else []
    cells = [
        _Cell(
            chart,
            chart.entries() if legend and not keys else [],
            chart.color_bars() if colorbar and not bars else [],
        )
        for chart in charts
    ]
    if any(cell.entries for cell in cells):  # a legend is placed by the edge of a figure
        parts = figure.subfigures(rows, columns, squeeze=False).ravel()
        drawn = [part.add_subplot() for part in parts[: len(cells)]]
    else:
        drawn = [figure.add_subplot(rows, columns, k + 1) for k in range(len(cells))]
    room = np.array([width / columns, (height - _keys_height(pen, keys, width)) / rows])
    for cell, axes, size in zip_longest(cells, drawn, measured):
        cell.draw(axes, pen, room, len(cells) == 1, size)
    for bar in bars:
        pen.bar(figure, drawn, bar, width if height > width else rows * room[1], height > width)
    if keys:
        pen.legend(figure, keys, 0.97 * width, loc="outside lower center")
    return drawn


def settle(figure: Any, passes: int) -> None:
    """Lay out again and again, since one pass misjudges the margins of axes of a fixed shape."""
    engine = figure.get_layout_engine()
    for _ in range(passes if engine else 0):
        engine.execute(figure)
