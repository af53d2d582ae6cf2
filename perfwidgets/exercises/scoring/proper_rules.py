"""Proper scoring rules."""

from collections.abc import Sequence

from ...widgets.base.text import number
from ...widgets.inputs.report_input import ReportInput
from ..checker import Exercise
from ..judging import BRIER


def expected_brier() -> Exercise:
    report, belief = (0.9, 0.1), (0.7, 0.3)
    score, honest = float(BRIER.expected_score(report, belief)), float(BRIER.potential(belief))
    return Exercise.number(
        "You believe 0.7 but report 0.9. What is your expected Brier score?",
        score,
        mistakes={
            float(
                BRIER.score(report, 0)
            ): "That is the score if it rains. Average over both outcomes.",
            honest: "That is what an honest report earns.",
            honest - score: "That is the cost of the lie. Subtract it from the honest score.",
            float(
                BRIER.potential(report)
            ): "You averaged with the report. Outcomes follow the belief.",
            (1 - score) / 2: "That is a mean squared error. Our score is a reward: 2pᵢ − ‖p‖².",
        },
        hints=[
            "‖p‖² = 0.9² + 0.1².",
            "Find the score for each outcome, and weight them 0.7 and 0.3.",
        ],
        name="expected_brier",
    )


def costly_lie() -> Exercise:
    belief = (0.5, 0.3, 0.2)

    def judge(report: Sequence[float]) -> bool | str:
        cost = BRIER.potential(belief) - BRIER.expected_score(report, belief)
        way = "further from" if cost < 0.02 else "closer to"
        return (
            bool(0.02 - 1e-9 <= cost <= 0.03 + 1e-9)
            or f"That costs {number(cost)}. Move {way} the belief."
        )

    return Exercise(
        "Your belief is (0.5, 0.3, 0.2). Find a report that costs you from 0.02 to 0.03 in "
        "expected Brier score.",
        ReportInput(belief, ("Rain", "Cloud", "Sun")),
        judge,
        ["The cost is ‖p − q‖².", "Moving 0.1 from one outcome to another costs 0.1² + 0.1²."],
        "The right reports form a ring around the belief.",
        name="costly_lie",
    )


def why_convex() -> Exercise:
    return Exercise.choice(
        "Why does a convex G make honesty optimal?",
        {
            (
                "A report earns the height of its tangent at the belief, and no tangent rises "
                "above G."
            ): "And the tangent at the belief itself touches G there."
        },
        {
            "A convex G has one minimum, and the honest report sits at it.": (
                "The belief can be anywhere. The minimum of G only marks the belief that pays "
                "least."
            ),
            (
                "A convex G is highest at the corners, so the more confident a report is, the "
                "more it can expect to earn."
            ): ("Confident beliefs earn most. Confident reports on an unsure belief do not."),
            "A convex G gives the same score whichever outcome happens.": (
                "The two ends of a tangent differ unless it is level."
            ),
        },
        ["Which line in the tangent panel shows what a report earns?"],
        name="why_convex",
    )
