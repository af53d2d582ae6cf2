"""Theorem 2's proof as a picture: honest optima lie on two lines in a plane of worlds."""

import numpy as np

from ... import constructions
from ...core.simplex import Array
from ...maps import ResponseMap
from ...solver.fixed_points import fixed_points
from ...widgets.base import theme
from ...widgets.charts.chart import Chart
from ...widgets.inputs import controls
from ...widgets.lab import Lab
from ..parts.charts import draw_map, map_chart, since, unit_chart
from ..parts.worlds import affine

_WORLDS = 120
_STEPS = (
    "Take one random world. At its fixed point the accuracy pull is 0, so that report can be "
    "optimal only if the influence pull, f′ × G′, is 0 too.",
    "Two numbers decide that: where the curve crosses the diagonal, and its slope f′ there. Plot "
    "them as one point, on the right.",
    "The influence pull is 0 on two lines only: where f′ = 0, and where G′ = 0, which for Brier is "
    "at ½. These are the knife edges.",
    f"Now plot the fixed points of {_WORLDS} random worlds.",
)
_ENDINGS = {
    False: "They spread over an area, and a line has no area. Some come near an edge, but the "
    "chance of landing exactly on one is 0.",
    True: "Level worlds do not spread over an area. They all stand on one edge, and every optimum "
    "is honest.",
}


def _crossings(f: ResponseMap) -> Array:
    points = fixed_points(f).points
    return np.column_stack([points[:, 0], 2 * f.jacobian(points)[:, 0, 0]])


def knife_edge() -> Lab[Array]:
    """Step through why a random world's fixed point is almost never optimal."""
    rng = np.random.default_rng(3)
    curved: list[ResponseMap] = [constructions.random_world(rng) for _ in range(_WORLDS)]
    clear = next(
        k for k, f in enumerate(curved) if np.abs(_crossings(f)[0] - (0.5, 0)).min() >= 0.15
    )
    curved.insert(0, curved.pop(clear))  # the world on show is well away from both edges
    flat: list[ResponseMap] = [affine(float(f((0.5, 0.5))[0]), 0) for f in curved]
    kinds = {False: curved, True: flat}

    def draw_world(chart: Chart, dots: Array, level: bool, step: int) -> None:
        (x, slope), reach = dots[0], np.array([-0.16, 0.16])
        draw_map(chart, kinds[level][0])
        chart.line("its slope there", *since(step, 2, x + reach, x + slope * reach), theme.INK)
        chart.points("fixed point", x, x, theme.FIXED)

    def draw_plane(chart: Chart, dots: Array, step: int) -> None:
        edges = [0, 1, np.nan, 0.5, 0.5], [0, 0, np.nan, -9, 9]
        chart.line("knife edges", *since(step, 3, *edges), theme.PINK, width=2.5)
        notice = ["Each world will be a point here"][: step == 1]
        chart.words(
            "_notice",
            [0.5] * len(notice),
            [0] * len(notice),
            notice,
            align="middle",
            apply_clip=True,
        )
        small = theme.Look(theme.GREEN, size=16, stroke=None)
        chart.points("other worlds", *since(step, 4, *dots[1:].T), small)
        chart.points("this world", *since(step, 2, *dots[:1].T), theme.FIXED)

    def say(dots: Array, level: bool, step: int) -> str:
        return f"Step {step}. {_STEPS[step - 1]} {_ENDINGS[level] if step == 4 else ''}".strip()

    plane = unit_chart("fixed point", "slope f′ there", "All worlds", y_range=(-2, 2))
    return Lab(
        {
            "step": controls.Stepper("Step", len(_STEPS), 1, 6000, first=1),
            "level": controls.choice("Worlds", {"curved": False, "all level": True}),
        },
        lambda level: np.vstack([_crossings(f) for f in kinds[level]]),
        [(map_chart("One world"), draw_world), (plane, draw_plane)],
        "Go through the four steps. Then make all the worlds level.",
        sentence=say,
    )
