"""The settings of weighted majority: how it decides, and what is proved for it."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from ..core.errors import InputError
from ..core.inputs import as_number
from ..core.simplex import Array, Indices
from ..rules import Spherical
from ..solver.bounds import Bound
from .builtin import WeightedScore
from .updates import ScoreUpdate, UpdateRule
from .voting import NEAR_TIE, votes_one

DECISIONS = ("vote", "randomised", "average", "score vote", "score draw")
SPHERICAL_FACTOR = 2 + math.sqrt(2)
_ERRORS = np.arange(257) / 256
_SAME = 1e-14
"""A weighted mean this close to a threshold is on it: rounding can move it as far."""
_TIE = 1e-12
"""Options whose weighted means are this close are tied, and the first is predicted."""


@dataclass(frozen=True)
class Algorithm:
    """The settings of `weighted_majority`."""

    update: UpdateRule
    eta: float
    decision: str
    theta: float
    selfish: bool
    loss: str

    def __post_init__(self) -> None:
        if self.loss not in ("absolute", "quadratic"):
            raise InputError(f"The loss is 'absolute' or 'quadratic', not {self.loss!r}.")
        object.__setattr__(self, "decision", self.decision.replace("ized", "ised"))
        if self.decision not in DECISIONS:
            raise InputError(f"The decision is one of {DECISIONS}, not {self.decision!r}.")
        if as_number(self.theta, "theta", 0, 0.5) and self.decision != "randomised":
            raise InputError("theta applies only with decision='randomised'.")

    def guarantee(self, options: int = 2) -> Bound:
        """Return the factor c for which M ≤ c·((1 + η)·m + ln(n)/η) is proved, or why none is."""
        update, s, unknown = self.update, _ERRORS, Bound(None, "none is proved for these settings")
        if self.eta > 0.5:
            return Bound(None, "the learning rate is above 0.5")
        if update.sees_others:
            # The total weight stays 1, so Σ(mean loss − own) ≤ ln(n)/η + η·Σ(mean loss + own).
            averages = (self.decision, self.loss) == ("average", "quadratic")
            return Bound(1 / (1 - self.eta)) if averages and update == WeightedScore() else unknown
        if options > 2:
            if self.decision == "vote":
                return Bound(None, "the vote's guarantees are for two options")
            return Bound(SPHERICAL_FACTOR) if update == ScoreUpdate(Spherical()) else unknown
        losses, spherical = update.raw_loss(s, 0), 1 - (1 - s) / np.hypot(s, 1 - s)
        if self.selfish and not update.truthful:
            return Bound(None, "the experts misreport")
        if not update.symmetric:
            return Bound(None, "the rule is not symmetric")
        brier, standard = np.allclose(losses, s**2), np.allclose(losses, s)
        if self.loss == "quadratic":
            known = brier and self.decision == "average"
            return Bound(1.0) if known else unknown
        if self.decision == "vote" and np.allclose(losses, spherical):
            return Bound(SPHERICAL_FACTOR)
        if self.decision == "vote" and (standard or brier):
            return Bound(2.0 if standard else 4.0)
        if self.decision == "randomised" and brier and self.theta > 0:
            return Bound(max(1 / self.theta, 1 / (1 - self.theta) ** 2))
        if self.decision in ("randomised", "average") and standard and not self.theta:
            return Bound(1.0)
        if "score" in self.decision and update.truthful and (losses <= s + 1e-9).all():
            return Bound(1 / (0.5 - update.gap) / (1 if self.decision == "score vote" else 2))
        return unknown

    def decide(self, log_weights: Array, p: Array, rounds: Indices) -> tuple[Array, Array]:
        """Return the aggregate and the prediction for arrays (experts, rounds)."""
        weights = log_weights - log_weights.max(axis=0)
        np.exp(weights, out=weights)
        mean = (np.einsum("it,it->t", weights, p) / weights.sum(axis=0)).clip(0, 1)
        if self.decision == "vote":
            ones, close = mean >= 0.5, np.flatnonzero(np.abs(mean - 0.5) < NEAR_TIE)
            ones[close] = votes_one(log_weights[:, close], p[:, close], rounds[close])
            return mean, ones.astype(float)
        if "score" in self.decision:
            no, yes = (np.einsum("it,ti->t", weights, self.update.raw_loss(p.T, r)) for r in (0, 1))
            draw = np.divide(no, no + yes, out=np.full_like(no, 0.5), where=no + yes > 0)
            return mean, draw if self.decision == "score draw" else draw >= 0.5 - _SAME
        theta, top = self.theta, 1 - self.theta + _SAME
        return mean, np.where(mean <= theta * (1 + _SAME), 0, np.where(mean > top, 1, mean))

    def choose(self, log_weights: Array, p: Array) -> tuple[Array, Indices]:
        """Return the aggregate and the chosen option for reports (rounds, experts, options)."""
        if self.decision not in ("vote", "score vote") or self.loss != "absolute" or self.selfish:
            raise InputError(
                "With more than two options the decision is 'vote' or 'score vote'. Leave out loss "
                "and selfish."
            )
        weights = softmax(log_weights, axis=1)
        merits = mean = np.einsum("ti,tik->tk", weights, p)
        if self.decision == "score vote":
            merits = -np.einsum("ti,tik->tk", weights, self.update.option_losses(p))
        return mean, (merits >= merits.max(axis=1, keepdims=True) - _TIE).argmax(axis=1)

    def cost(self, predictions: Array, outcomes: Indices) -> Array:
        """Return the loss of each prediction. A chance of saying 1 has its expected loss."""
        squared = (self.loss, self.decision) == ("quadratic", "average")
        return np.abs(predictions - outcomes) ** (2 if squared else 1)
