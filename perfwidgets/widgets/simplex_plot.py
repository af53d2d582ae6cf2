"""Three outcomes: a ternary plot of a world, or of your own points, paths and functions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..solver import simplex
from ..solver.callables import call
from ..solver.inputs import as_distribution, as_number, as_point
from ..solver.maps import ResponseMap
from ..solver.rules import ScoringRule
from ..solver.simplex import Array
from . import ternary, text, theme
from .axis import round_numbers
from .chart import Chart, broken
from .heat import ColorBar
from .world_plot import WorldPlot, best_in_words, split_by_stability

HEATS = {"score": "expected score S(p, f(p))", "inaccuracy": "inaccuracy ‖p − f(p)‖"}
_NOWHERE = np.empty((0, 3))
# Each outcome's ticks continue its gridlines past one edge: right, left, bottom.
_OUTWARD = np.array([[1, 0], [-0.5, ternary.HEIGHT], [-0.5, -ternary.HEIGHT]])


class SimplexPlot(WorldPlot):
    """A triangle in which each corner is certainty about one outcome.

    With a rule and a map it shows the expected score, arrows from p towards f(p), the optima and
    the fixed points. A `report` can be dragged or clicked into place; pass None for no report.
    With neither it is a plain ternary plot: see `heatmap`, `points` and `path`.

    `heat` is "score", "inaccuracy", a function of one distribution, or None.
    """

    def __init__(
        self,
        rule: ScoringRule | None = None,
        f: ResponseMap | None = None,
        report: Sequence[float] | str | None = "auto",
        outcomes: Sequence[str] | None = None,
        *,
        heat: str | Callable[[Array], Any] | None = "score",
        arrows: bool = True,
        title: str = "",
    ) -> None:
        super().__init__(3, outcomes, "ternary")
        limits: dict[str, Any] = {"x_range": (-0.09, 1.09), "y_range": (-0.135, 1.18 / 1.1 - 0.135)}
        self.chart = Chart(title=title, height="triangle", **limits)
        self._low, self._size, self._arrows = np.zeros(3), 1.0, arrows
        self._framed: object = None
        self._overlays: dict[str, Callable[[], Any]] = {}
        self._set_heat(heat, "", False)
        self.chart.on_click(self._point_at)
        self.chart.on_drag("report", lambda x, y: self._point_at(x[0], y[0]))
        self.arrange(self.chart, self.message)
        automatic = None if f is None else (0.5, 0.3, 0.2)
        self.start(rule, f, automatic if isinstance(report, str) else report)

    def _set_heat(self, heat: Any, label: str, vectorized: bool) -> None:
        if not (heat is None or callable(heat) or heat in HEATS):
            raise ValueError(f"heat is 'score', 'inaccuracy', a function or None, not {heat!r}.")
        self._heat, self._heat_label, self._heat_vectorized = heat, label, vectorized

    def heatmap(
        self, heat: str | Callable[[Array], Any] | None, label: str = "", vectorized: bool = False
    ) -> "SimplexPlot":
        """Colour the triangle by "score", "inaccuracy" or a function; None leaves it blank."""
        before = self._heat, self._heat_label, self._heat_vectorized
        if before != (heat, label, vectorized) or callable(heat):
            self._set_heat(heat, label, vectorized)
            try:
                self.redraw()
            except ValueError:
                self._set_heat(*before)
                raise
        return self

    def points(
        self, name: str, points: ArrayLike, look: theme.Look = theme.DOT, **options: Any
    ) -> "SimplexPlot":
        """Draw distributions as points. Drawing a name again replaces them; see `Chart.points`."""
        return self._overlay(name, partial(self._points, name, _given(points), look, **options))

    def path(
        self, name: str, points: ArrayLike, color: str = theme.RED, **options: Any
    ) -> "SimplexPlot":
        """Join distributions, shaped (m, 3), by a line; (k, m, 3) draws k lines."""
        path = _given(points)
        path = broken(path.reshape(np.shape(points))) if np.ndim(points) == 3 else path
        return self._overlay(name, partial(self._path, name, path, color, **options))

    def zoom(self, centre: Sequence[float] | None = None, size: float = 0.2) -> "SimplexPlot":
        """Show a smaller triangle around `centre`, its side a share `size` of the whole.

        With no centre, show the whole triangle again.
        """
        low, side = np.zeros(3), 1.0
        if centre is not None:
            side = as_number(size, "size", 1e-4, 1)
            wanted = np.array(as_point(centre, 3, "centre")) - side / 3
            low = simplex.project(wanted / (1 - side)) * (1 - side) if side < 1 else low
        if side != self._size or not np.array_equal(low, self._low):
            self._low, self._size = low, side
            self.redraw()
        return self

    def to_plane(self, points: ArrayLike) -> Array:
        """Return where distributions lie in the x and y of `chart`."""
        return ternary.to_plane(self._local(np.asarray(points, dtype=float)))

    def _local(self, points: Array) -> Array:
        return (points - self._low) / self._size

    def _point_at(self, x: float, y: float) -> None:
        if self.report is not None:
            local = simplex.project(ternary.from_plane(x, y))
            self.place_report(self._low + self._size * local, 3 - int(np.log10(self._size) - 0.5))

    def _overlay(self, name: str, draw: Callable[[], Any]) -> "SimplexPlot":
        self._overlays[name] = draw
        draw()
        return self

    def _inside(self, points: Array) -> Array:
        """Return x and y, as two rows, of the points that are in view."""
        return self.to_plane(points[self._local(points).min(axis=1) >= -1e-9]).T

    def _points(self, name: str, points: Array, look: theme.Look, **options: Any) -> None:
        x, y = self._inside(points)
        self.chart.points(name, x, y, look, **options)

    def _path(self, name: str, path: Array, color: str, **options: Any) -> None:
        x, y = ternary.to_plane(ternary.clip(self._local(path))).T
        self.chart.line(name, x, y, color, **options)

    def draw_world(self) -> None:
        ink = theme.DARK if self._draw_heat() else theme.GREY
        if self._framed != (view := (ink, self._size, *self._low)):
            self._framed = view
            self._draw_frame(ink)
        local = simplex.grid(3, 12) * 0.9 + 0.1 / 3
        moves = np.zeros_like(local)
        if self.f is not None and self._arrows:
            reports = self._low + self._size * local
            moves = self._local(self.f.raw_belief(reports)) - local
        shrink = min(
            1, 0.07 / max(float(np.linalg.norm(ternary.to_plane(moves), axis=1).max()), 1e-9)
        )
        tails, tips = ternary.to_plane(np.stack([local, local + shrink * moves]))
        x, y = ternary.arrows(tails, tips).astype(np.float32).T
        label = "from p towards f(p)" + " (shortened)" * (shrink < 1)
        self.chart.line("_arrows", x, y, ink, width=1, opacity=0.7, label=label, key="arrow")
        found = self.fixed_points
        hulls = [entry.corners for entry in found or () if len(entry.corners) > 1]
        hull = np.vstack([hulls[0], hulls[0][:1]]) if hulls else _NOWHERE
        self._path("fixed points", hull, theme.GREEN, width=5)
        optima = self.solution.optima if self.solution else _NOWHERE
        self._points("optimum", optima, theme.OPTIMUM, answer=True)
        groups = split_by_stability(found) if found is not None else [("", _NOWHERE)] * 2
        for (label, points), look in zip(groups, (theme.STABLE, theme.UNSTABLE), strict=True):
            self._points(look.marker, points, look, label=label)
        for draw in self._overlays.values():
            draw()

    def _heat_function(self) -> tuple[Callable[[Array], Array], str, bool] | None:
        """Return what colours the triangle, its label, and whether it is cheap to evaluate."""
        rule, f, heat = self.rule, self.f, self._heat
        if callable(heat):
            fast = self._heat_vectorized
            return partial(call, heat, shape=(), vectorized=fast), self._heat_label, fast
        if heat == "inaccuracy" and f:
            return lambda p: simplex.distance(p, f.raw_belief(p)), HEATS[heat], f.vectorized
        if heat == "score" and f and rule and self.revealed:
            fast = f.vectorized and rule.vectorized
            return lambda p: rule.raw_expected_score(p, f.raw_belief(p)), HEATS[heat], fast
        return None

    def _draw_heat(self) -> bool:
        chosen, extent = self._heat_function(), ((0.0, 1.0), (0.0, ternary.HEIGHT))
        path = np.empty((0, 2))
        if chosen is None:
            self.chart.heat(None, None, *extent)
        else:
            function, label, fast = chosen
            local, inside = ternary.lattice(96 if fast else 40)
            values = function(self._low + self._size * local[inside])
            bar = ColorBar.fitted(label, values, core=local[inside].min(axis=1) > 0.04)
            field = np.full(inside.shape, np.nan)
            field[inside] = values.clip(2 * bar.low - bar.high, 2 * bar.high - bar.low)
            pixels, visible = ternary.to_pixels(field)
            self.chart.heat(pixels, bar, *extent, inside=visible)
            self.chart.marks["_heat"].outline = ternary.CORNERS
            field[inside] = np.where(np.isinf(values), np.nan, field[inside])  # no rim of contours
            coarse = field[::2, ::2] if fast else field
            path = ternary.contours(coarse, np.linspace(bar.low, bar.high, 9)[1:-1])
        x, y = path.astype(np.float32).T
        self.chart.line("_contours", x, y, "#ffffff", width=0.9, opacity=0.75)
        return chosen is not None

    def _draw_frame(self, ink: str) -> None:
        chart, eye = self.chart, np.eye(3)
        lines, ticks = [], []
        for i, name in enumerate(self.outcomes):
            low = self._low[i]
            values = round_numbers(low, low + self._size, 6)
            share = (np.asarray(values) - low) / self._size
            share = share[(share > 0.04) & (share < 0.96)][:, None]
            ends = [ternary.to_plane(share * eye[i] + (1 - share) * eye[i - k]) for k in (1, 2)]
            lines.append(np.stack(ends, axis=1))
            ticks.append(np.stack([ends[0], ends[0] + 0.018 * _OUTWARD[i]], axis=1))
            x, y = (ends[0] + (0.026, 0.03, 0.048)[i] * _OUTWARD[i]).T
            labels = [text.number(value, 6) for value in low + self._size * share[:, 0]]
            align = ("start", "end", "middle")[i]
            chart.words(f"_ticks {i}", x, y, labels, align=align, default_size=11.0)
            x, y = [(0.5, ternary.HEIGHT + 0.058), (-0.085, -0.045), (1.085, -0.045)][i]
            name = name if self._size == 1 else ("↑ {}", "↙ {}", "{} ↘")[i].format(name)
            short = len(name) <= 6
            x, y = (x, y) if short or i == 0 else (x, y - 0.055)
            align = ("middle", "start", "end")[i]
            style = {"align": align, "font_weight": "bold", "default_size": 13.0}
            chart.words(f"_corner {i}", [x], [y], [name], **style)
            x, y = [(0.875, 0.505), (0.125, 0.505), (0.5, -0.1)][i]
            words = ("← p₁", "← p₂", "p₃ →" * (max(map(len, self.outcomes[1:])) <= 12))[i]
            angle = (60.0, -60.0, 0.0)[i]
            chart.words(f"_axis {i}", [x], [y], [words], align="middle", rotate_angle=angle)
        for name, path, color, width, opacity in [
            ("_grid", broken(np.vstack(lines)), ink, 0.7, 0.25),
            ("_tick marks", broken(np.vstack(ticks)), theme.INK, 1, 1),
            ("_frame", ternary.CORNERS[[0, 1, 2, 0, 1]], theme.INK, 1.6, 1),
        ]:
            chart.line(name, path[:, 0], path[:, 1], color, width=width, opacity=opacity)

    def draw_report(self) -> None:
        p = np.reshape(self.report or (), (-1, 3))
        q = self.f(p) if self.f else _NOWHERE
        self._path("_gap", np.vstack([p, q]) if len(q) else _NOWHERE, theme.RED, style="dotted")
        self._points("belief", q, theme.BELIEF)
        x, y = self._inside(p)
        self.chart.move("report", x, y)
        fixed = "" if self.fixed_points is None else f" {self.fixed_points}"
        answer = best_in_words(self.solution) if self.solution else ""
        if self.report is not None or self.f is not None:
            self.chart.say((self.report_in_words() + fixed).strip(), answer)


def _given(points: ArrayLike) -> Array:
    return as_distribution(points, 3, "point").reshape(-1, 3) if np.size(points) else _NOWHERE
