"""The distance to the fixed point."""

from ... import maps
from ...core.rounding import resolved
from ...maps import ResponseMap
from ...solver.optimum import solve
from ...widgets.base.text import apart, number
from ...widgets.inputs.map_editor import MapEditor
from ..calculating import Calculation
from ..checker import Exercise
from ..judging import BRIER
from ..variants import span, varied


@varied(error=span(0.015, 0.05, 0.005), slope=span(0.6, 0.95, 0.05))
def from_error_to_distance(error: float = 0.02, slope: float = 0.9) -> Calculation:
    far = error / (1 - slope)
    return Calculation(
        f"A report has inaccuracy {error}, in a world with L = {slope}. How far from the fixed "
        "point can it be, at most?",
        far,
        mistakes={
            error / slope: "Divide by 1 − L, not by L.",
            slope * far: "The inaccuracy is given, so no further factor L is needed.",
            error / (1 + slope): "That is how near it can be.",
        },
        hints=["distance ≤ inaccuracy + L × distance."],
        solution=f"{error} / (1 − {slope}) = {number(far)}.",
    )


def accurate_but_far() -> Exercise:
    def judge(f: ResponseMap) -> bool | str:
        s = solve(BRIER, f)
        if f.lipschitz >= 1:
            return f"L is {number(f.lipschitz)}. Keep every piece less steep than the diagonal."
        point, report = s.fixed_points.points[0, 0], number(s.report[0])
        if (away := s.distance_to_fixed_point or 0) <= 1:
            cure = (
                f"Make reports near {int(point < 0.5)} pay more than the optimum, {report}, does."
            )
            if max(point, 1 - point) <= 0.5**0.5:
                cure = (
                    f"No report is over 1 from {number(point)}, so move the fixed point outwards."
                )
            return f"The distance is {apart(float(resolved(away)), 1)}. {cure}"
        return s.inaccuracy < 0.05 or (
            f"That is far enough, but the inaccuracy is {number(s.inaccuracy)}. Bring the curve "
            f"nearer to the diagonal at {report}."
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
            "may_have_steered": (
                "Its odds are nearly right, but it may have steered the hospital far from the "
                "honest outcome.",
                "Accuracy does not show that a forecaster kept their hands off.",
            ),
        },
        {
            "near_fixed_point": (
                "Its odds are nearly right, so its forecast must lie close to one that comes "
                "exactly true.",
                "That needs L to be well below 1.",
            ),
            "staff_unmoved": (
                "Its odds are nearly right, so the staff can hardly be responding to what it "
                "forecasts.",
                "Staff who obey it completely would also make it accurate.",
            ),
            "odds_far_off": (
                "Its odds may be far from right, since the records were themselves shaped by its "
                "forecasts.",
                "Inaccuracy is measured against the odds that the forecast causes, so the records "
                "count.",
            ),
        },
        ["Think of the start-up."],
        name="which_error_matters",
    )
