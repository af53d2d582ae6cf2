"""Sequences built to make weighted majority fail. Each function returns the resulting `Run`.

Lemma 16's instance and its greedy variant are the authors'. The last two attacks are ours.
"""

import math

from ..core.errors import InputError
from ..core.inputs import as_number
from ..core.progress import Progress, no_progress
from ..rules import Brier
from .game import Game
from .run import Run
from .updates import Rule, update_rule

SPLITS = ("lemma", "simulation", "strongest")


def as_split(split: str) -> str:
    """Return one of `SPLITS`."""
    if split not in SPLITS:
        raise InputError(f"The split is one of {SPLITS}, not {split!r}.")
    return split


def _lemma_ratio(gap: float) -> float:
    return 2 + 1 / math.ceil(1 / gap - 1e-7)


class Hedge:
    """Neutral rounds, in which a hedger gains weight, and then rounds in which they mislead.

    The other two believe `low` and `high`. One of those is 0 or 1, and that expert stays best.
    """

    def __init__(self, game: Game, low: float = 0, high: float = 1) -> None:
        self.game, self.neutral = game, (0.5, low, high)
        self.spend, self.outcome = ((0, 1, 0.5), 1) if high == 1 else ((1, 0, 0.5), 0)

    def _turn(self, spending: bool) -> None:
        if spending:
            self.game.play(self.spend, self.outcome)
        else:
            self.game.oppose(self.neutral)

    def planned(self, gap: float, split: str) -> Run:
        """Play the number of neutral pairs that `split` gives for this gap."""
        rounds = self.game.rounds
        pairs = {
            "lemma": math.floor(rounds / _lemma_ratio(gap) + 1e-9),
            "simulation": round(rounds / (2 + gap)),
            "strongest": math.ceil(rounds / (2 + 2 * gap)),
        }[split]
        return self.game.run(lambda t: self._turn(t >= 2 * pairs))

    def watching(self) -> Run:
        """Spend the hedger's lead once it would last to the end."""
        game = self.game
        own, rival, _ = game.effects(self.spend)[1][self.outcome]

        def lasts(t: int) -> bool:
            return game.log_weights[0] - game.log_weights[1] > (game.rounds - t) * (rival - own)

        return game.run(lambda t: self._turn(lasts(t)))


def _gap(rule: Rule) -> float:
    update = update_rule(rule)
    if update.gap <= 0:
        fault = f"a positive gap, and that of {update.name} is {update.gap:.3g}"
    elif not update.symmetric:
        fault = f"a symmetric rule, and {update.name} is not one"
    else:
        return update.gap
    raise InputError(
        f"Lemma 16 needs {fault}. Use against_truthful or against_untruthful.",
        f"Lemma 16 needs {fault}. Choose another update, or the attack that suits this one.",
    )


def lower_bound(rule: Rule) -> float:
    """Return Lemma 16's ratio 2 + 1/⌈1/γ⌉, where γ is the update's `gap`.

    In the long run, `worst_case` can force the vote to lose that many times what the best expert
    does. A rule that is not symmetric and strictly proper is refused.

    Examples
    --------
    >>> from perfwidgets import experts, rules
    >>> experts.lower_bound(rules.Brier())
    2.25
    """
    gap, update = _gap(rule), update_rule(rule)
    if not update.strictly_truthful:
        raise InputError(
            f"Lemma 16 needs a strictly proper rule, and {update.name} is not one. Use against."
        )
    return _lemma_ratio(gap)


def worst_case(
    rule: Rule,
    rounds: int = 10_000,
    eta: float = 0.01,
    split: str = "simulation",
    progress: Progress = no_progress,
) -> Run:
    """Run Lemma 16's instance: 2h rounds that favour a hedger, who then misleads the vote.

    In those neutral rounds three experts believe ½, 0 and 1, and the outcome is the opposite of the
    vote.

    Parameters
    ----------
    rule : ScoringRule or UpdateRule
        It must be symmetric, with a positive gap γ.
    rounds : int
        T, from 1 to 10 million.
    eta : float
        The vote's learning rate, strictly between 0 and 1.
    split : str
        What sets h. "lemma" is the proof's own number, and aims at a ratio of `lower_bound`.
        "simulation" aims at 2 + γ, as the poster's table does, and "strongest" (ours) at 2 + 2γ.

    Returns
    -------
    Run

    Examples
    --------
    >>> from perfwidgets import experts, rules
    >>> experts.worst_case(rules.Brier(), rounds=1000)
    <1,000 rounds, 3 experts: loss 1000, best expert 444, ratio 2.2523>
    """
    return Hedge(Game(rule, rounds, eta, progress)).planned(_gap(rule), as_split(split))


def greedy(
    rule: Rule, rounds: int = 10_000, eta: float = 0.01, progress: Progress = no_progress
) -> Run:
    """Run the greedy `worst_case`, which spends the hedger's lead once it buys two mistakes.

    Parameters
    ----------
    rule, rounds, eta
        As in `worst_case`.

    Returns
    -------
    Run
    """
    _gap(rule)
    game = Game(rule, rounds, eta, progress)

    def turn(t: int) -> None:
        hedger, *others = game.log_weights
        if hedger + math.log1p(-eta) > max(others):
            game.play((0, 1, 0.5), 1)
            game.play((0, 0.5, 1), 1)
        else:
            game.oppose((0.5, 0, 1))

    return game.run(turn)


def _needle(
    rule: Rule, rounds: int, eta: float, level: float, progress: Progress, gap: float
) -> Run:
    """The outcome is 1. One expert sits just below `level`; the other is right when harmless."""
    game, sitter = Game(rule, rounds, eta, progress), level - gap
    return game.run(lambda t: game.play((int(game.lean((1, sitter), level) < 0), sitter), 1))


def near_tie(
    rule: Rule, rounds: int = 100_000, eta: float = 0.01, progress: Progress = no_progress
) -> Run:
    """Run our attack on the vote, whose ratio tends to 1/L(½): Theorem 10's constant is tight.

    The outcome is always 1. One expert believes 0.499, and the other is right only when that cannot
    turn the vote.

    Parameters
    ----------
    rounds, eta
        As in `worst_case`. The ratio nears its limit only in a long run with a small η.

    Returns
    -------
    Run
    """
    return _needle(rule, rounds, eta, 0.5, progress, 0.001)


def threshold_attack(
    theta: float = 0.382, rounds: int = 100_000, eta: float = 0.01, progress: Progress = no_progress
) -> Run:
    """Run our attack on θ-randomised weighted majority with the Brier rule.

    It is `near_tie`, aimed at the threshold 1 − θ instead of ½.

    Parameters
    ----------
    theta : float
        From 0.01 to ½. The default is about (3 − √5)/2, which has the best guarantee, 2.618.
    rounds, eta
        As in `worst_case`.

    Returns
    -------
    Run
        Its decision is "randomised", with this θ.
    """
    level = 1 - as_number(theta, "theta", 0.01, 0.5)
    return _needle(Brier(), rounds, eta, level, progress, 0.001).replay("randomised", theta)
