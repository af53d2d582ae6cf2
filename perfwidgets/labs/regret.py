"""Regret beside prediction error."""

from typing import Any

import numpy as np

from ..solver import dynamics, maps
from ..solver.optimum import solve
from ..solver.rules import ScoringRule
from ..solver.simplex import Array, binary
from ..widgets import controls, theme
from ..widgets.chart import Chart
from ..widgets.lab import Lab
from ..widgets.readout import Readout
from ..widgets.text import number
from .parts import BRIER, X, follow_pointer, picker, thin, unit_chart

_BANK, _ROUNDS = maps.BankRun(), 4000
_AGENTS = (
    "converges",
    "alternates",
    "manipulates",
    "lies ever more rarely",
    "lies in doubling blocks",
)


def steady_report() -> Lab:
    """Pick one report to repeat for ever in the bank run, so as to have no regret."""
    slider = controls.slider("Your report", 1)
    scores = unit_chart("report p₁", "expected score", "What you earn")
    follow_pointer(scores, "your report", slider)

    def judged(x: Any) -> tuple[Any, Any]:
        q = _BANK(binary(x))
        score = BRIER.expected_score(binary(x), q)
        return score, BRIER.potential(q) - score

    def draw_score(chart: Chart, result: Any, report: float) -> None:
        chart.line("every report", X, judged(X)[0], theme.INK).move(
            "your report", report, result[0]
        )
        chart.say(f"You earn {number(result[0])} a round.")

    def draw_regret(chart: Chart, result: Any, report: float) -> None:
        chart.line("every report", X, judged(X)[1], theme.INK, answer=True)
        chart.points(
            "fixed point", [0.1, 0.6, 0.9], judged([0.1, 0.6, 0.9])[1], theme.FIXED, answer=True
        )
        chart.points("your report", report, result[1], theme.REPORT, answer=True)
        chart.say(
            "",
            f"Your rival gains {number(result[1])} a round.",
        )

    regrets = unit_chart(
        "report p₁", "expected regret", "How much more your rival earns", y_range=(0, 0.013)
    )
    return Lab(
        {"report": slider},
        lambda report: judged(report),
        [(scores, draw_score), (regrets, draw_regret)],
        "Which daily report leaves your rival no room to outscore you?",
        guess=True,
    )


def _reports(agent: str, rule: ScoringRule) -> Array:
    t = np.arange(1, _ROUNDS + 1)
    if agent == "converges":
        return binary(0.9 - 0.2 / t**0.7)
    if agent == "manipulates":
        return np.tile(solve(rule, _BANK).report, (_ROUNDS, 1))
    chosen, other = {
        "alternates": (t % 2 == 0, 0.1),
        "lies ever more rarely": (np.sqrt(t) % 1 == 0, 0.3),
        "lies in doubling blocks": (np.log2(t).astype(int) % 2 == 1, 0.3),
    }[agent]
    return binary(np.where(chosen, other, 0.9))


def agents(agent: str = "converges", rule: ScoringRule = BRIER, question: str = "") -> Lab:
    """Follow the average regret and prediction error of agents in the bank run."""
    t = thin(_ROUNDS, log=True)[5:]

    def compute(agent: str, rule: ScoringRule, seed: int) -> dynamics.Regret:
        return dynamics.regret(rule, _BANK, _reports(agent, rule), seed=seed)

    def draw_regret(chart: Chart, r: Any) -> None:
        top = max(r.average_expected_regret[t].max(), 1e-3)
        chart.y.limits = (-top, 2.5 * top)
        chart.line("_zero", [6, _ROUNDS], [0, 0], theme.GREY, width=1)
        chart.line(
            "on the real outcomes",
            t + 1,
            r.average_regret[t].clip(-9 * top, 9 * top),
            theme.PINK,
            width=1.5,
        )
        chart.line("expected", t + 1, r.average_expected_regret[t], theme.INK, "dashed")

    def draw_error(chart: Chart, r: Any) -> None:
        chart.y.limits = (0, max(r.average_error[t].max(), 0.05))
        chart.line("‖f(p) − p‖", t + 1, r.average_error[t])

    def tell(readout: Readout, r: Any) -> None:
        last = [
            x[-1]
            for x in (r.average_regret, r.average_expected_regret, r.average_error, r.average_score)
        ]
        readout.table(
            ["", "Regret", "Expected regret", "Error", "Score"], [("Mean of 4,000", *last)]
        )

    return Lab(
        {
            "agent": controls.choice("The agent", _AGENTS, agent),
            "rule": picker(rule),
            "seed": controls.count("Seed", 0, 0, 20),
        },
        compute,
        [
            (Chart("rounds so far", "", "Average regret", log_x=True), draw_regret),
            (Chart("rounds so far", "", "Average prediction error", log_x=True), draw_error),
            (Readout(wide=True), tell),
        ],
        question or "Is there an agent for which one average goes to 0 and the other does not?",
    )
