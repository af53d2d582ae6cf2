"""Tools for the authors' open problems: relative weights, and more than two outcomes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..core.errors import InputError
from ..core.inputs import as_distribution, as_number
from ..core.progress import Progress, no_progress, stage
from ..core.simplex import Array
from ..forecasts import Forecasts
from ..rules import ScoringRule
from ..solver.search import maximise
from .adversaries import near_tie, worst_case
from .builtin import PowerLoss, WeightedScore
from .majority import weighted_majority
from .run import Run
from .updates import Rule, as_eta, as_probabilities, outcome_losses

_UPDATES = {"normalised": PowerLoss(2), "wsu": WeightedScore()}


def expected_share(
    report: ArrayLike,
    belief: float,
    rival: float,
    share: float = 0.5,
    eta: float = 0.5,
    update: str = "normalised",
) -> Array:
    """Return an expert's expected share of the weight after one round against a rival's report.

    The loss is Brier's. "normalised" multiplies the weights and rescales them. "wsu" is the
    weighted-score update of Freeman, Pennock, Podimata and Vaughan (2020).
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
    """Return the report that maximises `expected_share`."""
    found = maximise(lambda p: expected_share(p[..., 0], belief, rival, share, eta, update), 2)
    return belief if found.flat else float(found.points[0, 0])


def weighted_score_update(
    reports: ArrayLike | Forecasts,
    outcomes: ArrayLike | None = None,
    eta: float = 0.1,
    progress: Progress = no_progress,
) -> Run:
    """Predict the weighted mean, under quadratic loss, with shares that follow `WeightedScore`.

    The arguments are those of `weighted_majority`. For η ≤ ½, the loss over T rounds exceeds the
    best expert's by at most ηT + ln(n)/η. The same argument gives the run's `guarantee`, 1/(1 − η).
    """
    update = WeightedScore()
    return weighted_majority(reports, outcomes, update, eta, loss="quadratic", progress=progress)


def score_vote(
    reports: ArrayLike, outcomes: ArrayLike, rule: ScoringRule | None = None, eta: float = 0.1
) -> Run:
    """With K outcomes, predict the one under which the experts would lose least weight.

    This is `weighted_majority` with ``decision="score vote"``, for reports (T, n, K) and outcomes
    that count from 0. An expert's error is 1 less the chance that they gave to the outcome. Under
    the spherical rule, which is the default, the `guarantee` is 2 + √2 for any K.
    """
    return weighted_majority(reports, outcomes, rule, eta, decision="score vote")


def expected_weight(rule: ScoringRule, reports: ArrayLike, belief: ArrayLike, eta: float) -> Array:
    """Return what an expert with this belief expects each report to multiply their weight by."""
    losses = outcome_losses(rule, reports)
    return 1 - as_eta(eta) * losses @ as_distribution(belief, losses.shape[-1], "belief")


class Standing(NamedTuple):
    """For one way of deciding: the M/U that our attacks reach, and its proved limit, if any."""

    decision: str
    attack: float
    proved: float | None


def compare_decisions(rule: Rule, progress: Progress = no_progress) -> list[Standing]:
    """Run our two strongest attacks against the vote, the score vote and the score draw."""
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
