"""Proper scoring rules."""

from collections.abc import Sequence

from ...rules import ScoringRule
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
            (1 - score) / 2: "That is a mean squared error. Our score is 1 − 2 × miss².",
        },
        hints=[
            "The miss is 0.1 if it rains, and 0.9 if not.",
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
    return Exercise.flaw(
        "A student argues that under the Brier rule everyone should report 1.",
        {
            (
                "Brier's G is a bowl, and is at its highest when the chance is 0 or 1."
            ): "True: G(0) = G(1) = 1.",
            (
                "G(1) is what a forecaster expects who is sure of rain, and says so."
            ): "True: that is what G means.",
            ("So if I report 1, then I too can expect to earn G(1)."): (
                "You earn the height of that report's tangent at your own belief, and that is "
                "below G."
            ),
            ("No report can earn more than G(1), so reporting 1 is best for me."): (
                "That would follow from the step before. Look earlier."
            ),
        },
        3,
        ["Whose belief decides how often it rains?"],
        name="why_convex",
    )


def tangent_pay() -> Exercise:
    rule = ScoringRule.from_formula("p^3", 2)
    rain, dry = rule.scores((0.4, 0.6)).tolist()
    return Exercise.number(
        "A new rule is made from the convex function G(q) = q³. You report a 0.4 chance of rain, "
        "and it rains. What are you paid?",
        rain,
        mistakes={
            0.4**3: "That is G(0.4). Follow its tangent to the belief 1.",
            dry: "That is the pay on a dry day, where the tangent is read at 0.",
            1: "That is G(1). You are paid by the tangent at your report, not by G.",
            3 * 0.4**2: "That is the tangent's slope. How high is it at 1?",
        },
        hints=["Rain is the belief q = 1.", "The tangent is G(0.4) + G′(0.4)·(q − 0.4)."],
        name="tangent_pay",
    )
