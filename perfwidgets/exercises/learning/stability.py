"""Stability and retraining."""

import numpy as np

from ... import dynamics, maps
from ...maps import ResponseMap
from ...widgets.inputs.map_editor import MapEditor
from ..checker import Exercise
from ..judging import BRIER, STRIKE


def one_step() -> Exercise:
    def after(rate: float, stop: bool = True) -> float:
        return float(dynamics.gradient_ascent(BRIER, STRIKE, (0.4, 0.6), 1, rate, stop).last[0])

    return Exercise.number(
        "f₁ = 0.7 + 0.3(p₁ − 0.7). From p₁ = 0.4, where does one stop-gradient Brier step with α "
        "= 0.1 land?",
        after(0.1),
        mistakes={
            after(0.5): "That is retraining, which jumps all the way to f(p).",
            after(0.2): "That uses G″ = 4. On the whole vector, Dg is 2.",
            after(0.05): "For Brier, Dg is 2, not 1.",
            after(0.1, False): "That includes the influence term, which the stop-gradient drops.",
        },
        hints=["f₁(0.4) = 0.61.", "The step is α × 2 × (f₁ − p₁)."],
        name="one_step",
    )


def make_it_cycle() -> Exercise:
    def judge(f: ResponseMap) -> bool | str:
        path = dynamics.repeated_risk_minimisation(BRIER, f, (0.3, 0.7), 3000)
        early, _, late = np.abs(np.diff(path.reports[:, 0]))[1200:].reshape(3, -1).max(axis=1)
        if path.ending == "converged":
            return "Retraining settles. Make the world overreact against the forecast."
        if late < 0.9 * early or late < 1e-4:
            return "Retraining settles, though very slowly. Make the world overreact a little more."
        slow = dynamics.gradient_ascent(BRIER, f, (0.3, 0.7), 3000, 0.1)
        return slow.ending == "converged" or "The small steps fail as well. Use a gentler slope."

    return Exercise(
        "Find a map on which retraining from 0.3 never settles, but stop-gradient steps with α = "
        "0.1 do.",
        MapEditor(maps.Affine((0.5, 0.5), 0.3), families=["Affine", "Bandwagon", "Curve"]),
        judge,
        [
            "Think of a traffic forecast: predict a jam, and the road empties.",
            "Retraining needs a slope between −1 and 1.",
        ],
        name="make_it_cycle",
    )


def why_training_is_honest() -> Exercise:
    return Exercise.choice(
        "Why does ordinary training on observed outcomes lead to fixed points, not to the optimum?",
        {
            (
                "It holds the outcome fixed while differentiating."
            ): "The stop-gradient comes for free."
        },
        {
            "Its steps are too small to reach the optimum.": (
                "Small full-gradient steps leave the fixed point all the same."
            ),
            "Sampling noise hides the optimum.": (
                "With no noise at all, the stop-gradient still rests at fixed points."
            ),
            "The fixed point is a local optimum of the expected score.": (
                "It almost never is: that is Theorem 2's argument."
            ),
        },
        name="why_training_is_honest",
    )
