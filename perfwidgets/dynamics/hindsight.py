"""Regret against the expert who knows f(p) but not the outcome (section D.4)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..core.errors import InputError
from ..core.inputs import as_count, as_outcomes, as_point
from ..core.progress import Progress, no_progress
from ..core.rounding import denoised
from ..core.simplex import Array, Indices, Seed, distance
from ..maps import ResponseMap
from ..maps.base import as_map
from ..rules import ScoringRule
from ..rules.base import as_rule
from .path import MAX_STEPS

Agent = Callable[[Array, Indices], ArrayLike]
"""From the past reports (t, n) and outcomes (t,) to the next report."""


@dataclass(frozen=True, eq=False)
class Regret:
    """A run of T reports, judged against an expert who knows f(p) but not the outcome.

    Each average is over the first 1, 2, …, T rounds; multiply by the round number for totals.

    Attributes
    ----------
    reports : ndarray, shape (T, n)
        The report pₜ of each round.
    outcomes : ndarray of int, shape (T,)
        What happened in each, counted from 0.
    average_regret : ndarray, shape (T,)
        What f(pₜ) would have scored on those outcomes, less what pₜ did (Proposition 10). Luck can
        make it negative.
    average_expected_regret : ndarray, shape (T,)
        The same with each round's expectation in place of its outcome; never negative.
    average_error : ndarray, shape (T,)
        The mean of ‖f(pₜ) − pₜ‖.
    average_score : ndarray, shape (T,)
        The mean of the expected score S(pₜ, f(pₜ)).
    """

    reports: Array
    outcomes: Indices
    average_regret: Array
    average_expected_regret: Array
    average_error: Array
    average_score: Array


class Steady(NamedTuple):
    """What repeating a report earns in each round, in expectation. It unpacks as a pair.

    Attributes
    ----------
    score : ndarray, shape (...)
        S(p, f(p)).
    regret : ndarray, shape (...)
        How much more f(p) would earn on the same outcomes. It is 0 at a fixed point.
    """

    score: Array
    regret: Array


def steady_regret(rule: ScoringRule, f: ResponseMap, reports: ArrayLike) -> Steady:
    """Return the `Steady` score and regret of repeating each report for ever. Nothing is sampled.

    Parameters
    ----------
    reports : array_like, shape (..., n)
        Each is judged on its own.
    """
    beliefs = as_map(f)(reports)
    centred = as_rule(rule).centred
    score, rival = centred.expected_score(reports, beliefs), centred.potential(beliefs)
    return Steady(score + rule.offset, np.maximum(denoised(rival - score, rival), 0))


def _draw(beliefs: Array, rng: np.random.Generator) -> Indices:
    edges = np.cumsum(beliefs, axis=-1)
    return (rng.random((*edges.shape[:-1], 1)) * edges[..., -1:] >= edges).sum(axis=-1)


def regret(
    rule: ScoringRule,
    f: ResponseMap,
    reports: ArrayLike,
    outcomes: ArrayLike | None = None,
    seed: Seed = 0,
) -> Regret:
    """Return the running `Regret` of a sequence of reports (section D.4).

    Parameters
    ----------
    reports : array_like, shape (T, n)
        One for each round.
    outcomes : array_like of int, shape (T,), optional
        What happened, counted from 0. One to which f gives no chance is refused. By default each is
        drawn from f of its report.
    seed : int or numpy.random.Generator
        For drawing the outcomes, if they are not given.

    Examples
    --------
    >>> from perfwidgets import maps, rules
    >>> run = regret(rules.Brier(), maps.Affine((0.7, 0.3), 0.3), [(0.85, 0.15)] * 10)
    >>> round(float(run.average_expected_regret[-1]), 5)
    0.02205
    """
    as_rule(rule, as_map(f).n)
    p = f.as_report(reports).reshape(-1, f.n)
    q, rounds = f.raw_belief(p), np.arange(len(p))
    seen = _draw(q, np.random.default_rng(seed)) if outcomes is None else as_outcomes(outcomes, f.n)
    if seen.shape != rounds.shape:
        raise InputError(f"There are {len(p)} reports, but the outcomes have shape {seen.shape}.")
    if (impossible := q[rounds, seen] == 0).any():
        raise InputError(f"The outcome of round {impossible.argmax()} has probability 0 under f.")
    score, expected = steady_regret(rule, f, p)
    rival = rule.centred.raw_scores(q)[rounds, seen]
    realised = denoised(rival - rule.centred.raw_scores(p)[rounds, seen], rival)
    series = (realised, expected, distance(p, q), score)
    return Regret(p, seen, *(np.cumsum(x / len(p)) * (len(p) / (rounds + 1)) for x in series))


def run_agent(
    rule: ScoringRule,
    f: ResponseMap,
    agent: Agent,
    steps: int = 1000,
    seed: Seed = 0,
    progress: Progress = no_progress,
) -> Regret:
    """Let an agent report round by round, on outcomes drawn from f, and return its `Regret`.

    Parameters
    ----------
    agent : callable
        `agent(reports, outcomes)` returns the next report. It gets the past as read-only arrays
        shaped (t, n) and (t,), which are empty in the first round.
    steps : int
        The number of rounds, from 1 to a million.
    seed : int or numpy.random.Generator
        For drawing the outcomes.
    """
    as_rule(rule, as_map(f).n)
    rng, reports = (
        np.random.default_rng(seed),
        np.empty((as_count(steps, "steps", 1, MAX_STEPS), f.n)),
    )
    outcomes = np.empty(steps, dtype=np.intp)
    past_reports, past_outcomes = reports.view(), outcomes.view()
    past_reports.flags.writeable = past_outcomes.flags.writeable = False
    for t in range(steps):
        if t % 200 == 0:
            progress(t / steps)
        reports[t] = as_point(
            agent(past_reports[:t], past_outcomes[:t]), f.n, f"report in round {t}"
        )
        outcomes[t] = _draw(f.raw_belief(reports[t]), rng)
    return regret(rule, f, reports, outcomes)
