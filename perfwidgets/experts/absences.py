"""Weights when experts come and go.

Those who answer have their weights multiplied by 1 − η·loss, as ever. The absent have theirs
multiplied by the weighted mean of those factors, which leaves their shares as they were. Only the
shares matter, so here the factors of those present are divided by that mean instead.
"""

from itertools import pairwise, starmap
from math import exp, inf, log

import numpy as np

from ..core.errors import InputError
from ..core.progress import Progress
from ..core.simplex import Array
from ..forecasts import Forecasts
from .updates import ScoreUpdate, UpdateRule, outcome_losses

_BATCH = 100_000


def log_factors(data: Forecasts, update: UpdateRule, eta: float) -> Array:
    """Return ln(1 − η·loss) for each forecast."""
    losses = np.empty(len(data.who))
    for block in data.blocks():
        if block.chances.shape[2] == 2:
            found = update.raw_loss(block.chances[..., 0], 1 - block.happened[:, None])
        elif isinstance(update, ScoreUpdate):
            found = block.realised(outcome_losses(update.rule, block.chances))
        else:
            raise InputError(f"{update.name} is for two options. Use a rule such as Spherical.")
        losses[block.places] = found
    return np.log1p(-eta * losses, out=losses)


def walk(data: Forecasts, factors: Array, progress: Progress) -> tuple[Array, Array]:
    """Return the log of n times the share: its author's before each forecast, and everyone's last.

    Each event depends on the one before, and few people answer it, so plain floats are fastest.
    """
    standing, before = [0.0] * len(data.forecasters), np.empty(len(factors))
    ends = np.cumsum(data.counts)
    for batch in np.split(np.arange(len(ends)), np.flatnonzero(np.diff(ends // _BATCH)) + 1):
        progress(batch[0] / len(ends))
        now = slice(ends[batch[0]] - data.counts[batch[0]], ends[batch[-1]])
        who, logs, plain = (x.tolist() for x in (data.who[now], factors[now], np.exp(factors[now])))
        seen = [0.0] * len(who)
        for present in starmap(range, pairwise([0, *(ends[batch] - now.start).tolist()])):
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
        before[now] = seen
    return before, np.array(standing)
