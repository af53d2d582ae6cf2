"""Building a safe oracle."""

from ... import maps, markets, oracles
from ...core.rounding import resolved
from ...maps import ResponseMap
from ...widgets.base.text import number
from ...widgets.inputs.map_editor import MapEditor
from ..calculating import Calculation
from ..checker import Exercise
from ..judging import BRIER
from ..variants import span, varied


@varied(quiet=span(0.55, 0.95, 0.05), push=span(0.2, 0.8, 0.1))
def sealed_error(quiet: float = 0.8, push: float = 0.6) -> Calculation | None:
    if push > quiet:
        return None
    fixed, root = quiet / (1 + push), 2**0.5
    world = oracles.World(maps.Affine((fixed, 1 - fixed), -push), (quiet, 1 - quiet))
    error = oracles.audit("counterfactual", BRIER, world).inaccuracy
    return Calculation(
        f"With no forecast, a beach is crowded with chance {quiet}. A published forecast p makes "
        f"it f(p) = {quiet} − {push}p. What is the inaccuracy of a counterfactual oracle's "
        "published forecast?",
        error,
        mistakes={
            0: "It is right only on the days when it is kept secret.",
            error / root: "That is the gap. Multiply by √2.",
            (quiet - fixed)
            * root: "That is its distance to the fixed point. Compare it with f(p).",
        },
        hints=["It reports the odds with no forecast.", f"Compare {quiet} with f({quiet})."],
        solution=(
            f"It reports {quiet}, and the crowd's chance falls by {number(error / root)}. The "
            f"inaccuracy is √2 times that gap, {number(error)}."
        ),
    )


def restless_rivals() -> Exercise:
    def judge(f: ResponseMap) -> bool | str:
        found = markets.rival_equilibria(BRIER, f)
        return not found or (
            f"Nothing beats the report {number(resolved(found[0].price[0]), 2)}. Let a rival drag "
            "the mean to where the world runs away from it."
        )

    return Exercise(
        "Draw a map on which two rivals, paid the difference of their Brier scores, have no "
        "equilibrium.",
        MapEditor(
            maps.PiecewiseLinear((0, 0.4, 0.6, 1), (0.3, 0.45, 0.55, 0.7)), families=["Curve"]
        ),
        judge,
        [
            "You need more than one fixed point.",
            "A rival can drag the mean halfway to either end. Put an unstable fixed point within "
            "that reach of both stable ones.",
        ],
        "Whichever fixed point one rival reports, the other can tip the world away from it.",
        name="restless_rivals",
    )


def rivals_are_neutral() -> Exercise:
    return Exercise.flaw(
        "A designer argues that two rivals favour no fixed point over another.",
        {
            "comes_true": (
                "If both report the same fixed point, the forecast comes true.",
                "True: their mean is that point.",
            ),
            "paid_zero": (
                "They then have the same score, so each is paid 0.",
                "True: each gets the difference.",
            ),
            "same_everywhere": (
                "That pay is the same at every fixed point, however well the rule itself pays "
                "there.",
                "True: it is always 0.",
            ),
            "all_equilibria": (
                "So every fixed point is an equilibrium, and any of them might be published.",
                "An equilibrium must also survive a challenge. In the bank run, only 0.1 does.",
            ),
        },
        4,
        ["Set the rival to 0.9 in the bank run."],
        name="rivals_are_neutral",
    )
