"""Tossing a coin, and deciding by losses."""

import math

from ... import experts
from ...widgets.base.text import number
from ..calculating import Calculation
from ..checker import Exercise
from ..variants import span, varied


@varied(weight=(2, 3, 4), first=span(0.6, 0.95, 0.05), second=span(0.1, 0.4, 0.1))
def coin_by_hand(weight: int = 3, first: float = 0.8, second: float = 0.2) -> Calculation | None:
    run = experts.weighted_majority([[first] * weight + [second]], [0], decision="randomised")
    if (mean := run.mistakes) < 0.52:
        return None
    return Calculation(
        f"Two experts have weights {weight} and 1, and report {first} and {second}. You toss the "
        "coin. An adversary knows all that, but not how the coin falls, and picks the outcome. "
        "What is your chance of a mistake?",
        mean,
        mistakes={
            1 - mean: "That is for the kinder outcome. The adversary picks the other.",
            0.5: "The coin is not fair: weight the two reports.",
            1: "That is the vote's. The adversary cannot see the coin.",
        },
        hints=["The coin says 1 with a chance equal to the weighted mean."],
        solution=(
            f"The coin says 1 with chance ({weight} × {first} + {second})/{weight + 1}. The "
            f"adversary picks the outcome 0, so you err with that chance, {number(mean)}."
        ),
    )


@varied(gap=span(0.062, 0.322, 0.01))
def floor_for_the_coin(gap: float = 0.156) -> Calculation:
    rounds = math.ceil(1 / gap)
    vote = 2 + 1 / rounds
    return Calculation(
        f"A truthful symmetric update has a gap of {gap}. Put Lemma 16 and this lesson's argument "
        "together. What ratio can the adversary force on the coin, at least?",
        vote / 2,
        0.001,
        {
            vote: "That is for the vote. What share of that must the coin lose?",
            (2 + gap) / 2: "Lemma 16 rounds 1/γ up first.",
        },
        ["Lemma 16 gives the vote 2 + 1/⌈1/γ⌉, where ⌈ ⌉ rounds up."],
        f"1/{gap} rounds up to {rounds}, so the vote's ratio is at least 2 + 1/{rounds}. Half of "
        f"that is {number(vote / 2)}.",
    )


def the_coin_is_never_worse() -> Exercise:
    return Exercise.flaw(
        "A student argues that tossing the coin is never worse than voting.",
        {
            "right_days": (
                "On a day when the vote is right, the coin loses nothing either.",
                "With a mean of 0.7 and rain, the vote is right but the coin errs 3 times in 10.",
            ),
            "wrong_days": (
                "On a day when the vote is wrong, the coin loses at most 1.",
                "True: no day costs more than one mistake.",
            ),
            "same_means": (
                "The weights depend on the experts alone, so both face the same means.",
                "True: your decision does not change the weights.",
            ),
            "add_up": (
                "Adding up the days, the coin loses no more than the vote.",
                "That would follow from the rest. Look earlier.",
            ),
        },
        1,
        ["Suppose that the mean is 0.7 every day, and that it always rains."],
        name="the_coin_is_never_worse",
    )


@varied(gap=span(0.16, 0.42, 0.01))
def factor_of_a_loss(gap: float = 0.18) -> Calculation:
    vote = 1 / (0.5 - gap)
    return Calculation(
        "Someone finds a symmetric proper loss that never exceeds the error, with a gap of "
        f"{gap}. What factor does the Claim give for the score draw?",
        vote / 2,
        0.005,
        {
            vote: "That is the score vote's. The draw has half of it.",
            1 / (2 * gap): "Divide by ℓ(½), which is ½ less the gap.",
        },
        ["The gap is ½ − ℓ(½)."],
        f"ℓ(½) = {number(0.5 - gap)}, so the score vote's factor is {number(vote)}, and the "
        f"draw's is {number(vote / 2)}.",
    )


def a_still_better_loss() -> Exercise:
    return Exercise.flaw(
        "A student argues that the beta rule with α = 10 gives the score vote a factor below 2.5.",
        {
            "proper_and_symmetric": (
                "That rule is strictly proper, and treats both outcomes alike.",
                "True of every beta rule.",
            ),
            "loss_at_half": (
                "Its loss for saying ½ is about 0.41, well above the kinked loss's.",
                "True: a large α shrinks the gap.",
            ),
            "weight_lost": (
                "So each mistake of the score vote takes away at least 0.41·η of the total weight.",
                "True: that step needs only symmetry and properness.",
            ),
            "best_expert_keeps": (
                "The best expert keeps as much weight as before, so the factor is 1/0.41.",
                "This loss exceeds the error for errors above about 0.55, so the best expert can "
                "lose weight faster.",
            ),
        },
        4,
        ["The Claim has three conditions on the loss."],
        name="a_still_better_loss",
    )
