"""Ranking real forecasters."""

from ...core.simplex import binary
from ...widgets.base.text import number
from ..calculating import Calculation
from ..checker import Exercise
from ..judging import BRIER
from ..variants import varied


@varied(days=range(55, 93))
def price_of_bluster(days: int = 70) -> Calculation:
    chance, dry = days / 100, 100 - days
    honest, bold = BRIER.expected_score(binary([chance, 1]), binary(chance)).tolist()
    error = 2 * chance * dry
    return Calculation(
        f"It rains on {days} of 100 days. One station says {chance} every day, and another says "
        f"1. The second has less total error, {dry} against {number(error)}. By how much is its "
        "mean Brier score lower?",
        honest - bold,
        mistakes={
            (error - dry)
            / 100: "That is the difference in mean error. The Brier score is 1 − 2 × miss².",
            (honest - bold) / 2: "The score has a factor of 2 on the squared miss.",
            bold: "That is the second station's score. Subtract it from the first's.",
        },
        hints=["It is the cost of the lie, from lesson 1."],
        solution=f"It is the cost of the lie, 2 × {number(1 - chance)}² = {number(honest - bold)}.",
    )


def a_fair_table() -> Exercise:
    return Exercise.choice(
        "A desert station has a mean Brier score of 0.96 for its own weather, and a coastal "
        "station 0.55 for its own. What would show which is the better forecaster?",
        {
            "same_days": (
                "Having both forecast the same days in the same places, and scoring those.",
                "Only then is the difficulty the same for both.",
            ),
        },
        {
            "nothing_more": (
                "Nothing more: the rule is strictly proper, so the higher score settles it.",
                "Brier pays more for easy questions, whoever answers them.",
            ),
            "more_years": (
                "Collecting ten more years from each, so that luck averages out of both means.",
                "The desert would be just as easy in ten years.",
            ),
            "log_rule": (
                "Scoring the same forecasts again by the log rule, which is harder to fool.",
                "That also pays more where the outcome is nearly sure.",
            ),
        },
        ["What does an honest forecaster earn if the chance is 0.02? If it is 0.5?"],
        name="a_fair_table",
    )
