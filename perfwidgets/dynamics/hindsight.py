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
    """Averages over the first 1, 2, …, T rounds; multiply by the round number for totals.

    `average_regret` is what f(pₜ) would have scored on the real outcomes, less what pₜ did
    (Proposition 10). `average_expected_regret` takes each round's expectation
    instead. `average_error` is of ‖f(pₜ) − pₜ‖, and `average_score` of S(pₜ, f(pₜ)).
    """

    reports: Array
    outcomes: Indices
    average_regret: Array
    average_expected_regret: Array
    average_error: Array
    average_score: Array


class Steady(NamedTuple):
    """What a report earns in a round, and its regret, both in expectation."""

    score: Array
    regret: Array


def steady_regret(rule: ScoringRule, f: ResponseMap, reports: ArrayLike) -> Steady:
    """Return S(p, f(p)), and how much more the report f(p) would earn on the same outcomes."""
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
    """Judge reports shaped (T, n). Unless given, each outcome is drawn from f of its report."""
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
    """Let `agent(past reports, past outcomes)` play against f, and judge it."""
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
