"""Ranking forecasters who need not have answered the same questions."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from ..core.errors import InputError
from ..core.progress import Progress, no_progress
from ..core.simplex import Array
from ..forecasts import Forecasts
from ..forecasts.record import Block
from ..rules import ScoringRule
from ..rules.base import as_rule
from .updates import as_eta, score_range, update_rule
from .weights import weigh

_TAIL = 0.025
_DUST = 1e-9
"""A lead below this share of the mean score may be rounding."""
_SUMS = ("score", "error", "shared", "lead", "square", "swing")


def as_forecasts(forecasts: object) -> Forecasts:
    """Refuse anything but the result of `read_forecasts`."""
    if not isinstance(forecasts, Forecasts):
        raise InputError(
            f"Expected the result of read_forecasts, not a {type(forecasts).__name__}."
        )
    return forecasts


def _terms(block: Block, rule: ScoringRule) -> Iterator[Array]:
    """Yield each forecast's part of each of the `_SUMS`.

    A forecast that could score −∞ is no one's yardstick, or one rash person would decide all leads.
    """
    scores = np.asfortranarray(rule.scores(block.chances))  # fast to sum along its short axes
    yield block.realised(scores)
    yield 1 - block.realised(block.chances)
    sound = np.isfinite(scores).all(axis=2, keepdims=True)
    finite, peers = np.where(sound, scores, 0), sound.sum(axis=1, keepdims=True) - sound
    others = (finite.sum(axis=1, keepdims=True) - finite) / np.maximum(peers, 1)
    leads = np.where(peers > 0, scores - others, 0)
    yield (peers[..., 0] > 0).astype(float)
    yield (lead := block.realised(leads))
    yield lead**2
    yield (leads.max(axis=2) - leads.min(axis=2)) ** 2 / 4


def _standard_error(shared: Array, lead: Array, square: Array, swing: Array) -> Array:
    """Return the standard error of each mean lead, or ∞ if nothing limits it.

    A few lucky answers look alike, so their spread says little. The variance is therefore at least
    the most that the outcomes could have caused (`swing`). Everyone's mean of that is added as one
    more observation, for those who happened to agree with the others on their few answers.
    """
    known, error = np.isfinite(swing), np.full(len(shared), np.inf)
    usual = swing[known].sum() / max(shared[known].sum(), 1)
    n, lead, square, swing = (x[known & (shared > 1)] for x in (shared, lead, square, swing))
    variance = np.maximum((square - lead**2 / n) / (n - 1), swing / n) + usual / n
    error[known & (shared > 1)] = np.sqrt(variance / n)
    return error


def _student(shared: Array, tail: float) -> Array:
    """Return how many standard errors leave this much of Student's t above them."""
    counts, which = np.unique(shared.clip(2), return_inverse=True)
    return stdtrit(counts - 1, 1 - tail)[which]


def leaderboard(
    forecasts: Forecasts, rule: ScoringRule, eta: float = 0.1, *, progress: Progress = no_progress
) -> pd.DataFrame:
    """Rank forecasters who need not have answered the same questions.

    A forecast's lead is its score less the mean score of the others on the same event. The order is
    by the sum of a person's leads, or by their mean score if everyone answered everything.

    Parameters
    ----------
    forecasts : Forecasts
        The result of `read_forecasts`.
    rule : ScoringRule
        It may be unbounded. Higher scores are better.
    eta : float
        The learning rate behind `final_weight`, strictly between 0 and 1. It affects nothing else.

    Returns
    -------
    DataFrame
        A row for each `forecaster`, best first. `mean_score` and the total `absolute_loss` are over
        the events that they `answered`. `total_lead` and its mean, `lead`, are over those `shared`
        with anyone, and `lead_low` to `lead_high` is a 95% interval for the mean. `beyond_luck`
        says that it is above 0 even allowing for the number of people tested. `final_weight` is the
        share under weighted majority; an unbounded rule has no such column.

    Examples
    --------
    >>> from perfwidgets import experts, rules
    >>> board = experts.leaderboard(experts.read_forecasts(experts.simulated_file()), rules.Brier())
    >>> board.forecaster[0], int(board.answered[0])
    ('Careful', 120)
    """
    data = as_forecasts(forecasts)
    sizes, n = np.unique(data.sizes).tolist(), len(data.forecasters)
    bounded = all(as_rule(rule, size).bounded(size) for size in sizes)
    known = bounded and rule.proper  # another rule's range is only sampled
    widest = np.ptp([score_range(rule.centred, size) for size in sizes]) if known else np.inf
    sums, answered = np.zeros((len(_SUMS), n)), np.zeros(n, dtype=np.intp)
    for block in data.blocks():
        progress(answered.sum() / len(data.who))
        answered += np.bincount(who := block.who.ravel(), minlength=n)
        sums += [np.bincount(who, term.ravel(), n) for term in _terms(block, rule)]
    score, error, shared, total = sums[:4]
    lead, spread = total / np.where(shared > 0, shared, np.nan), _standard_error(*sums[2:])
    margin = _student(shared, _TAIL) * spread
    columns = {
        "forecaster": data.forecasters,
        "answered": answered,
        "mean_score": score / answered,
        "shared": shared.astype(np.intp),
        "total_lead": total,
        "lead": lead,
        "lead_low": np.maximum(lead - margin, -widest),
        "lead_high": np.minimum(lead + np.where(lead == -np.inf, 0, margin), widest),
        "beyond_luck": lead
        > _student(shared, _TAIL / n) * spread + _DUST * np.abs(score / answered),
        "absolute_loss": error,
    }
    if bounded:
        columns["final_weight"] = weigh(update_rule(rule), as_eta(eta), data, False, progress).final
    order = "mean_score" if data.complete else "total_lead"
    table = pd.DataFrame(columns)
    return table.sort_values(order, ascending=False, kind="stable", ignore_index=True)
