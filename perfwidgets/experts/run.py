"""The result of weighted majority: its decisions, everyone's losses, and what is proved of them."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import softmax

from ..core.simplex import Array, Indices
from ..forecasts.record import require_room
from ..solver.bounds import Bound
from .algorithm import Algorithm
from .weights import Batch, Weights


class Run:
    """What happened in T rounds with n experts, and what is proved of it.

    `weighted_majority`, `weighted_score_update`, `score_vote` and the adversaries each return one.
    It is not made by hand.

    Randomised losses are expectations. If experts were absent there is no best one, since no two
    need have faced the same events. Then `best_loss` and `ratio` are NaN, and `by_expert` has a
    bound for each. A table of every round and expert is made only when it is asked for.

    Attributes
    ----------
    names : sequence
        The forecasters' names if the run was given `Forecasts`, and otherwise their indices.
    outcomes : ndarray, shape (T,)
        1 or 0. With more than two options, the index of the one that happened.
    aggregate : ndarray, shape (T,) or (T, K)
        The weighted mean report, before that round's update.
    predictions : ndarray, shape (T,)
        What the algorithm predicted, in the same terms as `outcomes`, or its chance of saying 1.
    losses : ndarray, shape (T,)
        The algorithm's loss in each round.
    weights : ndarray, shape (T + 1, n)
        Each expert's share of the weight before each round, and at the end.
    algorithm
        The run's settings: `update`, `eta`, `decision`, `theta`, `selfish` and `loss`.
    """

    def __init__(self, algorithm: Algorithm, weights: Weights) -> None:
        self.algorithm, self._weights = algorithm, weights
        self.names, self.outcomes = weights.names, weights.outcomes
        rounds, options = len(self.outcomes), weights.options
        if options == 2:
            self.aggregate, self.predictions = np.empty(rounds), np.empty(rounds)
            for batch in weights.batches():
                decided = algorithm.decide(batch.log_weights.T, batch.reports.T, batch.rounds)
                self.aggregate[batch.rounds], self.predictions[batch.rounds] = decided
            self.losses = algorithm.cost(self.predictions, self.outcomes)
        else:
            require_room(rounds * options, "The aggregate", "Leave out the largest events.")
            self.aggregate, self.predictions = np.zeros((rounds, options)), np.empty(rounds, int)
            for batch in weights.batches():
                mean, self.predictions[batch.rounds] = algorithm.choose(
                    batch.log_weights, batch.reports
                )
                self.aggregate[batch.rounds, : mean.shape[1]] = mean
            self.losses = (self.predictions != self.outcomes).astype(float)

    @cached_property
    def beliefs(self) -> Array:
        """What the experts believed, (T, n) or (T, n, K), with NaN for the absent."""
        return self._weights.table(reported=False)

    @cached_property
    def reports(self) -> Array:
        """What they said. It differs from `beliefs` only if they were selfish, and lying paid."""
        return self._weights.table(reported=True)

    @cached_property
    def log_weights(self) -> Array:
        """The logarithm of each weight, (T + 1, n), before each round and at the end.

        Weights start at 1. With absences, or an update that sees the others, their mean stays 1.
        """
        return self._weights.logs(slice(None), slice(None))

    @cached_property
    def weights(self) -> Array:
        """Each expert's share of the weight, (T + 1, n)."""
        return softmax(self.log_weights, axis=1)

    @property
    def final_weights(self) -> Array:
        """Each expert's share of the weight at the end, (n,)."""
        return self._weights.final

    def weights_of(self, experts: Indices, rounds: Indices) -> Array:
        """Return part of `weights`, shaped (rounds, experts), without making the rest.

        Parameters
        ----------
        experts : array_like of int
            The columns, as indices into `names`.
        rounds : array_like of int
            The rows, from 0 for the start to T for the end.
        """
        return self._weights.shares(np.asarray(experts), np.asarray(rounds))

    @property
    def mistakes(self) -> float:
        """M, the algorithm's total loss."""
        return float(self.losses.sum())

    @property
    def mean_loss(self) -> float:
        """The total absolute loss of the weighted mean report, whatever the decision."""
        return float(_errors(self.aggregate[:, None], self.outcomes).sum())

    def _own_losses(self, batch: Batch) -> Array:
        errors = _errors(batch.beliefs, self.outcomes[batch.rounds])
        return errors**2 if self.algorithm.loss == "quadratic" else errors

    @cached_property
    def expert_losses(self) -> Array:
        """Each expert's running total mᵢ, (T, n), judged on beliefs and not on reports."""
        shape = len(self.outcomes), len(self.names)
        if not self._weights.complete:
            require_room(math.prod(shape), "A table of every round and expert", "Use by_expert.")
        losses = np.zeros(shape)
        for batch in self._weights.batches():
            losses[batch.rounds[:, None], batch.who] = self._own_losses(batch)
        return np.cumsum(losses, axis=0, out=losses)

    @property
    def _least(self) -> Array:
        if not self._weights.complete:
            return np.full(len(self.losses), math.nan)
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
        """`ratio` after each round, (T,)."""
        mistakes, best = np.cumsum(self.losses), self._least
        unbeaten = np.where(mistakes > 0, math.inf, 1.0)
        return np.divide(mistakes, best, out=unbeaten, where=best != 0)

    def _budget_for(self, own: Array) -> Array:
        eta = self.algorithm.eta
        return (1 + eta) * own + math.log(len(self.names)) / eta

    @property
    def budget(self) -> Array:
        """U = (1 + η)·min mᵢ + ln(n)/η after each round, (T,)."""
        return self._budget_for(self._least)

    @property
    def guarantee(self) -> Bound:
        """The factor c for which M ≤ c·U is proved under these settings, or why none is.

        It has a `value`, which is None if there is a `reason`. Every factor needs η ≤ ½, and
        experts who are all present and report their beliefs. These are the ones that are known:

        - The vote has 2 + √2 under the spherical rule (Theorem 10), 4 under Brier, and 2 under
          `Standard`.
        - "randomised" with θ > 0 has max(1/θ, 1/(1 − θ)²) under Brier.
        - "randomised" with no θ, and "average", have 1 under `Standard`.
        - "average" with quadratic loss has 1 under Brier, and 1/(1 − η) under `WeightedScore()`.
          That last factor is our own.
        - "score vote" has 1/L(½), and "score draw" half of that, under a truthful and symmetric
          loss that never exceeds the error. These are ours too.
        - With more than two options, "score vote" has 2 + √2 under the spherical rule.
        """
        factor = self.algorithm.guarantee(self._weights.options)
        if factor.value and not self._weights.complete:
            return Bound(None, "experts are absent; by_expert() has a bound for each")
        return factor

    @property
    def bound(self) -> Array:
        """`guarantee` times `budget`, (T,); ∞ if there is none, for `guarantee.reason`."""
        factor = self.guarantee.value
        return factor * self.budget if factor else np.full(len(self.losses), math.inf)

    def by_expert(self) -> pd.DataFrame:
        """Return a row for each expert, counting only the events that they `answered`.

        The columns are their `own_loss`, the `algorithm_loss`, and the `bound` on that, or ∞.
        """
        n = len(self.names)
        answered, (own, ours) = np.zeros(n, dtype=np.intp), np.zeros((2, n))
        for batch in self._weights.batches():
            answered += np.bincount(who := batch.who.ravel(), minlength=n)
            own += np.bincount(who, self._own_losses(batch).ravel(), n)
            ours += np.bincount(who, np.repeat(self.losses[batch.rounds], batch.who.shape[1]), n)
        factor = self.algorithm.guarantee(self._weights.options).value
        bound = factor * self._budget_for(own) if factor else math.inf
        columns = {"answered": answered, "own_loss": own, "algorithm_loss": ours, "bound": bound}
        return pd.DataFrame({"expert": self.names, **columns})

    def replay(self, decision: str, theta: float = 0) -> "Run":
        """Return the run with the same reports, outcomes and weights, but another way to decide.

        An adversary does not adapt to it. `decision` and `theta` are as in `weighted_majority`.
        """
        return Run(replace(self.algorithm, decision=decision, theta=theta), self._weights)

    def __repr__(self) -> str:
        size = f"{len(self.losses):,} rounds, {len(self.names):,} experts"
        if not self._weights.complete:
            return f"<{size} who come and go: loss {self.mistakes:.6g}>"
        return (
            f"<{size}: loss {self.mistakes:.6g}, "
            f"best expert {self.best_loss:.6g}, ratio {self.ratio:.4f}>"
        )


def _errors(chances: Array, outcomes: Indices) -> Array:
    """Return the chance given to what did not happen, for chances (e, k) or (e, k, K)."""
    if chances.ndim == 2:
        return np.abs(chances - outcomes[:, None])
    return 1 - np.take_along_axis(chances, outcomes[:, None, None], axis=2)[..., 0]
