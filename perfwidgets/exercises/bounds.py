"""Exercises on the bounds and their limits: lessons 4 to 7, and 9."""

import math
from typing import Any

from ..solver import constructions, experiments, maps, rules
from ..solver.optimum import solve
from ..solver.rules import ScoringRule
from ..solver.simplex import distance, uniform
from ..widgets.map_editor import MapEditor
from ..widgets.rule_picker import RulePicker
from ..widgets.text import number
from .checker import Exercise

BRIER = rules.Brier()


def _too_steep(f: Any, limit: float) -> str:
    return f"L is {number(f.lipschitz)}. It must be at most {limit:g}." * (
        f.lipschitz > limit + 1e-7
    )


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
    )


def nearly_tight() -> Exercise:
    def judge(f: Any) -> bool | str:
        s = solve(BRIER, f)
        return (
            _too_steep(f, 0.4)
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
    )


def from_error_to_distance() -> Exercise:
    return Exercise.number(
        "A report has inaccuracy 0.02, in a world with L = 0.9. How far from the fixed point can "
        "it be, at most?",
        0.02 / (1 - 0.9),
        mistakes={
            0.02 / 0.9: "Divide by 1 − L, not by L.",
            0.02 * 0.9 / 0.1: "The inaccuracy is given, so no further factor L is needed.",
            0.02 / 1.9: "That is how near it can be.",
        },
        hints=["distance ≤ inaccuracy + L × distance."],
    )


def accurate_but_far() -> Exercise:
    def judge(f: Any) -> bool | str:
        s = solve(BRIER, f)
        if f.lipschitz >= 1:
            return f"L is {number(f.lipschitz)}. Keep every piece less steep than the diagonal."
        if (s.distance_to_fixed_point or 0) <= 1:
            return (
                f"The distance is {number(s.distance_to_fixed_point)}. Run close to the diagonal "
                "all the way to 0."
            )
        return (
            s.inaccuracy < 0.05
            or f"The inaccuracy is {number(s.inaccuracy)}. Lower the first knot."
        )

    return Exercise(
        "Draw a map with L below 1 whose Brier optimum has inaccuracy below 0.05, yet lies more "
        "than 1 from the fixed point.",
        MapEditor(maps.PiecewiseLinear((0, 0.8, 1), (0.4, 0.7, 0.9)), families=["Curve"]),
        judge,
        [
            "Build a ramp: put the middle knot on the diagonal.",
            "Flatten the last piece, so that reporting 1 does not pay.",
        ],
    )


def which_error_matters() -> Exercise:
    return Exercise.choice(
        "A forecast has inaccuracy 0.01 and lies 1.2 from the only fixed point. What can its "
        "reader conclude?",
        {
            (
                "The odds are nearly right, but the world has been steered."
            ): "Accuracy does not show that a forecaster kept their hands off."
        },
        {
            "The stated odds are badly wrong, and should not be acted on at all.": (
                "They are within 0.01 of the true ones, given that they were published."
            ),
            "Theorem 4 has been violated.": (
                "It allows 0.01/(1 − L), which is large when L is near 1."
            ),
            "The world barely responds to forecasts.": "It responds almost one for one.",
        },
    )


def k_for_epsilon() -> Exercise:
    K = constructions.rule_for_inaccuracy(0.8, 0.04).K
    return Exercise.number(
        "L is at most 0.8. What is the smallest K that guarantees an inaccuracy of at most 0.04?",
        K,
        0.05,
        {
            K / 2: "That is the paper's misprinted L/(√2·ε). It allows twice the error.",
            0.8 / 0.04: "That limits the gap in p₁. The inaccuracy is √2 times as large.",
            constructions.rule_for_distance(
                0.8, 0.04
            ).K: "That limits the distance to the fixed point.",
        },
        ["For the exponential rule ‖g‖/γ = √2/K."],
    )


def accurate_and_affordable() -> Exercise:
    def judge(rule: Any) -> bool | str:
        error = solve(rule, maps.Affine((0.3, 0.7), 0.6)).inaccuracy
        ratio = constructions.stakes(rule, 0.6, 0.06).ratio
        if error > 0.06 + 1e-7:
            return (
                f"The inaccuracy is {number(error)}. The rule needs more curvature for its slope."
            )
        return ratio < 5000 or f"The stakes differ by a factor of {number(ratio)}. Ease off."

    return Exercise(
        "The world has fixed point 0.3 and slope 0.6. Find a rule with inaccuracy at most 0.06, "
        "whose stakes from 0.25 to 0.75 differ by a factor below 5,000.",
        RulePicker(),
        judge,
        ["Theorem 5 gives the least K.", "The exponential rule's ratio of stakes is e^(K/2)."],
    )


def why_not_rescale() -> Exercise:
    return Exercise.choice(
        "Why not simply multiply the Brier score by 1,000 to make lying costlier?",
        {("It multiplies the gain from steering by 1,000 too."): "Only the ratio ‖g‖/γ matters."},
        {
            "The rule would no longer be proper.": (
                "A positive multiple of a proper rule is proper."
            ),
            "It would work, but the payments would be too large for anyone to afford.": (
                "It would not work at any price: the same report stays on top."
            ),
            "It works for two outcomes only.": "It works for none.",
        },
        ["What happens to g, and to γ?"],
    )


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
    )


def defeat_the_exponential() -> Exercise:
    rule = ScoringRule.from_formula("e^(6p1) + p2^2 + p3^2", 3)

    def judge(f: Any) -> bool | str:
        s = solve(rule, f)
        if fault := _too_steep(f, 0.3):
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
    )


def worst_at_a_steep_slope() -> Exercise:
    row = experiments.worst_cases(BRIER, [0.7]).iloc[0]
    return Exercise.number(
        "With two outcomes and slope 0.7, what is the largest inaccuracy of a Brier optimum?",
        row.inaccuracy,
        mistakes={
            row.inaccuracy_bound: "That is the bound, which is tight only up to slope ½.",
            0.15: "That is the gap in p₁. Multiply by √2.",
            row.distance_to_fixed_point: "That is the distance to the fixed point.",
            0.3: "Check the factor: the optimum goes to the nearer end, at most ½ away.",
        },
        hints=[
            "Above slope ½ the optimum is the end nearer to the fixed point.",
            "The worst fixed point is ½.",
        ],
    )


def stretch() -> Exercise:
    return Exercise(
        "Find a linear map on three outcomes with L above 1.",
        MapEditor(maps.Linear(maps.Affine((0.5, 0.3, 0.2), 0.3).array), families=["Matrix"]),
        lambda f: (
            f.lipschitz > 1 + 1e-9
            or f"L is {number(f.lipschitz)}. Send two corners to the same corner."
        ),
        [
            "Make every column certain of one outcome.",
            "Two columns alike, and the third different.",
        ],
        "So a linear map can stretch a distance, though the paper says otherwise.",
    )


def why_we_differ() -> Exercise:
    return Exercise.choice(
        "Our mean inaccuracy is 0.110 and the paper's is 0.100. What is the most defensible "
        "explanation?",
        {
            (
                "The paper dropped the runs that timed out."
            ): "Probably: we cannot see which runs were dropped."
        },
        {
            "Sampling noise alone.": (
                "A sample of that size varies by about 0.003, so the gap is over three times the "
                "noise."
            ),
            "Our solver finds only local optima.": (
                "For these maps it tries every face, so it is exact."
            ),
            "It proves that the paper's theorems are wrong.": (
                "Every map obeys the bounds. Only sample statistics differ."
            ),
        },
    )
