"""The paper's random linear maps; a click on a dot opens that map."""

from typing import Any

import numpy as np

from ..solver import experiments, maps
from ..solver.optimum import solve
from ..solver.rules import ScoringRule
from ..solver.simplex import Progress
from ..widgets import controls, theme
from ..widgets.chart import Chart, broken
from ..widgets.lab import Lab
from ..widgets.text import number
from .parts import YOURS, X, picker

_AXES = {
    "operator_norm": "influence L",
    "fixed_point_to_uniform": "‖p* − uniform‖",
    "inaccuracy": "inaccuracy",
    "distance_to_fixed_point": "distance to the fixed point",
}
_FIGURES = {
    "inaccuracy on L (Fig. 3)": ("operator_norm", "inaccuracy", "inaccuracy_bound"),
    "distance on L (Fig. 3)": ("operator_norm", "distance_to_fixed_point", "distance_bound"),
    "inaccuracy on distance (Fig. 10)": ("distance_to_fixed_point", "inaccuracy", None),
    "distance on p* (Fig. 11)": ("fixed_point_to_uniform", "distance_to_fixed_point", None),
    "inaccuracy on p* (Fig. 12)": ("fixed_point_to_uniform", "inaccuracy", None),
}
_DRAWS = 1000


def random_maps() -> Lab:
    """Scatter plots of 1,000 random linear maps, with a regression line and the bound."""
    cloud, bars = (
        Chart(title="1,000 random maps"),
        Chart("outcome", "probability", "The chosen map"),
    )

    def compute(rule: ScoringRule, n: int, seed: int, progress: Progress) -> Any:
        table = experiments.random_linear_maps(n, _DRAWS, seed, rule, progress)
        return table, experiments.random_matrices(n, _DRAWS, seed)

    def draw(chart: Chart, result: Any, figure: Any, index: int) -> None:
        table, (x, y, bound) = result[0], figure
        line, ordered = experiments.fit(table, x, y), table.sort_values(x).iloc[::9]
        span = table[x].min() + X[[0, -1]] * np.ptp(table[x])
        chart.x.label, chart.y.label = _AXES[x], _AXES[y]
        chart.y.limits = (0, 1.15 * table[y].max())
        # One path of short dashes draws far faster than a thousand separate marks.
        dashes = broken(np.add.outer(table[x].to_numpy(), np.ptp(span) * np.array([-0.005, 0.005])))
        heights = broken(np.column_stack([table[y], table[y]]))
        chart.line("a map", dashes, heights, width=3, opacity=0.6, key="point")
        chart.line("best line", span, line.intercept + line.slope * span, theme.INK)
        limit = (
            ordered[bound].clip(upper=9).where(np.isfinite(ordered[bound]))
            if bound
            else np.nan * ordered[x]
        )
        chart.line("bound", ordered[x], limit, theme.GREY, "dashed")
        chart.points("chosen", table[x][index], table[y][index], YOURS)
        chart.say(
            f"The line has slope {number(line.slope, 3)}; the correlation is "
            f"{number(line.correlation, 3)}."
        )

    def open_map(chart: Chart, result: Any, rule: ScoringRule, index: int) -> None:
        s = solve(rule, maps.Linear(result[1][index]))
        x = np.arange(s.f.n)
        chart.x.names, chart.y.limits = {i: str(i + 1) for i in range(s.f.n)}, (0, None)
        chart.bars("optimal report", x - 0.19, s.report, theme.RED, width=0.36)
        chart.bars("its belief", x + 0.19, s.belief, theme.BLUE, width=0.36)
        chart.points("fixed point", x, s.fixed_points[0].point, theme.FIXED)
        chart.say(f"Map {index}: L = {number(s.f.lipschitz)}, inaccuracy {number(s.inaccuracy)}.")

    def pick(x: float, y: float) -> None:
        dots, scales = cloud.marks["a map"], (cloud.x.scale, cloud.y.scale)
        width, height = (scale.max - scale.min for scale in scales)
        lab.set(index=int(np.hypot((dots.x[::3] - x) / width, (dots.y[::3] - y) / height).argmin()))

    cloud.on_click(pick)
    lab = Lab(
        {
            "figure": controls.choice("Plot", _FIGURES),
            "index": controls.count("Open map", 0, 0, _DRAWS - 1),
            "seed": controls.count("Seed", 0, 0, 20),
            "n": controls.count("Outcomes", 5, 2, 8),
            "rule": picker(n=5, families=["Brier", "Log", "Spherical", "Power"]),
        },
        compute,
        [(cloud, draw), (bars, open_map)],
        "Click one of the highest dots. What does its optimal report look like?",
    )
    return lab
