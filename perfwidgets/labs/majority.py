"""Weighted majority, round by round and over many simulated runs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..solver import experts, rules
from ..solver.experts import Run, UpdateRule
from ..solver.simplex import Progress
from ..widgets import controls, theme
from ..widgets.chart import Chart, broken
from ..widgets.lab import Lab
from ..widgets.readout import Readout
from ..widgets.text import number
from .parts import YOURS, UpdatePicker, thin

_SPHERICAL = experts.update_rule(rules.Spherical())


def weights_chart() -> Chart:
    """Return an empty chart for `draw_weights`."""
    return Chart("round", "share of the weight", "The experts' weights", y_range=(0, None))


def draw_weights(chart: Chart, run: Run, names: Sequence[str], upto: int | None = None) -> None:
    """Draw the shares of weight. Of many experts, the six who end heaviest are named."""
    rounds, n = run.reports.shape
    t = thin((rounds if upto is None else upto) + 1, 300)
    order = np.arange(n) if n <= 6 else np.argsort(-run.log_weights[-1])[:20]
    chart.x.limits = (0, rounds)
    chart.y.limits = (0, min(1.15 * run.weights[thin(rounds + 1)].max(), 1))
    chart.lines("weights", t, run.weights[t][:, order].T, [names[i] for i in order[:6]])


def rounds(guess: bool = False) -> Lab:
    """Step through 120 simulated days of rain forecasts, with Theorem 10's bound."""
    data = experts.read_forecasts(experts.simulated_file())
    days = len(data.outcomes)

    def compute(update: UpdateRule = _SPHERICAL, eta: float = 0.1) -> Run:
        return experts.weighted_majority(data.reports, data.outcomes, update, eta, selfish=True)

    def draw_losses(chart: Chart, run: Run, step: int = days, guessed: float = np.nan) -> None:
        t = np.arange(1, step + 1)
        bound = run.budget * (np.nan if guess else run.guarantee.value or np.nan)
        chart.y.limits = (
            0,
            70 if guess else max(np.nan_to_num(bound[-1]), 1.1 * run.best_loss, run.mistakes),
        )
        chart.line("bound", t, bound[:step], theme.GREY, "dashed")
        chart.line("best expert so far", t, run.expert_losses.min(axis=1)[:step], theme.GREEN)
        chart.line("the vote", t, np.cumsum(run.losses)[:step], theme.INK, answer=True)
        chart.points("your guess", days, guessed, YOURS)
        why = f" The bound is {number(bound[step - 1], 1)}." * (not guess)
        why = why if run.guarantee.value else f" No bound is drawn: {run.guarantee.reason}."
        best = f"The best expert has lost {number(run.expert_losses[step - 1].min(), 2)}."
        chart.say(best, f"The vote has made {run.losses[:step].sum():g} mistakes.{why}")

    def draw_shares(chart: Chart, run: Run, step: int = days) -> None:
        draw_weights(chart, run, data.forecasters, step)

    def tell(readout: Readout, run: Run, step: int) -> None:
        t, words = step - 1, ("dry", "rain")
        before, after = np.exp(run.log_weights[[t, step]])
        rows = [*zip(data.forecasters, before, run.reports[t], after, strict=True)]
        rows.append(("Total", before.sum(), "", after.sum()))
        said, seen = words[int(run.predictions[t])], words[run.outcomes[t]]
        story = (
            f"The weighted mean is {number(run.aggregate[t], 3)}, so the vote says {said}. "
            f"Outcome: {seen}."
        )
        readout.table(
            [f"Day {step}", "Weight before", "Report", "Weight after"], rows, story, decimals=3
        )

    views: Any = [
        (weights_chart(), draw_shares),
        (Chart("round", "total loss", "The losses", x_range=(0, days)), draw_losses),
    ]
    if guess:
        question = "How many of the 120 days does the weighted vote get wrong?"
        return Lab(
            {"guessed": controls.count("Your guess", 50, 0, 70)},
            compute,
            views,
            question,
            guess=True,
        )
    inputs = {
        "step": controls.Stepper("Day", days, 60, 200, first=1),
        "eta": controls.slider("η", 0.1, 0.02, 0.9),
        "update": UpdatePicker(_SPHERICAL),
    }
    question = (
        "Step to a day when the vote is wrong. Who loses weight? Which η gives the lowest bound "
        "at day 120?"
    )
    return Lab(inputs, compute, [*views, (Readout(), tell)], question)


def hidden_markov() -> Lab:
    """Rerun the poster's simulation of ten drifting experts."""

    done: dict[tuple[float, int], pd.DataFrame] = {}

    def compute(runs: int, bad_from: float, progress: Progress) -> pd.DataFrame:
        for seed in range(runs):
            progress(seed / runs)
            if (bad_from, seed) not in done:
                done[bad_from, seed] = experts.hidden_markov_experiment(1, seed, bad_from)
        return pd.concat([done[bad_from, seed] for seed in range(runs)])

    def draw(chart: Chart, table: Any) -> None:
        y, mean, spread = -np.arange(table.shape[1], dtype=float), table.mean(), table.std()
        names = ("honest", "selfish", "Brier", "spher.", "β 0.1", "β 0.5", "β 0.7", "β 0.9")
        chart.y.names = dict(zip(y.tolist(), names, strict=True))
        chart.line("as good as the best expert", [1, 1], y[[0, -1]], theme.GREY, "dashed")
        bars = broken(np.column_stack([mean - spread, mean + spread]))
        chart.line("± one standard deviation", bars, broken(np.column_stack([y, y])), theme.INK)
        chart.points("mean", mean, y, theme.Look(size=36))
        chart.say("The top two rows use the standard update; the rest use truthful ones.")

    def tell(readout: Readout, table: Any) -> None:
        readout.table(
            ["Update", "Mean", "Spread"],
            zip(table.columns, table.mean(), table.std(), strict=True),
            decimals=3,
        )

    errors = {"from ½ to 1 (poster)": 0.5, "from 0 to 1": 0.0}
    return Lab(
        {
            "bad_from": controls.choice("Errors when bad", errors),
            "runs": controls.count("Runs", 3, 2, 30),
        },
        compute,
        [(Chart("algorithm's loss ÷ best expert's", ""), draw), (Readout(), tell)],
        "Do selfish experts under the standard update always make the algorithm worse?",
    )
