"""The price of selfishness."""

import math

from ... import experts
from ...rules import ScoringRule
from ...widgets.base.text import number
from ...widgets.inputs.rule_picker import RulePicker
from ..checker import Exercise


def lemma_by_hand() -> Exercise:
    return Exercise.number(
        "A symmetric strictly proper rule has gap 0.3. Which ratio does Lemma 16 give?",
        2 + 1 / math.ceil(1 / 0.3),
        mistakes={
            6: "That is 2 + ⌈1/γ⌉. The lemma adds 1 over that count.",
            2.3: "That is 2 + γ. The lemma rounds 1/γ up first.",
            2 + 1 / 3: "Round 1/γ up, not down.",
        },
        hints=["1/0.3 is between 3 and 4."],
        name="lemma_by_hand",
    )


def small_price() -> Exercise:
    def judge(rule: ScoringRule) -> bool | str:
        if not rule.strict:
            return "Lemma 16 is about strictly proper rules, and this one is not."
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
    return Exercise.choice(
        "In Lemma 16's instance nobody lies. Why does the vote still do worse than a factor of 2?",
        {
            (
                "The update favours saying ½, and absolute loss does not."
            ): "The hedger gains weight without being any better."
        },
        {
            "The experts' beliefs are hidden from the algorithm.": (
                "The update is truthful, so it sees them."
            ),
            "The learning rate is badly tuned.": "The ratio stays above 2 however small η is.",
            "The vote is deterministic, and randomising would remove the price.": (
                "Randomising halves the loss, but the ratio then stays above 1."
            ),
        },
        name="where_the_price_comes_from",
    )
