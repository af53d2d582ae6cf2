"""An expert who cares about their weight."""

from typing import Any

from ..solver import experts, rules
from ..solver.experts import UpdateRule
from ..solver.rules import ScoringRule
from ..widgets import controls, theme
from ..widgets.chart import Chart
from ..widgets.lab import Lab
from ..widgets.readout import Readout
from ..widgets.simplex_plot import SimplexPlot
from ..widgets.text import number
from .parts import UpdatePicker, X, follow_pointer, picker, report_input, unit_chart

_ETA, _STANDARD = 0.5, experts.Standard()


def pollster(guess: bool = False) -> Lab:
    """Choose a report to protect a rating, and see the rationality function."""
    slider = controls.slider("Your report", 0.5)
    chart = unit_chart("report p", "expected next weight", "What a report earns", y_range=(0.5, 1))
    follow_pointer(chart, "your report", slider)

    def compute(update: UpdateRule = _STANDARD, belief: float = 0.6) -> Any:
        return update, belief, float(update.rationality(belief))

    def draw(chart: Chart, result: Any, report: float) -> None:
        update, belief, best = result
        yours, top = update.expected_factor([report, best], belief, _ETA)
        chart.line(
            "every report", X, update.expected_factor(X, belief, _ETA), theme.INK, answer=True
        )
        chart.points("best report", best, top, theme.OPTIMUM, answer=True)
        chart.points(
            "honest report", belief, update.expected_factor(belief, belief, _ETA), theme.BELIEF
        )
        chart.move("your report", report, yours)
        chart.say(f"Yours keeps {number(yours)}.", f"Reporting {number(best)} keeps {number(top)}.")

    def draw_rationality(chart: Chart, result: Any) -> None:
        update, belief, best = result
        chart.line("honest: ρ(b) = b", [0, 1], [0, 1], theme.GREY, "dashed", width=1.2)
        chart.points("ρ(b)", X[::2], update.rationality(X[::2]), theme.Look(size=12, stroke=None))
        chart.points("best report", belief, best, theme.OPTIMUM)
        kind = "strictly truthful" if update.strictly_truthful else "truthful, but not strictly"
        chart.say(
            f"{update.name}: {kind if update.truthful else 'not truthful'}; gap "
            f"{number(update.gap)}."
        )

    def tell(readout: Readout, result: Any, report: float) -> None:
        wins, loses = result[0].expected_factor(report, [1, 0], _ETA)
        readout.show({"Next weight if she wins": wins, "Next weight if she loses": loses})

    if guess:
        question = "You give the candidate a 0.6 chance. Which report protects your rating best?"
        return Lab(
            {"report": slider}, compute, [(chart, draw), (Readout(), tell)], question, guess=True
        )
    second = unit_chart("belief b", "best report", "The rationality function", y_range=(0, 1))
    return Lab(
        {
            "update": UpdatePicker(_STANDARD),
            "belief": controls.slider("Belief", 0.6),
            "report": slider,
        },
        compute,
        [(chart, draw), (second, draw_rationality)],
        "Which updates put the best report on the belief, whatever the belief?",
    )


def shares(guess: bool = False) -> Lab:
    """Maximise a share of the weight, under two ways of updating shares."""
    slider = controls.slider("Your report", 0.85, 0.4, 1, 0.005)

    def compute(rival: float = 1, eta: float = 0.5) -> Any:
        return {"belief": 0.7, "rival": rival, "eta": eta}

    def view(update: str, title: str) -> Any:
        chart = Chart("report p", "expected share", title, x_range=(0.4, 1))
        x = 0.4 + 0.6 * X

        def draw(chart: Chart, case: Any, report: float) -> None:
            best = experts.best_report_for_share(**case, update=update)
            yours, honest, top = experts.expected_share([report, 0.7, best], **case, update=update)
            chart.y.limits = (None, None) if chart.revealed else (0.5, 0.53)
            chart.line(
                "every report",
                x,
                experts.expected_share(x, **case, update=update),
                theme.INK,
                answer=True,
            )
            chart.points("best report", best, top, theme.OPTIMUM, answer=True)
            chart.points("honest report", 0.7, honest, theme.BELIEF).move(
                "your report", report, yours
            )
            chart.say(f"Your share: {number(yours, 5)}.", f"The best report is {number(best, 3)}.")

        follow_pointer(chart, "your report", slider)
        return chart, draw

    views = [view("normalised", "Multiply, then normalise")]
    if guess:
        question = (
            "You believe 0.7; your one rival says 1. Which report wins you the largest share?"
        )
        return Lab({"report": slider}, compute, views, question, guess=True)
    views.append(view("wsu", "Weighted-score update"))
    more = {
        "rival": controls.slider("Rival's report", 1),
        "eta": controls.slider("η", 0.5, 0.05, 0.9, 0.05),
    }
    return Lab(
        {**more, "report": slider},
        compute,
        views,
        "Can any rival move the best report on the right?",
    )


def three_way_report() -> Lab:
    """Report on a match that can be won, drawn or lost."""
    names, belief = ("Win", "Draw", "Loss"), (0.5, 0.3, 0.2)

    def compute(rule: ScoringRule) -> Any:
        experts.outcome_losses(rule, belief)  # refuses an unbounded rule
        return lambda p: 1 - _ETA * experts.outcome_losses(rule, p) @ belief

    def draw(plot: SimplexPlot, weight: Any) -> None:
        plot.heatmap(weight, "expected next weight", vectorized=True)
        plot.points("your belief", belief, theme.BELIEF)

    def tell(readout: Readout, weight: Any, rule: ScoringRule, report: Any) -> None:
        losses = experts.outcome_losses(rule, report)
        readout.show(
            {
                f"Loss if {name}": loss
                for name, loss in zip(("a win", "a draw", "a defeat"), losses, strict=True)
            }
            | {"Sum of the two smallest": losses.sum() - losses.max()}
            | {"Expected next weight": weight(report), "… if honest": weight(belief)}
        )

    return Lab(
        {"report": report_input((0.2, 0.3, 0.5), names), "rule": picker(rules.Spherical(), 3)},
        compute,
        [(SimplexPlot(report=(0.2, 0.3, 0.5), outcomes=names), draw), (Readout(), tell)],
        "Drag the report. Where is your weight safest? How small can the two smallest losses be "
        "together?",
    )
