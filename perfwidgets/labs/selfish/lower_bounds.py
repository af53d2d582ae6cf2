"""Running the worst cases against weighted majority."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ... import experts
from ...core.progress import Progress
from ...core.rounding import denoised
from ...experts import Run, UpdateRule
from ...widgets.base import theme
from ...widgets.base.text import number
from ...widgets.charts.chart import Chart
from ...widgets.inputs import controls
from ...widgets.lab import Lab
from ..parts.charts import YOURS, level, thin
from ..parts.guesses import compared
from ..parts.inputs import UpdatePicker
from ..parts.worlds import BRIER

_ROUNDS, _ETA, _CLOSE_UP = 10_000, 0.01, 30
_ATTACKS: dict[str, Callable[..., Run]] = {
    "to suit the update": experts.against,
    "Lemma 16, greedy": experts.greedy,
    "Lemma 16, strongest": partial(experts.worst_case, split="strongest"),
}


def attacks(guess: bool = False) -> Lab[Run]:
    """Run the instances behind Lemma 16, Theorems 14 and 18, and Corollary 19."""
    return _guess_the_ratio() if guess else _any_attack()


def _ratio_chart(wide: bool) -> Chart:
    return Chart("round", "total error ÷ best expert's", "The ratio so far", wide=wide)


def _draw_ratio(chart: Chart, run: Run) -> None:
    t = thin(len(run.losses))[1:]
    classical = 2 if run.algorithm.decision == "vote" else 1
    chart.y.limits = (min(run.ratio, classical) - 0.2, min(max(run.ratio, classical), 8) + 0.3)
    level(chart, "classical limit", [0, _ROUNDS], classical)
    chart.line("this attack", t + 1, run.running_ratio[t].clip(0, 99), theme.INK, answer=True)


def _say_ratio(run: Run) -> str:
    losses = f"{number(run.mistakes, 1)} against the best expert's {number(run.best_loss, 1)}"
    return f"The algorithm's total error is {losses}: a ratio of {number(run.ratio)}."


def _guess_the_ratio() -> Lab[Run]:
    def draw(chart: Chart, run: Run, guessed: float) -> None:
        _draw_ratio(chart, run)
        chart.y.limits = (1, 3)
        chart.points("your guess", _ROUNDS, guessed, YOURS)

    run = experts.worst_case(BRIER, _ROUNDS, _ETA)

    def reply(run: Run, guessed: float) -> str:
        return compared(
            guessed,
            run.ratio,
            0.1,
            low="The neutral rounds alone give 2, and A's bad advice comes on top.",
            right="It is a little above 2.",
            high="A's lead builds slowly, and each confident miss uses some of it up.",
        )

    return Lab(
        {"guessed": controls.slider("Your guess", 2, 1, 3, 0.05)},
        lambda: run,
        [(_ratio_chart(wide=True), draw)],
        "Under the truthful Brier update, what ratio does this adversary reach in 10,000 rounds?",
        guess=True,
        reply=reply,
        explanation=f"{_say_ratio(run)} In the last rounds it errs, and the best expert does not.",
        name="attacks",
    )


def _any_attack() -> Lab[Run]:
    def compute(update: UpdateRule, attack: str, decision: str, progress: Progress) -> Run:
        return _ATTACKS[attack](update, _ROUNDS, _ETA, progress=progress).replay(decision)

    def draw_lead(chart: Chart, run: Run) -> None:
        # With no hedger, the experts keep the names that they have beside one.
        names = "ABC" if len(run.names) == 3 else "BC"[: len(run.names)]
        logs = run.log_weights
        lead = denoised(logs - logs[:, [names.index("B")]], 1000 * logs)  # rounding adds up
        # Weights that stay close swap places every few rounds, which only a close-up can show.
        close = np.abs(lead).max() < 5 * _ETA
        t = np.arange(_CLOSE_UP + 1) if close else thin(len(logs))
        chart.title = "Who is heaviest" + (f", in the first {_CLOSE_UP} rounds" if close else "")
        chart.lines("weights", t, lead[t].T, names)

    lead = Chart("round", "ln(weight ÷ B's weight)")
    return Lab(
        {
            "update": UpdatePicker(BRIER),
            "attack": controls.choice("Attack", list(_ATTACKS)),
            "decision": controls.choice("Decision", ["vote", "randomised"]),
        },
        compute,
        [(_ratio_chart(wide=False), _draw_ratio), (lead, draw_lead)],
        "Can any update, truthful or not, end on the dashed line?",
        sentence=_say_ratio,
    )
