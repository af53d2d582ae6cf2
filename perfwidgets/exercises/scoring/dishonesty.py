"""Why honesty is not optimal."""

from ... import maps
from ...core.simplex import binary, distance
from ...maps import ResponseMap
from ...solver.optimum import solve
from ...widgets.base.text import number
from ...widgets.inputs.map_editor import MapEditor
from ..calculating import Calculation
from ..checker import Exercise
from ..judging import BRIER
from ..variants import span, varied


@varied(fixed=span(0.55, 0.95, 0.01))
def break_even_slope(fixed: float = 0.8) -> Calculation:
    honest, bold, missed = BRIER.expected_score(binary([fixed, 1, 1]), binary([fixed, 1, fixed]))
    slope, rest = (honest - missed) / (bold - missed), number(1 - fixed)
    return Calculation(
        f"A straight-line world has its fixed point at {fixed}. Above which slope does reporting "
        "1 beat it under the Brier rule?",
        slope,
        mistakes={
            1 - slope: "That is 1 − slope, the pull towards the fixed point.",
            honest: "That is the score to beat. Which slope reaches it?",
        },
        hints=[
            "Reporting 1 scores 2f(1) − 1.",
            f"f(1) = {fixed} + {rest}·slope, and the fixed point scores {fixed}² + {rest}².",
        ],
        solution=(
            f"Reporting 1 earns 2({fixed} + {rest} × slope) − 1, and the fixed point earns "
            f"{number(honest)}. They are equal at slope {number(slope)}."
        ),
    )


def knife_edge() -> Exercise:
    def judge(f: ResponseMap) -> bool | str:
        s = solve(BRIER, f)
        if f.lipschitz == 0:
            return "This world does not listen. Give it a slope."
        inner = s.optima[s.optima.min(axis=1) > 0]
        errors = distance(inner, f(inner))
        if s.flat or (errors < 1e-6).any():
            return True
        fault = f"is off by {number(errors.min())}" if len(inner) else "is at an end"
        if distance(f((0.5, 0.5)), (0.5, 0.5)) < 1e-9:
            return (
                f"The report ½ comes true, but the optimum {fault}. Keep the beliefs nearer to ½, "
                "so that leaving ½ does not pay."
            )
        return f"The optimum {fault}. Where is G′ = 0?"

    return Exercise(
        "Find a world that does respond to reports, but whose Brier optimum is a fixed point "
        "strictly between 0 and 1.",
        MapEditor(maps.Affine((0.7, 0.3), 0.2), families=["Affine", "Curve"]),
        judge,
        [
            "At a fixed point only the influence pull is left: f′ × G′.",
            "For Brier, G′ is 0 at ½.",
        ],
        "Among smooth maps, such worlds are coincidences.",
        name="knife_edge",
    )


def what_almost_surely_means() -> Exercise:
    return Exercise.flaw(
        "Do nearly honest worlds contradict Theorem 2? A student thinks so.",
        {
            "some_are_near": (
                "Some of the random worlds have an optimum that is within 0.01 of being honest.",
                "True: the simulation shows some.",
            ),
            "chance_above_zero": (
                "So being within 0.01 of honest has a chance above 0.",
                "True, since it happened.",
            ),
            "any_tolerance": (
                "The same goes for 0.001, and for any other tolerance, however small we make it.",
                "True: a band around a knife edge has some area.",
            ),
            "exactly_honest": (
                "So being exactly honest has a chance above 0 too.",
                "Each band has a chance above 0, but those chances shrink to 0 with the band.",
            ),
        },
        4,
        ["What is the chance that a random number is within 0.001 of 0? That it is 0?"],
        name="what_almost_surely_means",
    )
