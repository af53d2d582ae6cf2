"""Truthful weighted majority."""

import math

from ...experts.algorithm import SPHERICAL_FACTOR
from ...widgets.base.text import number
from ...widgets.inputs import controls
from ..calculating import Calculation
from ..checker import Exercise
from ..variants import varied


@varied(count=(5, 8, 10, 20, 50), eta=(0.05, 0.1, 0.2, 0.25), best=(40, 60, 100, 150, 200))
def mistake_bound(count: int = 10, eta: float = 0.1, best: int = 100) -> Calculation:
    own, search = (1 + eta) * best, math.log(count) / eta
    bound = SPHERICAL_FACTOR * (own + search)
    return Calculation(
        f"There are {count} experts, η = {eta}, and the best has a total error of {best}. What is "
        "Theorem 10's bound on the mistakes?",
        bound,
        0.5,
        {
            own + search: "That is the bracket. Multiply by 2 + √2.",
            2 * (own + search): "The factor 2 is for honest experts under the standard update.",
            SPHERICAL_FACTOR
            * (
                own + math.log10(count) / eta
            ): f"The logarithm is natural: ln {count} is about {number(math.log(count), 3)}.",
        },
        [f"(1 + η)m = {number(own)}."],
        f"(2 + √2) × ({number(own)} + {number(search)}) = {number(bound)}.",
    )


def tune_eta() -> Exercise:
    def judge(eta: float) -> bool | str:
        bound = SPHERICAL_FACTOR * ((1 + eta) * 1000 + math.log(10) / eta) if eta > 0 else math.inf
        fault = (
            "ηm dominates: lower η"
            if eta**2 * 1000 > math.log(10)
            else "ln(n)/η dominates: raise η"
        )
        return bound < 3760 or f"The bound is {number(bound, 1)}; {fault}."

    return Exercise(
        "There are 10 experts and the best will have a total error of 1,000. Find an η that "
        "brings the bound below 3,760.",
        controls.slider("η", 0.3, 0.01, 0.5),
        judge,
        ["Balance ηm against ln(n)/η."],
        name="tune_eta",
    )


def why_two_plus_root_two() -> Exercise:
    return Exercise.flaw(
        "A student argues that the spherical vote has the classical factor, 2.",
        {
            "best_expert_keeps": (
                "The spherical loss is never above the error, so the best expert keeps at least "
                "the weight that honesty would keep under the standard update.",
                "True.",
            ),
            "mean_error": (
                "When the vote is wrong, the experts' weighted mean error is at least ½.",
                "True: their mean report was on the wrong side of ½.",
            ),
            "share_lost": (
                "So each mistake takes away a share of at least η/2 of the total weight.",
                "Weight follows the loss, not the error. An error of ½ loses only 0.293, and the "
                "factor is 1 over that.",
            ),
            "factor_two": (
                "Comparing the total with the best expert's weight gives the factor 2.",
                "That would follow from the step before. Look earlier.",
            ),
        },
        3,
        ["What is ℓ(½)?"],
        name="why_two_plus_root_two",
    )
