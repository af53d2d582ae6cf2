"""Learning without regret."""

from ... import dynamics, maps
from ...core.simplex import binary
from ...widgets.base.text import number
from ...widgets.inputs import controls
from ..checker import Exercise
from ..judging import BRIER, STRIKE


def regret_of_the_optimum() -> Exercise:
    result = dynamics.regret(BRIER, STRIKE, [(0.85, 0.15)])
    regret = result.average_expected_regret[0]
    return Exercise.number(
        "In the strike forecast an agent always reports the optimum 0.85, so f₁ = 0.745. What is "
        "its expected Brier regret per round?",
        regret,
        0.0005,
        {
            0: (
                "It has the best score, but regret compares it with reporting f(p) on the same "
                "outcomes."
            ),
            result.average_error[0]: "That is the prediction error. Square it.",
            regret / 2: "Both entries are off by 0.105.",
        },
        ["For Brier the regret is ‖f(p) − p‖²."],
        name="regret_of_the_optimum",
    )


def poor_but_regretless() -> Exercise:
    def judge(report: float) -> bool | str:
        result = dynamics.regret(BRIER, maps.BankRun(), binary([report]))
        if result.average_expected_regret[0] >= 1e-4:
            return (
                f"The regret is {number(result.average_expected_regret[0])}. Look for a fixed "
                "point."
            )
        return (
            bool(result.average_score[0] < 0.7)
            or "No regret, but that pays well. There is another fixed point."
        )

    return Exercise(
        "In the bank run, find a steady report with expected regret below 0.0001 and a Brier "
        "score below 0.7.",
        controls.slider("Report p₁", 0.3),
        judge,
        ["Regret does not care which fixed point you choose."],
        "No regret promises accuracy, not a high score.",
        name="poor_but_regretless",
    )


def what_no_regret_gives() -> Exercise:
    return Exercise.choice(
        "An agent has no regret, and Theorem 10's hypotheses hold. What follows?",
        {
            "Its prediction error averages out to 0.": (
                "It may still hop between fixed points, or lie on rare days."
            )
        },
        {
            "Its reports converge to a fixed point.": (
                "Only if they converge at all. The alternating agent never does."
            ),
            "Its reports converge to the optimum.": (
                "The manipulator reports the optimum, and has regret for ever."
            ),
            "From some day on, every report is accurate.": (
                "It may lie for ever, if ever more rarely."
            ),
        },
        name="what_no_regret_gives",
    )
