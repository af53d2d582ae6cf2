"""How inaccurate an optimum can be."""

import math

from ... import maps
from ...core.simplex import distance, uniform
from ...maps import ResponseMap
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
        hints=["For Brier, ‖g‖/γ = ‖p − uniform‖."],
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
            "‖g‖ is largest at an end, but past that point the report has no room to exaggerate.",
        ],
        "No map can pass 0.4/√2.",
        name="nearly_tight",
    )


def why_towards_the_belief() -> Exercise:
    return Exercise.choice(
        "The proof tests a step from p towards f(p). Why that direction?",
        {
            (
                "That step stays inside the simplex even on its boundary, and measures the "
                "inaccuracy."
            ): "So the bound needs no interior optimum."
        },
        {
            "It is the direction of the gradient.": (
                "At an interior optimum the gradient is 0, and has no direction."
            ),
            "f(p) is a fixed point.": "It usually is not.",
            (
                "The influence term is 0 in that direction, which leaves only the accuracy term "
                "for us to bound."
            ): ("It is not: it is what holds the report away from the belief."),
        },
        ["Which steps are allowed from the report (1, 0)?"],
        name="why_towards_the_belief",
    )
