"""Playing the adversary, round by round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product, takewhile

import ipywidgets as w
import numpy as np

from ... import experts
from ...core.errors import InputError
from ...experts import Run
from ...widgets.base import theme
from ...widgets.base.button import Button
from ...widgets.base.component import box
from ...widgets.base.input import Entry, Input, Listed, OwnStops
from ...widgets.base.text import number, sentences
from ...widgets.charts.chart import Chart
from ...widgets.charts.readout import Readout
from ...widgets.inputs import controls
from ...widgets.lab import Lab
from ..parts.charts import draw_weights, weights_chart
from ..parts.worlds import BRIER

_NAMES = ("A", "B", "C")
_MOST_ROUNDS = 200
_RUNNING, _MOST_ERROR = 10, 4


@dataclass(frozen=True)
class Moves:
    """The rounds played, each being reports and an outcome, and the reports for the coming one."""

    played: tuple[tuple[tuple[float, ...], int], ...] = ()
    coming: tuple[float, ...] = (0.5, 0.0, 1.0)


def _run(moves: Moves) -> Run:
    reports, outcomes = zip(*moves.played, (moves.coming, 0), strict=True)
    return experts.weighted_majority(reports, outcomes, BRIER, 0.3)


class MovesInput(Input[Moves], OwnStops):
    """A slider for each expert's report, and buttons that play a round or take one back."""

    stops_note = (
        "A game ends after ten days, or when the vote is right. You can change the reports once in "
        "it, and changing them again takes back the days since."
    )

    def __init__(self) -> None:
        super().__init__("Moves")
        self.sliders = [controls.slider(f"{name} reports", 0, step=0.05) for name in _NAMES]
        self.buttons = [Button(words) for words in ("Outcome 0", "Outcome 1", "Undo")]
        for slider in self.sliders:
            self.watch(slider, self._aim)
        for outcome in (0, 1):
            self.buttons[outcome].on_click(partial(self._play, outcome))
        self.buttons[2].on_click(self._undo)
        self.arrange(*self.sliders, box(self.buttons, "buttons"), self.message)
        self.start(Entry(Moves()))

    def _aim(self, report: float) -> Moves:
        return replace(self.value, coming=tuple(slider.value for slider in self.sliders))

    def _play(self, outcome: int, button: w.Button) -> None:
        now = self.value
        self.propose(lambda: replace(now, played=(*now.played, (now.coming, outcome))))

    def _undo(self, button: w.Button) -> None:
        self.propose(lambda: replace(self.value, played=self.value.played[:-1]))

    def check(self, value: Moves) -> Moves:
        if len(value.played) > _MOST_ROUNDS:
            raise InputError(f"That is {_MOST_ROUNDS} rounds. Undo or reset to go on.")
        return value

    def show(self) -> None:
        for slider, report in zip(self.sliders, self.value.coming, strict=True):
            slider.value = report

    def visit_stops(self, most: float, listed: Listed) -> Iterator[None]:
        """Follow runs of wrong votes, in which the opening reports change once, on any day."""
        choices = list(product((0.0, 0.5, 1.0), repeat=3))
        openings = [Moves(), *_wrong_run(Moves())][:_RUNNING]
        for opening in openings if most >= len(choices) * _RUNNING**2 else openings[:1]:
            for reports in choices:
                self.value = start = replace(opening, coming=reports)
                yield
                for moves in _wrong_run(start):
                    *before, (_, outcome) = moves.played
                    for self.value in Moves((*before, (reports, 1 - outcome)), reports), moves:
                        yield

    def drawn_numbers(self) -> Sequence[float]:
        return [_opening_days(self.value)]

    def needs_button(self) -> bool:
        return _opening_days(self.value) < len(self.value.played)


def _wrong_run(moves: Moves) -> Iterator[Moves]:
    """Go on with the same reports up to the tenth day, making the vote wrong each time."""
    while len(moves.played) < _RUNNING:
        outcome = 1 - int(_run(moves).predictions[-1])
        yield (moves := replace(moves, played=(*moves.played, (moves.coming, outcome))))


def _opening_days(moves: Moves) -> int:
    """Return for how many days from the start the opening reports made the vote wrong."""
    wrong = zip(moves.played, _run(moves).losses, strict=False)
    return len(list(takewhile(lambda day: day[0][0] == Moves().coming and day[1], wrong)))


def _success(run: Run, played: int) -> str:
    """Say so if the challenge has been met in the rounds that were played."""
    for end in range(_RUNNING, played + 1):
        errors = run.expert_losses[end - 1]
        if run.losses[end - _RUNNING : end].all() and errors.min() <= _MOST_ERROR + 1e-9:
            return (
                f"You have done it. By day {end} the vote was wrong ten times running, while "
                f"{_NAMES[errors.argmin()]}'s total error was only {number(errors.min())}."
            )
    return ""


def be_the_adversary() -> Lab[Run]:
    """Choose the reports and the outcomes against the Brier vote.

    The result's last round is the coming one, whose outcome is not chosen yet.
    """

    def draw(chart: Chart, run: Run, moves: Moves) -> None:
        t = len(moves.played)
        draw_weights(chart, run, _NAMES, t)
        chart.x.limits, chart.y.limits = (0, max(t, 10)), (0, 1)
        chart.points("now", [t] * 3, run.weights[t], theme.Look(theme.GREY, size=25))

    def tell(readout: Readout, run: Run, moves: Moves) -> None:
        t = len(moves.played)
        losses = run.expert_losses[t - 1] if t else np.zeros(3)
        readout.show(
            {
                "The next vote says": int(run.predictions[t]),
                "Days played": t,
                "Mistakes of the vote": run.losses[:t].sum(),
                "Errors of A, B, C": losses,
                "Mistakes ÷ least error": run.running_ratio[t - 1] if losses.min() else None,
            }
        )

    def say(run: Run, moves: Moves) -> str:
        t = len(moves.played)
        vote, mean = int(run.predictions[t]), number(run.aggregate[t], 3)
        coming = f"The weighted mean is {mean}, so the vote says {vote}; you pick the outcome."
        return sentences(_success(run, t), coming)

    return Lab(
        {"moves": MovesInput()},
        _run,
        [(weights_chart(), draw), (Readout(), tell)],
        "Make the vote wrong ten times running, while some expert's total error is at most 4.",
        sentence=say,
    )
