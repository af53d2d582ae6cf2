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
        "The world is f₁ = 0.6 + 0.25(p₁ − 0.6). Which report p₁ maximises the expected Brier "
        "score?",
        s.report[0],
        mistakes={
            0.6: "That is the fixed point. The influence term is not 0 there.",
            s.belief[0]: "That is the belief after the best report, not the report.",
        },
        hints=[
            "Set accuracy plus influence to 0.",
            "4(f₁ − p₁) + 0.25(4p₁ − 2) = 0, with f₁ = 0.45 + 0.25p₁.",
        ],
        name="best_report",
    )


def how_inaccurate() -> Exercise:
    s = solve(BRIER, maps.Affine((0.7, 0.3), 0.3))
    return Exercise.number(
        "In the strike forecast, the optimal report is 0.85. What is its inaccuracy ‖p − f(p)‖?",
        s.inaccuracy,
        mistakes={
            s.report[0]
            - s.belief[0]: "That is the gap in p₁ alone. p₂ is off by as much, so multiply by √2.",
            float(
                distance(s.report, (0.7, 0.3))
            ): "That is the distance to the fixed point. Compare with f(p).",
            s.inaccuracy**2: "That is the square. Take the root.",
        },
        hints=["First find f₁(0.85).", "Both entries are off by the same amount."],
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
        "Draw a map whose fixed points all lie above 0.5, but whose Brier optimum lies below 0.3.",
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
    return Exercise.choice(
        "The Brier rule is strictly proper. Why, then, does the fixed point lose?",
        {
            (
                "Properness compares reports under one belief, but here each report brings its "
                "own belief."
            ): "The lie loses against the belief it creates, yet that belief pays more."
        },
        {
            (
                "Publishing a forecast changes the payments for each outcome, so the rule is no "
                "longer proper in this world."
            ): ("The rule is unchanged: for any one belief, honesty still wins."),
            "The forecaster does not know f well enough.": (
                "They know f exactly. Knowing it is what lets them exploit it."
            ),
            "The fixed point is unstable.": (
                "The strike's fixed point is stable, and it loses all the same."
            ),
        },
        ["What is held still in the definition of a proper rule?"],
        name="why_not_honest",
    )
