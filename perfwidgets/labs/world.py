"""One rule in one world: guessing the optimum, bending the map, and testing the bounds."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..solver import bounds, maps
from ..solver.fixed_points import fixed_points
from ..solver.maps import ResponseMap
from ..solver.optimum import Solution, solve
from ..solver.rules import ScoringRule
from ..solver.simplex import binary, distance, uniform
from ..widgets import controls, theme
from ..widgets.chart import Chart
from ..widgets.lab import Lab
from ..widgets.map_editor import MapEditor
from ..widgets.readout import Readout
from ..widgets.text import number
from .parts import (
    BRIER,
    ROOT_TWO_NOTE,
    X,
    affine,
    follow_pointer,
    picker,
    plot_for,
    report_input,
    show_solution,
    unit_chart,
)

_BANK = maps.BankRun()


def show_bounds(readout: Readout, s: Solution) -> None:
    """Set both sides of Theorems 3 and 4 next to each other."""
    sides = [
        ("Inaccuracy (Theorem 3)", s.inaccuracy, s.inaccuracy_bound),
        ("Distance to the fixed point (Theorem 4)", s.distance_to_fixed_point, s.distance_bound),
    ]
    rows = [(name, x, "≈ " * bound.estimated + number(bound.value)) for name, x, bound in sides]
    notes = [f"L {'=' if s.f.lipschitz_exact else '≈'} {number(s.f.lipschitz)}."]
    notes += [f"Theorem {3 + k} {b}." for k, (*_, b) in enumerate(sides) if b.value is None]
    readout.table(
        ["At the optimum", "Actual", "Bound"],
        rows,
        " ".join(notes + [ROOT_TWO_NOTE] * (s.f.n == 2)),
    )


def _show_guess(readout: Readout, s: Solution, report: tuple[float, ...]) -> None:
    belief = s.f(report)
    score = s.rule.expected_score(report, belief)
    readout.show(
        {"Your expected score": score},
        {
            "The best expected score": s.score,
            "Inaccuracy of your report": distance(report, belief),
            "Inaccuracy of the best report": s.inaccuracy,
        },
        ROOT_TWO_NOTE * (s.f.n == 2),
    )


def world(
    question: str = "Which report pays best?",
    f: ResponseMap = _BANK,
    rule: ScoringRule = BRIER,
    outcomes: Sequence[str] | None = None,
    *,
    families: Sequence[str] = (),
) -> Lab:
    """Guess the optimum of a world; or, given `families` of maps, edit it and test the bounds."""
    if families:
        return Lab(
            {"f": MapEditor(f, outcomes, families=families), "rule": picker(rule, f.n)},
            solve,
            [(plot_for(f.n, outcomes), show_solution), (Readout(), show_bounds)],
            question,
        )
    start = uniform(f.n).tolist()
    return Lab(
        {"report": report_input(start, outcomes)},
        lambda: solve(rule, f),
        [(plot_for(f.n, outcomes, start), show_solution), (Readout(), _show_guess)],
        question,
        guess=True,
    )


def bend_the_map() -> Lab:
    """Drag the knots of a curve and watch its fixed points come and go."""
    curve = maps.PiecewiseLinear((0, 0.2, 0.4, 0.6, 0.8, 1), (0.3, 0.35, 0.45, 0.5, 0.6, 0.65))

    def tell(readout: Readout, found: Any) -> None:
        rows = [
            (" to ".join(number(x) for x in entry.corners[:, 0]), entry.stability)
            for entry in found
        ]
        readout.table(
            ["Fixed point p₁", "Kind"], rows, f"Steepest slope L = {number(found.f.lipschitz)}."
        )

    def draw(chart: Chart, found: Any) -> None:
        gap = found.f(binary(X))[:, 0] - X
        chart.line("_zero", [0, 1], [0, 0], theme.GREY, "dashed").line("f₁(p) − p₁", X, gap)
        for stable, look in [(True, theme.STABLE), (False, theme.UNSTABLE)]:
            x = [entry.point[0] for entry in found if entry.stable == stable]
            chart.points("stable" if stable else "not stable", x, np.zeros(len(x)), look)
        chart.say("Above 0 the outcome is likelier than reported; below 0 it is less likely.")

    return Lab(
        {"f": MapEditor(curve, families=["Curve"])},
        fixed_points,
        [(unit_chart("report p₁", "belief less report"), draw), (Readout(), tell)],
        "Drag the knots to make three fixed points. Can you make a curve with none?",
    )


def two_pulls() -> Lab:
    """Split the slope of the expected score into its accuracy and influence terms (Lemma 1)."""
    slider, inner = controls.slider("Report p₁", 0.7, 0.01, 0.99), X[2:-2]
    chart = unit_chart("report p₁", "slope of the expected score")
    follow_pointer(chart, "your report", slider)

    def pulls(s: Solution, x: Any) -> tuple[Any, Any]:
        terms = bounds.gradient_terms(s.rule, s.f, binary(x))
        return terms.accuracy @ [1, -1], terms.influence @ [1, -1]

    def draw(chart: Chart, s: Solution, report: float) -> None:
        accuracy, influence = pulls(s, inner)
        chart.line("_zero", [0, 1], [0, 0], theme.GREY, "dashed", width=1)
        chart.line("accuracy", inner, accuracy).line(
            "influence", inner, influence, theme.PINK, "dashed"
        )
        chart.line("their sum", inner, accuracy + influence, theme.INK)
        chart.points(
            "fixed point", s.fixed_points.points[:, 0], [0] * len(s.fixed_points), theme.STABLE
        )
        chart.points("optimum", s.optima[:, 0], [0] * len(s.optima), theme.OPTIMUM)
        chart.move("your report", report, sum(pulls(s, report)))

    def tell(readout: Readout, s: Solution, report: float) -> None:
        accuracy, influence = pulls(s, report)
        both = accuracy + influence
        advice = "raise" if both > 0 else "lower"
        readout.show(
            {"Accuracy term": accuracy, "Influence term": influence, "Slope of the score": both},
            sentence=f"It pays to {advice} the report." if abs(both) > 1e-9 else "The two cancel.",
        )

    return Lab(
        {"report": slider, "slope": controls.slider("Slope of f", 0.3, 0, 0.9)},
        lambda slope: solve(BRIER, affine(0.7, slope)),
        [(chart, draw), (Readout(), tell)],
        "Which term is left at the fixed point 0.7? At which report do the two cancel?",
    )
