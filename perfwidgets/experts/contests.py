"""Contests with one prize: for the best Brier score, or by the lottery of Witkowski and others."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from ..core.errors import InputError
from ..core.inputs import as_array, as_count, as_number, as_outcomes, as_probabilities
from ..core.simplex import Array, Seed

_SPREAD = 0.6
"""How much the events' chances differ, in normal scores."""


def event_lottery(reports: ArrayLike, outcomes: ArrayLike) -> Array:
    """Return each forecaster's chance of being given an event's one point.

    With n forecasters, and scores R = 1 − miss², it is 1/n + (R − the others' mean R)/n. Whoever
    has most points wins. That is truthful if the events are independent (Witkowski, Freeman,
    Vaughan, Pennock and Krause, 2023).

    Parameters
    ----------
    reports : array_like, shape (..., n)
        Everyone's chance that the outcome is 1. The result has this shape too.
    outcomes : array_like, shape (...)
        1 or 0 for each event.

    Examples
    --------
    >>> event_lottery([1, 0.5], 1).tolist()
    [0.625, 0.375]
    """
    p, y = as_probabilities(reports, "reports"), as_outcomes(outcomes, 2)
    if not p.ndim or (n := p.shape[-1]) < 2 or y.shape not in ((), p.shape[:-1]):
        raise InputError(
            f"Give two or more reports for each outcome, not shapes {p.shape} and {y.shape}."
        )
    scores = 1 - (p - y[..., None]) ** 2
    others = (scores.sum(axis=-1, keepdims=True) - scores) / (n - 1)
    return np.asarray((1 + scores - others) / n)


def _first_places(scores: Array) -> Array:
    """Return each forecaster's share of the prize. Those who tie, but for rounding, divide it."""
    first = scores >= scores.max(axis=-1, keepdims=True) - 1e-12
    return np.asarray(first / first.sum(axis=-1, keepdims=True))


def prize_chance(
    report: ArrayLike, belief: float, rivals: ArrayLike, lottery: bool = False
) -> Array:
    """Return a forecaster's exact chance of the prize, in a contest with one event.

    Parameters
    ----------
    report : array_like
        The reports to try, in any shape. The result has that shape too.
    belief : float
        The forecaster's own chance that the outcome is 1.
    rivals : sequence of float
        What each of the others reports.
    lottery : bool
        Whether the prize goes by `event_lottery`. If not, the best Brier score takes it, and a tie
        is drawn by lot.

    Examples
    --------
    >>> prize_chance([0.7, 0.71], belief=0.7, rivals=(0.7, 0.7)).round(4).tolist()
    [0.3333, 0.7]
    """
    own, b = as_probabilities(report, "reports"), as_number(belief, "belief", 0, 1)
    others = as_probabilities(rivals, "rivals' reports").ravel()
    if not len(others):
        raise InputError("A contest needs at least one rival.")
    everyone = np.column_stack([own.ravel(), np.tile(others, (own.size, 1))])
    hit, miss = (
        event_lottery(everyone, y) if lottery else _first_places(-((everyone - y) ** 2))
        for y in (1, 0)
    )
    return (b * hit[:, 0] + (1 - b) * miss[:, 0]).reshape(own.shape)[()]


def lottery_winners(
    reports: ArrayLike, outcomes: ArrayLike, draws: int = 20_000, seed: Seed = 0
) -> Array:
    """Run the `event_lottery` on one contest many times, and return how often each person wins.

    Parameters
    ----------
    reports : array_like, shape (events, n)
        Everyone's chance that each outcome is 1.
    outcomes : array_like, shape (events,)
        1 or 0 for each event.
    draws : int
        How many lotteries to simulate, up to a million.
    seed : int or numpy.random.Generator
        The source of their luck.
    """
    chances = np.atleast_2d(event_lottery(reports, outcomes))
    rng, rows = np.random.default_rng(seed), np.arange(as_count(draws, "draws", 1, 1_000_000))
    points = np.zeros((draws, chances.shape[1]))
    for ends in chances.cumsum(axis=1)[:, :-1]:
        points[rows, ends.searchsorted(rng.random(draws))] += 1
    return np.asarray(_first_places(points).mean(axis=0))


def _most_points(share: Array, people: int, events: int) -> Array:
    """Return the chance of winning with this share of each point, if the rest share theirs evenly.

    Among equals, the winner has k points with some chance, and is this person once in `people`
    times. Each such way to win is then weighed by how much likelier the share makes it.
    """
    k = np.arange(events + 1)
    poisson = np.exp(special.xlogy(k, events / people) - special.gammaln(k + 1) - events / people)
    at_most = np.array([_ways(poisson[: top + 1], people, events) for top in k])
    winning = np.diff(at_most, prepend=0) / at_most[-1]
    own, other = people * share[:, None], people * (1 - share[:, None]) / (people - 1)
    return np.asarray((own**k * other ** (events - k)) @ winning / people)


def _ways(chances: Array, people: int, total: int) -> float:
    """Return the chance that so many independent counts add up to the total."""
    sums = np.eye(1, total + 1)[0]
    for _ in range(people):
        sums = np.convolve(sums, chances)[: total + 1]
    return float(sums[total])


def simulate_contests(
    boldness: ArrayLike,
    forecasters: int = 20,
    events: int = 50,
    blur: float = 0.05,
    contests: int = 3000,
    seed: Seed = 0,
) -> pd.DataFrame:
    """Simulate equally good forecasters, of whom one exaggerates and the rest are honest.

    Each event's chance is Φ(z), where z is normal with a standard deviation of 0.6. Each person
    sees z with a normal error of their own, and believes just what that implies.

    Parameters
    ----------
    boldness : array_like, shape (k,)
        What the one forecaster multiplies their log odds by, from 0 to 100. Honesty is 1.
    forecasters : int
        How many take part, from 2 to 100.
    events : int
        How many independent events each contest has, from 1 to 500.
    blur : float
        The standard deviation of that error, from 0.001 to 10. The smaller it is, the more alike
        everyone's beliefs are.
    contests : int
        How many contests to simulate, up to 100,000.
    seed : int or numpy.random.Generator
        Every boldness meets the same contests.

    Returns
    -------
    pandas.DataFrame
        A row for each `boldness`, with that forecaster's mean Brier `score`, and their chance of
        the prize if it goes to the `best_score` or by the `lottery`. The lottery's own luck is
        summed over and not drawn, since it would hide the small effect of a lie.
    """
    factors = [as_number(x, "A boldness", 0, 100) for x in as_array(boldness, "boldness").ravel()]
    n, m = as_count(forecasters, "forecasters", 2, 100), as_count(events, "events", 1, 500)
    count, rng = as_count(contests, "contests", 1, 100_000), np.random.default_rng(seed)
    blur = as_number(blur, "blur", 0.001, 10)
    trust, step = _SPREAD**2 / (_SPREAD**2 + blur**2), max(500_000 // (n * m), 1)
    wins, honest, cost = np.zeros(len(factors)), 0.0, np.zeros(len(factors))
    for start in range(0, count, step):
        z = rng.normal(0, _SPREAD, (min(step, count - start), m))
        happened, views = rng.normal(size=z.shape) < z, rng.normal(z, blur, (n, *z.shape))
        beliefs = special.ndtr(trust * views / np.sqrt(1 + trust * blur**2))
        own, odds = beliefs[0], special.logit(beliefs[0])
        to_beat = ((beliefs[1:] - happened) ** 2).sum(axis=2).min(axis=0)
        honest += (1 - 2 * own * (1 - own)).sum() / (count * m)
        for k, factor in enumerate(factors):
            reports = special.expit(factor * odds)
            wins[k] += (((reports - happened) ** 2).sum(axis=1) < to_beat).sum() / count
            cost[k] += ((reports - own) ** 2).sum() / (count * m)
    lottery = _most_points((1 - cost) / n, n, m)
    columns = {"score": honest - 2 * cost, "best_score": wins, "lottery": lottery}
    return pd.DataFrame({"boldness": factors} | columns)
