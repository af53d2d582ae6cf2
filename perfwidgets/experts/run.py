"""Weighted majority when every expert answers a yes-or-no question, vectorised over time."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import softmax

from ..core.progress import Progress, no_progress
from ..core.simplex import Array, Indices
from ..solver.bounds import Bound
from .algorithm import Algorithm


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

    def __init__(
        self,
        algorithm: Algorithm,
        beliefs: Array,
        outcomes: Indices,
        progress: Progress,
        names: Sequence[object] = (),
    ) -> None:
        self.algorithm, self.beliefs, self.outcomes = algorithm, beliefs, outcomes
        update, (rounds, n) = algorithm.update, beliefs.shape
        self.names = names or range(n)
        self.reports = update.rationality(beliefs) if algorithm.selfish else beliefs
        log_weights = np.zeros((n, rounds + 1))
        self.aggregate: Array = np.empty(rounds)
        self.predictions: Array = np.empty(rounds)
        step = max(16_000 // n, 1)  # small enough for the processor's cache
        for start in range(0, rounds, step):
            progress(start / rounds)
            now, stop = slice(start, start + step), min(start + step, rounds)
            p, block = np.ascontiguousarray(self.reports[now].T), log_weights[:, start : stop + 1]
            np.log1p(-algorithm.eta * update.raw_loss(p, outcomes[now]), out=block[:, 1:])
            np.cumsum(block, axis=1, out=block)
            decided = algorithm.decide(block[:, :-1], p, np.arange(start, stop))
            self.aggregate[now], self.predictions[now] = decided
        self.log_weights: Array = log_weights.T
        self.losses = algorithm.cost(self.predictions, outcomes)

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
    def _least(self) -> Array:
        return self.expert_losses.min(axis=1)

    @property
    def best_loss(self) -> float:
        """The total loss of the best expert in hindsight."""
        return float(self._least[-1])

    @property
    def ratio(self) -> float:
        """`mistakes` over `best_loss`; 1 if both are 0."""
        if self.best_loss == 0:
            return math.inf if self.mistakes else 1.0
        return self.mistakes / self.best_loss

    @property
    def running_ratio(self) -> Array:
        """`ratio` after each round."""
        mistakes, best = np.cumsum(self.losses), self._least
        unbeaten = np.where(mistakes > 0, math.inf, 1.0)
        return np.divide(mistakes, best, out=unbeaten, where=best != 0)

    @property
    def budget(self) -> Array:
        """U = (1 + η)·min mᵢ + ln(n)/η after each round."""
        eta = self.algorithm.eta
        return (1 + eta) * self._least + math.log(len(self.names)) / eta

    @property
    def bound(self) -> Array:
        """`guarantee` times U after each round; ∞ if there is none, for `guarantee.reason`."""
        factor = self.guarantee.value
        return factor * self.budget if factor else np.full(len(self.losses), math.inf)

    @property
    def guarantee(self) -> Bound:
        """The factor c for which M ≤ c·U is proved under these settings, or why none is."""
        return self.algorithm.guarantee()

    def replay(self, decision: str, theta: float = 0) -> "Run":
        """Run the same beliefs and outcomes with another way of deciding."""
        settings = replace(self.algorithm, decision=decision, theta=theta)
        return Run(settings, self.beliefs, self.outcomes, no_progress, self.names)

    @property
    def final_weights(self) -> Array:
        """Each expert's share of the weight at the end."""
        return softmax(self.log_weights[-1])

    def weights_of(self, experts: Indices, rounds: Indices) -> Array:
        """Return those rows and columns of `weights`, without making the others."""
        return softmax(self.log_weights[rounds], axis=1)[:, experts]

    def by_expert(self) -> pd.DataFrame:
        """Return, on the events that each expert answered, their loss, ours, and its bound."""
        own = self.expert_losses[-1]
        return self._account(len(self.losses), own, self.mistakes, self.guarantee)

    def _account(
        self,
        answered: Indices | int,
        own: Array,
        ours: Array | float,
        factor: Bound,
    ) -> pd.DataFrame:
        eta = self.algorithm.eta
        bound = (factor.value or math.inf) * ((1 + eta) * own + math.log(len(own)) / eta)
        columns = {"answered": answered, "own_loss": own, "algorithm_loss": ours, "bound": bound}
        return pd.DataFrame({"expert": self.names, **columns})

    def __repr__(self) -> str:
        rounds, experts = len(self.losses), len(self.names)
        return (
            f"<{rounds:,} rounds, {experts} experts: loss {self.mistakes:.6g}, "
            f"best expert {self.best_loss:.6g}, ratio {self.ratio:.4f}>"
        )
