"""Updates under which experts lie."""

from ...widgets.base.text import number
from ..calculating import Calculation
from ..checker import Exercise
from ..variants import span, varied


@varied(turning=span(0.08, 0.32, 0.01))
def misread_belief(turning: float = 0.2) -> Calculation:
    return Calculation(
        f"Under some update, ρ rises steadily and ρ({turning}) = ½. There is one expert, and you "
        "choose their belief and the outcome. What is the largest ratio that you can force?",
        1 / turning,
        0.05,
        {
            2 / (turning + 0.5): (
                f"That is for the belief {number((turning + 0.5) / 2)}. A lower belief still "
                "makes the vote say 1."
            ),
            1 / (1 - turning): "That is with the outcome 1. Make it 0, while the vote says 1.",
            2: "You can do better than a belief of ½.",
        },
        [
            "Which beliefs make the vote say 1?",
            "If the outcome is 0, the expert's error is their belief.",
        ],
        f"Any belief from {turning} up makes the vote say 1. With the outcome 0, the expert's "
        f"error is their belief. So the ratio is 1/{turning} = {number(1 / turning)}.",
    )


def which_case() -> Exercise:
    return Exercise.choice(
        "A site shows forecasts only to the nearest tenth, and experts report the tenth nearest "
        "to their belief. Under which case of the proof does its ρ fall?",
        {
            "first_case": (
                "The first, because two different beliefs are given the same report.",
                "An expert can lean the right way within one tenth, and the vote never sees it.",
            ),
        },
        {
            "third_case": (
                "The third, because a belief of 0.46 is reported as ½.",
                "That case assumes that ρ rises everywhere. Does it?",
            ),
            "fourth_case": (
                "The fourth, because a belief of ½ is reported as ½ as well.",
                "That case assumes that ρ rises, and never jumps.",
            ),
            "no_case": (
                "None, because ρ jumps, and the theorem is silent about jumps.",
                "It is silent only if ρ also rises strictly.",
            ),
        },
        ["Compare the beliefs 0.66 and 0.74."],
        name="which_case",
    )


def a_report_is_a_code() -> Exercise:
    return Exercise.flaw(
        "A student argues that an update with a strictly rising ρ is as good as a truthful one.",
        {
            "one_belief_each": (
                "If ρ rises strictly, each report can have come from only one belief.",
                "True: the report is a code for the belief.",
            ),
            "same_decisions": (
                "So the vote, which compares the weighted mean report with ½, decides just as it "
                "would on the beliefs.",
                "The vote never decodes. A belief below ½ may be reported above it.",
            ),
            "same_mistakes": (
                "Decisions that are the same make the same mistakes.",
                "True in itself. Are they the same?",
            ),
            "nothing_lost": (
                "So nothing is lost by letting the experts lie in this way.",
                "That would follow from the rest. Look earlier.",
            ),
        },
        2,
        ["What does the vote take the mean of?"],
        name="a_report_is_a_code",
    )
