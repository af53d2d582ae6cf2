"""The authors' simulated experts, who drift between a good state and a bad one."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..core.inputs import as_count, as_number
from ..core.progress import Progress, no_progress
from ..core.simplex import Array, Indices, Seed
from ..rules import Beta, Brier, ScoringRule, Spherical
from .builtin import Standard
from .majority import weighted_majority
from .updates import UpdateRule

_RULES = (Brier(), Spherical(), *(Beta(alpha) for alpha in (0.1, 0.5, 0.7, 0.9)))


def hidden_markov(
    experts: int = 10, rounds: int = 10_000, seed: Seed = 0, bad_from: float = 0.5
) -> tuple[Array, Indices]:
    """Simulate the authors' experts, who drift between a good state and a bad one.

    Each expert switches state with probability 0.1 a round. In the good state, the error |b − r| is
    min(Exp(1)/5, 1). Outcomes are fair coins, as theirs are, and so are the first states.

    Parameters
    ----------
    experts, rounds : int
        How many of each: at most 10 million rounds, and 100 million beliefs in all.
    seed : int or numpy.random.Generator
        The same integer gives the same sequence.
    bad_from : float
        In the bad state, the error is uniform from this number to 1. The authors have ½.

    Returns
    -------
    beliefs : ndarray, shape (rounds, experts)
        Chances that the outcome is 1.
    outcomes : ndarray, shape (rounds,)
        1 or 0.

    Examples
    --------
    >>> from perfwidgets import experts
    >>> beliefs, outcomes = experts.hidden_markov(experts=3, rounds=100)
    >>> experts.weighted_majority(beliefs, outcomes, selfish=True).weights.shape
    (101, 3)
    """
    shape = as_count(rounds, "rounds", 1, 10**7), as_count(experts, "experts", 1, 10**8 // rounds)
    rng = np.random.default_rng(seed)
    outcomes = rng.integers(2, size=rounds)
    bad = np.logical_xor.accumulate(rng.random(shape) < 0.1) ^ (rng.random(experts) < 0.5)
    poor = rng.uniform(as_number(bad_from, "bad_from", 0, 1), 1, shape)
    errors = np.where(bad, poor, np.minimum(rng.standard_exponential(shape) / 5, 1))
    return np.abs(outcomes[:, None] - errors), outcomes


def hidden_markov_experiment(
    runs: int = 30,
    seed: Seed = 0,
    bad_from: float = 0.5,
    rules: Mapping[str, ScoringRule | UpdateRule] | None = None,
    experts: int = 10,
    rounds: int = 10_000,
    eta: float = 0.01,
    progress: Progress = no_progress,
) -> pd.DataFrame:
    """Compare updates by the `ratio` of randomised weighted majority on simulated experts.

    Parameters
    ----------
    runs : int
        How many sequences to draw, from 1 to 100,000. Every update faces the same ones.
    seed, bad_from, experts, rounds
        As in `hidden_markov`.
    rules : mapping of str to ScoringRule or UpdateRule
        The updates, by the names of their columns. The default has the standard one, Brier,
        spherical, and Beta with α = 0.1, 0.5, 0.7 and 0.9.
    eta : float
        The learning rate, strictly between 0 and 1.

    Returns
    -------
    DataFrame
        A row for each run, and a column for each update. The experts are selfish, except in an
        extra first column, "Standard, honest".
    """
    if rules is None:
        rules = {"Standard, selfish": Standard(), **{rule.name: rule for rule in _RULES}}
    cases = {"Standard, honest": (Standard(), False), **{k: (v, True) for k, v in rules.items()}}
    rng, ratios = (
        np.random.default_rng(seed),
        np.empty((as_count(runs, "runs", 1, 10**5), len(cases))),
    )
    for run in range(runs):
        beliefs, outcomes = hidden_markov(experts, rounds, rng, bad_from)
        for k, (rule, selfish) in enumerate(cases.values()):
            progress((run + k / len(cases)) / runs)
            ratios[run, k] = weighted_majority(
                beliefs, outcomes, rule, eta, decision="randomised", selfish=selfish
            ).ratio
    return pd.DataFrame(ratios, columns=list(cases)).rename_axis("run")
