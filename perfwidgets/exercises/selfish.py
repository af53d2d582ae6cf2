"""Exercises on selfish experts: lessons 13 to 16."""

import math
from typing import Any

from ..solver import experts
from ..solver.experts.majority import SPHERICAL_FACTOR
from ..widgets import controls
from ..widgets.rule_picker import RulePicker
from ..widgets.text import number
from .checker import Exercise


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
    )


def kind_to_hedgers() -> Exercise:
    def judge(rule: Any) -> bool | str:
        gap = experts.update_rule(rule).gap
        return gap > 0.35 or f"The gap is {number(gap)}. Make saying ½ cheaper."

    return Exercise(
        "Find a scoring rule whose update has a gap above 0.35.",
        RulePicker(),
        judge,
        ["The gap is ½ less the loss of saying ½.", "Try the beta family."],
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
    )


def mistake_bound() -> Exercise:
    budget = 1.1 * 100 + math.log(10) / 0.1
    return Exercise.number(
        "There are 10 experts, η = 0.1, and the best has lost 100. What is Theorem 10's bound on "
        "the mistakes?",
        SPHERICAL_FACTOR * budget,
        0.5,
        {
            budget: "That is the bracket. Multiply by 2 + √2.",
            2 * budget: "The factor 2 is for honest experts under the standard update.",
            SPHERICAL_FACTOR * 120: "The logarithm is natural: ln 10 is about 2.303.",
        },
        ["(1 + η)m = 110."],
    )


def tune_eta() -> Exercise:
    def judge(eta: float) -> bool | str:
        bound = SPHERICAL_FACTOR * ((1 + eta) * 1000 + math.log(10) / eta) if eta > 0 else math.inf
        fault = (
            "ηm dominates: lower η"
            if eta**2 * 1000 > math.log(10)
            else "ln(n)/η dominates: raise η"
        )
        return bound < 3760 or f"The bound is {number(bound, 1)}; {fault}."

    return Exercise(
        "There are 10 experts and the best will lose 1,000. Find an η that brings the bound "
        "below 3,760.",
        controls.slider("η", 0.3, 0.01, 0.5),
        judge,
        ["Balance ηm against ln(n)/η."],
    )


def why_two_plus_root_two() -> Exercise:
    return Exercise.choice(
        "Why is the factor 2 + √2, and not the classical 2?",
        {("A mistake may remove less weight."): "The factor is 1 over that loss."},
        {
            "The experts lie, and lies cause mistakes.": "Under the spherical update nobody lies.",
            "The best expert loses weight faster.": (
                "The spherical loss is never above the error, so they do not."
            ),
            "Distances are √2 times the gap in p₁.": "No distances are involved here.",
        },
    )


def lemma_by_hand() -> Exercise:
    return Exercise.number(
        "A symmetric strictly proper rule has gap 0.3. Which ratio does Lemma 16 give?",
        2 + 1 / math.ceil(1 / 0.3),
        mistakes={
            6: "That is the poster's misprint, 2 + ⌈1/γ⌉.",
            2.3: "That is 2 + γ. The lemma rounds 1/γ up first.",
            2 + 1 / 3: "Round 1/γ up, not down.",
        },
        hints=["1/0.3 is between 3 and 4."],
    )


def small_price() -> Exercise:
    def judge(rule: Any) -> bool | str:
        bound = experts.lower_bound(rule)
        return bound < 2.15 or f"Lemma 16 gives {number(bound)}. Shrink the gap."

    return Exercise(
        "Find a rule for which Lemma 16's ratio is below 2.15.",
        RulePicker(),
        judge,
        ["You need ⌈1/γ⌉ of 7 or more.", "A large α brings the beta loss closer to a step."],
        "The gap can be small, but for a strictly proper rule it is never 0.",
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
    )


def next_share() -> Exercise:
    share = float(experts.expected_share(0.1, 1, 0.9, update="wsu"))
    return Exercise.number(
        "Two experts hold equal shares. You lose 0.81 and your rival loses 0.01. With η = ½, "
        "what is your next share under the weighted-score update?",
        share,
        mistakes={
            float(experts.expected_share(0.1, 1, 0.9)): "That is multiplying and then normalising.",
            0.5 * (1 - 0.5 * 0.81): "Subtract the weighted mean loss from yours first.",
        },
        hints=["The weighted mean loss is 0.41."],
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
        ["You shade towards the outcome under which a little weight buys the most share."],
    )


def why_shares_break_truth() -> Exercise:
    return Exercise.choice(
        "Why does normalising the weights break truthfulness?",
        {
            (
                "The total that you divide by depends on the outcome."
            ): "The same bit of weight buys a different share under each outcome."
        },
        {
            "Shares can become negative.": "They stay between 0 and 1.",
            "The Brier loss is proper only when there is a single expert to be rated.": (
                "It is. The share is just not a linear function of it."
            ),
            "The rival is lying.": "The effect is there whatever the rival's motives.",
        },
    )
