"""How inaccurate an optimum can be."""

import math

from ... import maps
from ...core.simplex import distance, uniform
from ...maps import ResponseMap
from ...rules import ScoringRule
from ...solver.optimum import solve
from ...widgets.base.text import number
from ...widgets.inputs.map_editor import MapEditor
from ..checker import Exercise
from ..judging import BRIER, too_steep


def bound_by_hand() -> Exercise:
    p = (0.7, 0.2, 0.1)
    bound = 0.4 * float(distance(p, uniform(3)))
    return Exercise.number(
        "A Brier optimum is (0.7, 0.2, 0.1), and ‖Df‖ is 0.4 there. What is Theorem 3's bound on "
        "its inaccuracy?",
        bound,
        mistakes={
            2 * bound: "You have ‖Df‖·‖g‖. Divide by γ = 2.",
            0.4 * float(distance(p, 0)): "g must sum to 0: subtract ⅓ from each entry of p first.",
            0.4
            * math.sqrt(
                2 / 3
            ): "That is the bound for any report. Knowing the report gives a smaller one.",
        },
        hints=["For Brier, ‖g‖/γ = ‖p − centre‖."],
        name="bound_by_hand",
    )


def nearly_tight() -> Exercise:
    def judge(f: ResponseMap) -> bool | str:
        s = solve(BRIER, f)
        return (
            too_steep(f, 0.4)
            or s.inaccuracy >= 0.27
            or (
                f"The inaccuracy is {number(s.inaccuracy)}. Aim for an optimum that only just "
                "reaches an end."
            )
        )

    return Exercise(
        "Find a map with L at most 0.4 whose Brier optimum has inaccuracy 0.27 or more.",
        MapEditor(maps.Affine((0.55, 0.45), 0.2), families=["Affine", "Curve"]),
        judge,
        [
            "Use all the slope you may.",
            "G is steepest at an end, but past that point the report has no room to exaggerate.",
        ],
        "No map can pass 0.4/√2.",
        name="nearly_tight",
    )


def why_towards_the_belief() -> Exercise:
    return Exercise.flaw(
        "A student skips the step towards the belief, and argues that the gap always equals "
        "|f′|·|G′|/G″.",
        {
            (
                "Wherever the optimum is, the expected score has slope 0 there, since it is at a "
                "maximum."
            ): (
                "Not at 0 or 1, where the score may still be climbing. A step towards the belief "
                "is always allowed, and gives an inequality."
            ),
            "That slope is G″·(f − p) + f′·G′.": "True: that is Lemma 1.",
            ("So the two pulls are equal in size, and opposite."): (
                "That would follow from the first two steps. Are both true?"
            ),
            "Dividing both by G″ gives the gap exactly.": "The algebra is right. Look earlier.",
        },
        1,
        ["Think of the bank run, where the optimum is 1."],
        name="why_towards_the_belief",
    )


def gap_for_a_new_rule() -> Exercise:
    rule, f = ScoringRule.from_formula("p^3", 2), maps.Affine((22 / 35, 13 / 35), 0.3)
    s = solve(rule, f)
    return Exercise.number(
        "A forecaster is paid by the rule with G(p) = p³, in a world of slope 0.3. They play "
        "optimally, and publish 0.8. What is the real chance?",
        s.belief[0],
        mistakes={
            s.report[0]
            - s.belief[0]: "That is the gap. Which side of the report is the belief on?",
            2 * s.report[0]
            - s.belief[0]: "G rises, so the forecaster exaggerates. The belief is lower.",
            0.8 - 0.3 * 0.3: "That is Brier's gap. Work out G′/G″ for this rule.",
        },
        hints=["The gap is f′ × G′/G″.", "G′ = 3p² and G″ = 6p."],
        name="gap_for_a_new_rule",
    )
