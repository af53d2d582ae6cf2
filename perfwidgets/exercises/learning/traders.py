"""Prediction markets."""

from collections.abc import Sequence

from ... import maps, markets
from ...widgets.base.text import number
from ...widgets.inputs.report_input import ReportInput
from ..checker import Exercise
from ..judging import BRIER

_MARKET = maps.Affine((0.6, 0.4), 0.5)


def five_traders() -> Exercise:
    (five,), (one,) = (markets.equilibria(BRIER, _MARKET, count) for count in (5, 1))
    return Exercise.number(
        "Five equal traders face f(p) = 0.6 + 0.5(p − 0.6) under the Brier rule. What is the "
        "equilibrium price?",
        five.price[0],
        mistakes={
            0.6: "That is the limit of very many traders.",
            five.belief[0]: "That is the belief f(price).",
            one.price[0]: "That is one trader with all the capital. Each of these has w = 0.2.",
        },
        hints=["All report the price p.", "Solve (f − p) + 0.2 × 0.5 × (p − ½) = 0."],
        name="five_traders",
    )


def ask_the_minnow() -> Exercise:
    def judge(weights: Sequence[float]) -> bool | str:
        found = markets.equilibria(BRIER, _MARKET, weights)
        if not found:
            return str(found)
        if found[0].market_inaccuracy <= 0.1:
            return (
                f"The price's inaccuracy is {number(found[0].market_inaccuracy)}. Concentrate the "
                "capital."
            )
        best = found[0].inaccuracies.min()
        return bool(best < 0.005) or f"The least inaccuracy is {number(best)}. Make one smaller."

    return Exercise(
        "In the same world, share the capital among three traders so that the price's inaccuracy "
        "is above 0.1, while one trader's is below 0.005.",
        ReportInput((0.4, 0.3, 0.3), ("Trader 1", "Trader 2", "Trader 3"), label="Shares"),
        judge,
        ["Each trader's bound is proportional to their share."],
        name="ask_the_minnow",
    )


def why_small_traders_are_honest() -> Exercise:
    return Exercise.choice(
        "A market's biggest trader exaggerates. Which reform would make that trader's report "
        "much more accurate?",
        {
            ("Cut their weight in the price to a tenth, but not their pay."): (
                "Their report then barely moves the price, while a lie costs what it did."
            ),
        },
        {
            (
                "Cut their pay to a tenth, and leave their report's weight in the price as it is."
            ): "Scaling a payoff does not move its maximum.",
            ("Let them split their capital among ten accounts, all of which they control."): (
                "They would move all ten together, and have the same influence."
            ),
            ("Share the other traders' capital out among ten times as many people."): (
                "The big trader's share, and so their influence, stays the same."
            ),
        },
        ["Which of these changes the influence pull, and leaves the accuracy pull alone?"],
        name="why_small_traders_are_honest",
    )
