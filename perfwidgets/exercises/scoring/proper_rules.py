"""Proper scoring rules."""

from collections.abc import Sequence

from ...core.rounding import denoised
from ...core.simplex import binary
from ...rules import ScoringRule
from ...widgets.base.text import apart, number
from ...widgets.inputs.report_input import ReportInput
from ..calculating import Calculation
from ..checker import Exercise
from ..judging import BRIER, raised
from ..variants import span, varied


@varied(belief=span(0.15, 0.85, 0.05), report=span(0.1, 0.9, 0.1))
def expected_brier(belief: float = 0.7, report: float = 0.9) -> Calculation:
    p, q = binary([report, belief])
    score, honest = float(BRIER.expected_score(p, q)), float(BRIER.potential(q))
    rain, dry = BRIER.scores(p).tolist()
    return Calculation(
        f"You believe {belief} but report {report}. What is your expected Brier score?",
        score,
        mistakes={
            rain: "That is the score if it rains. Average over both outcomes.",
            honest: "That is what an honest report earns.",
            honest - score: "That is the cost of the lie. Subtract it from the honest score.",
            float(BRIER.potential(p)): "You averaged with the report. Outcomes follow the belief.",
            (1 - score) / 2: "That is a mean squared error. Our score is 1 − 2 × miss².",
        },
        hints=[
            f"The miss is {number(1 - report)} if it rains, and {report} if not.",
            f"Find the score for each outcome, and weight them {belief} and {number(1 - belief)}.",
        ],
        solution=(
            f"Rain pays {number(rain)} and a dry day pays {number(dry)}. Weighted by {belief} and "
            f"{number(1 - belief)}, their mean is {number(score)}."
        ),
    )


def costly_lie() -> Exercise:
    belief = (0.5, 0.3, 0.2)

    def judge(report: Sequence[float]) -> bool | str:
        cost = BRIER.potential(belief) - BRIER.expected_score(report, belief)
        way, limit = ("further from", 0.02) if cost < 0.02 else ("closer to", 0.03)
        return (
            bool(0.02 - 1e-9 <= cost <= 0.03 + 1e-9)
            or f"That costs {apart(float(denoised(cost, 1)), limit)}. Move {way} the belief."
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
            "bowl": (
                "Brier's G is a bowl, and is at its highest when the chance is 0 or 1.",
                "True: G(0) = G(1) = 1.",
            ),
            "sure_forecaster": (
                "G(1) is what a forecaster expects who is sure of rain, and says so.",
                "True: that is what G means.",
            ),
            "me_too": (
                "So if I report 1, then I too can expect to earn G(1).",
                "You earn the height of that report's tangent at your own belief, and that is "
                "below G.",
            ),
            "report_one": (
                "No report can earn more than G(1), so reporting 1 is best for me.",
                "That would follow from the step before. Look earlier.",
            ),
        },
        3,
        ["Whose belief decides how often it rains?"],
        name="why_convex",
    )


@varied(power=(3, 4), report=span(0.15, 0.85, 0.05))
def tangent_pay(power: int = 3, report: float = 0.4) -> Calculation:
    rain, dry = ScoringRule.from_formula(f"p^{power}", 2).scores(binary(report)).tolist()
    height, slope = report**power, power * report ** (power - 1)
    return Calculation(
        f"A new rule is made from the convex function G(q) = {raised('q', power)}. You report a "
        f"{report} chance of rain, and it rains. What are you paid?",
        rain,
        mistakes={
            height: f"That is G({report}). Follow its tangent to the belief 1.",
            dry: "That is the pay on a dry day, where the tangent is read at 0.",
            1: "That is G(1). You are paid by the tangent at your report, not by G.",
            slope: "That is the tangent's slope. How high is it at 1?",
        },
        hints=[
            "Rain is the belief q = 1.",
            f"The tangent is G({report}) + G′({report})·(q − {report}).",
        ],
        solution=(
            f"The tangent at {report} has height {number(height)} and slope {number(slope)}. At q "
            f"= 1 it has risen by that slope times {number(1 - report)}, to {number(rain)}."
        ),
    )
