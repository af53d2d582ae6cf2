"""Any number of outcomes: the report, its belief, the optimum and the fixed point side by side."""

from collections.abc import Sequence

import numpy as np

from ..solver.maps import ResponseMap
from ..solver.rules import ScoringRule
from . import theme
from .chart import Chart
from .world_plot import WorldPlot, best_in_words


class BarPlot(WorldPlot):
    """Bars for the report and its belief, with marks for the optimum and a fixed point."""

    def __init__(
        self, rule: ScoringRule, f: ResponseMap, outcomes: Sequence[str] | None = None
    ) -> None:
        super().__init__(f.n, outcomes, "wide")
        self.chart = Chart("outcome", "probability", y_range=(0, None), wide=True)
        self.arrange(self.chart, self.message)
        self.start(rule, f, np.full(f.n, 1 / f.n))

    def draw_report(self) -> None:
        assert self.solution is not None
        chart, x, best = self.chart, np.arange(self.n), self.solution.report
        chart.x.names = {
            i: str(i + 1) if name == f"Outcome {i + 1}" else name
            for i, name in enumerate(self.outcomes)
        }
        chart.bars("report", x - 0.19, self.report, theme.RED, width=0.36)
        chart.bars("belief", x + 0.19, self.f(self.report), theme.BLUE, width=0.36)
        chart.points("optimum", x, best, theme.OPTIMUM, answer=True)
        nearest = self.solution.fixed_points.nearest(best)
        heights = np.full(self.n, np.nan) if nearest is None else nearest
        chart.points("nearest fixed point", x, heights, theme.STABLE, answer=True)
        chart.say("", best_in_words(self.solution))
