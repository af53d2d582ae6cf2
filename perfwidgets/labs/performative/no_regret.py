"""Regret beside prediction error."""

from ... import dynamics
from ...core.rounding import resolved
from ...core.simplex import binary
from ...dynamics import Regret, Steady
from ...rules import ScoringRule
from ...solver.fixed_points import fixed_points
from ...widgets.base import theme
from ...widgets.base.text import number
from ...widgets.charts.chart import Chart
from ...widgets.charts.readout import Readout
from ...widgets.inputs import controls
from ...widgets.lab import Lab
from ..parts.charts import X, follow_pointer, thin, unit_chart
from ..parts.inputs import picker
from ..parts.worlds import BANK, BRIER

_ROUNDS = 4000


def steady_report() -> Lab[Steady]:
    """Pick one report to repeat for ever in the bank run, so as to have no regret."""
    slider = controls.slider("Your report", 1)
    scores = unit_chart("report p₁", "expected score", "What you earn")
    follow_pointer(scores, "your report", slider)
    every, fixed = dynamics.steady_regret(BRIER, BANK, binary(X)), fixed_points(BANK).points

    def draw_score(chart: Chart, yours: Steady, report: float) -> None:
        chart.line("every report", X, every.score, theme.INK)
        chart.move("your report", report, yours.score)

    def draw_regret(chart: Chart, yours: Steady, report: float) -> None:
        honest = dynamics.steady_regret(BRIER, BANK, fixed)
        chart.line("every report", X, every.regret, theme.INK, answer=True)
        chart.points("fixed point", fixed[:, 0], honest.regret, theme.FIXED, answer=True)
        chart.points("your report", report, yours.regret, theme.REPORT, answer=True)

    def say(yours: Steady, report: float, revealed: bool) -> str:
        rival = f", and your rival gains {number(yours.regret)} more" if revealed else ""
        return f"Reporting {report:g} every day, you earn {number(yours.score)} a round{rival}."

    title = "How much more your rival earns"
    regrets = unit_chart("report p₁", "expected regret", title, y_range=(0, 0.014))
    return Lab(
        {"report": slider},
        lambda report: dynamics.steady_regret(BRIER, BANK, binary(report)),
        [(scores, draw_score), (regrets, draw_regret)],
        "Which daily report leaves your rival no room to outscore you?",
        guess=True,
        sentence=say,
        name="steady_report",
    )


def agents(agent: str = "converges", rule: ScoringRule = BRIER, question: str = "") -> Lab[Regret]:
    """Follow the average regret and prediction error of agents in the bank run."""
    t = thin(_ROUNDS, log=True)[5:]

    def compute(agent: str, rule: ScoringRule, seed: int) -> Regret:
        reports = dynamics.scripted_reports(agent, rule, _ROUNDS)
        return dynamics.regret(rule, BANK, reports, seed=seed)

    def draw_regret(chart: Chart, r: Regret) -> None:
        top = max(r.average_expected_regret[t].max(), 1e-3)
        chart.y.limits = (-top, 2.5 * top)
        real = r.average_regret[t].clip(-9 * top, 9 * top)
        chart.line("_zero", [6, _ROUNDS], [0, 0], theme.GREY, width=1)
        chart.line("on the real outcomes", t + 1, real, theme.PINK, width=1.5)
        chart.line("expected", t + 1, r.average_expected_regret[t], theme.INK, "dashed")

    def draw_error(chart: Chart, r: Regret) -> None:
        chart.y.limits = (0, max(r.average_error[t].max(), 0.05))
        chart.line("‖f(p) − p‖", t + 1, r.average_error[t])

    def tell(readout: Readout, r: Regret) -> None:
        regrets = r.average_regret[-1], r.average_expected_regret[-1]
        row = "Mean of 4,000", *regrets, resolved(r.average_error[-1]), r.average_score[-1]
        readout.table(["", "Regret", "Expected regret", "Error", "Score"], [row])

    def say(r: Regret) -> str:
        regret, error = number(r.average_expected_regret[-1]), number(resolved(r.average_error[-1]))
        return f"On average, this agent has an expected regret of {regret} and an error of {error}."

    return Lab(
        {
            "agent": controls.choice("The agent", dynamics.AGENTS, agent),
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
        sentence=say,
    )
