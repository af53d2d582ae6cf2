"""The forms inside a `MapEditor`, one for each family of maps."""

import math
from typing import TYPE_CHECKING, Any

import ipywidgets as w
import numpy as np

from ..solver import maps
from ..solver.maps import ResponseMap
from ..solver.simplex import Array, binary, with_entry
from . import controls, text, theme
from .chart import Chart
from .component import set_visible
from .formula_box import FormulaBox

if TYPE_CHECKING:
    from .map_editor import MapEditor


class Form(w.VBox):
    """A form with no controls. Others move their sliders in `show`, and propose to the editor."""

    def __init__(self, editor: "MapEditor") -> None:
        super().__init__()
        self.editor = editor

    def first(self, current: ResponseMap) -> ResponseMap:
        """Return a member of the family to start from, given the map now in the editor."""
        return maps.BankRun()

    def show(self, f: Any) -> None:
        """Move the controls to a member of the family."""


def default_affine(n: int) -> maps.Affine:
    """Return the map that an editor starts with."""
    falling = np.arange(n, 0, -1.0)
    point = {2: (0.7, 0.3), 3: (0.5, 0.3, 0.2)}.get(n, tuple(falling / falling.sum()))
    return maps.Affine(point, 0.3)


class AffineForm(Form):
    """The fixed point and the slope, whose range stops where the map would leave the simplex."""

    def __init__(self, editor: "MapEditor") -> None:
        super().__init__(editor)
        self.point = controls.SliderPool(self._move_point, max(3, editor.n))
        self.slope = controls.slider("slope", 0, -1, 1)
        editor.watch(self.slope, lambda slope: self._affine(editor.value.fixed_point, slope))
        self.children = [self.slope, self.point]

    @staticmethod
    def _lowest(point: Any) -> float:
        return math.ceil(100 * maps.Affine.lowest_slope(point) - 1e-11) / 100

    def _affine(self, point: Any, slope: float) -> maps.Affine:
        return maps.Affine(point, max(slope, self._lowest(point)))

    def _move_point(self, index: int, entry: float) -> None:
        f = self.editor.value
        self.editor.propose(
            lambda: self._affine(with_entry(f.fixed_point, index, entry).round(15), f.slope)
        )

    def first(self, current: ResponseMap) -> ResponseMap:
        return default_affine(current.n)

    def show(self, f: maps.Affine) -> None:
        labels = [f"fixed p*{text.subscript(i + 1)}" for i in range(f.n)]
        labels = ["fixed point"] if f.n == 2 else labels
        for slider, entry in zip(self.point.use(labels), f.fixed_point, strict=False):
            slider.value = entry
        self.slope.fit(f.slope, self._lowest(f.fixed_point), 1)


class BandwagonForm(Form):
    """A strength, and a bias for each outcome."""

    def __init__(self, editor: "MapEditor") -> None:
        super().__init__(editor)
        self.strength = controls.slider("strength", 0, -8, 8, 0.1)
        self.bias = controls.SliderPool(self._move_bias, max(3, editor.n), step=0.05)
        editor.watch(self.strength, lambda x: maps.Bandwagon(editor.value.bias, x))
        self.children = [self.strength, self.bias]

    def _move_bias(self, index: int, entry: float) -> None:
        f = self.editor.value
        self.editor.propose(
            lambda: maps.Bandwagon((*f.bias[:index], entry, *f.bias[index + 1 :]), f.strength)
        )

    def first(self, current: ResponseMap) -> ResponseMap:
        return maps.Bandwagon((0.15, 0, *[-0.1] * (current.n - 2)), 1.5)

    def show(self, f: maps.Bandwagon) -> None:
        self.strength.fit(f.strength)
        sliders = self.bias.use(
            [f"bias {name.removeprefix('Outcome ')}" for name in self.editor.names]
        )
        for slider, entry in zip(sliders, f.bias, strict=True):
            slider.fit(entry, min(slider.min, -2), max(slider.max, 2))


class MatrixForm(Form):
    """Three columns of sliders at a time; each column stays a distribution."""

    def __init__(self, editor: "MapEditor") -> None:
        super().__init__(editor)
        self.start = controls.count("from column", 1, 1, 2)
        editor.watch(self.start, lambda _: editor.value)
        self.columns = [
            controls.SliderPool(lambda row, x, k=k: self._move(k, row, x), max(3, editor.n))
            for k in range(3)
        ]
        self.heads = [w.HTML() for _ in self.columns]
        layout = {"flex": "1 1 0", "min_width": "0"}
        stacks = [
            w.VBox(pair, layout=layout) for pair in zip(self.heads, self.columns, strict=True)
        ]
        note = w.HTML(text.block("note", "Each column: the belief after a report sure of…"))
        self.children = [self.start, note, w.HBox(stacks, _dom_classes=["pw-matrix"])]

    def _move(self, offset: int, row: int, entry: float) -> None:
        def read() -> maps.Linear:
            matrix, column = self.editor.value.array.copy(), self.start.value - 1 + offset
            matrix[:, column] = with_entry(matrix[:, column], row, entry).round(15)
            return maps.Linear(matrix)

        self.editor.propose(read)

    def first(self, current: ResponseMap) -> ResponseMap:
        return maps.Linear(current(np.eye(current.n)).T.round(12))

    def show(self, f: maps.Linear) -> None:
        self.start.max = max(f.n - 2, 1)
        set_visible(self.start, f.n > 3)
        for column, (head, pool) in enumerate(
            zip(self.heads, self.columns, strict=True), start=self.start.value - 1
        ):
            used = column < f.n
            head.value = text.block("note", self.editor.names[column] if used else "")
            for row, slider in enumerate(pool.use([""] * f.n * used)):
                slider.value = f.array[row, column]
                slider.tooltip = f"Chance of {self.editor.names[row]}"


class CurveForm(Form):
    """Knots to drag up and down, and a menu and a slider that do the same by keyboard."""

    def __init__(self, editor: "MapEditor") -> None:
        super().__init__(editor)
        self.chart = Chart("report p₁", "f₁(p)", x_range=(0, 1), y_range=(0, 1), height="medium")
        self.chart.line("_diagonal", [0, 1], [0, 1], theme.GREY, "dashed", width=1.2)
        self.chart.line("_curve", [], [])
        self.chart.on_drag("_knots", self._drag, restrict_y=True)
        self.knot, self.height = (
            controls.choice("knot at p₁ =", [0]),
            controls.slider("its belief", 0),
        )
        editor.watch(self.knot, lambda _: editor.value)
        editor.watch(self.height, self._slide)
        self.children = [self.chart, self.knot, self.height]

    def _drag(self, x: Array, y: Array) -> None:
        f = self.editor.value
        beliefs = np.where(np.isclose(y, f.beliefs), f.beliefs, y.clip(0, 1).round(3))
        self.editor.propose(lambda: maps.PiecewiseLinear(f.reports, beliefs.tolist()))

    def _slide(self, height: float) -> ResponseMap:
        beliefs = list(self.editor.value.beliefs)
        beliefs[self.knot.value] = height
        return maps.PiecewiseLinear(self.editor.value.reports, beliefs)

    def first(self, current: ResponseMap) -> ResponseMap:
        x = np.linspace(0, 1, 6).round(1)
        return maps.PiecewiseLinear(x.tolist(), current(binary(x))[:, 0].round(2).tolist())

    def show(self, f: maps.PiecewiseLinear) -> None:
        options = tuple((f"{x:.4g}", i) for i, x in enumerate(f.reports))
        if options != self.knot.options:
            self.knot.options, self.knot.index = options, 0
        self.height.value = f.beliefs[self.knot.value]
        with self.chart.drawing():
            self.chart.line("_curve", f.reports, f.beliefs)
            self.chart.move("_knots", f.reports, f.beliefs, theme.Look(size=110, stroke="#ffffff"))


class FormulaForm(Form):
    """A typed map."""

    def __init__(self, editor: "MapEditor") -> None:
        super().__init__(editor)
        self.formula = FormulaBox(
            editor, "f(p) =", lambda typed, named: ResponseMap.from_formula(typed, editor.n, named)
        )
        self.children = [self.formula]

    def first(self, current: ResponseMap) -> ResponseMap:
        n = current.n
        shifted = ", ".join(f"(p{i + 1} + p{(i + 1) % n + 1})/2" for i in range(n))
        return ResponseMap.from_formula("0.2 + 0.5p" if n == 2 else shifted, n)

    def show(self, f: Any) -> None:
        self.formula.show(f)
