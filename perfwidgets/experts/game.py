"""The vote played one round at a time by selfish experts, so that an adversary can watch."""

import math
from collections.abc import Callable

import numpy as np
from scipy.special import softmax

from ..core.inputs import as_count
from ..core.progress import Progress
from .majority import weighted_majority
from .run import Run
from .updates import Rule, as_eta, update_rule
from .voting import NEAR_TIE, votes_one

Beliefs = tuple[float, ...]


class Game:
    """The weights so far, and the beliefs and outcomes that led to them."""

    def __init__(self, rule: Rule, rounds: int, eta: float, progress: Progress) -> None:
        self.update, self.eta, self.progress = update_rule(rule), as_eta(eta), progress
        self.rounds = as_count(rounds, "rounds", 1, 10_000_000)
        self.log_weights = [0.0] * 3  # an instance with fewer experts uses the first few
        self._sees_others = self.update.sees_others
        self._beliefs: list[Beliefs] = []
        self._outcomes: list[int] = []
        self._known: dict[Beliefs, tuple[list[float], list[list[float]]]] = {}

    def effects(self, beliefs: Beliefs) -> tuple[list[float], list[list[float]]]:
        """Return the reports, and the change in the log weights for each outcome."""
        if self._sees_others or beliefs not in self._known:
            p = np.tile(self.update.rationality(beliefs), (2, 1))
            shares = softmax([self.log_weights[: len(beliefs)]] * 2, axis=1)
            changes = self.update.log_factors(p, np.array([[0], [1]]), self.eta, shares)
            self._known[beliefs] = p[0].tolist(), changes.tolist()
        return self._known[beliefs]

    def lean(self, beliefs: Beliefs, level: float = 0.5) -> float:
        """Return a number with the sign of the weighted mean report less `level`."""
        pairs = zip(self.log_weights, self.effects(beliefs)[0], strict=False)
        heard = [(w, p - level) for w, p in pairs if p != level]
        top = max((w for w, _ in heard), default=0)
        return sum(math.exp(w - top) * tilt for w, tilt in heard)

    def vote(self, beliefs: Beliefs) -> int:
        """Return what the vote would say."""
        if not 0 < abs(lean := self.lean(beliefs)) < NEAR_TIE:
            return int(lean >= 0)
        logs, reports = np.array([self.log_weights[: len(beliefs)], self.effects(beliefs)[0]])
        return int(votes_one(logs[:, None], reports[:, None], np.array([len(self._outcomes)]))[0])

    def play(self, beliefs: Beliefs, outcome: int) -> None:
        """Play one round."""
        changes = self.effects(beliefs)[1][outcome]
        self.log_weights = [w + step for w, step in zip(self.log_weights, changes, strict=False)]
        self._beliefs.append(beliefs)
        self._outcomes.append(outcome)

    def oppose(self, beliefs: Beliefs) -> None:
        """Play a round whose outcome is the opposite of the vote."""
        self.play(beliefs, 1 - self.vote(beliefs))

    def run(self, turn: Callable[[int], None]) -> Run:
        """Take turns until the rounds are used up."""
        while (t := len(self._outcomes)) < self.rounds:
            if t % 1000 < 2:
                self.progress(t / self.rounds)
            turn(t)
        played = self._beliefs[: self.rounds], self._outcomes[: self.rounds]
        return weighted_majority(*played, self.update, self.eta, selfish=True)
