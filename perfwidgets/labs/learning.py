"""Learners and the oracle game."""

from typing import Any

import numpy as np

from ..solver import dynamics, maps, rules
from ..solver.dynamics.learning import METHODS
from ..solver.fixed_points import fixed_points
from ..solver.maps import ResponseMap
from ..solver.optimum import solve
from ..solver.rules import ScoringRule
from ..solver.simplex import Progress, binary, grid
from ..widgets import controls, theme
from ..widgets.chart import Chart, broken
from ..widgets.lab import Lab
from ..widgets.map_editor import MapEditor
from ..widgets.readout import Readout
from ..widgets.simplex_plot import SimplexPlot
from ..widgets.text import number, vector
from .parts import BRIER, YOURS, X, level, picker, report_input, unit_chart

_STEPS = 80
_STYLES = {
    "retraining": (theme.BLUE, "solid"),
    "stop-gradient": (theme.GREEN, "dashed"),
    "full gradient": (theme.RED, "solid"),
    "sampled outcomes": (theme.PINK, "dotted"),
}
_BANK, _RACE = maps.BankRun(), maps.Bandwagon((0.15, 0, -0.1), 3)


def race(n: int = 2, guess: bool = False, f: ResponseMap | None = None, question: str = "") -> Lab:
    """Run four learners from one start. With `guess`, only retraining runs, in the bank run."""
    first = f or (_BANK if n == 2 else maps.Bandwagon((0.3, 0, -0.2), 1.8))

    def compute(
        progress: Progress,
        report: Any = (0.55, 0.45),
        f: ResponseMap = first,
        rule: ScoringRule = BRIER,
        rate: float = 0.1,
        batch: int = 20,
    ) -> Any:
        paths = [dynamics.repeated_risk_minimisation(rule, f, report, _STEPS, progress)]
        if not guess:
            paths += [
                dynamics.gradient_ascent(rule, f, report, _STEPS, rate, stop)
                for stop in (True, False)
            ]
            paths += [dynamics.online_learning(rule, f, report, _STEPS, rate, int(batch))]
        return solve(rule, f), dict(zip(_STYLES, paths, strict=False))

    def draw_line(chart: Chart, result: Any, step: int = _STEPS, guessed: float = np.nan) -> None:
        s, paths = result
        fixed = np.repeat(s.fixed_points.points[:, :1], 2, axis=1)
        ends = broken(np.tile([0.0, _STEPS], (len(fixed), 1)))
        chart.line("fixed points", ends, broken(fixed), theme.GREY, "dashed", width=1)
        chart.points("optimum", [_STEPS] * len(s.optima), s.optima[:, 0], theme.OPTIMUM)
        for name, path in paths.items():
            chart.line(
                name, range(step + 1), path.reports[: step + 1, 0], *_STYLES[name], answer=True
            )
        chart.points("start", 0, paths["retraining"].reports[0, 0], theme.DOT)
        chart.points("your guess", _STEPS, guessed, YOURS)
        chart.say("", f"Retraining ends at {number(paths['retraining'].last[0])}." * guess)

    def draw_triangle(plot: SimplexPlot, result: Any, step: int) -> None:
        plot.show(result[0])
        for name, path in result[1].items():
            color, style = _STYLES[name]
            plot.path(name, path.reports[: step + 1], color, style=style, width=2.5)

    def tell(readout: Readout, result: Any, step: int) -> None:
        rows = [
            (name, number(p.reports[step, 0]) if n == 2 else vector(p.reports[step], 2), p.ending)
            for name, p in result[1].items()
        ]
        readout.table(["Learner", f"Step {step}", f"By step {_STEPS}"], rows)

    view: Any = (
        (SimplexPlot(report=(0.2, 0.3, 0.5), arrows=False), draw_triangle)
        if n == 3
        else (
            (Chart("step", "report p₁", x_range=(0, _STEPS), y_range=(0, 1), wide=guess), draw_line)
        )
    )
    if guess:
        question = (
            "The bank's model starts at 0.55 and is retrained every day. Where does it end up?"
        )
        return Lab(
            {"guessed": controls.slider("Your guess", 0.5)}, compute, [view], question, guess=True
        )
    inputs = {
        "step": controls.Stepper("Step", _STEPS, _STEPS, 120),
        "report": report_input((0.55, 0.45) if n == 2 else (0.2, 0.3, 0.5), label="Start"),
        "rate": controls.log_slider("Rate α", 0.2, 0.01, 2),
    }
    if n == 3:
        inputs |= {
            "f": MapEditor(first),
            "rule": picker(n=3),
            "batch": controls.log_slider("Batch", 20, 10, 1000),
        }
    question = (
        question
        or "Which learners end on a fixed point? Does the full gradient always find the optimum?"
    )
    return Lab(inputs, compute, [view, (Readout(), tell)], question)


def basins() -> Lab:
    """Colour each start in a three-way race by where its learner comes to rest."""
    starts = grid(3, 27) * 0.97 + 0.01
    shapes = ("circle", "square", "cross", "triangle-down")

    def compute(method: str, strength: float, progress: Progress) -> Any:
        f = maps.Bandwagon(_RACE.bias, strength)
        return dynamics.basins(BRIER, f, starts, method, 0.25, progress=progress)

    def draw(plot: SimplexPlot, found: Any) -> None:
        for k, (color, shape) in enumerate(
            zip((theme.BLUE, theme.RED, theme.PINK, theme.SKY), shapes, strict=True)
        ):
            end = f"ends at {vector(found.attractors[k], 2)}" if k < len(found.attractors) else ""
            plot.points(
                f"basin {k}",
                starts[found.labels == k],
                theme.Look(color, shape, 34, None),
                label=end,
            )
        others = (found.labels < 0) | (found.labels >= len(shapes))
        plot.points(
            "still moving after 500 steps",
            starts[others],
            theme.Look(theme.GREY, size=12, stroke=None),
        )
        plot.points(
            "resting point", found.attractors, theme.Look(theme.DARK, "cross", 110, "#ffffff")
        )

    def tell(readout: Readout, found: Any) -> None:
        rows = [
            (vector(p, 3), f"{(found.labels == k).mean():.0%}")
            for k, p in enumerate(found.attractors)
        ]
        readout.table(["Resting point", "Share of starts"], rows)

    return Lab(
        {
            "strength": controls.slider("Bandwagon strength", 3, 0, 6, 0.1),
            "method": controls.choice("Learner", METHODS),
        },
        compute,
        [(SimplexPlot(outcomes=("A", "B", "C")), draw), (Readout(), tell)],
        "How strong must the bandwagon be before retraining can settle on candidate C?",
    )


def local_convergence() -> Lab:
    """Set Proposition 9's condition beside the spectral radius that really decides."""
    rates = np.geomspace(0.01, 2, 25)

    def compute(rule: ScoringRule, f: ResponseMap) -> Any:
        found = fixed_points(f)
        if not found:
            raise ValueError(str(found))
        point = max(found.points, key=min)
        return point, [
            dynamics.local_convergence(rule, f, point, rate).spectral_radius for rate in rates
        ]

    def draw(chart: Chart, result: Any, rule: ScoringRule, f: ResponseMap) -> None:
        local = dynamics.local_convergence(rule, f, result[0])
        level(chart, "converges below 1", rates, 1)
        chart.line("one stop-gradient step", rates, np.minimum(result[1], 9), theme.GREEN)
        chart.points(
            "the proof's rate 1/β",
            np.clip(local.rate, rates[0], rates[-1])
            if rates[0] <= local.rate <= rates[-1]
            else np.nan,
            local.spectral_radius,
            YOURS,
        )

    def tell(readout: Readout, result: Any, rule: ScoringRule, f: ResponseMap) -> None:
        local = dynamics.local_convergence(rule, f, result[0])
        readout.show(
            {
                "Most central fixed point": vector(result[0], 2),
                "Influence ‖Df‖": local.influence,
                "Threshold γ/β": local.threshold,
                "Proposition 9 applies": local.guaranteed,
                "Spectral radius at rate 1/β": local.spectral_radius,
            }
        )

    editor = MapEditor(
        maps.Affine((0.5, 0.3, 0.2), 0.3), families=["Affine", "Bandwagon", "Matrix"]
    )
    return Lab(
        {"f": editor, "rule": picker(rules.Log(), 3)},
        compute,
        [(Chart("rate α", "spectral radius", log_x=True, y_range=(0, 2)), draw), (Readout(), tell)],
        "Raise the slope until Proposition 9 stops applying. Does the learner stop converging?",
    )


def oracle_game() -> Lab:
    """Play both sides of the oracle game in the bank run."""
    chart = unit_chart("reporter's p₁", "modeller's q₁", y_range=(0, 1))
    s = solve(BRIER, _BANK)

    def compute(p: float, q: float, leader: bool) -> Any:
        model = _BANK(binary(p)) if leader else binary(q)
        return model, dynamics.oracle_game(BRIER, _BANK, binary(p), model)

    def draw(chart: Chart, result: Any, p: float, leader: bool) -> None:
        fixed, best = s.fixed_points.points[:, 0], s.optima[: int(leader)]
        chart.line("reporter's best response", [0, 1], [0, 1], theme.RED, "dashed", width=1.5)
        chart.line("modeller's best response", X, _BANK(binary(X))[:, 0])
        chart.points("Nash equilibrium", fixed, fixed, theme.FIXED)
        chart.points("best first move", best[:, 0], _BANK(best)[:, 0], theme.OPTIMUM)
        chart.points("position", p, result[0][0], YOURS)

    def tell(readout: Readout, result: Any, leader: bool) -> None:
        at = result[1]
        gains = [s.score - at.payoffs[0], 0] if leader else at.gains
        moves = [s.report[0], result[0][0]] if leader else at.best_responses[:, 0]
        verdict = "Neither can gain." if max(gains) < 1e-9 else "Someone can gain by moving."
        rows = zip(("Reporter", "Modeller"), at.payoffs, moves, gains, strict=True)
        note = " The modeller answers f(p), so its slider has no effect." * leader
        readout.table(["", "Payoff", "Best move", "Gain"], rows, verdict + note)

    chart.on_click(lambda x, y: lab.set(p=round(x, 2), q=round(y, 2)))
    lab = Lab(
        {
            "p": controls.slider("Reporter p₁", 0.3),
            "q": controls.slider("Modeller q₁", 0.7),
            "leader": controls.choice("Order", {"both at once": False, "reporter first": True}),
        },
        compute,
        [(chart, draw), (Readout(), tell)],
        "Find a position where neither can gain. Is it still one when the reporter moves first?",
    )
    return lab
