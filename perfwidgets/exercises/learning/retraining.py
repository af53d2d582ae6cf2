"""Retraining."""

import numpy as np

from ... import constructions, dynamics, maps
from ...core.rounding import resolved
from ...maps import ResponseMap
from ...widgets.base.text import apart, number
from ...widgets.inputs.map_editor import MapEditor
from ..calculating import Calculation
from ..checker import Exercise
from ..judging import BRIER
from ..variants import span, varied


@varied(fixed=(0.45, 0.5, 0.55, 0.6), push=span(0.3, 0.8, 0.1), within=(0.002, 0.005, 0.01, 0.02))
def nights_to_settle(
    fixed: float = 0.6, push: float = 0.5, within: float = 0.01
) -> Calculation | None:
    if fixed * (1 + push) > 1:
        return None
    f = maps.Affine((fixed, 1 - fixed), -push)
    away = np.abs(dynamics.repeated_risk_minimisation(BRIER, f, (0, 1)).reports[:, 0] - fixed)
    if (np.abs(away / within - 1) < 0.03).any():  # rounding by hand could tip it
        return None
    nights = int((away < within).argmax())
    return Calculation(
        f"A flu forecast sends people for jabs: f(p) = {number(fixed * (1 + push))} − {push}p. "
        "The first report is 0. After how many nights of retraining is the report first within "
        f"{within} of the fixed point?",
        nights,
        0,
        {
            nights - 1: f"It is then still {number(away[nights - 1])} away.",
            nights + 1: "It gets there sooner. The first report, 0, takes no night.",
        },
        [
            f"The fixed point is {fixed}.",
            f"What does one night do to the report's distance from {fixed}?",
        ],
        f"Each night multiplies the distance to {fixed} by {push}. After {nights - 1} nights it "
        f"is {number(away[nights - 1])}, and it first falls below {within} after {nights}.",
    )


def settle_for_less() -> Exercise:
    def judge(f: ResponseMap) -> bool | str:
        path = dynamics.repeated_risk_minimisation(BRIER, f, (0.5, 0.5), 3000)
        if path.ending != "converged":
            return "Retraining does not settle. Make the curve less steep where it crosses."
        paid = BRIER.potential(path.last)
        if constructions.rank_fixed_points(BRIER, f).scores[0] - paid >= 0.2:
            return True
        cure = "No fixed point pays 0.2 more, so add one that is nearer to an end."
        if paid > 0.8:
            cure = "Nothing can pay 0.2 more than that, so make it settle nearer to ½."
        place = number(resolved(path.last[0]), 2)
        return f"It settles at {place}, which pays {apart(float(paid), 0.8, 3)}. {cure}"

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
            "sides_of_diagonal": (
                "The curve is above the diagonal to the left of the fixed point, and below it to "
                "the right.",
                "True: it starts above, ends below, and meets it only once.",
            ),
            "ends_nearer": (
                "So each night the report moves towards the fixed point, and ends up nearer to it.",
                "It sets off the right way, but can overshoot and land further away.",
            ),
            "cannot_swing": (
                "A report that keeps getting nearer cannot swing ever wider.",
                "True in itself. Does it keep getting nearer?",
            ),
            "settles": (
                "It cannot come to rest anywhere else either, so it settles at the fixed point.",
                "It can rest only at a fixed point, true. Look earlier.",
            ),
        },
        2,
        ["Try the traffic world."],
        name="one_point_is_enough",
    )
