"""Sequences built to make weighted majority fail. Each function returns the resulting `Run`.

The poster states the results without their instances. Lemma 16's are reconstructed from its table;
the others are ours.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from ..core.errors import InputError
from ..core.inputs import as_count, as_number
from ..core.progress import Progress, no_progress
from ..rules import Beta, Brier, ScoringRule, Spherical
from .majority import Run, weighted_majority
from .updates import Standard, UpdateRule, as_eta, update_rule

Rule = ScoringRule | UpdateRule
Beliefs = tuple[float, ...]
_NEUTRAL = (0.5, 0.0, 1.0)


class _Game:
    """The vote played one round at a time by selfish experts, so that an adversary can watch."""

    def __init__(
        self, rule: Rule, rounds: int, eta: float, experts: int, progress: Progress
    ) -> None:
        self.update, self.eta, self.progress = update_rule(rule), as_eta(eta), progress
        self.rounds = as_count(rounds, "rounds", 1, 10_000_000)
        self.log_weights = [0.0] * experts
        self.beliefs: list[Beliefs] = []
        self.outcomes: list[int] = []
        self._known: dict[Beliefs, tuple[list[float], list[list[float]]]] = {}

    def effects(self, beliefs: Beliefs) -> tuple[list[float], list[list[float]]]:
        """Return the reports, and the change in the log weights for each outcome."""
        if beliefs not in self._known:
            p = self.update.rationality(beliefs)
            changes = [np.log1p(-self.eta * self.update.raw_loss(p, r)).tolist() for r in (0, 1)]
            self._known[beliefs] = p.tolist(), changes
        return self._known[beliefs]

    def lean(self, beliefs: Beliefs, level: float = 0.5) -> float:
        """Return a number with the sign of the weighted mean report less `level`."""
        pairs = zip(self.log_weights, self.effects(beliefs)[0], strict=True)
        heard = [(w, p - level) for w, p in pairs if p != level]
        top = max((w for w, _ in heard), default=0)
        return sum(math.exp(w - top) * tilt for w, tilt in heard)

    def play(self, beliefs: Beliefs, outcome: int) -> None:
        changes = self.effects(beliefs)[1][outcome]
        self.log_weights = [w + change for w, change in zip(self.log_weights, changes, strict=True)]
        self.beliefs.append(beliefs)
        self.outcomes.append(outcome)

    def oppose(self, beliefs: Beliefs) -> None:
        """Play a round whose outcome is the opposite of the vote."""
        self.play(beliefs, int(self.lean(beliefs) < 0))

    def run(self, turn: Callable[[int], None]) -> Run:
        """Take turns until the rounds are used up."""
        while (t := len(self.outcomes)) < self.rounds:
            if t % 1000 < 2:
                self.progress(t / self.rounds)
            turn(t)
        played = self.beliefs[: self.rounds], self.outcomes[: self.rounds]
        return weighted_majority(*played, self.update, self.eta, selfish=True)


def _gap(rule: Rule) -> float:
    update = update_rule(rule)
    if not update.symmetric or update.gap <= 0:
        problem = (
            f"Lemma 16 needs a symmetric rule with a positive gap, which {update.name} is not."
        )
        raise InputError(
            f"{problem} Use against_truthful or against_untruthful.",
            f"{problem} Choose another update, or the attack that suits this one.",
        )
    return update.gap


def lower_bound(rule: Rule) -> float:
    """Return Lemma 16's ratio 2 + 1/⌈1/γ⌉. The poster misprints it as 2 + ⌈1/γ⌉."""
    return 2 + 1 / math.ceil(1 / _gap(rule) - 1e-7)


def worst_case(
    rule: Rule,
    rounds: int = 10_000,
    eta: float = 0.01,
    split: str = "simulation",
    progress: Progress = no_progress,
) -> Run:
    """Run Lemma 16's instance: 2h rounds that favour a hedger, who then misleads the vote.

    `split` sets h: "lemma" aims at `lower_bound`, "simulation" at 2 + γ as the poster's table does,
    and "strongest" (ours) at 2 + 2γ.
    """
    gap, game = _gap(rule), _Game(rule, rounds, eta, 3, progress)
    halves = {
        "lemma": math.floor(rounds / lower_bound(rule) + 1e-9),
        "simulation": round(rounds / (2 + gap)),
        "strongest": math.ceil(rounds / (2 + 2 * gap)),
    }
    if split not in halves:
        raise InputError(f"The split is one of {tuple(halves)}, not {split!r}.")
    return game.run(
        lambda t: game.oppose(_NEUTRAL) if t < 2 * halves[split] else game.play((0, 1, 0), 1)
    )


def greedy(
    rule: Rule, rounds: int = 10_000, eta: float = 0.01, progress: Progress = no_progress
) -> Run:
    """Run the greedy variant, which spends the hedger's lead as soon as it buys two mistakes.

    The trigger and η = 0.01 were chosen to match the poster's table, which gives neither.
    """
    _gap(rule)
    game = _Game(rule, rounds, eta, 3, progress)

    def turn(t: int) -> None:
        hedger, *others = game.log_weights
        if hedger + math.log1p(-eta) > max(others):
            game.play((0, 1, 0.5), 1)
            game.play((0, 0.5, 1), 1)
        else:
            game.oppose(_NEUTRAL)

    return game.run(turn)


def against_truthful(
    rule: Rule, rounds: int = 10_000, eta: float = 0.01, progress: Progress = no_progress
) -> Run:
    """Run an instance for Theorem 14. Replay it with "randomised" for Corollary 19.

    If the two kinds of confident miss cost different amounts, two experts who always say 0 and 1
    suffice. Otherwise this is Lemma 16's instance.
    """
    update = update_rule(rule)
    if update.symmetric:
        return worst_case(update, rounds, eta, progress=progress)
    ends = update.rationality([0, 1])
    stakes = np.abs([np.diff(update.raw_loss(ends, r))[0] for r in (0, 1)])
    if not math.isclose(*stakes, rel_tol=1e-7):
        game = _Game(update, rounds, eta, 2, progress)
        return game.run(lambda t: game.oppose((0, 1)))
    game = _Game(update, rounds, eta, 3, progress)
    # The hedger's lead is not known in closed form, so it is spent whenever it buys a mistake.
    spend = (0.0, 1.0, 0.0)
    return game.run(lambda t: game.play(spend, 1) if _leads(game, t) else game.oppose(_NEUTRAL))


def _leads(game: _Game, t: int) -> bool:
    """Return whether the hedger's lead would last to the end if it were spent from now on."""
    change = game.effects((0.0, 1.0, 0.0))[1][1]
    lead = game.log_weights[0] - game.log_weights[1]
    return lead > (game.rounds - t) * (change[1] - change[0])


def against_untruthful(
    rule: Rule | None = None,
    rounds: int = 10_000,
    eta: float = 0.01,
    margin: float = 0.01,
    progress: Progress = no_progress,
) -> Run:
    """Run an instance for Theorem 18, by default against the standard update.

    Where ρ is flat, the reports hide what an expert knows: under rounding, beliefs `margin` from ½
    look like certainty. Where ρ rises steadily, L(ρ(b), r) is a proper loss and Theorem 14 applies.
    """
    update = update_rule(Standard() if rule is None else rule)
    low, high = 0.5 - as_number(margin, "margin", 0, 0.5, strict=True), 0.5 + margin
    if update.rationality([low, high]).tolist() == [0, 1]:
        cases: Sequence[Beliefs] = [(0, high), (low, 1)]
    else:
        beliefs = np.linspace(0, 1, 101)
        said = update.rationality(beliefs)
        widths = np.where(said[:, None] == said, beliefs - beliefs[:, None], 0)
        if widths.max() == 0:
            return against_truthful(update, rounds, eta, progress)
        cases = [(0, 1, float(beliefs[k])) for k in np.unravel_index(widths.argmax(), widths.shape)]
    game = _Game(update, rounds, eta, len(cases[0]), progress)

    def turn(t: int) -> None:
        outcome = int(game.lean(cases[0]) < 0)  # both cases give the same reports
        game.play(cases[outcome], outcome)

    return game.run(turn)


def against(
    rule: Rule, rounds: int = 10_000, eta: float = 0.01, progress: Progress = no_progress
) -> Run:
    """Run `against_truthful` or `against_untruthful`, whichever suits the update."""
    attack = against_truthful if update_rule(rule).truthful else against_untruthful
    return attack(rule, rounds, eta, progress=progress)


def _needle(
    rule: Rule, rounds: int, eta: float, level: float, progress: Progress, gap: float
) -> Run:
    """The outcome is 1. One expert sits just below `level`; the other is right when harmless."""
    game, sitter = _Game(rule, rounds, eta, 2, progress), level - gap
    return game.run(lambda t: game.play((int(game.lean((1, sitter), level) < 0), sitter), 1))


def near_tie(
    rule: Rule, rounds: int = 100_000, eta: float = 0.01, progress: Progress = no_progress
) -> Run:
    """Run our attack on the vote, whose ratio tends to 1/L(½): Theorem 10's constant is tight."""
    return _needle(rule, rounds, eta, 0.5, progress, 0.001)


def threshold_attack(
    theta: float = 0.382, rounds: int = 100_000, eta: float = 0.01, progress: Progress = no_progress
) -> Run:
    """Run our attack on θ-randomised weighted majority with the Brier rule."""
    level = 1 - as_number(theta, "theta", 0.01, 0.5)
    return _needle(Brier(), rounds, eta, level, progress, 0.001).replay("randomised", theta)


_PRINTED = {
    Beta(0.1): (2.3708, 2.4414, 2.33, 2.44),
    Beta(0.5): (2.2983, 2.3186, 2.25, 2.32),
    Beta(0.7): (2.2758, 2.2847, 2.25, 2.29),
    Beta(0.9): (2.2584, 2.2599, 2.25, 2.26),
    Brier(): (2.2507, 2.2502, 2.25, 2.25),
    Spherical(): (2.2071, 2.2070, 2.20, 2.20),
}


def poster_table(progress: Progress = no_progress) -> pd.DataFrame:
    """Recompute the poster's table (T = 10,000, η = 0.01) beside its printed entries."""
    rows = []
    for index, (rule, printed) in enumerate(_PRINTED.items()):
        progress(index / len(_PRINTED))
        ours = (greedy(rule).ratio, worst_case(rule).ratio, lower_bound(rule), 2 + _gap(rule))
        names = ("Greedy", "Simulation", "Lemma 16", "2 + gap")
        for name, value, poster, decimals in zip(names, ours, printed, (4, 4, 2, 2), strict=True):
            shown = round(value, decimals)
            rows.append((name, rule.name, shown, poster, shown != poster))
    return pd.DataFrame(rows, columns=["row", "rule", "ours", "poster", "differs"])
