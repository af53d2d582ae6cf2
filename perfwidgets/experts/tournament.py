"""Weighted majority when experts may be absent, or events have more than two options."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import softmax

from ..core.errors import InputError
from ..core.progress import Progress, no_progress
from ..core.simplex import Array, Indices
from ..forecasts import Forecasts
from ..forecasts.record import Block, require_room
from ..solver.bounds import Bound
from .absences import log_factors, walk
from .algorithm import Algorithm
from .run import Run

_TIE = 1e-12
"""Options whose weighted means are this close are tied, and the first is predicted."""


class TournamentRun(Run):
    """A `Run` that makes a table of every round and expert only when one is asked for.

    With more than two options, `aggregate` is (T, K) and `predictions` holds the options' indices.
    With absences there is no best expert, since no two need face the same events. So `best_loss`
    and `ratio` are NaN, and the guarantee is in `by_expert`.
    """

    def __init__(self, algorithm: Algorithm, data: Forecasts, progress: Progress) -> None:
        plain = (algorithm.decision, algorithm.loss, algorithm.selfish) == (
            "vote",
            "absolute",
            False,
        )
        if not (data.binary or plain):
            raise InputError("With more than two options, leave out decision, loss and selfish.")
        self.algorithm, self.names, self.outcomes = algorithm, data.forecasters, data.outcomes
        self._data = self._said = data
        if algorithm.selfish:
            self._said = replace(data, chances=algorithm.update.rationality(data.chances))
        factors = log_factors(self._said, algorithm.update, algorithm.eta)
        self._before, self._last = walk(data, factors, progress)
        if data.binary:
            self._decide_yes_or_no()
        else:
            self._decide_among_options()

    def _decide_yes_or_no(self) -> None:
        self.aggregate, self.predictions = np.empty((2, len(self.outcomes)))
        for block in self._said.blocks():
            logs, p = self._before[block.places].T, block.chances[..., 0].T
            decided = self.algorithm.decide(logs, p, block.events)
            self.aggregate[block.events], self.predictions[block.events] = decided
        self.losses = self.algorithm.cost(self.predictions, self.outcomes)

    def _decide_among_options(self) -> None:
        shape = len(self.outcomes), int(self._data.sizes.max())
        require_room(shape[0] * shape[1], "The aggregate", "Leave out the largest events.")
        self.aggregate = means = np.zeros(shape)
        for block in self._data.blocks():
            weights = softmax(self._before[block.places], axis=1)
            mean = np.einsum("ek,eko->eo", weights, block.chances)
            means[block.events, : mean.shape[1]] = mean
        self.predictions = (means >= means.max(axis=1, keepdims=True) - _TIE).argmax(axis=1)
        self.losses = (self.predictions != self.outcomes).astype(float)

    @cached_property
    def beliefs(self) -> Array:  # type: ignore[override]
        return self._data.reports

    @cached_property
    def reports(self) -> Array:  # type: ignore[override]
        return self._said.reports

    @cached_property
    def log_weights(self) -> Array:  # type: ignore[override]
        rounds, n = self._shape()
        return self._logs(np.arange(n), np.arange(rounds + 1))

    def _shape(self) -> tuple[int, int]:
        rounds, n = len(self.losses), len(self.names)
        cure = "Use by_expert, final_weights or weights_of."
        require_room(rounds * n, "A table of every round and expert", cure)
        return rounds, n

    def _logs(self, experts: Indices, rounds: Indices) -> Array:
        """A share stays as it is until its owner's next forecast, before which it was recorded."""
        who, starts = self._data.who, np.append(0, np.cumsum(self._data.counts))[rounds]
        places = np.flatnonzero(np.isin(who, experts))
        places = places[np.argsort(who[places], kind="stable")]
        cuts = np.searchsorted(who[places], [experts, experts + 1])
        logs = np.empty((len(rounds), len(experts)))
        for k, (low, high) in enumerate(cuts.T):
            history = np.append(self._before[own := places[low:high]], self._last[experts[k]])
            logs[:, k] = history[np.searchsorted(own, starts)]
        return logs

    @property
    def final_weights(self) -> Array:
        return softmax(self._last)

    def weights_of(self, experts: Indices, rounds: Indices) -> Array:
        return np.exp(self._logs(np.asarray(experts), np.asarray(rounds))) / len(self.names)

    @property
    def mean_loss(self) -> float:
        if self._data.binary:
            return super().mean_loss
        return float((1 - self.aggregate[np.arange(len(self.losses)), self.outcomes]).sum())

    def _errors(self, block: Block) -> Array:
        errors = 1 - block.realised(block.chances)
        return errors**2 if self.algorithm.loss == "quadratic" else errors

    @cached_property
    def expert_losses(self) -> Array:
        losses = np.zeros(self._shape())
        for block in self._data.blocks():
            losses[block.events[:, None], block.who] = self._errors(block)
        return np.cumsum(losses, axis=0, out=losses)

    @property
    def _least(self) -> Array:
        return super()._least if self._data.complete else np.full(len(self.losses), math.nan)

    @property
    def guarantee(self) -> Bound:
        if self._factor().value and not self._data.complete:
            return Bound(None, "experts are absent; by_expert() has a bound for each")
        return self._factor()

    def _factor(self) -> Bound:
        if self._data.binary:
            return self.algorithm.guarantee()
        return Bound(None, "the vote's guarantees are for two options")

    def by_expert(self) -> pd.DataFrame:
        n = len(self.names)
        own, ours = np.zeros((2, n))
        for block in self._data.blocks():
            who = block.who.ravel()
            own += np.bincount(who, self._errors(block).ravel(), n)
            ours += np.bincount(who, np.repeat(self.losses[block.events], block.who.shape[1]), n)
        return self._account(np.bincount(self._data.who, minlength=n), own, ours, self._factor())

    def replay(self, decision: str, theta: float = 0) -> Run:
        settings = replace(self.algorithm, decision=decision, theta=theta)
        return TournamentRun(settings, self._data, no_progress)

    def __repr__(self) -> str:
        if self._data.complete:
            return super().__repr__()
        size = f"{len(self.losses):,} rounds, {len(self.names):,} experts who come and go"
        return f"<{size}: loss {self.mistakes:.6g}>"
