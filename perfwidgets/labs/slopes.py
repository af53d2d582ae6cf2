"""Two-outcome affine worlds, swept over their fixed point and their slope."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..solver import bounds, experiments, rules
from ..solver.optimum import solve
from ..solver.rules import ScoringRule
from ..solver.simplex import Progress, binary
from ..widgets import controls, theme
from ..widgets.binary_plot import BinaryPlot
from ..widgets.chart import Chart
from ..widgets.heat import ColorBar
from ..widgets.lab import Lab
from ..widgets.simplex_plot import SimplexPlot
from ..widgets.text import number
from .parts import BRIER, ROOT_TWO_NOTE, YOURS, X, affine, follow_pointer, level, picker, unit_chart

_MEASURES = {
    "inaccuracy": "inaccuracy",
    "distance to the fixed point": "distance_to_fixed_point",
    "inaccuracy in log odds": "logit_inaccuracy",
    "distance in log odds": "logit_distance",
}


def hunt(distance: bool = False, guess: bool = False) -> Lab:
    """Move the fixed point to make the optimum as inaccurate, or as distant, as it can be."""
    slider = controls.slider("Fixed point", 0.55)
    name = "distance to the fixed point" if distance else "inaccuracy"
    chart = unit_chart("fixed point p*₁", name, y_range=(0, None), wide=True)
    follow_pointer(chart, "your world", slider)

    def compute(rule: ScoringRule = BRIER, slope: float = 0.3) -> tuple[Any, float]:
        ratio = bounds.worst_case_ratio(rule, 2).value
        row = experiments.sweep(rule, slope, X)[_MEASURES[name]]
        return row, slope and slope * ratio / (1 - slope if distance else 1)

    def draw(chart: Chart, result: Any, fixed_point: float) -> None:
        errors, bound = result
        yours = float(np.interp(fixed_point, X, errors))
        chart.y.limits = (0, None if chart.revealed else 0.3)
        level(chart, f"bound of Theorem {3 + distance}", X, bound, answer=True)
        chart.line("every fixed point", X, errors, theme.INK, answer=True)
        chart.move("your world", fixed_point, yours)
        worst = f"The worst shown is {number(errors.max())}; the bound is {number(bound)}."
        chart.say(f"Your world gives {number(yours)}.", f"{worst} {ROOT_TWO_NOTE}")

    if guess:
        question = "The slope is 0.3. Which fixed point makes the Brier optimum most inaccurate?"
        return Lab({"fixed_point": slider}, compute, [(chart, draw)], question, guess=True)
    more = {"slope": controls.slider("Slope L", 0.3, 0, 0.95), "rule": picker()}
    question = "Up to which slope does the curve touch the bound?"
    return Lab({**more, "fixed_point": slider}, compute, [(chart, draw)], question)


def error_ratio(n: int = 2) -> Lab:
    """Show a rule's ‖g‖/γ, which is Theorem 3's bound for each unit of influence."""

    def worst_in_words(rule: ScoringRule, worst: bounds.WorstCase) -> str:
        if np.isinf(worst.value):
            return f"For {rule.name} the ratio has no upper limit."
        return f"For {rule.name} the ratio is at most {number(worst.value)}."

    def draw_line(chart: Chart, worst: bounds.WorstCase, rule: ScoringRule) -> None:
        x = X.clip(1e-6, 1 - 1e-6)
        chart.line("Brier", x, bounds.error_ratio(BRIER, binary(x)), theme.GREY, "dashed")
        chart.line("your rule", x, np.minimum(bounds.error_ratio(rule, binary(x)), 50), theme.INK)
        chart.y.limits = (0, None if worst.value < 3 else 3)
        chart.say(worst_in_words(rule, worst))

    def draw_triangle(plot: SimplexPlot, worst: bounds.WorstCase, rule: ScoringRule) -> None:
        plot.heatmap(
            lambda p: bounds.error_ratio(rule, 0.997 * p + 0.001).clip(0, 9), "‖g‖/γ", True
        )
        plot.chart.say(worst_in_words(rule, worst))

    def compute(rule: ScoringRule, progress: Progress) -> bounds.WorstCase:
        return bounds.worst_case_ratio(rule, n)

    return Lab(
        {"rule": picker(rules.Log(), n)},
        compute,
        [
            (unit_chart("report p₁", "‖g‖/γ", wide=True), draw_line)
            if n == 2
            else (SimplexPlot(), draw_triangle)
        ],
        "Which rule has the lowest peak?" if n == 2 else "Where is each rule easiest to exploit?",
    )


def slope_map() -> Lab:
    """A heat map over slope and fixed point; a click opens that world."""
    point, slope = controls.slider("Fixed point", 0.7), controls.slider("Slope", 0.3)
    chart = unit_chart("fixed point p*₁", "slope of f", y_range=(0, 1))

    def compute(rule: ScoringRule, progress: Progress) -> experiments.SlopeGrid:
        return experiments.slope_grid(rule, progress=progress)

    def draw(chart: Chart, grid: Any, measure: str, fixed_point: float, slope: float) -> None:
        values = getattr(grid, _MEASURES[measure])
        # As in the paper, the colours ignore slopes above 0.95, where the optimum is touchy.
        bar = ColorBar.fitted(measure, values[:96])
        bar = replace(bar, open_high=bool(values.max() > bar.high))
        chart.heat(values, bar, (-0.005, 1.005), (-0.005, 1.005))
        chart.points("the world below", fixed_point, slope, YOURS)
        here = values[round(100 * slope), round(100 * fixed_point)]
        chart.say(
            f"At fixed point {fixed_point:g} and slope {slope:g}, the {measure} is {number(here)}."
        )

    def open_world(
        plot: BinaryPlot, grid: Any, rule: ScoringRule, fixed_point: float, slope: float
    ) -> None:
        plot.show(solve(rule, affine(fixed_point, slope)))

    chart.on_click(lambda x, y: lab.set(fixed_point=round(x, 2), slope=round(y, 2)))
    lab = Lab(
        {
            "rule": picker(),
            "measure": controls.choice("Colour by", list(_MEASURES)),
            "fixed_point": point,
            "slope": slope,
        },
        compute,
        [(chart, draw), (BinaryPlot(report=None), open_world)],
        "Click along a bright ridge. Where is the optimal report there?",
    )
    return lab


def worst_cases(guess: bool = False) -> Lab:
    """The worst inaccuracy and distance at each slope, beside their bounds."""

    def compute(progress: Progress, rule: ScoringRule = BRIER) -> Any:
        return experiments.worst_cases(rule, progress=progress)

    def view(title: str, column: str, bound: str, top: float) -> Any:
        def draw(chart: Chart, table: Any, slope: float = np.nan) -> None:
            chart.line(
                "bound", table.slope, table[bound].clip(0, 9), theme.GREY, "dashed", answer=True
            )
            chart.line("worst fixed point", table.slope, table[column], theme.INK, answer=True)
            chart.points("your slope", slope, np.interp(slope, table.slope, table[column]), YOURS)
            peak = table.loc[table[column].idxmax()]
            chart.say("", f"The largest is {number(peak[column])}, at slope {number(peak.slope)}.")

        return unit_chart("slope of f", "", title, y_range=(0, top)), draw

    views = [view("Inaccuracy of the optimum", "inaccuracy", "inaccuracy_bound", 0.7)]
    if guess:
        question = "Under the Brier rule, which slope allows the most inaccurate optimum?"
        slider = controls.slider("Your slope", 0.9, 0, 0.95, 0.025)
        return Lab({"slope": slider}, compute, views, question, guess=True)
    views.append(
        view("Distance to the fixed point", "distance_to_fixed_point", "distance_bound", 1.45)
    )
    return Lab(
        {"rule": picker(rules.Log())}, compute, views, "Where does each curve leave its bound?"
    )
