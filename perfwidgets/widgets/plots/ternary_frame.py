"""The part of the simplex that a ternary plot shows, and the frame around it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...core import simplex
from ...core.inputs import as_number, as_point
from ...core.simplex import Array
from ..base import maths, text, theme
from ..charts.axis import round_numbers
from ..charts.canvas import Setting
from ..charts.chart import Chart, broken
from . import ternary

# Each outcome's ticks continue its gridlines past one edge: right, left, bottom.
_OUTWARD = np.array([[1, 0], [-0.5, ternary.HEIGHT], [-0.5, -ternary.HEIGHT]])
_TICKED = 9.5
"""A side that is fewer letters long than this has no room for numbers."""


@dataclass(frozen=True)
class Window:
    """The triangle of distributions whose entries are at least `low`; `size` is its side."""

    low: tuple[float, ...] = (0.0, 0.0, 0.0)
    size: float = 1.0

    @classmethod
    def around(cls, centre: ArrayLike | None, size: float) -> "Window":
        """Return the window that is nearest to being centred on a point; all of it for None."""
        if centre is None or as_number(size, "size", 1e-4, 1) == 1:
            return cls()
        wanted = np.array(as_point(centre, 3, "centre")) - size / 3
        return cls(tuple((simplex.project(wanted / (1 - size)) * (1 - size)).tolist()), float(size))

    def local(self, points: Array) -> Array:
        """Return the window's own barycentric coordinates of distributions."""
        return (points - self.low) / self.size

    def whole(self, local: Array) -> Array:
        """Undo `local`."""
        return np.add(self.low, self.size * local)


def triangle_chart(title: str = "") -> Chart:
    """Return an empty chart with room for the triangle and its labels."""
    across, up = (-0.09, 1.09), (-0.135, 1.18 / 1.1 - 0.135)
    return Chart(title=title, height="triangle", x_range=across, y_range=up)


def _name_corner(chart: Chart, i: int, name: str) -> None:
    x, y = [(0.5, ternary.HEIGHT + 0.072), (-0.085, -0.045), (1.085, -0.045)][i]
    y -= 0.055 if i and len(maths.plain(name)) > 5 else 0  # below the ticks
    setting = Setting(ternary.CORNERS[i], 0.57 if i else 1.1, "down" if i else "up")
    style = {"align": ("middle", "start", "end")[i], "font_weight": "bold", "default_size": 13.0}
    chart.words(f"_corner {i}", [x], [y], [name], setting, **style)


def _name_axis(chart: Chart, i: int, letters: int) -> None:
    """Name an edge. The bottom one shares its line with two names of up to so many `letters`."""
    x, y = [(0.875, 0.505), (0.125, 0.505), (0.5, -0.1)][i]
    words = ("← p₁", "← p₂", "p₃ →" if letters <= 12 else "")[i]
    middle = (ternary.CORNERS[i] + ternary.CORNERS[i - 1]) / 2
    setting = Setting(middle, least=max(_TICKED, 1.5 * letters) if i == 2 else _TICKED)
    style = {"align": "middle", "rotate_angle": (60.0, -60.0, 0.0)[i]}
    chart.words(f"_axis {i}", [x], [y], [words], setting, **style)


def draw_frame(chart: Chart, window: Window, outcomes: Sequence[str], ink: str) -> None:
    """Draw the edges, the grid, the ticks and the names of the corners."""
    eye = np.eye(3)
    lines, ticks = [], []
    for i, name in enumerate(outcomes):
        low = window.low[i]
        values = round_numbers(low, low + window.size, 6)
        share = (np.asarray(values) - low) / window.size
        share = share[(share > 0.04) & (share < 0.96)][:, None]
        ends = [ternary.to_plane(share * eye[i] + (1 - share) * eye[i - k]) for k in (1, 2)]
        lines.append(np.stack(ends, axis=1))
        ticks.append(np.stack([ends[0], ends[0] + 0.018 * _OUTWARD[i]], axis=1))
        x, y = (ends[0] + (0.026, 0.03, 0.048)[i] * _OUTWARD[i]).T
        labels = [text.tick(round(value, 9)) for value in low + window.size * share[:, 0]]
        align = ("start", "end", "middle")[i]
        chart.words(
            f"_ticks {i}",
            x,
            y,
            labels,
            Setting(ends[0], least=_TICKED),
            align=align,
            default_size=11.0,
        )
        _name_corner(
            chart, i, name if window.size == 1 else ("↑ {}", "↙ {}", "{} ↘")[i].format(name)
        )
        _name_axis(chart, i, max(len(maths.plain(x)) for x in outcomes[1:]))
    for name, path, color, width, opacity in [
        ("_grid", broken(np.vstack(lines)), ink, 0.7, 0.25),
        ("_tick marks", broken(np.vstack(ticks)), theme.INK, 1, 1),
        ("_frame", ternary.CORNERS[[0, 1, 2, 0, 1]], theme.INK, 1.6, 1),
    ]:
        chart.line(name, path[:, 0], path[:, 1], color, width=width, opacity=opacity)
