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
        [
            "You lean towards the outcome under which a little weight buys the most share. Try "
            "both ends."
        ],
        name="push_it_down",
    )


def why_shares_break_truth() -> Exercise:
    return Exercise.flaw(
        "A site argues that showing shares instead of weights keeps the Brier update truthful.",
        {
            (
                "Your share is your weight times a number, 1 over the total, that is the same "
                "whatever happens."
            ): (
                "The total depends on the outcome, and on your own report. So the outcomes no "
                "longer count in proportion to your belief."
            ),
            (
                "Multiplying by a fixed positive number does not move a maximum."
            ): "True. Is the number fixed?",
            ("So the report with the best expected weight also has the best expected share."): (
                "That would follow from the first two steps. Are both true?"
            ),
            (
                "Under Brier, the report with the best expected weight is your belief."
            ): "True: Brier is strictly proper.",
        },
        1,
        ["What is the total if your rival was right? If they were wrong?"],
        name="why_shares_break_truth",
    )
