"""Designing a two-outcome rule for a wanted accuracy, and what that costs."""

from typing import Any

import numpy as np

from ..solver import constructions, experiments, rules
from ..solver.optimum import solve
from ..widgets import controls, theme
from ..widgets.binary_plot import BinaryPlot
from ..widgets.chart import Chart
from ..widgets.lab import Lab
from ..widgets.readout import Readout
from ..widgets.text import number
from .parts import BRIER, YOURS, X, affine, level, picker, unit_chart


def tune_k() -> Lab:
    """Find the smallest K at which the exponential rule is accurate enough."""
    f, sizes = affine(0.2, 0.5), np.linspace(1, 12, 45)
    errors = [solve(rules.Exponential(K), f).inaccuracy for K in sizes]
    needed = constructions.rule_for_inaccuracy(0.5, 0.1).K

    def draw(chart: Chart, s: Any, K: float) -> None:
        level(chart, "target", sizes, 0.1)
        chart.line("every K", sizes, errors, theme.INK, answer=True)
        chart.points("your K", K, s.inaccuracy, YOURS, answer=True)
        chart.say(
            "", f"Your K gives {number(s.inaccuracy)}. The target is met from K = {number(needed)}."
        )

    def draw_rule(chart: Chart, s: Any, K: float) -> None:
        G = s.rule.potential(np.column_stack([X, 1 - X]))
        chart.line("_G", X, G / G[-1], theme.INK).say(f"K = {K:g}")

    return Lab(
        {"K": controls.slider("Your K", 2, 1, 12, 0.1)},
        lambda K: solve(rules.Exponential(K), f),
        [
            (unit_chart("p₁", "G, scaled to end at 1", "Your rule", y_range=(0, 1)), draw_rule),
            (Chart("K", "inaccuracy", "Its optimum", x_range=(1, 12), y_range=(0, 0.6)), draw),
        ],
        "The world has slope 0.5. Guess the smallest K that keeps the inaccuracy within 0.1.",
        guess=True,
    )


def design() -> Lab:
    """Ask for an ε under an assumed L, then try the rule in worlds of any slope."""

    def compute(epsilon: float, assumed: float, slope: float, goal: str) -> Any:
        make = (
            constructions.rule_for_inaccuracy
            if goal == "inaccuracy"
            else constructions.rule_for_distance
        )
        rule = make(assumed, epsilon)
        return rule, experiments.sweep(rule, slope, X)[goal]

    def draw(chart: Chart, result: Any, epsilon: float) -> None:
        level(chart, "promised ε", X, epsilon)
        chart.line("error of the optimum", X, result[1], theme.INK)

    def tell(readout: Readout, result: Any, epsilon: float) -> None:
        rule, errors = result
        kept = bool(errors.max() <= epsilon + 1e-6)
        readout.show(
            {"K": rule.K, "Promised": epsilon, "Worst error": errors.max(), "Promise kept": kept}
        )

    goals = {"inaccuracy": "inaccuracy", "distance to the fixed point": "distance_to_fixed_point"}
    return Lab(
        {
            "epsilon": controls.log_slider("Wanted ε", 0.1, 0.02, 0.3),
            "assumed": controls.slider("Assumed L", 0.5, 0.05, 0.9, 0.05),
            "slope": controls.slider("True slope", 0.5, 0, 0.95, 0.05),
            "goal": controls.choice("Limit the", goals),
        },
        compute,
        [(unit_chart("fixed point p*₁", "error", y_range=(0, None)), draw), (Readout(), tell)],
        "Halve ε: what happens to K? Then find a true slope that breaks the promise.",
    )


def stakes(own_rule: bool = False) -> Lab:
    """Compare what a small lie costs at different beliefs, for the designed rule or your own."""

    def compute(epsilon: float, lipschitz: float, rule: Any = None) -> Any:
        rule = rule or constructions.rule_for_inaccuracy(lipschitz, epsilon)
        worlds = [constructions.steep_map(lipschitz, point) for point in (0.3, 0.5, 0.7)]
        worst = max((solve(rule, f) for f in worlds), key=lambda s: s.inaccuracy)
        return constructions.stakes(rule, lipschitz, epsilon), worst

    def draw(chart: Chart, result: Any, epsilon: float, lipschitz: float) -> None:
        costs, flat = result[0], constructions.stakes(BRIER, lipschitz, epsilon)
        chart.line("rule", costs.beliefs, costs.costs, theme.INK, label=result[1].rule.name)
        chart.line("flat", flat.beliefs, flat.costs, theme.GREY, "dashed", label="Brier")

    def tell(readout: Readout, result: Any, epsilon: float) -> None:
        costs, worst = result
        broken = worst.inaccuracy > epsilon + 1e-6
        readout.show(
            {
                "Size of the lie, 4δ": costs.shift,
                "Largest cost ÷ smallest": costs.ratio,
                "Theorem 6: at least": costs.bound,
                "Worst inaccuracy on three steep maps": worst.inaccuracy,
            },
            sentence="That is above ε, so Theorem 6 says nothing about this rule." * broken,
        )

    def draw_world(plot: BinaryPlot, result: Any) -> None:
        plot.show(result[1])

    sliders = {
        "epsilon": controls.log_slider("Wanted ε", 0.01 if own_rule else 0.05, 0.005, 0.06),
        "lipschitz": controls.slider("L", 1, 0.2, 2, 0.1),
    }
    if own_rule:
        views: Any = [(BinaryPlot(report=None), draw_world), (Readout(), tell)]
        question = (
            "Brier's stakes are more even than the bound. What does it give up? Does any rule "
            "escape?"
        )
        return Lab({"rule": picker(), **sliders}, compute, views, question)
    chart = Chart("belief p₁", "cost of the lie (log scale)", log_y=True)
    return Lab(
        sliders, compute, [(chart, draw), (Readout(), tell)], "What does halving ε do to the ratio?"
    )
