"""Exercises on learning, regret and markets: lessons 10 to 12."""

from typing import Any

from ..solver import dynamics, maps, markets, rules
from ..solver.simplex import binary
from ..widgets import controls
from ..widgets.map_editor import MapEditor
from ..widgets.report_input import ReportInput
from ..widgets.text import number
from .checker import Exercise

BRIER = rules.Brier()
_STRIKE, _MARKET = maps.Affine((0.7, 0.3), 0.3), maps.Affine((0.6, 0.4), 0.5)


def one_step() -> Exercise:
    def after(rate: float, stop: bool = True) -> float:
        return float(dynamics.gradient_ascent(BRIER, _STRIKE, (0.4, 0.6), 1, rate, stop).last[0])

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
    )


def make_it_cycle() -> Exercise:
    def judge(f: Any) -> bool | str:
        if dynamics.repeated_risk_minimisation(BRIER, f, (0.3, 0.7), 3000).ending == "converged":
            return "Retraining settles. Make the world overreact against the forecast."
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
    )


def regret_of_the_optimum() -> Exercise:
    result = dynamics.regret(BRIER, _STRIKE, [(0.85, 0.15)])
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
    )


def five_traders() -> Exercise:
    (five,), (one,) = (markets.equilibria(BRIER, _MARKET, count) for count in (5, 1))
    return Exercise.number(
        "Five equal traders face f₁ = 0.6 + 0.5(p₁ − 0.6) under the Brier rule. What is the "
        "equilibrium price?",
        five.price[0],
        mistakes={
            0.6: "That is the limit of very many traders.",
            five.belief[0]: "That is the belief f(price).",
            one.price[0]: "That is one trader with all the capital. Each of these has w = 0.2.",
        },
        hints=["All report the price p.", "Solve (f₁ − p) + 0.2 × 0.5 × (p − ½) = 0."],
    )


def ask_the_minnow() -> Exercise:
    def judge(weights: Any) -> bool | str:
        found = markets.equilibria(BRIER, _MARKET, weights)
        if not found:
            return str(found)
        if found[0].market_inaccuracy <= 0.1:
            return (
                f"The price is off by {number(found[0].market_inaccuracy)}. Concentrate the "
                "capital."
            )
        best = found[0].inaccuracies.min()
        return bool(best < 0.005) or f"The best trader is off by {number(best)}. Make one smaller."

    return Exercise(
        "In the same world, share the capital among three traders so that the price is off by "
        "more than 0.1, while one trader is off by less than 0.005.",
        ReportInput((0.4, 0.3, 0.3), ("Trader 1", "Trader 2", "Trader 3"), label="Shares"),
        judge,
        ["Each trader's bound is proportional to their share."],
    )


def why_small_traders_are_honest() -> Exercise:
    return Exercise.choice(
        "Why is a small trader nearly honest?",
        {("Their report barely moves the price."): "The influence term carries the factor w."},
        {
            "They have less money at stake.": "Scaling a payoff does not move its maximum.",
            "Their errors cancel those of other traders.": (
                "Here every trader errs in the same direction."
            ),
            "They copy the market price.": (
                "They report close to f(price), which may be far from the price."
            ),
        },
    )
