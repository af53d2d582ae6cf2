"""The distance to the fixed point."""

from ... import maps
from ...maps import ResponseMap
from ...solver.optimum import solve
from ...widgets.base.text import number
from ...widgets.inputs.map_editor import MapEditor
from ..checker import Exercise
from ..judging import BRIER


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
        name="from_error_to_distance",
    )


def accurate_but_far() -> Exercise:
    def judge(f: ResponseMap) -> bool | str:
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
        name="accurate_but_far",
    )


def which_error_matters() -> Exercise:
    return Exercise.choice(
        "An AI forecasts whether a hospital will overflow, and the staff act on it. Years of "
        "records show that its inaccuracy is only 0.01. Nothing is known about L. What follows?",
        {
            (
                "Its odds are nearly right, but it may have steered the hospital far from the "
                "honest outcome."
            ): ("Accuracy does not show that a forecaster kept their hands off."),
        },
        {
            (
                "Its odds are nearly right, so its forecast must lie close to one that comes "
                "exactly true."
            ): "That needs L to be well below 1.",
            (
                "Its odds are nearly right, so the staff can hardly be responding to what it "
                "forecasts."
            ): ("Staff who obey it completely would also make it accurate."),
            (
                "Its odds may be far from right, since the records were themselves shaped by its "
                "forecasts."
            ): (
                "Inaccuracy is measured against the odds that the forecast causes, so the "
                "records count."
            ),
        },
        ["Think of the start-up."],
        name="which_error_matters",
    )
