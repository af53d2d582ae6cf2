"""Retraining."""

import numpy as np

from ... import constructions, dynamics, maps
from ...core.rounding import resolved
from ...maps import ResponseMap
from ...widgets.base.text import number
from ...widgets.inputs.map_editor import MapEditor
from ..checker import Exercise
from ..judging import BRIER


def nights_to_settle() -> Exercise:
    path = dynamics.repeated_risk_minimisation(BRIER, maps.Affine((0.6, 0.4), -0.5), (0, 1))
    nights = int((np.abs(path.reports[:, 0] - 0.6) < 0.01).argmax())
    return Exercise.number(
        "A flu forecast sends people for jabs: f(p) = 0.9 − 0.5p. The first report is 0. After "
        "how many nights of retraining is the report first within 0.01 of the fixed point?",
        nights,
        0,
        {
            nights - 1: "It is then still nearly 0.02 away.",
            nights + 1: "It gets there sooner. The first report, 0, takes no night.",
        },
        ["The fixed point is 0.6.", "What does one night do to the report's distance from 0.6?"],
        name="nights_to_settle",
    )


def settle_for_less() -> Exercise:
    def judge(f: ResponseMap) -> bool | str:
        path = dynamics.repeated_risk_minimisation(BRIER, f, (0.5, 0.5), 3000)
        if path.ending != "converged":
            return "Retraining does not settle. Make the curve less steep where it crosses."
        forgone = constructions.rank_fixed_points(BRIER, f).scores[0] - BRIER.potential(path.last)
        return bool(forgone >= 0.2) or (
            f"It settles at {number(resolved(path.last[0]), 2)}, and no fixed point pays 0.2 "
            "more. Add one near an end."
        )

    return Exercise(
        "Draw a map on which retraining from 0.5 settles, although another fixed point has a "
        "Brier score at least 0.2 higher.",
        MapEditor(
            maps.PiecewiseLinear((0, 0.3, 0.7, 1), (0.3, 0.4, 0.55, 0.7)), families=["Curve"]
        ),
        judge,
        [
            "Fixed points near 0 or 1 pay most.",
            "Keep the middle as it is, and bend one end to the diagonal.",
        ],
        "Retraining leaves that pay on the table, since it never compares worlds.",
        name="settle_for_less",
    )


def one_point_is_enough() -> Exercise:
    return Exercise.flaw(
        "A student argues that retraining always settles if a continuous map has only one fixed "
        "point, between 0 and 1.",
        {
            (
                "The curve is above the diagonal to the left of the fixed point, and below it to "
                "the right."
            ): ("True: it starts above, ends below, and meets it only once."),
            ("So each night the report moves towards the fixed point, and ends up nearer to it."): (
                "It sets off the right way, but can overshoot and land further away."
            ),
            (
                "A report that keeps getting nearer cannot swing ever wider."
            ): "True in itself. Does it keep getting nearer?",
            ("It cannot come to rest anywhere else either, so it settles at the fixed point."): (
                "It can rest only at a fixed point, true. Look earlier."
            ),
        },
        2,
        ["Try the traffic world."],
        name="one_point_is_enough",
    )
