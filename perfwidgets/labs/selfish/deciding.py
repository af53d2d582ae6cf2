"""Three small cases of turning weighted reports into a decision."""

import numpy as np
from numpy.typing import ArrayLike

from ... import experts, rules
from ...core.simplex import Array
from ...experts import Run
from ...widgets.base import theme
from ...widgets.base.text import number
from ...widgets.charts.chart import Chart
from ...widgets.inputs import controls
from ...widgets.lab import Lab
from ..parts.charts import YOURS, X, follow_pointer, level, unit_chart
from ..parts.guesses import PRAISE, compared, equal
from ..parts.worlds import BRIER


def outvoted() -> Lab[Run]:
    """Guess how soon the vote follows one good expert among fifteen bad ones."""
    days = 16
    run = experts.weighted_majority([[1] + [0] * 15] * days, [1] * days, eta=0.5)

    def draw(chart: Chart, run: Run, guessed: int) -> None:
        level(chart, "above this, she decides the vote", [0, days], 0.5)
        chart.line("her share", range(days + 1), run.weights[:, 0], theme.INK, answer=True)
        chart.points("your guess", guessed, 0.5, YOURS)

    def reply(run: Run, guessed: int) -> str:
        return compared(
            guessed,
            run.mistakes,
            0,
            low="The fifteen together still outweigh her after that many halvings.",
            right="Each mistake halves the opposition.",
            high="You need not beat the bad experts one by one. They all lose weight at once.",
        )

    return Lab(
        {"guessed": controls.count("Your guess", 10, 0, days)},
        lambda: run,
        [(Chart("days gone", "share of the weight", y_range=(0, 1)), draw)],
        "How many mistakes do you make before you start following her?",
        guess=True,
        reply=reply,
        explanation=(
            f"Only {run.mistakes:g}. The fifteen start with a weight of 15, which falls to 7.5, "
            "3.75, 1.875 and 0.9375, while hers stays at 1. Doubling the crowd would cost you "
            "just one more mistake: the price of having many experts grows as the logarithm of "
            "their number."
        ),
        name="outvoted",
    )


def coin_toss() -> Lab[Run]:
    """Guess how many mistakes randomising saves, on days that always fool the vote."""
    days = 100
    vote = experts.weighted_majority([[0, 1]] * days, [0, 1] * (days // 2), BRIER, 0.1)
    coin, t = vote.replay("randomised"), np.arange(1, days + 1)

    def draw(chart: Chart, coin: Run, guessed: int) -> None:
        chart.line("the vote", t, np.cumsum(vote.losses), theme.GREY, "dashed")
        chart.line("best expert", t, coin.expert_losses.min(axis=1), theme.GREEN, answer=True)
        chart.line("the coin", t, np.cumsum(coin.losses), theme.INK, answer=True)
        chart.points("your guess", days, guessed, YOURS)

    def reply(coin: Run, guessed: int) -> str:
        return compared(
            guessed,
            coin.mistakes,
            4,
            low=(
                "The adversary always picks your less likely side, so you err half the time or "
                "more."
            ),
            right="The answer is just over half.",
            high="The weights stay nearly equal, so the coin is nearly fair, and often right.",
        )

    return Lab(
        {"guessed": controls.count("Your guess", 80, 0, days)},
        lambda: coin,
        [(Chart("day", "mistakes so far", y_range=(0, days)), draw)],
        "The vote would be wrong on all 100 days. How many mistakes do you expect with the coin?",
        guess=True,
        reply=reply,
        explanation=(
            f"You expect {number(coin.mistakes, 1)}, and the best expert makes "
            f"{coin.best_loss:g}. The adversary fools the vote by keeping the mean very near ½, "
            "and there the coin is almost fair. So it halves the damage. It can do no better "
            "than halve it, since the adversary always picks the side to which you gave ½ or "
            "less."
        ),
        name="coin_toss",
    )


def tip_the_vote() -> Lab[float]:
    """Guess how low a third report must go to turn the score vote against two others."""
    update, pair = experts.update_rule(rules.Spherical()), 0.65
    slider, thirds = controls.slider("Third report", 0.4, 0, 0.5), X / 2

    def mean_loss(third: ArrayLike, outcome: int) -> Array:
        return (2 * update.loss(pair, outcome) + update.loss(third, outcome)) / 3

    tip = float(np.interp(0, mean_loss(thirds, 0) - mean_loss(thirds, 1), thirds))

    def draw_loss(chart: Chart, tip: float) -> None:
        chart.line("the error itself", [0, 1], [0, 1], theme.GREY, "dashed", width=1.2)
        chart.line("spherical loss", X, update.loss(X, 0), theme.INK)

    def draw(chart: Chart, tip: float, third: float) -> None:
        chart.line("if it rains", thirds, mean_loss(thirds, 1), answer=True)
        chart.line("if it is dry", thirds, mean_loss(thirds, 0), theme.PINK, answer=True)
        chart.move(
            "your guess", third, np.minimum(*(mean_loss(third, r) for r in (0, 1))), answer=True
        )

    def reply(tip: float, third: float) -> str:
        if third < tip - 0.03:
            return "Too low. The score vote has turned before that."
        if third < tip:
            return f"{PRAISE} It takes more than the mean does."
        if equal(third, 0.2):
            return "Too high. The plain vote turns there, but the score vote takes more persuading."
        verdict = "Nearly, but a little too high." if third <= tip + 0.03 else "Too high."
        return f"{verdict} The experts would still lose less if it rained, so the vote says rain."

    losses = Chart("third report", "mean loss", "What the experts would lose", x_range=(0, 0.5))
    follow_pointer(losses, "your guess", slider)
    return Lab(
        {"third": slider},
        lambda: tip,
        [(unit_chart("error", "loss ℓ", "The update"), draw_loss), (losses, draw)],
        "Two experts say 0.65. How low must the third go before the score vote says dry?",
        guess=True,
        reply=reply,
        explanation=(
            f"Below {number(tip, 3)}, where the two curves cross. The plain vote turns at 0.2. "
            "The spherical loss is steepest for middling errors, and gentler towards both ends. "
            "So being very sure counts for less here than it does in a mean. The two ways of "
            "deciding really do differ."
        ),
        name="tip_the_vote",
    )
