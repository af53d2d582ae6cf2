"""Controls and views that many labs use."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..solver import maps, rules
from ..solver.experts import PowerLoss, Standard, UpdateRule, update_rule
from ..solver.optimum import Solution
from ..solver.rules import ScoringRule
from ..solver.simplex import Array, Indices
from ..widgets import controls, theme
from ..widgets.binary_plot import BinaryPlot
from ..widgets.chart import Chart
from ..widgets.component import Input, set_visible
from ..widgets.report_input import ReportInput
from ..widgets.rule_picker import FAMILIES, RulePicker
from ..widgets.simplex_plot import SimplexPlot
from ..widgets.world_plot import WorldPlot

X = np.linspace(0, 1, 201)
BRIER = rules.Brier()
YOURS = theme.REPORT
ROOT_TWO_NOTE = "Distances are on the whole vector: √2 times the gap in p₁."


def picker(rule: ScoringRule = BRIER, n: int = 2, families: Sequence[str] = FAMILIES) -> RulePicker:
    """Return a compact rule picker."""
    return RulePicker(rule, n, families=families, preview=False)


def report_input(
    value: Sequence[float], outcomes: Sequence[str] | None = None, label: str = "Report"
) -> ReportInput:
    """Return a report's control: one slider for two outcomes, and linked sliders for more."""
    two = len(value) == 2
    return ReportInput(value, outcomes, label=label + " p₁" * two, typed=not two, single=True)


def plot_for(
    n: int, outcomes: Sequence[str] | None = None, report: Sequence[float] | None = None
) -> WorldPlot:
    """Return an empty plot for two or three outcomes."""
    return (BinaryPlot if n == 2 else SimplexPlot)(report=report, outcomes=outcomes)


def show_solution(plot: WorldPlot, solution: Solution) -> None:
    """Draw a lab's result, when that is a solution."""
    plot.show(solution)


def affine(fixed_point: float, slope: float) -> maps.Affine:
    """Return the two-outcome affine map whose fixed point is given in p1."""
    return maps.Affine((fixed_point, 1 - fixed_point), slope)


def unit_chart(x_label: str, y_label: str, title: str = "", **options: Any) -> Chart:
    """Return a chart whose x runs from 0 to 1."""
    return Chart(x_label, y_label, title, x_range=(0, 1), **options)


def level(chart: Chart, name: str, x: Sequence[float] | Array, y: float, **options: Any) -> None:
    """Draw a dashed horizontal reference line across the range of x."""
    chart.line(name, [x[0], x[-1]], [y, y], **{"color": theme.GREY, "style": "dashed", **options})


def thin(length: int, most: int = 400, log: bool = False) -> Indices:
    """Return at most `most` indices into a long series, with the first and the last."""
    spaced = np.geomspace(1, length, most) - 1 if log else np.linspace(0, length - 1, most)
    return np.unique(spaced.round().astype(np.intp))


def follow_pointer(chart: Chart, name: str, slider: Any) -> None:
    """Let a click, or a drag of the layer `name`, set a slider to the x pointed at."""

    def put(x: float) -> None:
        slider.value = round(round(x / slider.step) * slider.step, 12)

    chart.on_click(lambda x, y: put(x))
    chart.on_drag(name, lambda x, y: put(float(x[0])))


class UpdatePicker(Input):
    """A weight update: one made from a scoring rule, or a power of the error."""

    def __init__(self, value: UpdateRule | ScoringRule) -> None:
        super().__init__()
        kinds = {"a scoring rule": None, "standard: error": Standard(), "error cubed": PowerLoss(3)}
        self.menu = controls.choice("Loss from", kinds)
        self.picker = picker()
        self.watch(self.menu, lambda kind: kind or self.picker.value)
        self.watch(self.picker, lambda rule: rule)
        self.arrange(self.menu, self.picker, self.message)
        self.value = value

    def check(self, value: Any) -> UpdateRule:
        return update_rule(value)

    def show(self) -> None:
        rule = getattr(self.value, "rule", None)
        self.menu.index = 0 if rule else list(self.menu.options.values()).index(self.value)
        self.picker.value = rule or self.picker.value
        set_visible(self.picker, rule is not None)
