"""The price of selfishness."""

import math

from ... import experts
from ...rules import ScoringRule
from ...widgets.base.text import number
from ...widgets.inputs.rule_picker import RulePicker
from ..calculating import Calculation
from ..checker import Exercise
from ..judging import is_symmetric
from ..variants import span, varied


@varied(gap=span(0.06, 0.48, 0.01))
def lemma_by_hand(gap: float = 0.3) -> Calculation:
    down, up = math.floor(1 / gap), math.ceil(1 / gap)
    return Calculation(
        f"A symmetric strictly proper rule has gap {gap}. Which ratio does Lemma 16 give?",
        2 + 1 / up,
        mistakes={
            2 + up: "That is 2 + ⌈1/γ⌉. The lemma adds 1 over that count.",
            2 + gap: "That is 2 + γ. The lemma rounds 1/γ up first.",
            2 + 1 / down: "Round 1/γ up, not down.",
        },
        hints=[f"1/{gap} is between {down} and {up}."],
        solution=f"1/{gap} rounds up to {up}, so the ratio is 2 + 1/{up} = {number(2 + 1 / up)}.",
    )


def small_price() -> Exercise:
    def judge(rule: ScoringRule) -> bool | str:
        if not rule.strict:
            return "Lemma 16 is about strictly proper rules, and this one is not."
        if not is_symmetric(rule):
            return "Lemma 16 is about rules that treat both outcomes alike, and this one does not."
        bound = experts.lower_bound(rule)
        return bound < 2.15 or f"Lemma 16 gives {number(bound)}. Shrink the gap."

    return Exercise(
        "Find a rule for which Lemma 16's ratio is below 2.15.",
        RulePicker(),
        judge,
        ["You need ⌈1/γ⌉ of 7 or more.", "A large α brings the beta loss closer to a step."],
        "The gap can be small, but for a strictly proper rule it is never 0.",
        name="small_price",
    )


def where_the_price_comes_from() -> Exercise:
    return Exercise.flaw(
        "A student argues that the Brier vote's ratio can be held to 2.",
        {
            "truthful": (
                "The Brier update is truthful, so each expert reports their belief.",
                "True: nobody lies.",
            ),
            "same_reports": (
                "So the vote hears just what it would hear from honest experts.",
                "True.",
            ),
            "standard_ratio": (
                "With honest experts, the standard update holds the ratio to 2.",
                "True: that is the classical result.",
            ),
            "same_mistakes": (
                "The reports are the same in both cases, so the Brier vote makes the same "
                "mistakes.",
                "The weights differ. Brier favours the expert who says ½, and total error gives "
                "them no credit for it.",
            ),
        },
        4,
        ["Do the two updates give the same weights?"],
        name="where_the_price_comes_from",
    )
