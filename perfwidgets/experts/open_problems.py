"""Tools for the authors' open problems: relative weights, and more than two outcomes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..core.errors import InputError
from ..core.inputs import as_distribution, as_number, as_probabilities
from ..core.progress import Progress, no_progress, stage
from ..core.simplex import Array
from ..forecasts import Forecasts
from ..rules import ScoringRule
from ..solver.search import maximise
from .adversaries import near_tie, worst_case
from .builtin import PowerLoss, WeightedScore
from .majority import weighted_majority
from .run import Run
from .updates import Rule, as_eta, outcome_losses

_UPDATES = {"normalised": PowerLoss(2), "wsu": WeightedScore()}


def expected_share(
    report: ArrayLike,
    belief: float,
    rival: float,
    share: float = 0.5,
    eta: float = 0.5,
    update: str = "normalised",
) -> Array:
    """Return an expert's expected share of the weight after one round against one rival.

    The loss is Brier's. Every report and belief is a chance that the outcome is 1.

    Parameters
    ----------
    report : array_like
        The reports to try, in any shape. The result has that shape too.
    belief : float
        What the expert believes.
    rival : float
        What the rival reports.
    share : float
        The expert's share before the round, from 0 to 1. The rival has the rest.
    eta : float
        The learning rate, strictly between 0 and 1.
    update : str
        "normalised" multiplies each weight by 1 − η × its loss, and rescales them. "wsu" is
        `WeightedScore`, the update of Freeman, Pennock, Podimata and Vaughan (2020).
    """
    p, b = as_probabilities(report, "reports"), as_number(belief, "belief", 0, 1)
    if update not in _UPDATES:
        raise InputError(f"The update is 'normalised' or 'wsu', not {update!r}.")
    both = np.column_stack([p.ravel(), np.full(p.size, as_number(rival, "rival", 0, 1))])
    shares = np.tile([as_number(share, "share", 0, 1), 1 - share], (p.size, 1))

    def after(outcome: int) -> Array:
        logs = _UPDATES[update].log_factors(
            both, np.full((p.size, 1), outcome), as_eta(eta), shares
        )
        weights = shares * np.exp(logs)
        return weights[:, 0] / weights.sum(axis=1)

    return (b * after(1) + (1 - b) * after(0)).reshape(p.shape)[()]


def best_report_for_share(
    belief: float, rival: float, share: float = 0.5, eta: float = 0.5, update: str = "normalised"
) -> float:
    """Search for the report that maximises `expected_share`. If all tie, return the belief.

    Parameters
    ----------
    belief, rival, share, eta, update
        As in `expected_share`.

    Examples
    --------
    >>> from perfwidgets import experts
    >>> round(experts.best_report_for_share(0.7, rival=1), 3)
    0.668
    >>> round(experts.best_report_for_share(0.7, rival=1, update="wsu"), 3)
    0.7
    """
    found = maximise(lambda p: expected_share(p[..., 0], belief, rival, share, eta, update), 2)
    return belief if found.flat else float(found.points[0, 0])


def weighted_score_update(
    reports: ArrayLike | Forecasts,
    outcomes: ArrayLike | None = None,
    eta: float = 0.1,
    progress: Progress = no_progress,
) -> Run:
    """Predict the weighted mean, under quadratic loss, with shares that follow `WeightedScore`.

    For η ≤ ½, the loss over T rounds exceeds the best expert's by at most ηT + ln(n)/η. We use the
    same argument for the run's `guarantee`, 1/(1 − η), which is ours and not the authors'.

    Parameters
    ----------
    reports, outcomes, eta
        As in `weighted_majority`, with two options.

    Returns
    -------
    Run

    Examples
    --------
    >>> from perfwidgets import experts
    >>> experts.weighted_score_update([[0.9, 0.2]], [1], eta=0.5).final_weights
    array([0.57875, 0.42125])
    """
    update = WeightedScore()
    return weighted_majority(reports, outcomes, update, eta, loss="quadratic", progress=progress)


def score_vote(
    reports: ArrayLike, outcomes: ArrayLike, rule: ScoringRule | None = None, eta: float = 0.1
) -> Run:
    """With K outcomes, predict the one under which the experts would lose least weight.

    This is `weighted_majority` with ``decision="score vote"``. An expert's error is 1 less the
    chance that they gave to the outcome.

    Parameters
    ----------
    reports : array_like, shape (T, n, K)
        Each of n experts' distribution in each of T rounds.
    outcomes : array_like, shape (T,)
        The index of what happened, from 0.
    rule : ScoringRule
        A bounded rule. Under the default, spherical, the `guarantee` is 2 + √2 for any K.
    eta : float
        The learning rate, strictly between 0 and 1.

    Returns
    -------
    Run
    """
    return weighted_majority(reports, outcomes, rule, eta, decision="score vote")


def expected_weight(rule: ScoringRule, reports: ArrayLike, belief: ArrayLike, eta: float) -> Array:
    """Return what an expert with this belief expects each report to multiply their weight by.

    This is `UpdateRule.expected_factor` for any number K of outcomes.

    Parameters
    ----------
    rule : ScoringRule
        A bounded rule, scaled as in `outcome_losses`.
    reports : array_like, shape (..., K)
        The distributions to try. The result has one number for each.
    belief : array_like, shape (K,)
        The distribution of the outcome, as the expert sees it.
    eta : float
        The learning rate, strictly between 0 and 1.
    """
    losses = outcome_losses(rule, reports)
    return 1 - as_eta(eta) * losses @ as_distribution(belief, losses.shape[-1], "belief")


class Standing(NamedTuple):
    """How one way of deciding fares in `compare_decisions`.

    Attributes
    ----------
    decision : str
        "vote", "score vote" or "score draw".
    attack : float
        The largest M/U that our attacks reach: a run's `mistakes` over its last `budget`.
    proved : float or None
        The proved limit on M/U, if there is one.
    """

    decision: str
    attack: float
    proved: float | None


def compare_decisions(rule: Rule, progress: Progress = no_progress) -> list[Standing]:
    """Run our two strongest attacks against the vote, the score vote and the score draw.

    They are `worst_case` with the split "strongest", and `near_tie`, both at η = 0.02. Each is
    built against the vote, and replayed for the other two.

    Parameters
    ----------
    rule : ScoringRule or UpdateRule
        It must be symmetric, with a positive gap.

    Returns
    -------
    list of Standing
        One for each decision, in that order.
    """
    attacks = [
        worst_case(rule, 5000, 0.02, "strongest", stage(progress, 0, 2)),
        near_tie(rule, 20_000, 0.02, stage(progress, 1, 2)),
    ]
    standings = []
    for decision in ("vote", "score vote", "score draw"):
        runs = [run.replay(decision) for run in attacks]
        worst = max(run.mistakes / float(run.budget[-1]) for run in runs)
        standings.append(Standing(decision, worst, runs[0].guarantee.value))
    return standings
