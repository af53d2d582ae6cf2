"""The open problems."""

from ... import experts
from ...widgets.base.text import number
from ...widgets.inputs import controls
from ..checker import Exercise


def next_share() -> Exercise:
    share = float(experts.expected_share(0.1, 1, 0.9, update="wsu"))
    return Exercise.number(
        "Two experts hold equal shares. You lose 0.81 and your rival loses 0.01. With η = ½, "
        "what is your next share under the weighted-score update?",
        share,
        mistakes={
            float(experts.expected_share(0.1, 1, 0.9)): "That is multiplying and then normalising.",
            0.5 * (1 - 0.5 * 0.81): "Subtract the weighted mean loss from yours first.",
        },
        hints=["The weighted mean loss is 0.41."],
        name="next_share",
    )


def push_it_down() -> Exercise:
    def judge(rival: float) -> bool | str:
        best = experts.best_report_for_share(0.7, rival)
        return best < 0.65 or f"Your best report is then {number(best, 3)}. Lower the rival's."

    return Exercise(
        "You believe 0.7, and shares are normalised, with η = ½. Find a rival's report that "
        "pushes your best report below 0.65.",
        controls.slider("Rival's report", 1),
        judge,
        ["You shade towards the outcome under which a little weight buys the most share."],
        name="push_it_down",
    )


def why_shares_break_truth() -> Exercise:
    return Exercise.choice(
        "Why does normalising the weights break truthfulness?",
        {
            (
                "The total that you divide by depends on the outcome."
            ): "The same bit of weight buys a different share under each outcome."
        },
        {
            "Shares can become negative.": "They stay between 0 and 1.",
            "The Brier loss is proper only when there is a single expert to be rated.": (
                "It is. The share is just not a linear function of it."
            ),
            "The rival is lying.": "The effect is there whatever the rival's motives.",
        },
        name="why_shares_break_truth",
    )
