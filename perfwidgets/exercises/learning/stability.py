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
        "f(p) = 0.7 + 0.3(p − 0.7). From 0.4, where does one stop-gradient Brier step with α "
        "= 0.1 land?",
        after(0.1),
        mistakes={
            after(0.5): "That is retraining, which jumps all the way to f(p).",
            after(0.2): "That is twice the step. The report moves by α times half the slope.",
            after(0.05): "That is half the step. For Brier it is 2α times the gap.",
            after(0.1, False): "That includes the influence pull, which the stop-gradient drops.",
        },
        hints=["f(0.4) = 0.61.", "The step is 2α × (f − p)."],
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
    return Exercise.flaw(
        "An engineer argues that training on outcomes must learn to manipulate.",
        {
            (
                "Each day, the model steps up the slope of that day's score."
            ): "True: that is the training rule.",
            (
                "At any report p, the daily scores average out to the expected score S(p, f(p))."
            ): "True: the outcomes are drawn from f(p).",
            ("So the daily slopes average out to the slope of S(p, f(p))."): (
                "A daily slope holds the outcome fixed. It misses that the report changes how "
                "often each outcome comes."
            ),
            ("Small steps up that slope end on a peak, which is seldom honest."): (
                "True of that slope. Is it the one that the model climbs?"
            ),
        },
        3,
        ["What else changes when the report changes?"],
        name="why_training_is_honest",
    )
