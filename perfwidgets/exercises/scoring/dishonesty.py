"""Why honesty is not optimal."""

from ... import maps
from ...core.simplex import binary, distance
from ...maps import ResponseMap
from ...solver.optimum import solve
from ...widgets.base.text import number
from ...widgets.inputs.map_editor import MapEditor
from ..checker import Exercise
from ..judging import BRIER


def break_even_slope() -> Exercise:
    honest, bold, missed = BRIER.expected_score(binary([0.8, 1, 1]), binary([0.8, 1, 0.8]))
    slope = (honest - missed) / (bold - missed)
    return Exercise.number(
        "The fixed point is 0.8. Above which slope does reporting 1 beat it under the Brier rule?",
        slope,
        mistakes={
            1 - slope: "That is 1 − slope, the pull towards the fixed point.",
            honest: "That is the score to beat. Which slope reaches it?",
        },
        hints=[
            "Reporting 1 scores 2f₁ − 1.",
            "f₁ = 0.8 + 0.2·slope, and the fixed point scores 0.8² + 0.2².",
        ],
        name="break_even_slope",
    )


def knife_edge() -> Exercise:
    def judge(f: ResponseMap) -> bool | str:
        s = solve(BRIER, f)
        if f.lipschitz == 0:
            return "This world does not listen. Give it a slope."
        errors = distance(s.optima, f(s.optima))
        if not s.flat and s.optima.min() == 0:
            return "The optimum is at an end. Use a gentler slope."
        return (
            bool(s.flat or errors.min() < 1e-6)
            or f"The optimum is off by {number(errors.min())}. Where is g = 0?"
        )

    return Exercise(
        "Find a world that does respond to reports, but whose Brier optimum is a fixed point "
        "strictly between 0 and 1.",
        MapEditor(maps.Affine((0.7, 0.3), 0.2), families=["Affine", "Curve"]),
        judge,
        [
            "At a fixed point only the influence term is left: slope × g.",
            "For Brier, g is 0 at the uniform report.",
        ],
        "Among smooth maps, such worlds are coincidences.",
        name="knife_edge",
    )


def what_almost_surely_means() -> Exercise:
    return Exercise.choice(
        "Some random worlds have an inaccuracy below 0.001. Does that contradict Theorem 2?",
        {
            "No: the theorem rules out an inaccuracy of exactly 0, not a small one.": (
                "How large the error is needs other results: the next lessons."
            )
        },
        {
            (
                "Yes: within any reasonable tolerance those optima are fixed points, which the "
                "theorem forbids."
            ): ("Any band around 0 has positive probability. Only 0 itself has none."),
            "No: the theorem is about the Brier rule only.": (
                "It covers every strictly proper rule that is twice differentiable."
            ),
            "No: those worlds have no fixed point.": "Every continuous map has one.",
        },
        ["What is the probability that a normal variable is 0? That it is within 0.001 of 0?"],
        name="what_almost_surely_means",
    )
