"""An expert who cares about their weight."""

from typing import NamedTuple

from ... import experts
from ...experts import UpdateRule
from ...widgets.base import theme
from ...widgets.base.text import number
from ...widgets.charts.chart import Chart
from ...widgets.charts.readout import Readout
from ...widgets.inputs import controls
from ...widgets.inputs.sliders import Slider
from ...widgets.lab import Lab, View
from ..parts.charts import X, follow_pointer, unit_chart
from ..parts.inputs import UpdatePicker

_ETA = 0.5


class Pollster(NamedTuple):
    """An expert's update and belief, and the report that protects their weight best."""

    update: UpdateRule
    belief: float
    best: float


def pollster(guess: bool = False) -> Lab[Pollster]:
    """Choose a report to protect a rating, and see the rationality function."""
    return _guess_the_report() if guess else _try_updates()


def _think(update: UpdateRule, belief: float) -> Pollster:
    return Pollster(update, belief, float(update.rationality(belief)))


def _guess_the_report() -> Lab[Pollster]:
    slider = controls.slider("Your report", 0.5)

    def tell(readout: Readout, expert: Pollster, report: float) -> None:
        wins, loses = expert.update.expected_factor(report, [1, 0], _ETA)
        readout.show({"Next weight if she wins": wins, "Next weight if she loses": loses})

    return Lab(
        {"report": slider},
        lambda: _think(experts.Standard(), 0.6),
        [_earnings(slider), (Readout(), tell)],
        "You give the candidate a 0.6 chance. Which report protects your rating best?",
        guess=True,
        sentence=_say,
        name="pollster",
    )


def _try_updates() -> Lab[Pollster]:
    slider = controls.slider("Your report", 0.5)

    def draw(chart: Chart, expert: Pollster) -> None:
        update = expert.update
        chart.line("honest: ρ(b) = b", [0, 1], [0, 1], theme.GREY, "dashed", width=1.2)
        chart.points("ρ(b)", X[::2], update.rationality(X[::2]), theme.Look(size=12, stroke=None))
        chart.points("best report", expert.belief, expert.best, theme.OPTIMUM)
        kind = "strictly truthful" if update.strictly_truthful else "truthful, but not strictly"
        kind = kind if update.truthful else "not truthful"
        chart.say(f"{update.name}: {kind}; gap {number(update.gap)}.")

    chart = unit_chart("belief b", "best report", "The rationality function", y_range=(0, 1))
    return Lab(
        {
            "update": UpdatePicker(experts.Standard()),
            "belief": controls.slider("Belief", 0.6),
            "report": slider,
        },
        _think,
        [_earnings(slider), (chart, draw)],
        "Which updates put the best report on the belief, whatever the belief?",
        sentence=_say,
    )


def _say(expert: Pollster, report: float, revealed: bool) -> str:
    yours, top = expert.update.expected_factor([report, expert.best], expert.belief, _ETA)
    best = f" Reporting {number(expert.best)} keeps {number(top)}, the most." if revealed else ""
    return f"On average, your report keeps {number(yours)} of your weight.{best}"


def _earnings(slider: Slider) -> View[Pollster]:
    chart = unit_chart("report p", "expected next weight", "What a report earns", y_range=(0.5, 1))
    follow_pointer(chart, "your report", slider)

    def draw(chart: Chart, expert: Pollster, report: float) -> None:
        update, belief, best = expert
        yours, honest, top = update.expected_factor([report, belief, best], belief, _ETA)
        every = update.expected_factor(X, belief, _ETA)
        chart.line("every report", X, every, theme.INK, answer=True)
        chart.points("best report", best, top, theme.OPTIMUM, answer=True)
        chart.points("honest report", belief, honest, theme.BELIEF)
        chart.move("your report", report, yours)

    return chart, draw
