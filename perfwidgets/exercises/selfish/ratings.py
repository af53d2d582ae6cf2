"""Experts who care about their weight."""

from ... import experts
from ...rules import ScoringRule
from ...widgets.base.text import number
from ...widgets.inputs.rule_picker import RulePicker
from ..checker import Exercise


def cubic_report() -> Exercise:
    return Exercise.number(
        "The loss is the error cubed. What does an expert who believes 0.8 report?",
        float(experts.PowerLoss(3).rationality(0.8)),
        mistakes={
            0.8: "Only the square is truthful.",
            1: "That is the standard update. A cube punishes large errors more, not less.",
        },
        hints=[
            "Minimise 0.8(1 − p)³ + 0.2p³.",
            "The derivative is 0 where p/(1 − p) = √(0.8/0.2).",
        ],
        name="cubic_report",
    )


def kind_to_hedgers() -> Exercise:
    def judge(rule: ScoringRule) -> bool | str:
        update = experts.update_rule(rule)
        if not update.symmetric:
            return "That rule is not symmetric: it punishes one kind of miss more than the other."
        gap = update.gap
        return gap > 0.35 or f"The gap is {number(gap)}. Make saying ½ cheaper."

    return Exercise(
        "Find a rule that treats both outcomes alike, and whose update has a gap above 0.35.",
        RulePicker(),
        judge,
        ["The gap is ½ less the loss of saying ½.", "Try the beta family."],
        name="kind_to_hedgers",
    )


def why_round() -> Exercise:
    return Exercise.choice(
        "Why does the standard update make experts report 0 or 1?",
        {
            "The expected loss is a straight line in the report, so it is lowest at an end.": (
                "A truthful loss must curve."
            )
        },
        {
            "The learning rate η is too large.": (
                "η scales every loss alike, so the best report does not depend on it."
            ),
            "Their reports change the outcome.": (
                "Not in this half of the course. Only their weight is at stake."
            ),
            "They try to hurt their rivals.": "Each looks only at their own next weight.",
        },
        name="why_round",
    )
