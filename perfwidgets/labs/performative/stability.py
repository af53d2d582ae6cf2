"""Where learners come to rest, and the game whose equilibria those places are."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from ... import dynamics, maps, rules
from ...core.errors import InputError
from ...core.progress import Progress
from ...core.rounding import denoised
from ...core.simplex import Array, binary, grid
from ...dynamics import Basins, LocalConvergence, Position
from ...maps import ResponseMap
from ...rules import ScoringRule
from ...solver.fixed_points import fixed_points
from ...solver.optimum import solve
from ...widgets.base import theme
from ...widgets.base.text import vector
from ...widgets.charts.chart import Chart
from ...widgets.charts.readout import Readout
from ...widgets.inputs import controls
from ...widgets.inputs.map_editor import MapEditor
from ...widgets.lab import Lab
from ...widgets.plots.simplex_plot import SimplexPlot
from ..parts.charts import YOURS, X, level, unit_chart
from ..parts.inputs import picker
from ..parts.worlds import BANK, BRIER, CANDIDATES

_BASIN_LOOKS = [
    theme.Look(color, shape, 34, None)
    for color, shape in [
        (theme.BLUE, "circle"),
        (theme.RED, "square"),
        (theme.PINK, "cross"),
        (theme.SKY, "triangle-down"),
    ]
]
_RATES = np.geomspace(0.01, 2, 25)


def basins() -> Lab[Basins]:
    """Colour each start in a three-way race by where its learner comes to rest."""
    starts = grid(3, 27) * 0.97 + 0.01

    def compute(method: str, strength: float, progress: Progress) -> Basins:
        f = maps.Bandwagon((0.15, 0, -0.1), strength)
        return dynamics.basins(BRIER, f, starts, method, 0.25, progress=progress)

    def draw(plot: SimplexPlot, found: Basins) -> None:
        for k, look in enumerate(_BASIN_LOOKS):
            end = f"ends at {vector(found.attractors[k], 2)}" if k < len(found.attractors) else ""
            plot.points(f"basin {k}", starts[found.labels == k], look, label=end)
        elsewhere, small = (
            found.labels >= len(_BASIN_LOOKS),
            theme.Look(theme.GREY, "circle", 12, None),
        )
        plot.points("ends elsewhere", starts[elsewhere], replace(small, marker="square"))
        plot.points("still moving after 500 steps", starts[found.labels < 0], small)
        resting = theme.Look(theme.DARK, "cross", 110, "#ffffff")
        plot.points("resting point", found.attractors, resting)

    def tell(readout: Readout, found: Basins) -> None:
        rows = [
            (vector(p, 3), f"{(found.labels == k).mean():.0%}")
            for k, p in enumerate(found.attractors)
        ]
        readout.table(["Resting point", "Share of starts"], rows)

    def say(found: Basins) -> str:
        places = {0: "none comes to rest", 1: "there is one resting point"}
        ends = places.get(count := len(found.attractors), f"there are {count} resting points")
        return f"Each dot is a start, coloured by where its learner ends; {ends}."

    return Lab(
        {
            "strength": controls.slider("Bandwagon strength", 3, 0, 6, 0.1),
            "method": controls.choice("Learner", dynamics.METHODS),
        },
        compute,
        [(SimplexPlot(outcomes=CANDIDATES), draw), (Readout(), tell)],
        "How strong must the bandwagon be before retraining can settle on candidate C?",
        sentence=say,
    )


class Convergence(NamedTuple):
    """Proposition 9 at the most central fixed point, and a step's spectral radius at each rate."""

    point: Array
    proof: LocalConvergence
    radii: Array


def local_convergence() -> Lab[Convergence]:
    """Set Proposition 9's condition beside the spectral radius that really decides."""

    def compute(rule: ScoringRule, f: ResponseMap) -> Convergence:
        found = fixed_points(f)
        if not found:
            raise InputError(str(found))
        point = max(found.points, key=min)
        at = partial(dynamics.local_convergence, rule, f, point)
        return Convergence(point, at(), np.array([at(rate).spectral_radius for rate in _RATES]))

    def draw(chart: Chart, result: Convergence) -> None:
        rate = result.proof.rate if _RATES[0] <= result.proof.rate <= _RATES[-1] else np.nan
        level(chart, "converges below 1", _RATES, 1)
        chart.line("one stop-gradient step", _RATES, np.minimum(result.radii, 9), theme.GREEN)
        chart.points("the proof's rate 1/β", rate, result.proof.spectral_radius, YOURS)

    def tell(readout: Readout, result: Convergence) -> None:
        proof = result.proof
        readout.show(
            {
                "Most central fixed point": vector(result.point, 2),
                "Influence ‖Df‖": denoised(proof.influence, 1),
                "Threshold γ/β": proof.threshold,
                "Proposition 9 applies": proof.guaranteed,
                "Spectral radius at rate 1/β": denoised(proof.spectral_radius, 1),
            }
        )

    def say(result: Convergence) -> str:
        if result.proof.guaranteed:
            return "Proposition 9 applies: any rate up to 1/β converges from nearby."
        if result.proof.spectral_radius < 1 - 1e-9:
            return "Proposition 9 does not apply, yet the rate 1/β converges from nearby."
        return "Proposition 9 does not apply, and at rate 1/β a step does not shrink every error."

    first = maps.Affine((0.5, 0.3, 0.2), 0.3)
    editor = MapEditor(first, CANDIDATES, families=["Affine", "Bandwagon", "Matrix"])
    return Lab(
        {"f": editor, "rule": picker(rules.Log(), 3)},
        compute,
        [(Chart("rate α", "spectral radius", log_x=True, y_range=(0, 2)), draw), (Readout(), tell)],
        "Raise the slope until Proposition 9 stops applying. Does the learner stop converging?",
        sentence=say,
    )


def oracle_game() -> Lab[Position]:
    """Play both sides of the oracle game in the bank run."""
    chart = unit_chart("reporter's p₁", "modeller's q₁", y_range=(0, 1))
    s = solve(BRIER, BANK)

    def compute(p: float, q: float, leader: bool) -> Position:
        if leader:
            return dynamics.leader_game(s, binary(p))
        return dynamics.oracle_game(BRIER, BANK, binary(p), binary(q))

    def draw(chart: Chart, at: Position, leader: bool) -> None:
        fixed, best = s.fixed_points.points[:, 0], s.optima if leader else s.optima[:0]
        chart.line("reporter's best response", [0, 1], [0, 1], theme.RED, "dashed", width=1.5)
        chart.line("modeller's best response", X, BANK(binary(X))[:, 0])
        chart.points("Nash equilibrium", fixed, fixed, theme.FIXED)
        chart.points("best first move", best[:, 0], BANK(best)[:, 0], theme.OPTIMUM)
        chart.points("position", at.moves[0, 0], at.moves[1, 0], YOURS)

    def tell(readout: Readout, at: Position, leader: bool) -> None:
        note = "The modeller answers f(p), so its slider has no effect." if leader else ""
        columns = denoised(at.payoffs, 1), at.best_responses[:, 0], at.gains
        rows = zip(("Reporter", "Modeller"), *columns, strict=True)
        readout.table(["", "Payoff", "Best move", "Gain"], rows, note)

    def say(at: Position) -> str:
        if at.equilibrium:
            return "Neither can gain by moving, so this position is an equilibrium."
        return "Someone can gain by moving, so this position is no equilibrium."

    lab = Lab[Position](
        {
            "p": controls.slider("Reporter p₁", 0.3),
            "q": controls.slider("Modeller q₁", 0.7),
            "leader": controls.choice("Order", {"both at once": False, "reporter first": True}),
        },
        compute,
        [(chart, draw), (Readout(), tell)],
        "Find a position where neither can gain. Is it still one when the reporter moves first?",
        sentence=say,
    )
    chart.on_click(lambda x, y: lab.propose(p=round(x, 2), q=round(y, 2)))
    return lab
