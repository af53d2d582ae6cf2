"""Three outcomes."""

from ... import maps
from ...maps import ResponseMap
from ...rules import ScoringRule
from ...solver.optimum import solve
from ...widgets.base.text import number
from ...widgets.inputs.map_editor import MapEditor
from ..checker import Exercise
from ..judging import too_steep


def lift_of_the_lure() -> Exercise:
    return Exercise.number(
        "The adversary has ε = 0.01, and lifts the belief by L = 0.8 for each unit that the "
        "report moves sideways. How far from the fixed point does the "
        "lure push the belief?",
        2 * 0.01 * 0.8,
        0.0005,
        {
            0.01 * 0.8: "That is as far as an ε-accurate report can push it: to the anchor.",
            0.02: "That is how far to the side the lure is. Multiply by the slope.",
        },
        ["The lure is 2ε to the side."],
        name="lift_of_the_lure",
    )


def defeat_the_exponential() -> Exercise:
    rule = ScoringRule.from_formula("e^(6p1) + p2^2 + p3^2", 3)

    def judge(f: ResponseMap) -> bool | str:
        s = solve(rule, f)
        if fault := too_steep(f, 0.3):
            return fault
        if s.optima[:, 1].min() > 0.01:
            return (
                f"The optimum gives B {number(s.report[1])}. Make a report that favours C help A."
            )
        return bool(s.belief[1] >= 0.2) or f"B's real chance is only {number(s.belief[1])}."

    return Exercise(
        "Under G = e^(6p₁) + p₂² + p₃², find a map with L at most 0.3 whose optimum gives B no "
        "chance, while B's real chance is 0.2 or more.",
        MapEditor(
            maps.Linear([[0.4] * 3, [0.3] * 3, [0.3] * 3]), ("A", "B", "C"), families=["Matrix"]
        ),
        judge,
        [
            "This rule pays for raising A's chance, and hardly minds errors between B and C.",
            "Raise the top slider in column C.",
        ],
        name="defeat_the_exponential",
    )


def why_three_differ() -> Exercise:
    return Exercise.choice(
        "What does a third outcome give the adversary?",
        {("A direction along which G is level."): "On a line, every move goes along g."},
        {
            "More fixed points to choose from.": "The adversary's map has only one.",
            "A larger Lipschitz constant.": "It works for every L above 0.",
            "Corners where the score is infinite.": "Everything happens near the centre.",
        },
        ["What is an isoline of G when there are two outcomes?"],
        name="why_three_differ",
    )
