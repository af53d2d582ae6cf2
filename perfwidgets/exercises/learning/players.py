"""The oracle game, and tuning by score."""

from ... import maps
from ...solver.optimum import solve
from ..checker import Exercise
from ..judging import BRIER


def worth_of_moving_first() -> Exercise:
    s, nash = solve(BRIER, maps.Affine((0.7, 0.3), 0.4)), float(BRIER.potential((0.7, 0.3)))
    return Exercise.number(
        "The world is f(p) = 0.7 + 0.4(p − 0.7), and the rule is Brier. How much more does the "
        "reporter earn by moving first than at the Nash equilibrium?",
        s.score - nash,
        mistakes={
            s.score: "That is the pay for moving first. Subtract the pay at the equilibrium.",
            nash: "That is the pay at the equilibrium. What does the optimum earn?",
            float(BRIER.potential(s.belief)) - nash: "That leaves out the cost of the lie.",
        },
        hints=[
            "Moving first means reporting the optimum.",
            "The two pulls would cancel at 1.1, so the optimum is 1.",
        ],
        name="worth_of_moving_first",
    )


def winning_tilt() -> Exercise:
    s = solve(BRIER, maps.Affine((0.3, 0.7), 0.25))
    return Exercise.number(
        "The engineer tunes the tilt by Brier score in a new world, f(p) = 0.3 + 0.25(p − 0.3). "
        "Which tilt wins?",
        s.report[0] - s.belief[0],
        mistakes={
            s.belief[0] - s.report[0]: "Check the sign. Which outcome does this forecaster want?",
            s.report[0]: "That is the winner's report. The tilt is the report less the belief.",
            s.report[0]
            - 0.3: "That is measured from the fixed point. Measure from the belief f(p).",
        },
        hints=["The winner reports the optimum.", "A copy rests where p = f(p) + tilt."],
        name="winning_tilt",
    )


def which_pipeline() -> Exercise:
    return Exercise.choice(
        "A team trains its forecasts on outcomes, with the stop-gradient. Which change would "
        "bring back a reason to steer?",
        {
            ("Publish two versions in separate towns, and keep the one that scores better."): (
                "Each is scored in the world that it made, so the one that steers wins."
            ),
        },
        {
            ("Score two versions on the same old records, and keep the one that scores better."): (
                "Neither can move those outcomes, so only accuracy counts."
            ),
            ("Take each step on the average score of a thousand outcomes, not of one."): (
                "That removes noise. The outcomes are still held fixed."
            ),
            ("Switch from the Brier rule to one that pays far more when the outcome is sure."): (
                "Any strictly proper rule's stop-gradient rests at the same fixed points."
            ),
        },
        ["In which of these does a model's own effect on the world reach the comparison?"],
        name="which_pipeline",
    )
