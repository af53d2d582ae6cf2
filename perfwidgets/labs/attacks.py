"""Playing the adversary, and running the worst cases."""

from typing import Any

import ipywidgets as w
import numpy as np

from ..solver import experts, rules
from ..solver.experts import Run, UpdateRule
from ..solver.simplex import Progress
from ..widgets import controls, theme
from ..widgets.chart import Chart
from ..widgets.component import Input, box
from ..widgets.lab import Lab
from ..widgets.readout import Readout
from ..widgets.text import number
from .majority import draw_weights, weights_chart
from .parts import BRIER, UpdatePicker, level, thin

Move = tuple[tuple[float, ...], int]
_NAMES = ("A", "B", "C")
_MOST_ROUNDS = 200


class Moves(Input):
    """The rounds played so far: each is three experts' reports and an outcome."""

    def __init__(self) -> None:
        super().__init__()
        self.sliders = [
            controls.slider(f"{name} reports", x, step=0.05)
            for name, x in zip(_NAMES, (0.5, 0, 1), strict=True)
        ]
        self.buttons = [w.Button(description=words) for words in ("Outcome 0", "Outcome 1", "Undo")]
        for outcome in (0, 1):
            self.buttons[outcome].on_click(
                lambda _, r=outcome: self.propose(lambda: (*self.value, (self.reports, r)))
            )
        self.buttons[2].on_click(lambda _: self.propose(lambda: self.value[:-1]))
        self.arrange(*self.sliders, box(self.buttons, "buttons"), self.message)
        self.value = ()

    @property
    def reports(self) -> tuple[float, ...]:
        """The reports set for the coming round."""
        return tuple(slider.value for slider in self.sliders)

    def check(self, value: Any) -> tuple[Move, ...]:
        if len(value) > _MOST_ROUNDS:
            raise ValueError(f"That is {_MOST_ROUNDS} rounds. Undo or reset to go on.")
        return tuple((tuple(reports), outcome) for reports, outcome in value)


def be_the_adversary() -> Lab:
    """Choose the reports and the outcomes, round by round, against the Brier vote."""
    moves = Moves()
    coming = w.ValueWidget(value=moves.reports)
    for slider in moves.sliders:
        slider.observe(lambda _: setattr(coming, "value", moves.reports), "value")

    def compute(moves: tuple[Move, ...], coming: tuple[float, ...]) -> Run:
        reports, outcomes = zip(*moves, (coming, 0), strict=True)
        return experts.weighted_majority(reports, outcomes, BRIER, 0.3)

    def draw(chart: Chart, run: Run, moves: tuple[Move, ...]) -> None:
        draw_weights(chart, run, _NAMES, len(moves))
        chart.x.limits, chart.y.limits = (0, max(len(moves), 10)), (0, 1)
        chart.points(
            "now", [len(moves)] * 3, run.weights[len(moves)], theme.Look(theme.GREY, size=25)
        )

    def tell(readout: Readout, run: Run, moves: tuple[Move, ...]) -> None:
        t = len(moves)
        losses, mistakes = run.expert_losses[t - 1] * bool(t), run.losses[:t].sum()
        ratio = mistakes / losses.min() if losses.min() else None
        readout.show(
            {
                "The next vote says": int(run.predictions[t]),
                "Rounds played": t,
                "Mistakes of the vote": mistakes,
                "Losses of A, B, C": losses,
                "Mistakes ÷ best loss": ratio,
            }
        )

    return Lab(
        {"moves": moves, "coming": coming},
        compute,
        [(weights_chart(), draw), (Readout(), tell)],
        "Make the vote wrong ten times running, while some expert loses no more than 4.",
    )


def attacks(guess: bool = False) -> Lab:
    """Run the instances behind Lemma 16, Theorems 14 and 18, and Corollary 19."""

    def lemma(update: UpdateRule, eta: float, progress: Progress) -> Run:
        return experts.worst_case(update, eta=eta, progress=progress)

    def fitting(update: UpdateRule, eta: float, progress: Progress) -> Run:
        make = experts.against_truthful if update.truthful else experts.against_untruthful
        return make(update, eta=eta, progress=progress)

    instances = {
        "to suit the update": fitting,
        "Lemma 16, greedy": lambda update, eta, progress: experts.greedy(
            update, eta=eta, progress=progress
        ),
        "Lemma 16, strongest": lambda update, eta, progress: experts.worst_case(
            update, 10_000, eta, "strongest", progress
        ),
    }

    def compute(
        progress: Progress, attack: Any = lemma, update: Any = BRIER, decision: str = "vote"
    ) -> Run:
        return attack(update, 0.01, progress).replay(decision)

    def draw(chart: Chart, run: Run, guessed: float = np.nan) -> None:
        t, best = thin(len(run.losses))[1:], run.expert_losses.min(axis=1)
        classical = 2 if run.algorithm.decision == "vote" else 1
        ratios = np.cumsum(run.losses)[t] / np.maximum(best[t], 1e-9)
        chart.y.limits = (1, 3) if guess else (classical - 0.2, max(run.ratio, classical) + 0.3)
        level(chart, "classical limit", [0, 10_000], classical)
        chart.line("this attack", t + 1, ratios.clip(0, 9), theme.INK, answer=True)
        chart.points("your guess", 10_000, guessed, theme.REPORT)
        chart.say(
            "",
            f"Loss {number(run.mistakes, 1)} against {number(run.best_loss, 1)}: a ratio of "
            f"{number(run.ratio)}.",
        )

    def draw_lead(chart: Chart, run: Run) -> None:
        t, n = thin(len(run.log_weights)), run.reports.shape[1]
        relative = run.log_weights[t] - run.log_weights[t][:, 1:2]
        chart.lines("weights", t, relative.T, _NAMES[:n])

    chart = Chart("round", "algorithm's loss ÷ best expert's", "The ratio so far", wide=guess)
    if guess:
        question = (
            "Under the truthful Brier update, what ratio does this adversary reach in 10,000 "
            "rounds?"
        )
        return Lab(
            {"guessed": controls.slider("Your guess", 2, 1, 3, 0.05)},
            compute,
            [(chart, draw)],
            question,
            guess=True,
        )
    inputs = {
        "update": UpdatePicker(BRIER),
        "attack": controls.choice("Attack", instances),
        "decision": controls.choice("Decision", ["vote", "randomised"]),
    }
    lead = Chart("round", "ln(weight ÷ B's weight)", "Who leads")
    question = "Can any update, truthful or not, end on the dashed line?"
    return Lab(inputs, compute, [(chart, draw), (lead, draw_lead)], question)


def guarantees() -> Lab:
    """Set what is proved for an algorithm beside what our attacks achieve against it."""
    options = {"Spherical": rules.Spherical(), "Brier": BRIER, "Kinked": experts.Kinked()}

    def compute(rule: Any, progress: Progress) -> Any:
        runs = [
            experts.worst_case(rule, 5000, 0.02, split, progress)
            for split in ("lemma", "strongest")
        ]
        return experts.lower_bound(rule), [
            *runs[1:],
            experts.near_tie(rule, 20_000, 0.02, progress),
        ]

    def rows(result: Any) -> list[tuple[str, float, float | None]]:
        found = []
        for decision in ("vote", "score vote", "score draw"):
            runs = [run.replay(decision) for run in result[1]]
            found.append((decision, max(run.ratio for run in runs), runs[0].guarantee.value))
        return found

    def draw(chart: Chart, result: Any) -> None:
        names, reached, proved = zip(*rows(result), strict=True)
        x = np.arange(3.0)
        chart.x.names = dict(zip(x.tolist(), names, strict=True))
        chart.bars("our best attack", x - 0.19, reached, theme.RED, width=0.36)
        chart.bars("proved limit", x + 0.19, np.array(proved, dtype=float), theme.GREY, width=0.36)

    def tell(readout: Readout, result: Any) -> None:
        note = (
            f"Lemma 16's lower bound for the vote is {number(result[0])}. A dash: nothing is "
            "proved."
        )
        readout.table(["Decision", "Attack", "Proved"], rows(result), note, decimals=3)

    return Lab(
        {"rule": controls.choice("Rule", options)},
        compute,
        [(Chart("", "loss ÷ best expert's", y_range=(0, 4.1)), draw), (Readout(), tell)],
        "Which rule and decision have the lowest proved limit without randomising?",
    )
