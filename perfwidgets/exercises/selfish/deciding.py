"""Tossing a coin, and deciding by losses."""

from ... import experts, rules
from ..checker import Exercise


def coin_by_hand() -> Exercise:
    run = experts.weighted_majority([[0.8, 0.8, 0.8, 0.2]], [0], decision="randomised")
    return Exercise.number(
        "Two experts have weights 3 and 1, and report 0.8 and 0.2. You toss the coin. An "
        "adversary knows all that, but not how the coin falls, and picks the outcome. What is "
        "your chance of a mistake?",
        run.mistakes,
        mistakes={
            1 - run.mistakes: "That is for the kinder outcome. The adversary picks the other.",
            0.5: "The coin is not fair: weight the two reports.",
            1: "That is the vote's. The adversary cannot see the coin.",
        },
        hints=["The coin says 1 with a chance equal to the weighted mean."],
        name="coin_by_hand",
    )


def floor_for_the_coin() -> Exercise:
    vote = experts.lower_bound(rules.Beta(3))
    return Exercise.number(
        "A truthful symmetric update has a gap of 0.156. Put Lemma 16 and this lesson's argument "
        "together. What ratio can the adversary force on the coin, at least?",
        vote / 2,
        0.002,
        {
            vote: "That is for the vote. What share of that must the coin lose?",
            (2 + 0.156) / 2: "Lemma 16 rounds 1/γ up first.",
        },
        ["Lemma 16 gives the vote 2 + 1/⌈1/γ⌉, where ⌈ ⌉ rounds up."],
        name="floor_for_the_coin",
    )


def the_coin_is_never_worse() -> Exercise:
    return Exercise.flaw(
        "A student argues that tossing the coin is never worse than voting.",
        {
            ("On a day when the vote is right, the coin loses nothing either."): (
                "With a mean of 0.7 and rain, the vote is right but the coin errs 3 times in 10."
            ),
            (
                "On a day when the vote is wrong, the coin loses at most 1."
            ): "True: no day costs more than one mistake.",
            ("The weights depend on the experts alone, so both face the same means."): (
                "True: your decision does not change the weights."
            ),
            (
                "Adding up the days, the coin loses no more than the vote."
            ): "That would follow from the rest. Look earlier.",
        },
        1,
        ["Suppose that the mean is 0.7 every day, and that it always rains."],
        name="the_coin_is_never_worse",
    )


def factor_of_a_loss() -> Exercise:
    gap = 0.18
    return Exercise.number(
        "Someone finds a symmetric proper loss that never exceeds the error, with a gap of 0.18. "
        "What factor does the Claim give for the score draw?",
        1 / (2 * (0.5 - gap)),
        0.005,
        {
            1 / (0.5 - gap): "That is the score vote's. The draw has half of it.",
            1 / (2 * gap): "Divide by ℓ(½), which is ½ less the gap.",
        },
        ["The gap is ½ − ℓ(½)."],
        name="factor_of_a_loss",
    )


def a_still_better_loss() -> Exercise:
    return Exercise.flaw(
        "A student argues that the beta rule with α = 10 gives the score vote a factor below 2.5.",
        {
            (
                "That rule is strictly proper, and treats both outcomes alike."
            ): "True of every beta rule.",
            (
                "Its loss for saying ½ is about 0.41, well above the kinked loss's."
            ): "True: a large α shrinks the gap.",
            ("So each mistake of the score vote takes away at least 0.41·η of the total weight."): (
                "True: that step needs only symmetry and properness."
            ),
            ("The best expert keeps as much weight as before, so the factor is 1/0.41."): (
                "This loss exceeds the error for errors above about 0.55, so the best expert can "
                "lose weight faster."
            ),
        },
        4,
        ["The Claim has three conditions on the loss."],
        name="a_still_better_loss",
    )
