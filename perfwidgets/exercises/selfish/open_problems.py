"""The open problems."""

from ... import experts
from ...widgets.base.text import number
from ...widgets.inputs import controls
from ..calculating import Calculation
from ..checker import Exercise
from ..variants import span, varied


@varied(report=span(0.1, 0.9, 0.1), rival=span(0.1, 0.9, 0.1))
def next_share(report: float = 0.1, rival: float = 0.9) -> Calculation:
    share = float(experts.expected_share(report, 1, rival, update="wsu"))
    mine, theirs = (1 - report) ** 2, (1 - rival) ** 2
    mean = (mine + theirs) / 2
    return Calculation(
        f"Two experts hold equal shares. You lose {number(mine)} and your rival loses "
        f"{number(theirs)}. With η = ½, what is your next share under the weighted-score update?",
        share,
        mistakes={
            float(
                experts.expected_share(report, 1, rival)
            ): "That is multiplying and then normalising.",
            0.5 * (1 - 0.5 * mine): "Subtract the weighted mean loss from yours first.",
        },
        hints=[f"The weighted mean loss is {number(mean)}."],
        solution=(
            f"The mean loss is {number(mean)}, so your share becomes ½ × (1 − ½ × ({number(mine)} "
            f"− {number(mean)})) = {number(share)}."
        ),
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
            "same_total": (
                "Your share is your weight times a number, 1 over the total, that is the same "
                "whatever happens.",
                "The total depends on the outcome, and on your own report. So the outcomes no "
                "longer count in proportion to your belief.",
            ),
            "fixed_factor": (
                "Multiplying by a fixed positive number does not move a maximum.",
                "True. Is the number fixed?",
            ),
            "best_share": (
                "So the report with the best expected weight also has the best expected share.",
                "That would follow from the first two steps. Are both true?",
            ),
            "best_weight": (
                "Under Brier, the report with the best expected weight is your belief.",
                "True: Brier is strictly proper.",
            ),
        },
        1,
        ["What is the total if your rival was right? If they were wrong?"],
        name="why_shares_break_truth",
    )
