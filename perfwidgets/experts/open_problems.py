"""Tools for the authors' open problems: relative weights, and more than two outcomes."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from ..core.errors import InputError
from ..core.inputs import as_distribution, as_number, as_outcomes
from ..core.progress import Progress, no_progress, stage
from ..core.simplex import Array, Indices
from ..forecasts import Forecasts
from ..rules import ScoringRule, Spherical
from ..solver.search import maximise
from .adversaries import near_tie, worst_case
from .algorithm import SPHERICAL_FACTOR
from .majority import as_sequence
from .updates import Rule, as_eta, as_probabilities, outcome_losses


def _next_shares(shares: Array, losses: Array, eta: float, update: str) -> Array:
    if update == "normalised":
        weights = shares * (1 - eta * losses)
        return weights / weights.sum(axis=-1, keepdims=True)
    if update != "wsu":
        raise InputError(f"The update is 'normalised' or 'wsu', not {update!r}.")
    return shares * (1 - eta * (losses - (losses @ shares)[..., None]))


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
    both = np.stack([p, np.full_like(p, as_number(rival, "rival", 0, 1))], axis=-1)
    shares = np.array([as_number(share, "share", 0, 1), 1 - share])
    no, yes = (_next_shares(shares, (both - r) ** 2, as_eta(eta), update)[..., 0] for r in (0, 1))
    return b * yes + (1 - b) * no


def best_report_for_share(
    belief: float, rival: float, share: float = 0.5, eta: float = 0.5, update: str = "normalised"
) -> float:
    """Return the report that maximises `expected_share`."""
    found = maximise(lambda p: expected_share(p[..., 0], belief, rival, share, eta, update), 2)
    return belief if found.flat else float(found.points[0, 0])


@dataclass(frozen=True, eq=False)
class Aggregation:
    """The shares of weight (T + 1, n), the predictions and losses (T,), and each expert's total.

    `bound` is what `mistakes` is proved not to exceed, or None.
    """

    weights: Array
    predictions: Array | Indices
    losses: Array
    expert_losses: Array
    bound: float | None

    @property
    def mistakes(self) -> float:
        """The algorithm's total loss."""
        return float(self.losses.sum())


def weighted_score_update(
    reports: ArrayLike | Forecasts,
    outcomes: ArrayLike | None = None,
    eta: float = 0.1,
    progress: Progress = no_progress,
) -> Aggregation:
    """Predict the weighted mean, under quadratic loss, with shares that follow the "wsu" update.

    For η ≤ ½ the loss exceeds the best expert's by at most ηT + ln(n)/η. The result of
    `read_forecasts` may stand for both arguments, if everyone answered every yes-or-no question.
    """
    if isinstance(reports, Forecasts):
        if outcomes is not None or not (reports.complete and reports.binary):
            raise InputError(
                "Give the forecasts alone, with two options and nobody absent. For others, use "
                "weighted_majority."
            )
        return weighted_score_update(reports.reports, reports.outcomes, eta, progress)
    if outcomes is None:
        raise InputError("Give the outcomes after the reports.")
    (p, r), eta = as_sequence(reports, outcomes), as_eta(eta)
    losses, (rounds, n) = (p - r[:, None]) ** 2, p.shape
    logs = np.full((rounds + 1, n), -math.log(n))
    for t in range(rounds):
        if t % 1000 == 0:
            progress(t / rounds)
        shares = np.exp(logs[t])
        logs[t + 1] = logs[t] + np.log1p(-eta * (losses[t] - losses[t] @ shares / shares.sum()))
    weights, totals = softmax(logs, axis=1), losses.sum(axis=0)
    predictions = (weights[:-1] * p).sum(axis=1)
    bound = float(totals.min()) + eta * rounds + math.log(n) / eta if eta <= 0.5 else None
    return Aggregation(weights, predictions, (predictions - r) ** 2, totals, bound)


def score_vote(
    reports: ArrayLike, outcomes: ArrayLike, rule: ScoringRule | None = None, eta: float = 0.1
) -> Aggregation:
    """With K outcomes, predict the one under which the experts would lose least weight.

    Reports are (T, n, K), and outcomes count from 0. An expert's loss is 1 less the probability
    given to the outcome. The bound is for the spherical rule, which is the default, and η ≤ ½.
    """
    rule, p, eta = Spherical() if rule is None else rule, as_distribution(reports), as_eta(eta)
    r = as_outcomes(outcomes, p.shape[-1])
    if p.ndim != 3 or r.shape != p.shape[:1]:
        raise InputError(f"Give reports (T, n, K) and outcomes (T,), not {p.shape} and {r.shape}.")
    losses, rounds = outcome_losses(rule, p), np.arange(len(p))
    logs = np.cumsum(np.log1p(-eta * losses[rounds, :, r]), axis=0)
    weights = softmax(np.vstack([np.zeros(p.shape[1]), logs]), axis=1)
    predictions = np.einsum("ti,tik->tk", weights[:-1], losses).argmin(axis=1)
    totals = (1 - p[rounds, :, r]).sum(axis=0)
    budget = (1 + eta) * float(totals.min()) + math.log(p.shape[1]) / eta
    bound = SPHERICAL_FACTOR * budget if rule == Spherical() and eta <= 0.5 else None
    return Aggregation(weights, predictions, 1.0 * (predictions != r), totals, bound)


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
