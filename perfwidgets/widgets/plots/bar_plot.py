"""Any number of outcomes: the report, its belief, the optimum and the fixed point side by side."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..base import theme
from ..charts.canvas import Canvas
from ..charts.chart import Chart
from .world_plot import PlotState, WorldPlot


def draw_pair(chart: Chart, names: tuple[str, str], report: ArrayLike, belief: ArrayLike) -> None:
    """Draw a report and its belief as a pair of bars for each outcome."""
    x = np.arange(np.size(report))
    chart.bars(names[0], x - 0.19, report, theme.RED, width=0.36)
    chart.bars(names[1], x + 0.19, belief, theme.BLUE, width=0.36)


class BarPlot(WorldPlot[PlotState]):
    """Bars for the report and its belief, with marks for the optimum and a fixed point."""

    def __init__(self, n: int, outcomes: Sequence[str] | None = None) -> None:
        super().__init__(n, outcomes, "wide")
        self.chart = Chart("outcome", "probability", y_range=(0, None), wide=True)
        self.chart.x.names = dict(enumerate(outcomes or map(str, range(1, n + 1))))
        self.arrange(self.chart, self.message)
        self.start(PlotState(None, None, None))

    def charts(self) -> list[Canvas]:
        return [self.chart]

    def draw_report(self) -> None:
        chart, solution, x = self.chart, self.solution, np.arange(self.n)
        if solution is None or self.report is None:
            return
        draw_pair(chart, ("report", "belief"), self.report, solution.f(self.report))
        chart.points("optimum", x, solution.report, theme.OPTIMUM, answer=True)
        nearest = solution.fixed_points.nearest(solution.report)
        heights = np.full(self.n, np.nan) if nearest is None else nearest
        chart.points("nearest fixed point", x, heights, theme.STABLE, answer=True)
        chart.say("", self.in_words()[1])
