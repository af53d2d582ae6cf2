"""Choosing a fixed point."""

from ... import constructions, maps
from ...core.simplex import binary
from ...rules import ScoringRule
from ...widgets.inputs.rule_picker import RulePicker
from ..checker import Exercise
from ..judging import BRIER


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
        name="best_honest_score",
    )


def prefer_the_high_one() -> Exercise:
    f = maps.PiecewiseLinear((0, 0.3, 0.45, 0.6, 1), (0.2, 0.2, 0.45, 0.7, 0.7))

    def judge(rule: ScoringRule) -> bool | str:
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
        name="prefer_the_high_one",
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
        name="why_not_the_middle",
    )
