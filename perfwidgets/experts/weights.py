"""The experts' weights through a sequence of rounds.

`UpdateRule.log_factors` says what one round does to them. Here the rounds are put together, in one
of two ways that give the same shares: `DenseWeights` is fast, and `SparseWeights` is general.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, starmap
from math import exp, inf, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from ..core.progress import Progress
from ..core.simplex import Array, Indices
from ..forecasts import Forecasts
from ..forecasts.record import Block, require_room, stored
from .updates import UpdateRule

_CACHED = 16_000
"""So many reports at a time stay in the processor's cache."""
_LISTED = 100_000
"""So many reports at a time are turned into Python's own floats."""


class Batch(NamedTuple):
    """Some e rounds that each have k experts. With K > 2 options, chances are (e, k, K).

    `rounds` is (e,). `who`, the chances and the `log_weights` before each round are (e, k).
    """

    rounds: Indices
    who: NDArray[np.integer]
    beliefs: Array
    reports: Array
    log_weights: Array


class Weights(ABC):
    """The rounds, and what an update made of them.

    An outcome is 1 or 0 if every round has two `options`, and otherwise an option's index.
    """

    names: Sequence[object]
    outcomes: Indices
    options: int
    complete: bool

    @abstractmethod
    def batches(self) -> Iterator[Batch]:
        """Yield every round once, in no set order."""

    @abstractmethod
    def logs(self, experts: Indices | slice, rounds: Indices | slice) -> Array:
        """Return log weights (rounds, experts) before each round; round T is the end."""

    @abstractmethod
    def shares(self, experts: Indices, rounds: Indices) -> Array:
        """Return the shares of the weight, shaped as `logs` is."""

    @abstractmethod
    def table(self, reported: bool) -> Array:
        """Return every belief or report, (T, n) or (T, n, K), with NaN for the absent."""

    @property
    def final(self) -> Array:
        """Each expert's share at the end."""
        return softmax(self.logs(slice(None), np.array([len(self.outcomes)]))[0])


class DenseWeights(Weights):
    """Everyone answers, and a loss depends on its own report alone, so the logs just add up."""

    def __init__(
        self,
        update: UpdateRule,
        eta: float,
        beliefs: Array,
        outcomes: Indices,
        selfish: bool,
        progress: Progress,
        names: Sequence[object] = (),
    ) -> None:
        rounds, n = beliefs.shape[:2]
        self.names, self.outcomes, self.complete = names or range(n), outcomes, True
        self.options = beliefs.shape[2] if beliefs.ndim == 3 else 2
        self._beliefs, self._reports = beliefs, update.rationality(beliefs) if selfish else beliefs
        # In memory the rounds are the fastest axis, so that each step runs over long rows.
        self._logs = np.zeros((rounds + 1, n), order="F")
        for now in self._stretches():
            progress(now.start / rounds)
            reports, logs = np.asfortranarray(self._reports[now]), self._logs[now.start :]
            logs = logs[: len(reports) + 1]
            logs[1:] = update.log_factors(reports, outcomes[now, None], eta)
            np.cumsum(logs, axis=0, out=logs)

    def _stretches(self) -> Iterator[slice]:
        rounds, step = len(self.outcomes), max(_CACHED // len(self.names), 1)
        return (slice(start, min(start + step, rounds)) for start in range(0, rounds, step))

    def batches(self) -> Iterator[Batch]:
        for now in self._stretches():
            logs = self._logs[now]
            who = np.broadcast_to(np.arange(len(self.names)), logs.shape)
            rounds = np.arange(now.start, now.stop)
            yield Batch(rounds, who, self._beliefs[now], self._reports[now], logs)

    def logs(self, experts: Indices | slice, rounds: Indices | slice) -> Array:
        return self._logs[rounds][:, experts]

    def shares(self, experts: Indices, rounds: Indices) -> Array:
        return softmax(self._logs[rounds], axis=1)[:, experts]

    def table(self, reported: bool) -> Array:
        return self._reports if reported else self._beliefs


class SparseWeights(Weights):
    """One round after another, with a log weight stored only for each forecast that was made.

    An absent expert's weight is multiplied by the weighted mean of the others' factors, which
    leaves their share as it was. Only shares matter, so the factors of those present are divided
    by that mean instead, and a log weight is that of n times the share.
    """

    def __init__(
        self, update: UpdateRule, eta: float, data: Forecasts, selfish: bool, progress: Progress
    ) -> None:
        self.names, self.outcomes, self.complete = data.forecasters, data.outcomes, data.complete
        self.options, self._update, self._eta = int(data.sizes.max()), update, eta
        self._believed = self._said = data
        if selfish:
            self._said = replace(data, chances=update.rationality(data.chances))
        self._starts = np.append(0, np.cumsum(data.counts))
        self._before, self._standing = np.empty(len(data.who)), [0.0] * len(self.names)
        (self._walk_with_shares if update.sees_others else self._walk)(progress)

    def _factors(self, chances: Array, happened: Indices, shares: Array | None = None) -> Array:
        """Return the log factors for chances (e, k, K), or (e, k, 1) with two options."""
        if chances.shape[2] <= 2:
            chances, happened = chances[..., 0], 1 - happened
        return self._update.log_factors(chances, happened[:, None], self._eta, shares)

    def _walk(self, progress: Progress) -> None:
        factors, starts = np.empty(len(self._before)), self._starts
        for block in self._said.blocks():
            factors[block.places] = self._factors(block.chances, block.happened)
        cuts = np.flatnonzero(np.diff(starts[1:] // _LISTED)) + 1
        for first, last in pairwise([0, *cuts.tolist(), len(self.outcomes)]):
            progress(first / len(self.outcomes))
            self._advance(starts[first : last + 1], factors[starts[first] : starts[last]])

    def _walk_with_shares(self, progress: Progress) -> None:
        data, starts = self._said, self._starts
        each = np.split(data.chances, np.cumsum(data.counts * stored(data.sizes))[:-1])
        for t, chances in enumerate(each):
            if t % 1000 == 0:
                progress(t / len(each))
            who = data.who[starts[t] : starts[t + 1]].tolist()
            shares = softmax([[self._standing[k] for k in who]], axis=1)
            factors = self._factors(chances.reshape(1, len(who), -1), data.happened[[t]], shares)
            self._advance(starts[t : t + 2], factors[0])

    def _advance(self, starts: Indices, factors: Array) -> None:
        """Play consecutive rounds. Few people answer each, so Python's own floats are fastest."""
        now, standing = slice(starts[0], starts[-1]), self._standing
        who, logs, plain = (x.tolist() for x in (self._said.who[now], factors, np.exp(factors)))
        seen = [0.0] * len(who)
        for present in starmap(range, pairwise((starts - starts[0]).tolist())):
            top, total, kept = -inf, 0.0, 0.0
            for k in present:
                seen[k] = own = standing[who[k]]
                if own > top:
                    top = own
            if len(present) > 1:  # or there is no one to win from or lose to
                for k in present:
                    total += (weight := exp(seen[k] - top))
                    kept += weight * plain[k]
                mean = log(kept / total)
                for k in present:
                    standing[who[k]] += logs[k] - mean
        self._before[now] = seen

    def batches(self) -> Iterator[Batch]:
        def chances(block: Block) -> Array:
            return block.chances[..., 0] if self.options == 2 else block.chances

        for believed, said in zip(self._believed.blocks(), self._said.blocks(), strict=True):
            logs = self._before[said.places]
            yield Batch(said.events, said.who, chances(believed), chances(said), logs)

    def logs(self, experts: Indices | slice, rounds: Indices | slice) -> Array:
        """A share stays as it is until its owner's next forecast, before which it was recorded."""
        who, starts = self._said.who, self._starts[rounds]
        chosen = np.arange(len(self.names))[experts]
        cure = "Use by_expert, final_weights or weights_of."
        require_room(len(starts) * len(chosen), "A table of every round and expert", cure)
        places = np.flatnonzero(np.isin(who, chosen))
        places = places[np.argsort(who[places], kind="stable")]
        cuts = np.searchsorted(who[places], [chosen, chosen + 1])
        logs = np.empty((len(starts), len(chosen)))
        for k, (low, high) in enumerate(cuts.T):
            history = np.append(self._before[own := places[low:high]], self._standing[chosen[k]])
            logs[:, k] = history[np.searchsorted(own, starts)]
        return logs

    def shares(self, experts: Indices, rounds: Indices) -> Array:
        return np.exp(self.logs(experts, rounds)) / len(self.names)

    def table(self, reported: bool) -> Array:
        return (self._said if reported else self._believed).reports

    @property
    def final(self) -> Array:
        return softmax(self._standing)


def weigh(
    update: UpdateRule, eta: float, data: Forecasts, selfish: bool, progress: Progress
) -> Weights:
    """Return the weights that an update gives to forecasts, by the fastest way that fits them."""
    if data.complete and not np.ptp(data.sizes) and not update.sees_others:
        size = int(data.sizes[0])
        reports = data.chances.reshape(len(data.events), -1, *([size] if size > 2 else []))
        names = data.forecasters
        return DenseWeights(update, eta, reports, data.outcomes, selfish, progress, names)
    return SparseWeights(update, eta, data, selfish, progress)
