"""Predictions that move the world."""

from ... import maps
from ...core.simplex import distance
from ...maps import ResponseMap
from ...solver.optimum import solve
from ...widgets.base.text import number
from ...widgets.inputs.map_editor import MapEditor
from ..checker import Exercise
from ..judging import BRIER


def best_report() -> Exercise:
    s = solve(BRIER, maps.Affine((0.6, 0.4), 0.25))
    return Exercise.number(
        "The world is f(p) = 0.6 + 0.25(p − 0.6). Which report maximises the expected Brier score?",
        s.report[0],
        mistakes={
            0.6: "That is the fixed point. The influence pull is not 0 there.",
            s.belief[0]: "That is the belief after the best report, not the report.",
        },
        hints=[
            "Set accuracy plus influence to 0.",
            "4(f − p) + 0.25(4p − 2) = 0, with f = 0.45 + 0.25p.",
        ],
        name="best_report",
    )


def how_inaccurate() -> Exercise:
    s = solve(BRIER, maps.Affine((0.7, 0.3), 0.3))
    return Exercise.number(
        "In the strike forecast, f(p) = 0.7 + 0.3(p − 0.7), the optimal report is 0.85. What is "
        "its inaccuracy?",
        s.inaccuracy,
        mistakes={
            s.report[0]
            - s.belief[
                0
            ]: "That is the gap. The other outcome's chance is off by as much, so multiply by √2.",
            float(
                distance(s.report, (0.7, 0.3))
            ): "That is the distance to the fixed point. Compare with f(p).",
            s.inaccuracy**2: "That is the square. Take the root.",
        },
        hints=["First find f(0.85).", "Both chances are off by the same amount."],
        name="how_inaccurate",
    )


def mislead() -> Exercise:
    def judge(f: ResponseMap) -> bool | str:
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
        "This curve has knots at 0, 0.3, 0.6 and 1. Draw a map whose fixed points all lie above "
        "0.5, but whose Brier optimum lies below 0.3.",
        MapEditor(maps.PiecewiseLinear((0, 0.3, 0.6, 1), (0.4, 0.5, 0.6, 0.7)), families=["Curve"]),
        judge,
        [
            "A nearly certain outcome pays well, even if the report is slightly off.",
            "Start the curve just above 0.",
        ],
        "The forecast says unlikely, although every honest forecast says likely.",
        name="mislead",
    )


def why_not_honest() -> Exercise:
    return Exercise.flaw(
        "A student argues that a strictly proper rule keeps you honest even when the world "
        "listens.",
        {
            (
                "Take a report p that is not honest, and let q be the belief that it causes."
            ): "That only names things.",
            (
                "The rule is strictly proper, so changing my report from p to q would raise my "
                "expected score."
            ): (
                "Properness compares reports under one belief. Reporting q would change the "
                "belief to f(q)."
            ),
            ("So every report that is not honest can be improved on."): (
                "That would follow from the step before. Look earlier."
            ),
            (
                "The best report cannot be improved on, so it is honest."
            ): "This is sound, given the rest. Look earlier.",
        },
        2,
        ["What is held still in the definition of a proper rule?"],
        name="why_not_honest",
    )


def self_defeating() -> Exercise:
    s, obliging = (solve(BRIER, maps.Affine((0.6, 0.4), slope)) for slope in (-0.5, 0.25))
    return Exercise.number(
        "A forecast of a traffic jam keeps drivers away: f(p) = 0.6 − 0.5(p − 0.6). Which report "
        "has the best expected Brier score?",
        s.report[0],
        mistakes={
            0.6: "That is the fixed point. The influence pull is not 0 there.",
            s.belief[0]: "That is the belief after the best report, not the report.",
            obliging.report[0]: "You want a jam to be likelier. Which way must the report go here?",
        },
        hints=[
            "The slope f′ is negative, so the influence pull changes sign.",
            "Solve 4(0.9 − 1.5p) − 0.5(4p − 2) = 0.",
        ],
        name="self_defeating",
    )
