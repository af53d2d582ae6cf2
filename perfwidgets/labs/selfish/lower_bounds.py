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
from ..parts.charts import level, thin
from ..parts.inputs import UpdatePicker
from ..parts.worlds import BRIER

_ROUNDS, _ETA, _CLOSE_UP = 10_000, 0.01, 30
_ATTACKS: dict[str, Callable[..., Run]] = {
    "to suit the update": experts.against,
    "Lemma 16, greedy": experts.greedy,
    "Lemma 16, strongest": partial(experts.worst_case, split="strongest"),
}


def _draw_ratio(chart: Chart, run: Run) -> None:
    t = thin(len(run.losses))[1:]
    classical = 2 if run.algorithm.decision == "vote" else 1
    chart.y.limits = (min(run.ratio, classical) - 0.2, min(max(run.ratio, classical), 8) + 0.3)
    level(chart, "classical limit", [0, _ROUNDS], classical)
    chart.line("this attack", t + 1, run.running_ratio[t].clip(0, 99), theme.INK)


def _say_ratio(run: Run) -> str:
    losses = f"{number(run.mistakes, 1)} against the best expert's {number(run.best_loss, 1)}"
    return f"The algorithm's total error is {losses}: a ratio of {number(run.ratio)}."


def attacks() -> Lab[Run]:
    """Run the instances behind Lemma 16, Theorems 14 and 18, and Corollary 19."""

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

    ratio = Chart("round", "total error ÷ best expert's", "The ratio so far")
    lead = Chart("round", "ln(weight ÷ B's weight)")
    return Lab(
        {
            "update": UpdatePicker(BRIER),
            "attack": controls.choice("Attack", list(_ATTACKS)),
            "decision": controls.choice("Decision", ["vote", "randomised"]),
        },
        compute,
        [(ratio, _draw_ratio), (lead, draw_lead)],
        "Can any update, truthful or not, end on the dashed line?",
        sentence=_say_ratio,
    )
