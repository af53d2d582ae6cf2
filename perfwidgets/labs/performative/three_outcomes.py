"""Theorem 7's adversary, built step by step."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ... import constructions
from ...constructions import Adversary
from ...core.progress import Progress
from ...rules import ScoringRule
from ...solver.optimum import Solution, solve
from ...widgets.base import theme
from ...widgets.charts.readout import Readout
from ...widgets.inputs import controls
from ...widgets.lab import Lab
from ...widgets.plots.simplex_plot import SimplexPlot
from ..parts.inputs import picker
from ..parts.worlds import BRIER, CANDIDATES

_STEPS = (
    "Draw a circle around the centre. The anchor is its point of highest G; brighter is uphill.",
    "Follow the isoline of G from the anchor for a short way, to the lure. G is the same all "
    "along.",
    "Put the fixed point just downhill of the anchor. A report that moves sideways, either way, "
    "pushes the belief uphill along the blue track.",
    "An ε-accurate report is at most ε to the side, so its belief gets no higher than the anchor. "
    "It cannot score more than G(anchor).",
    "The lure is 2ε to the side and pushes the belief to the top of the track. It scores more than "
    "G(anchor), so no ε-accurate report is optimal.",
)
_ANCHOR, _LURE = theme.Look(theme.DARK, "cross", 70, "#ffffff"), theme.Look(theme.PINK, size=90)


class Defeat(NamedTuple):
    """The adversary's map, and the rule's optimum under it."""

    built: Adversary
    solution: Solution


def adversary() -> Lab[Defeat]:
    """Offer any three-outcome rule, and step through the map that defeats it."""

    def compute(rule: ScoringRule, lipschitz: float, progress: Progress) -> Defeat:
        built = constructions.three_outcome_adversary(rule, lipschitz)
        return Defeat(built, solve(rule, built.f))

    def draw_whole(plot: SimplexPlot, result: Defeat) -> None:
        built, s = result
        plot.heatmap(s.rule.potential, "honest score G(p)", vectorized=True)
        plot.path("circle", built.circle, theme.DARK, style="dashed", width=1.2)
        plot.points("anchor", built.anchor, _ANCHOR)

    def draw_close(plot: SimplexPlot, result: Defeat, step: int) -> None:
        built, s = result
        f, size = built.f, built.epsilon
        base, side, up = np.array(f.base), size * np.array(f.tangent), size * np.array(f.normal)
        top = f(built.lure)
        strip = [[base + k * side - 4 * up, base + k * side + 6 * up] for k in (-1, 1)]

        def since(first: int, points: ArrayLike) -> ArrayLike:
            return points if step >= first else []

        plot.zoom(built.anchor.tolist(), 7 * size)
        plot.heatmap(s.rule.potential, "honest score G(p)", vectorized=True)
        plot.path("circle", built.circle, theme.DARK, style="dashed", width=1.2)
        plot.path("isoline", since(2, built.arc), theme.PINK, width=3.5)
        plot.path("track of beliefs", since(3, [base, top]), theme.BLUE, width=3.5)
        plot.path("limit of ε-accurate reports", since(4, strip), theme.GREEN, style="dashed")
        plot.path("_lure to belief", since(5, [built.lure, top]), theme.RED, style="dotted")
        plot.points("optimum", since(5, s.optima), theme.OPTIMUM)
        plot.points("anchor", built.anchor, _ANCHOR).points("lure", since(2, built.lure), _LURE)
        plot.points("fixed point", since(3, base), theme.FIXED)
        plot.points("belief after the lure", since(5, top), theme.BELIEF)

    def tell(readout: Readout, result: Defeat) -> None:
        built, s = result
        lead = built.lure_score - built.ceiling
        readout.table(
            ["", "ε", "Lure's score − G(anchor)", "Optimum's inaccuracy", "… ÷ ε"],
            [("This map", built.epsilon, lead, s.inaccuracy, s.inaccuracy / built.epsilon)],
        )

    return Lab(
        {
            "step": controls.Stepper("Step", 5, 1, 4000, first=1),
            "rule": picker(BRIER, 3),
            "lipschitz": controls.log_slider("L", 1, 0.05, 2),
        },
        compute,
        [
            (SimplexPlot(outcomes=CANDIDATES, title="The whole triangle"), draw_whole),
            (SimplexPlot(outcomes=CANDIDATES, title="Close up on the anchor"), draw_close),
            (Readout(wide=True), tell),
        ],
        "Go through the five steps. Can you pick or type a rule for which the lure does not pay?",
        sentence=lambda result, step: f"Step {step}. {_STEPS[step - 1]}",
    )
