"""Fixed points that lose: in one world built for it, and in almost every random one."""

import numpy as np
import pandas as pd

from ... import constructions
from ...constructions import Beaten
from ...core.progress import Progress
from ...core.rounding import denoised, resolved
from ...rules import ScoringRule
from ...solver.optimum import solve
from ...widgets.base import theme
from ...widgets.base.text import number
from ...widgets.charts.chart import Chart
from ...widgets.charts.readout import Readout
from ...widgets.inputs import controls
from ...widgets.lab import Lab
from ...widgets.plots.binary_plot import BinaryPlot
from ..parts.charts import YOURS, X, level, unit_chart
from ..parts.inputs import picker


def beat_the_fixed_point() -> Lab[Beaten]:
    """Follow Proposition 1's bold report as the slope of the map grows."""

    def compute(rule: ScoringRule, fixed_point: float) -> Beaten:
        return constructions.beat_fixed_point(rule, (fixed_point, 1 - fixed_point))

    def draw(chart: Chart, beaten: Beaten, slope: float) -> None:
        level(chart, "honest report", X, beaten.honest, theme.GREEN)
        chart.line("bold report", [0, 1], [beaten.score(0), beaten.score(1)], theme.RED)
        chart.points("your slope", slope, beaten.score(slope), YOURS)

    def tell(readout: Readout, beaten: Beaten, slope: float) -> None:
        readout.show(
            {
                "Bold report p′₁": beaten.report[0],
                "Its expected score": denoised(beaten.score(slope), beaten.honest),
                "Score of the fixed point": beaten.honest,
                "The bold report wins above slope": beaten.threshold,
            }
        )

    def say(beaten: Beaten, slope: float) -> str:
        gain = denoised(beaten.score(slope) - beaten.honest, beaten.honest)
        verdict = "more than" if gain > 0 else "less than" if gain else "the same as"
        bold = number(beaten.report[0])
        return f"At slope {slope:g}, the bold report {bold} earns {verdict} the honest one."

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
        sentence=say,
    )


def random_worlds() -> Lab[pd.DataFrame]:
    """Draw smooth random maps, and look for one whose optimum is a fixed point."""

    def compute(rule: ScoringRule, progress: Progress) -> pd.DataFrame:
        return constructions.random_worlds(rule, 150, progress=progress)

    def draw_one(plot: BinaryPlot, table: pd.DataFrame, rule: ScoringRule, index: int) -> None:
        plot.show(solve(rule, table["f"][index - 1]))

    def draw_all(chart: Chart, table: pd.DataFrame, index: int) -> None:
        slopes, errors = table["slope"].to_numpy(), resolved(table["inaccuracy"])
        chart.points("150 worlds", slopes, errors, theme.Look(size=22, stroke=None, opacity=0.6))
        chart.points("this world", slopes[index - 1], errors[index - 1], YOURS)
        least = f"Least: {number(errors.min())}, in world {errors.argmin() + 1}."
        chart.say(f"Median: {number(np.median(errors))}. {least}")

    def say(table: pd.DataFrame, index: int) -> str:
        error = number(resolved(table["inaccuracy"][index - 1]))
        return f"In world {index}, the best-paid report has inaccuracy {error}."

    words = "slope of f at the optimum", "inaccuracy", "Every world's optimum"
    return Lab(
        {"index": controls.Stepper("World", 150, 1, 900, first=1), "rule": picker()},
        compute,
        [
            (BinaryPlot(report=None), draw_one),
            (Chart(*words), draw_all),
        ],
        "Step through the worlds. What do the nearly honest ones have in common?",
        sentence=say,
    )
