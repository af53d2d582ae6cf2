"""Scoring rules in a world that does not listen."""

from typing import Any

import numpy as np

from ..solver.constructions import Humped
from ..solver.optimum import Solution, solve
from ..solver.simplex import binary
from ..widgets import controls, theme
from ..widgets.chart import Chart
from ..widgets.lab import Lab
from ..widgets.readout import Readout
from ..widgets.text import number
from .parts import BRIER, YOURS, X, affine, follow_pointer, picker, unit_chart


def try_to_lie(belief: float = 0.7) -> Lab:
    """Choose a report under the Brier rule, before seeing the curve of expected scores."""
    slider = controls.slider("Your report", 0.5)
    chart = unit_chart("reported chance of rain", "expected score", y_range=(-0.4, 0.7))
    follow_pointer(chart, "your report", slider)

    def draw(chart: Chart, s: Solution, report: float) -> None:
        chart.line(
            "every report", X, BRIER.expected_score(binary(X), s.belief), theme.INK, answer=True
        )
        chart.points("best report", s.report[0], s.score, theme.OPTIMUM, answer=True)
        chart.move("your report", report, BRIER.expected_score(binary(report), s.belief))
        chart.say("", f"The best report is {number(s.report[0])}, worth {number(s.score)}.")

    def tell(readout: Readout, s: Solution, report: float) -> None:
        wet, dry = BRIER.scores(binary(report))
        mean = BRIER.expected_score(binary(report), s.belief)
        rows = {"Score if it rains": wet, "Score if it stays dry": dry, "Expected score": mean}
        readout.show(rows, {"Lost against the best report": s.score - mean})

    return Lab(
        {"report": slider},
        lambda: solve(BRIER, affine(belief, 0)),
        [(chart, draw), (Readout(), tell)],
        f"You believe the chance of rain is {belief:g}. Which report has the best expected score?",
        guess=True,
    )


def tangent(humped: bool = False) -> Lab:
    """Slide the tangent along G. If `humped`, G can be bent until it is no longer convex."""
    slider = controls.slider("Report p₁", 0.55 if humped else 0.4)
    shape = controls.slider("Hump", 0.5, 0, 0.6) if humped else picker()
    chart = unit_chart("probability of the first outcome", "expected score")
    follow_pointer(chart, "report", slider)

    def compute(rule: Any, belief: float) -> Solution:
        return solve(Humped(rule) if humped else rule, affine(belief, 0))

    def draw(chart: Chart, s: Solution, report: float, belief: float) -> None:
        G, p = s.rule.potential(binary(X)), binary(report)
        low, high = float(G.min()), float(G.max())
        chart.y.limits = floor, _ = low - 0.45 * (high - low), high + 0.5 * humped * (high - low)
        line = s.rule.expected_score(p, binary(X))
        honest, paid = s.rule.potential(s.belief), s.rule.expected_score(p, s.belief)
        chart.line("G: honest score", X, G, theme.INK)
        chart.line(
            "tangent: score of the report", X, np.maximum(line, 9 * floor - 8 * high), theme.RED
        )
        chart.line(
            "gap at the belief",
            [belief] * 2,
            [honest, np.maximum(paid, floor)],
            theme.BLUE,
            "dotted",
        )
        chart.points("belief", belief, honest, theme.BELIEF)
        chart.move("report", report, s.rule.potential(p), YOURS)

    def tell(readout: Readout, s: Solution, report: float) -> None:
        honest, paid = s.rule.potential(s.belief), s.rule.expected_score(binary(report), s.belief)
        readout.show(
            {
                "Honest report: G(q)": honest,
                "Your report: S(p, q)": paid,
                "Gain from lying": paid - honest,
                "Best report p₁": "a range of them" if s.flat else s.report[0],
            }
        )

    return Lab(
        {
            "report": slider,
            "belief": controls.slider("Belief q₁", 0.55 if humped else 0.7),
            "rule": shape,
        },
        compute,
        [(chart, draw), (Readout(), tell)],
        (
            "Find a report that beats honesty. How low must the hump be before none does, at any "
            "belief?"
        )
        if humped
        else "Can you make the tangent pass above G at the belief, under any rule?",
    )
