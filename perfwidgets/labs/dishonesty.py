"""Fixed points that lose, and fixed points that win."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..solver import constructions, maps
from ..solver.maps import ResponseMap
from ..solver.optimum import Solution, solve
from ..solver.rules import ScoringRule
from ..solver.simplex import Progress, binary
from ..widgets import controls, theme
from ..widgets.binary_plot import BinaryPlot
from ..widgets.chart import Chart
from ..widgets.lab import Lab, View
from ..widgets.map_editor import MapEditor
from ..widgets.readout import Readout
from ..widgets.simplex_plot import SimplexPlot
from ..widgets.text import number, vector
from .parts import BRIER, YOURS, X, level, picker, show_solution, unit_chart
from .world import show_bounds


def beat_the_fixed_point() -> Lab:
    """Follow Proposition 1's bold report as the slope of the map grows."""

    def compute(rule: ScoringRule, fixed_point: float) -> constructions.Beaten:
        return constructions.beat_fixed_point(rule, (fixed_point, 1 - fixed_point))

    def scores(beaten: Any, rule: ScoringRule, slopes: Sequence[float]) -> Any:
        beliefs = [maps.Affine(beaten.f.fixed_point, slope)(beaten.report) for slope in slopes]
        return rule.expected_score(beaten.report, beliefs)

    def draw(chart: Chart, beaten: Any, rule: ScoringRule, slope: float) -> None:
        level(
            chart,
            "honest report",
            X,
            float(rule.potential(beaten.f.fixed_point)),
            color=theme.GREEN,
        )
        chart.line("bold report", [0, 1], scores(beaten, rule, [0, 1]), theme.RED)
        chart.points("your slope", slope, scores(beaten, rule, [slope]), YOURS)

    def tell(readout: Readout, beaten: Any, rule: ScoringRule, slope: float) -> None:
        readout.show(
            {
                "Bold report p′₁": beaten.report[0],
                "Its expected score": scores(beaten, rule, [slope])[0],
                "Score of the fixed point": rule.potential(beaten.f.fixed_point),
                "The bold report wins above slope": beaten.threshold,
            }
        )

    return Lab(
        {
            "slope": controls.slider("Slope of f", 0.6),
            "fixed_point": controls.slider("Fixed point", 0.7, 0.01, 0.99),
            "rule": picker(),
        },
        compute,
        [(unit_chart("slope of f", "expected score"), draw), (Readout(), tell)],
        "Is there a rule, or a fixed point, for which the two lines cross only at slope 1 or "
        "beyond?",
    )


def random_worlds() -> Lab:
    """Draw smooth random maps, and look for one whose optimum is a fixed point."""

    def compute(rule: ScoringRule, progress: Progress) -> Any:
        return constructions.random_worlds(rule, 150, progress=progress)

    def draw_one(plot: BinaryPlot, table: Any, rule: ScoringRule, index: int) -> None:
        plot.show(solve(rule, table.f[index - 1]))

    def draw_all(chart: Chart, table: Any, index: int) -> None:
        row, least = table.iloc[index - 1], table.inaccuracy.idxmin()
        chart.points(
            "150 worlds",
            table.slope,
            table.inaccuracy,
            theme.Look(size=22, stroke=None, opacity=0.6),
        )
        chart.points("this world", row.slope, row.inaccuracy, YOURS)
        chart.say(
            f"This world: {number(row.inaccuracy)}. Median: {number(table.inaccuracy.median())}. "
            f"Least: {number(table.inaccuracy[least])}, in world {least + 1}."
        )

    cloud = Chart(
        "slope of f at the optimum",
        "inaccuracy",
        "Every world's optimum",
        wide=True,
        height="medium",
    )
    return Lab(
        {"index": controls.Stepper("World", 150, 1, 900, first=1), "rule": picker()},
        compute,
        [(BinaryPlot(report=None), draw_one), (cloud, draw_all)],
        "Step through the worlds. What do the nearly honest ones have in common?",
    )


def ramp() -> Lab:
    """Push the slope of Proposition 3's ramp towards 1."""
    return Lab(
        {
            "epsilon": controls.log_slider("1 − slope", 0.15, 0.001, 0.8),
            "zeta": controls.slider("Flat part ζ", 0.2, 0.01, 0.45),
            "rule": picker(),
        },
        lambda rule, zeta, epsilon: solve(rule, constructions.ramp(rule, zeta, epsilon)),
        [(BinaryPlot(report=None), show_solution), (Readout(), show_bounds)],
        "Can you get the distance above 1.35 while the inaccuracy stays below 0.01?",
    )


def choose_a_fixed_point(n: int = 2, guess: bool = False) -> Lab:
    """Rank the fixed points of a map by what they pay, with two or three outcomes."""
    curve = maps.PiecewiseLinear((0, 0.3, 0.45, 0.6, 1), (0.2, 0.2, 0.45, 0.7, 0.7))
    first = curve if n == 2 else maps.Bandwagon((0.1, 0, -0.1), 3.5)

    def compute(rule: ScoringRule = BRIER, f: ResponseMap = first) -> tuple[Solution, Any]:
        return solve(rule, f), constructions.rank_fixed_points(rule, f)

    def draw_map(chart: Chart, result: Any, choice: float = np.nan) -> None:
        s, ranking = result
        chart.line("honest: f(p) = p", [0, 1], [0, 1], theme.GREY, "dashed", width=1.2)
        chart.line("map f", X, s.f(binary(X))[:, 0])
        chart.points("fixed point", ranking.points[:, 0], ranking.points[:, 0], theme.FIXED)
        chart.points("your choice", choice, choice, YOURS)

    def draw_curve(chart: Chart, result: Any) -> None:
        s, ranking = result
        x, ends = ranking.points[:, 0], ranking.extreme
        chart.line("G", X, s.rule.potential(binary(X)), theme.INK, answer=True)
        chart.line("chord", x[ends], ranking.scores[ends], theme.GREY, "dashed", answer=True)
        chart.points("best paid", x[:1], ranking.scores[:1], theme.OPTIMUM, answer=True)
        chart.points("fixed point", x, ranking.scores, theme.FIXED, answer=True)
        paid = "; ".join(
            f"{number(p)} pays {number(g)}" for p, g in zip(x[:5], ranking.scores, strict=False)
        )
        chart.say("", paid and f"{paid}.")

    def draw_triangle(plot: SimplexPlot, result: Any) -> None:
        s, ranking = result
        corners = ranking.points[ranking.extreme]
        x, y = (plot.to_plane(corners) - plot.to_plane(corners).mean(axis=0)).T
        ring = corners[np.argsort(np.arctan2(y, x))]
        plot.heatmap(s.rule.potential, "honest score G(p)", vectorized=True)
        plot.path(
            "hull of the fixed points", np.vstack([ring, ring[:1]]), theme.GREEN, style="dashed"
        )
        plot.points("best paid", ranking.points[:1], theme.OPTIMUM)
        plot.points("fixed point", ranking.points, theme.FIXED)

    def tell(readout: Readout, result: Any) -> None:
        _, r = result
        rows = zip((vector(p, 3) for p in r.points[:12]), r.scores, r.extreme, strict=False)
        readout.table(["Fixed point", "Pays", "Extreme"], rows)

    views: list[View]
    if n == 3:
        views = [(SimplexPlot(), draw_triangle), (Readout(), tell)]
    else:
        views = [
            (
                unit_chart("report p₁", "belief f₁(p)", "Where reports come true", y_range=(0, 1)),
                draw_map,
            ),
            (unit_chart("report p₁", "expected score", "What an honest report pays"), draw_curve),
        ]
    if guess:
        choice = controls.choice("Your choice", {"0.2": 0.2, "0.45": 0.45, "0.7": 0.7}, 0.45)
        question = "Three forecasts come true. Which one does the Brier rule pay most for?"
        return Lab({"choice": choice}, compute, views, question, guess=True)
    editor = MapEditor(first, families=["Curve"] if n == 2 else ["Bandwagon"])
    question = "Can you make the middle point pay more than one of the outer two? More than both?"
    question = question if n == 2 else "Change the biases. Which corner of the band pays most?"
    return Lab({"rule": picker(n=n), "f": editor}, compute, views, question)
