"""The forms inside a `MapEditor`, one for each family of maps that has controls."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product

import ipywidgets as w
import numpy as np

from ... import maps
from ...core.simplex import Array, with_entry
from ...maps import ResponseMap
from ..base import text, theme
from ..base.component import Html, box, set_visible
from ..base.input import Listed, OwnStops
from ..charts.chart import Chart
from . import controls
from .picker import Form, Picker
from .sliders import SliderPool


def _short(name: str) -> str:
    return name.removeprefix("Outcome ")


class AffineForm(Form[ResponseMap]):
    """The fixed point and the slope, whose range stops where the map would leave the simplex."""

    f: maps.Affine

    def __init__(self, editor: Picker[ResponseMap], names: Callable[[], Sequence[str]]) -> None:
        super().__init__(editor)
        self._names = names
        self.point = SliderPool(editor, self._move_point)
        self.slope = controls.slider("slope", 0, -1, 1)
        editor.watch(self.slope, lambda slope: self._affine(self.f.fixed_point, slope))
        self.children = [self.slope, self.point]

    @staticmethod
    def _lowest(point: Sequence[float]) -> float:
        return math.ceil(100 * maps.Affine.lowest_slope(point) - 1e-11) / 100

    def _affine(self, point: Sequence[float], slope: float) -> maps.Affine:
        return maps.Affine(point, max(slope, self._lowest(point)))

    def _move_point(self, index: int, entry: float) -> maps.Affine:
        point = with_entry(self.f.fixed_point, index, entry).round(15)
        return self._affine(point.tolist(), self.f.slope)

    def show(self, f: maps.Affine) -> None:
        self.f = f
        labels = [f"fixed point, {_short(name)}" for name in self._names()]
        labels = ["fixed point"] if f.n == 2 else labels
        for slider, entry in zip(self.point.use(labels), f.fixed_point, strict=False):
            slider.value = entry
        self.slope.fit(f.slope, self._lowest(f.fixed_point), 1)


class BandwagonForm(Form[ResponseMap]):
    """A strength, and a bias for each outcome. A range that a map has widened stays so."""

    f: maps.Bandwagon

    def __init__(self, editor: Picker[ResponseMap], names: Callable[[], Sequence[str]]) -> None:
        super().__init__(editor)
        self._names = names
        self.strength = controls.slider("strength", 0, -8, 8, 0.1)
        self.bias = SliderPool(editor, self._move_bias, step=0.05)
        editor.watch(self.strength, lambda x: maps.Bandwagon(self.f.bias, x))
        self.children = [self.strength, self.bias]

    def _move_bias(self, index: int, entry: float) -> maps.Bandwagon:
        bias = list(self.f.bias)
        bias[index] = entry
        return maps.Bandwagon(bias, self.f.strength)

    def show(self, f: maps.Bandwagon) -> None:
        self.f = f
        self.strength.fit(f.strength)
        sliders = self.bias.use([f"bias {_short(name)}" for name in self._names()])
        for slider, entry in zip(sliders, f.bias, strict=True):
            slider.fit(entry, min(slider.min, -2), max(slider.max, 2))

    def forget(self) -> None:
        self.strength.fit(0, -8, 8)
        for slider in self.bias.children:
            slider.fit(0, -2, 2)


class MatrixForm(Form[ResponseMap]):
    """Three columns of sliders at a time; each column stays a distribution."""

    f: maps.Linear

    def __init__(self, editor: Picker[ResponseMap], names: Callable[[], Sequence[str]]) -> None:
        super().__init__(editor)
        self._names = names
        self.start = controls.count("from column", 1, 1, 2)
        editor.watch(self.start, lambda _: self.f)
        self.columns = [SliderPool(editor, partial(self._move, k)) for k in range(3)]
        self.heads = [Html() for _ in self.columns]
        layout = {"flex": "1 1 0", "min_width": "0"}
        stacks = [
            w.VBox(pair, layout=layout) for pair in zip(self.heads, self.columns, strict=True)
        ]
        note = Html(text.block("note", "Each column is the belief after a sure report."))
        self.rows = Html()
        self.children = [self.start, note, box([self.rows, *stacks], "matrix")]

    def _move(self, offset: int, row: int, entry: float) -> maps.Linear:
        matrix, column = self.f.array.copy(), int(self.start.value) - 1 + offset
        matrix[:, column] = with_entry(matrix[:, column], row, entry).round(15)
        return maps.Linear(matrix)

    def show(self, f: maps.Linear) -> None:
        self.f, names = f, self._names()
        self.start.fit(min(self.start.value, last := max(f.n - 2, 1)), 1, last)
        set_visible(self.start, f.n > 3)
        rows = "".join(text.block("matrix-row", _short(name)) for name in names)
        self.rows.value = text.block("note", "sure of:") + rows
        for column, (head, pool) in enumerate(
            zip(self.heads, self.columns, strict=True), start=int(self.start.value) - 1
        ):
            used = column < f.n
            head.value = text.block("note", _short(names[column]) if used else "")
            for row, slider in enumerate(pool.use([""] * f.n if used else [])):
                slider.value = f.array[row, column]
                words = f"Chance of {names[row]} after a report sure of {names[column]}"
                slider.track.tooltip = words

    def forget(self) -> None:
        self.start.value = 1


def _heights(own: float, others: Iterable[float]) -> list[float]:
    return list(dict.fromkeys([own, *others]))


def _evenly(steps: int) -> list[float]:
    return [k / steps for k in range(steps + 1)] if steps else []


class CurveForm(Form[ResponseMap], OwnStops):
    """Knots to drag up and down, and a menu and a slider that do the same by keyboard."""

    f: maps.PiecewiseLinear

    def __init__(self, editor: Picker[ResponseMap]) -> None:
        super().__init__(editor)
        self.chart = Chart("report p₁", "f₁(p)", x_range=(0, 1), y_range=(0, 1), height="medium")
        self.chart.line("_diagonal", [0, 1], [0, 1], theme.GREY, "dashed", width=1.2)
        self.chart.line("_curve", [], [])
        self.chart.on_drag("_knots", self._drag, restrict_y=True)
        self.knot = controls.choice("knot at p₁ =", [0])
        self.height = controls.slider("its belief", 0)
        editor.watch(self.knot, lambda _: self.f)
        editor.watch(self.height, self._slide)
        self.children = [self.chart, self.knot, self.height]

    def _drag(self, x: Array, y: Array) -> None:
        beliefs = np.where(np.isclose(y, self.f.beliefs), self.f.beliefs, y.clip(0, 1).round(3))
        if (moved := np.flatnonzero(beliefs != self.f.beliefs)).size:
            with self.picker.quietly():
                self.knot.index = int(moved[0])
        self.picker.propose(lambda: maps.PiecewiseLinear(self.f.reports, beliefs.tolist()))

    def _slide(self, height: float) -> ResponseMap:
        beliefs = list(self.f.beliefs)
        beliefs[self.knot.value] = height
        return maps.PiecewiseLinear(self.f.reports, beliefs)

    def show(self, f: maps.PiecewiseLinear) -> None:
        self.f = f
        options = tuple((f"{x:.4g}", i) for i, x in enumerate(f.reports))
        if options != self.knot.options:
            self.knot.options, self.knot.index = options, 0
        self.height.value = f.beliefs[self.knot.value]
        with self.chart.drawing():
            self.chart.line("_curve", f.reports, f.beliefs)
            self.chart.move("_knots", f.reports, f.beliefs, theme.Look(size=110, stroke="#ffffff"))

    def visit_stops(self, most: float, listed: Listed) -> Iterator[None]:
        """Take every curve on a grid of heights; or if those are too many, move a single knot."""
        first, knots = self.f, len(self.f.beliefs)
        steps = next((k for k in (5, 2) if (k + 2) ** knots * knots <= most), 0)
        if grid := listed.get(self.height.label, _evenly(steps)):
            curves = product(*(_heights(own, grid) for own in first.beliefs))
            moves = ((beliefs, index) for beliefs in curves for index in range(knots))
        else:
            fine = next((k for k in (50, 20, 10, 4) if (k + 2) * knots <= most), 2)
            moves = (
                ((*first.beliefs[:index], height, *first.beliefs[index + 1 :]), index)
                for index, own in enumerate(first.beliefs)
                for height in _heights(own, _evenly(fine))
            )
        self.stops_note = "" if grid else "Moving a knot puts the others back."
        for beliefs, index in moves:
            self.picker.value = maps.PiecewiseLinear(first.reports, beliefs)
            self.knot.index = index
            yield

    def drawn_numbers(self) -> Sequence[float]:
        return self.f.beliefs

    def forget(self) -> None:
        self.knot.index = 0
