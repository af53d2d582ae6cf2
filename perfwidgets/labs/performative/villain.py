"""The disc that defeats every three-outcome rule: its proof in steps, and its world to play in."""

from typing import NamedTuple

import numpy as np

from ... import constructions
from ...constructions import DiscAdversary
from ...constructions.isolines import INRADIUS
from ...core.simplex import Array, distance
from ...rules import ScoringRule
from ...widgets.base import theme
from ...widgets.base.text import apart, number
from ...widgets.charts.chart import Chart
from ...widgets.charts.readout import Readout
from ...widgets.inputs import controls
from ...widgets.lab import Lab
from ...widgets.plots.simplex_plot import SimplexPlot
from ..parts.charts import since
from ..parts.inputs import picker, report_input
from ..parts.triangles import ANCHOR, shade_height
from ..parts.worlds import BRIER, CANDIDATES

_TURN = np.linspace(0, 2 * np.pi, 241)
_CIRCLE = np.array([np.sin(_TURN), np.cos(_TURN)])


def _draw_disc(plot: SimplexPlot, rule: ScoringRule, made: DiscAdversary) -> None:
    shade_height(plot, rule)
    plot.path("rim of the disc", constructions.circle(made.radius), theme.GOLD, width=2.5)
    plot.points("high point", made.f.anchor, ANCHOR)


def _leeway(made: DiscAdversary) -> float:
    """Return how far from the high point a report can be before its belief enters the disc."""
    return (INRADIUS - made.radius) / made.f.slope


def _draw_whole(plot: SimplexPlot, made: DiscAdversary, rule: ScoringRule, step: int) -> None:
    _draw_disc(plot, rule, made)
    plot.path("_tangent", [made.f.anchor, made.f.start] if step >= 2 else [], theme.DARK)
    plot.path("_drift", [made.f.start, [1 / 3] * 3] if step >= 3 else [], theme.BLUE, width=2.5)
    plot.points("_belief", made.f.start if step >= 2 else [], theme.BELIEF)


def _draw_close(chart: Chart, made: DiscAdversary, step: int) -> None:
    """Draw with the centre at the origin and the high point above it, which suits every rule."""
    top, way = np.array([0, made.radius]), np.array([np.sin(made.angle), np.cos(made.angle)])
    start, entry = INRADIUS * way, made.radius * way
    nearest = top + _leeway(made) * (entry - top) / np.linalg.norm(entry - top)
    disc, near = made.radius * _CIRCLE, top[:, None] + _leeway(made) * _CIRCLE
    chart.area("the disc", disc[0], disc[1], theme.GOLD)
    chart.line("_tangent", *since(step, 2, *np.transpose([top, start])), theme.INK, width=1.5)
    drift = since(step, 3, *np.transpose([start, [0, 0]]))
    chart.line("where the chances drift", *drift, theme.BLUE, width=2.5)
    chart.area("reports that could win", *since(step, 4, *near), theme.RED)
    lie = since(step, 5, *np.transpose([nearest, entry]))
    chart.line("the smallest lie", *lie, theme.PINK, width=4)
    chart.points("_high point", 0, made.radius, ANCHOR)
    chart.points("real chances", *since(step, 2, *start[:, None]), theme.BELIEF)


def _explain(made: DiscAdversary, step: int) -> str:
    steps = (
        "Draw a disc around the centre, and find its high point, where an honest forecaster earns "
        "most. Brighter is higher. The high point is always on the rim.",
        "If they report the high point, let the real chances sit to one side, along the line that "
        "just touches the disc. They earn as much as if the high point had been the truth.",
        "If they report anything else, let the real chances drift towards the centre, by L for "
        "each unit that the report is away from the high point, and stop there.",
        "Once the real chances are inside the disc, nothing pays as well as the high point did. "
        f"So a winning report is within {number(_leeway(made), 3)} of the high point.",
        "But from there, the chances that it causes are still out of reach. Every winning report "
        f"is wrong by at least {number(made.epsilon, 3)}, whatever the rule.",
    )
    return f"Step {step}. {steps[step - 1]}"


def disc_proof() -> Lab[DiscAdversary]:
    """Offer any three-outcome rule, and step through the disc that defeats it."""
    close = Chart(
        title="Close up, high point turned to the top",
        x_range=(-0.16, 0.35),
        y_range=(0.13, 0.47),
        height="scene",
    )
    return Lab(
        {
            "step": controls.Stepper("Step", 5, 1, 7000, first=1),
            "rule": picker(BRIER, 3, ["Brier", "Log", "Spherical", "Power", "Formula"]),
            "lipschitz": controls.slider("L", 1, 0.3, 2, 0.1),
        },
        constructions.disc_adversary,
        [
            (SimplexPlot(outcomes=CANDIDATES, title="The whole triangle"), _draw_whole),
            (close, _draw_close),
        ],
        "Go through the five steps. Then change the rule: what changes in the close-up?",
        sentence=_explain,
    )


class Chase(NamedTuple):
    """The `belief` after a report in the disc's world, and the report's `pay` and `inaccuracy`."""

    belief: Array
    pay: float
    inaccuracy: float


def chase_the_truth() -> Lab[Chase]:
    """Try to be honest under the Brier rule, in the world that the disc builds for it."""
    made = constructions.disc_adversary(BRIER, 1)
    first = tuple(np.round(made.f.anchor, 3).tolist())
    first = (1 - first[1] - first[2], *first[1:])

    def compute(report: tuple[float, ...]) -> Chase:
        belief = made.f(report)
        pay = float(BRIER.expected_score(report, belief))
        return Chase(belief, pay, float(distance(report, belief)))

    def draw(plot: SimplexPlot, chase: Chase, report: tuple[float, ...]) -> None:
        _draw_disc(plot, BRIER, made)
        plot.path("_lie", np.array([report, chase.belief]), theme.RED, style="dotted")
        plot.points("real chances", chase.belief, theme.BELIEF)

    def tell(readout: Readout, chase: Chase) -> None:
        readout.show({"Your pay": round(chase.pay, 3), "Inaccuracy": round(chase.inaccuracy, 3)})

    def say(chase: Chase) -> str:
        inside = distance(chase.belief, np.full(3, 1 / 3)) < made.radius
        where = "have slipped inside the disc" if inside else "are outside the disc"
        if made.ceiling - chase.pay < 5e-4:
            return f"The real chances {where}, and you earn about as much as anyone can here."
        return (
            f"The real chances {where}. You earn {apart(chase.pay, made.ceiling, 3)}, against "
            f"{apart(made.ceiling, chase.pay, 3)} for reporting the high point."
        )

    return Lab(
        {"report": report_input(first, CANDIDATES)},
        compute,
        [(SimplexPlot(report=first, outcomes=CANDIDATES), draw), (Readout(), tell)],
        "Drag your report towards the real chances. What happens to them, and to your pay?",
        sentence=say,
    )
