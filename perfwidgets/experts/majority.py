"""Weighted majority on a fixed sequence, vectorised over time."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import softmax

from ..core.errors import InputError
from ..core.inputs import as_number, as_outcomes
from ..core.progress import Progress, no_progress
from ..core.simplex import Array, Indices, frozen
from ..rules import ScoringRule, Spherical
from ..solver.bounds import Bound
from .updates import UpdateRule, as_eta, as_probabilities, update_rule
from .voting import NEAR_TIE, votes_one

DECISIONS = ("vote", "randomised", "average", "score vote", "score draw")
SPHERICAL_FACTOR = 2 + math.sqrt(2)
_ERRORS = np.arange(257) / 256
_SAME = 1e-14
"""A weighted mean this close to a threshold is on it: rounding can move it as far."""


@dataclass(frozen=True)
class Algorithm:
    """The settings of `weighted_majority`."""

    update: UpdateRule
    eta: float
    decision: str
    theta: float
    selfish: bool
    loss: str

    def guarantee(self) -> Bound:
        """Return the factor c for which M ≤ c·((1 + η)·m + ln(n)/η) is proved, or why none is."""
        update, s = self.update, _ERRORS
        losses, spherical = update.raw_loss(s, 0), 1 - (1 - s) / np.hypot(s, 1 - s)
        if self.eta > 0.5:
            return Bound(None, "the learning rate is above 0.5")
        if self.selfish and not update.truthful:
            return Bound(None, "the experts misreport")
        if not update.symmetric:
            return Bound(None, "the rule is not symmetric")
        brier, standard = np.allclose(losses, s**2), np.allclose(losses, s)
        if self.loss == "quadratic":
            known = brier and self.decision == "average"
            return Bound(1.0) if known else Bound(None, "none is proved for these settings")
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
        return Bound(None, "none is proved for these settings")


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """What happened in T rounds with n experts. Randomised losses are expectations.

    Attributes
    ----------
    beliefs, reports
        (T, n). They differ only for selfish experts under an untruthful update.
    log_weights
        (T + 1, n): before each round, and at the end.
    aggregate, predictions, losses
        (T,): the weighted mean report, the algorithm's prediction (or its chance of saying 1),
        and its loss.
    """

    algorithm: Algorithm
    beliefs: Array
    reports: Array
    outcomes: Indices
    log_weights: Array
    aggregate: Array
    predictions: Array
    losses: Array

    @property
    def mistakes(self) -> float:
        """M, the algorithm's total loss."""
        return float(self.losses.sum())

    @property
    def mean_loss(self) -> float:
        """The total absolute loss of the weighted mean report, whatever the decision."""
        return float(np.abs(self.aggregate - self.outcomes).sum())

    @cached_property
    def weights(self) -> Array:
        """Each expert's share of the weight, (T + 1, n)."""
        return softmax(self.log_weights, axis=1)

    @cached_property
    def expert_losses(self) -> Array:
        """Each expert's running total mᵢ, (T, n), judged on beliefs and not on reports."""
        errors = np.abs(self.beliefs - self.outcomes[:, None])
        return np.cumsum(errors**2 if self.algorithm.loss == "quadratic" else errors, axis=0)

    @property
    def best_loss(self) -> float:
        """The total loss of the best expert in hindsight."""
        return float(self.expert_losses[-1].min())

    @property
    def ratio(self) -> float:
        """`mistakes` over `best_loss`; 1 if both are 0."""
        if self.best_loss == 0:
            return math.inf if self.mistakes else 1.0
        return self.mistakes / self.best_loss

    @property
    def running_ratio(self) -> Array:
        """`ratio` after each round."""
        mistakes, best = np.cumsum(self.losses), self.expert_losses.min(axis=1)
        unbeaten = np.where(mistakes > 0, math.inf, 1.0)
        return np.divide(mistakes, best, out=unbeaten, where=best > 0)

    @property
    def budget(self) -> Array:
        """U = (1 + η)·min mᵢ + ln(n)/η after each round."""
        eta = self.algorithm.eta
        return (1 + eta) * self.expert_losses.min(axis=1) + math.log(self.reports.shape[1]) / eta

    @property
    def bound(self) -> Array:
        """`guarantee` times U after each round; ∞ if there is none, for `guarantee.reason`.

        The spherical vote has Theorem 10's line at any η, to show that the theorem needs its limit.
        """
        factor = self.guarantee.value
        if replace(self.algorithm, eta=0.5).guarantee().value == SPHERICAL_FACTOR:
            factor = SPHERICAL_FACTOR
        return (factor or math.inf) * self.budget

    @property
    def guarantee(self) -> Bound:
        """The factor c for which M ≤ c·U is proved under these settings, or why none is."""
        return self.algorithm.guarantee()

    def replay(self, decision: str, theta: float = 0) -> "Run":
        """Run the same beliefs and outcomes with another way of deciding."""
        settings = replace(self.algorithm, decision=decision, theta=theta)
        options: dict[str, Any] = dict(vars(settings))
        return weighted_majority(self.beliefs, self.outcomes, options.pop("update"), **options)

    def __repr__(self) -> str:
        rounds, experts = self.reports.shape
        return (
            f"<{rounds:,} rounds, {experts} experts: loss {self.mistakes:.6g}, "
            f"best expert {self.best_loss:.6g}, ratio {self.ratio:.4f}>"
        )


def as_sequence(reports: ArrayLike, outcomes: ArrayLike) -> tuple[Array, Indices]:
    """Return read-only copies of reports (T, n) and outcomes (T,)."""
    if isinstance(reports, pd.DataFrame) and isinstance(outcomes, pd.Series):
        rounds = reports.index
        if rounds.is_unique and len(rounds) == len(outcomes) and rounds.isin(outcomes.index).all():
            outcomes = outcomes.loc[rounds]
    p, r = as_probabilities(reports, "reports"), as_outcomes(outcomes, 2)
    if p.ndim != 2 or r.shape != p.shape[:1] or not p.size:
        raise InputError(
            "The reports need one row per round and one column per expert, and the outcomes one "
            f"entry per round; their shapes are {p.shape} and {r.shape}."
        )
    r.flags.writeable = False
    return frozen(p), r


def _decide(algorithm: Algorithm, log_weights: Array, p: Array, start: int) -> tuple[Array, Array]:
    """Return the aggregate and the prediction for arrays (experts, rounds) from round `start`."""
    weights = log_weights - log_weights.max(axis=0)
    np.exp(weights, out=weights)
    mean = (np.einsum("it,it->t", weights, p) / weights.sum(axis=0)).clip(0, 1)
    if algorithm.decision == "vote":
        ones, close = mean >= 0.5, np.flatnonzero(np.abs(mean - 0.5) < NEAR_TIE)
        ones[close] = votes_one(log_weights[:, close], p[:, close], start + close)
        return mean, ones.astype(float)
    if "score" in algorithm.decision:
        no, yes = (np.einsum("it,it->t", weights, algorithm.update.raw_loss(p, r)) for r in (0, 1))
        draw = np.divide(no, no + yes, out=np.full_like(no, 0.5), where=no + yes > 0)
        return mean, draw if algorithm.decision == "score draw" else draw >= 0.5 - _SAME
    theta, top = algorithm.theta, 1 - algorithm.theta + _SAME
    return mean, np.where(mean <= theta * (1 + _SAME), 0, np.where(mean > top, 1, mean))


def weighted_majority(
    reports: ArrayLike,
    outcomes: ArrayLike,
    rule: ScoringRule | UpdateRule | None = None,
    eta: float = 0.1,
    *,
    decision: str | None = None,
    theta: float = 0,
    selfish: bool = False,
    loss: str = "absolute",
    progress: Progress = no_progress,
) -> Run:
    """Aggregate reports (T, n) on outcomes (T,), under the spherical rule unless given another.

    Parameters
    ----------
    decision
        "vote" predicts 1 if the weighted mean is at least ½. "randomised" predicts 1 with that
        mean as its chance, rounded to 0 or 1 within `theta` of either. "average" predicts the mean.
        "score vote" and "score draw" compare the weighted losses that each outcome would bring.
        The default is "vote" under absolute loss and "average" under quadratic loss.
    selfish
        If true, the first argument holds beliefs, and each expert reports what pays best.
    loss
        "absolute" or "quadratic": how the algorithm and the experts are judged.

    >>> weighted_majority([[0.9, 0.2], [0.8, 0.1]], [1, 0]).mistakes
    0.0
    """
    beliefs, r = as_sequence(reports, outcomes)
    if loss not in ("absolute", "quadratic"):
        raise InputError(f"The loss is 'absolute' or 'quadratic', not {loss!r}.")
    decision = (decision or ("vote" if loss == "absolute" else "average")).replace("ized", "ised")
    if decision not in DECISIONS:
        raise InputError(f"The decision is one of {DECISIONS}, not {decision!r}.")
    if as_number(theta, "theta", 0, 0.5) and decision != "randomised":
        raise InputError("theta applies only with decision='randomised'.")
    update = update_rule(Spherical() if rule is None else rule)
    algorithm = Algorithm(update, as_eta(eta), decision, theta, selfish, loss)
    said = update.rationality(beliefs) if selfish else beliefs
    rounds, n = said.shape
    log_weights, (aggregate, predictions) = np.zeros((n, rounds + 1)), np.empty((2, rounds))
    step = max(16_000 // n, 1)  # small enough for the processor's cache
    for start in range(0, rounds, step):
        progress(start / rounds)
        now, stop = slice(start, start + step), min(start + step, rounds)
        p, block = np.ascontiguousarray(said[now].T), log_weights[:, start : stop + 1]
        np.log1p(-algorithm.eta * update.raw_loss(p, r[now]), out=block[:, 1:])
        np.cumsum(block, axis=1, out=block)
        aggregate[now], predictions[now] = _decide(algorithm, block[:, :-1], p, start)
    losses = np.abs(predictions - r) ** (2 if (loss, decision) == ("quadratic", "average") else 1)
    return Run(algorithm, beliefs, said, r, log_weights.T, aggregate, predictions, losses)
