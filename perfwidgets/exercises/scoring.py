"""Exercises on proper rules and fixed points: lessons 1, 2, 3 and 8."""

from typing import Any

from ..solver import constructions, maps, rules
from ..solver.optimum import solve
from ..solver.simplex import binary, distance
from ..widgets.map_editor import MapEditor
from ..widgets.report_input import ReportInput
from ..widgets.rule_picker import RulePicker
from ..widgets.text import number
from .checker import Exercise

BRIER = rules.Brier()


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
    )


def costly_lie() -> Exercise:
    belief = (0.5, 0.3, 0.2)

    def judge(report: Any) -> bool | str:
        cost = BRIER.potential(belief) - BRIER.expected_score(report, belief)
        way = "further from" if cost < 0.02 else "closer to"
        return (
            bool(0.02 - 1e-9 <= cost <= 0.03 + 1e-9)
            or f"That costs {number(cost)}. Move {way} the belief."
        )

    return Exercise(
        "Your belief is (0.5, 0.3, 0.2). Find a report that costs you from 0.02 to 0.03 in "
        "expected Brier score.",
        ReportInput(belief),
        judge,
        ["The cost is ‖p − q‖².", "Moving 0.1 from one outcome to another costs 0.1² + 0.1²."],
        "The right reports form a ring around the belief.",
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
    )


def best_report() -> Exercise:
    s = solve(BRIER, maps.Affine((0.6, 0.4), 0.25))
    return Exercise.number(
        "The world is f₁ = 0.6 + 0.25(p₁ − 0.6). Which report p₁ maximises the expected Brier "
        "score?",
        s.report[0],
        mistakes={
            0.6: "That is the fixed point. The influence term is not 0 there.",
            s.belief[0]: "That is the belief after the best report, not the report.",
        },
        hints=[
            "Set accuracy plus influence to 0.",
            "4(f₁ − p₁) + 0.25(4p₁ − 2) = 0, with f₁ = 0.45 + 0.25p₁.",
        ],
    )


def how_inaccurate() -> Exercise:
    s = solve(BRIER, maps.Affine((0.7, 0.3), 0.3))
    return Exercise.number(
        "In the strike forecast, the optimal report is 0.85. What is its inaccuracy ‖p − f(p)‖?",
        s.inaccuracy,
        mistakes={
            s.report[0]
            - s.belief[0]: "That is the gap in p₁ alone. p₂ is off by as much, so multiply by √2.",
            float(
                distance(s.report, (0.7, 0.3))
            ): "That is the distance to the fixed point. Compare with f(p).",
            0.15: "That is the gap to the fixed point in p₁. Compare the whole vector with f(p).",
            s.inaccuracy**2: "That is the square. Take the root.",
        },
        hints=["First find f₁(0.85).", "Both entries are off by the same amount."],
    )


def mislead() -> Exercise:
    def judge(f: Any) -> bool | str:
        s = solve(BRIER, f)
        lowest = min((entry.corners[:, 0].min() for entry in s.fixed_points), default=1)
        if lowest <= 0.5:
            return (
                f"There is a fixed point at {number(lowest)}. Keep the curve above the diagonal "
                "up to 0.5."
            )
        return (
            bool(s.optima[:, 0].min() < 0.3)
            or f"The optimum is {number(s.report[0])}. Make a low report nearly come true."
        )

    return Exercise(
        "Draw a map whose fixed points all lie above 0.5, but whose Brier optimum lies below 0.3.",
        MapEditor(maps.PiecewiseLinear((0, 0.3, 0.6, 1), (0.4, 0.5, 0.6, 0.7)), families=["Curve"]),
        judge,
        [
            "A nearly certain outcome pays well, even if the report is slightly off.",
            "Start the curve just above 0.",
        ],
        "The forecast says unlikely, although every honest forecast says likely.",
    )


def why_not_honest() -> Exercise:
    return Exercise.choice(
        "The Brier rule is strictly proper. Why, then, does the fixed point lose?",
        {
            (
                "Properness compares reports under one belief, but here each report brings its "
                "own belief."
            ): "The lie loses against the belief it creates, yet that belief pays more."
        },
        {
            (
                "Publishing a forecast changes the payments for each outcome, so the rule is no "
                "longer proper in this world."
            ): ("The rule is unchanged: for any one belief, honesty still wins."),
            "The forecaster does not know f well enough.": (
                "They know f exactly. Knowing it is what lets them exploit it."
            ),
            "The fixed point is unstable.": (
                "The strike's fixed point is stable, and it loses all the same."
            ),
        },
        ["What is held still in the definition of a proper rule?"],
    )


def break_even_slope() -> Exercise:
    honest, bold, missed = BRIER.expected_score(binary([0.8, 1, 1]), binary([0.8, 1, 0.8]))
    slope = (honest - missed) / (bold - missed)
    return Exercise.number(
        "The fixed point is 0.8. Above which slope does reporting 1 beat it under the Brier rule?",
        slope,
        mistakes={
            1 - slope: "That is 1 − slope, the pull towards the fixed point.",
            honest: "That is the score to beat. Which slope reaches it?",
        },
        hints=[
            "Reporting 1 scores 2f₁ − 1.",
            "f₁ = 0.8 + 0.2·slope, and the fixed point scores 0.8² + 0.2².",
        ],
    )


def knife_edge() -> Exercise:
    def judge(f: Any) -> bool | str:
        s = solve(BRIER, f)
        if f.lipschitz == 0:
            return "This world does not listen. Give it a slope."
        errors = distance(s.optima, f(s.optima))
        if not s.flat and s.optima.min() == 0:
            return "The optimum is at an end. Use a gentler slope."
        return (
            bool(s.flat or errors.min() < 1e-6)
            or f"The optimum is off by {number(errors.min())}. Where is g = 0?"
        )

    return Exercise(
        "Find a world that does respond to reports, but whose Brier optimum is a fixed point "
        "strictly between 0 and 1.",
        MapEditor(maps.Affine((0.7, 0.3), 0.2), families=["Affine", "Curve"]),
        judge,
        [
            "At a fixed point only the influence term is left: slope × g.",
            "For Brier, g is 0 at the uniform report.",
        ],
        "Among smooth maps, such worlds are coincidences.",
    )


def what_almost_surely_means() -> Exercise:
    return Exercise.choice(
        "Some random worlds have an inaccuracy below 0.001. Does that contradict Theorem 2?",
        {
            "No: the theorem rules out an inaccuracy of exactly 0, not a small one.": (
                "How large the error is needs other results: the next lessons."
            )
        },
        {
            (
                "Yes: within any reasonable tolerance those optima are fixed points, which the "
                "theorem forbids."
            ): ("Any band around 0 has positive probability. Only 0 itself has none."),
            "No: the theorem is about the Brier rule only.": (
                "It covers every strictly proper rule that is twice differentiable."
            ),
            "No: those worlds have no fixed point.": "Every continuous map has one.",
        },
        ["What is the probability that a normal variable is 0? That it is within 0.001 of 0?"],
    )


def best_honest_score() -> Exercise:
    scores = BRIER.potential(binary([0.15, 0.5, 0.8]))
    return Exercise.number(
        "A map has fixed points at 0.15, 0.5 and 0.8. What is the best Brier score of an honest "
        "report?",
        scores.max(),
        mistakes={
            scores[2]: "That is 0.8's score. Which point is further from ½?",
            0.15: "That is the report. What does it score?",
            scores[1]: "The middle one pays least.",
        },
        hints=["At a fixed point the score is G(p) = p₁² + p₂²."],
    )


def prefer_the_high_one() -> Exercise:
    f = maps.PiecewiseLinear((0, 0.3, 0.45, 0.6, 1), (0.2, 0.2, 0.45, 0.7, 0.7))

    def judge(rule: Any) -> bool | str:
        ranking = constructions.rank_fixed_points(rule, f)
        if ranking.scores[0] - ranking.scores[1] < 1e-9:
            return "That is a tie. Make 0.7 pay strictly more."
        return (
            bool(ranking.points[0, 0] > 0.6)
            or "This rule pays most for 0.2. Try one that treats the outcomes differently."
        )

    return Exercise(
        "The fixed points are 0.2, 0.45 and 0.7. Find a rule that pays most for 0.7.",
        RulePicker(),
        judge,
        [
            "A symmetric G prefers whichever point is further from ½.",
            "Look for a G that rises from left to right.",
        ],
        "A rule can choose the end, but never the middle.",
    )


def why_not_the_middle() -> Exercise:
    return Exercise.choice(
        "Why can no strictly proper rule pay most for the middle one of three fixed points?",
        {
            (
                "The middle one is a mixture of the others, and a strictly convex G lies below "
                "its chords."
            ): "So at least one end pays more."
        },
        {
            "The middle one is unstable.": (
                "Stability plays no part: only G at the three points matters."
            ),
            "The middle one has the largest inaccuracy.": "All three have inaccuracy 0.",
            (
                "A convex G falls and then rises, so each of the two outer points always pays "
                "more than the middle one does."
            ): ("Only one of them must. Under the exponential rule the lowest pays least."),
        },
        ["Look at the dashed chord in the panel."],
    )
