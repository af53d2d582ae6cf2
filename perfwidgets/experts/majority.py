"""Weighted majority: its arguments, and the choice of a way to run it."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..core.errors import InputError
from ..core.inputs import as_array, as_distribution, as_outcomes, as_probabilities
from ..core.progress import Progress, no_progress
from ..core.simplex import Array, Indices, frozen
from ..forecasts import Forecasts
from ..rules import ScoringRule, Spherical
from .algorithm import Algorithm
from .run import Run
from .updates import UpdateRule, as_eta, update_rule
from .weights import DenseWeights, weigh


def _aligned(reports: ArrayLike, outcomes: ArrayLike) -> ArrayLike:
    """Put labelled outcomes in the order of the reports' rows, if they have the same labels."""
    if isinstance(reports, pd.DataFrame) and isinstance(outcomes, pd.Series):
        rounds = reports.index
        if rounds.is_unique and len(rounds) == len(outcomes) and rounds.isin(outcomes.index).all():
            return outcomes.loc[rounds]
    return outcomes


def _check_shapes(p: Array, r: Indices) -> None:
    if p.ndim != 2 or r.shape != p.shape[:1] or not p.size:
        raise InputError(
            "The reports need one row per round and one column per expert, and the outcomes one "
            f"entry per round; their shapes are {p.shape} and {r.shape}."
        )


def _as_forecasts(p: Array, outcomes: ArrayLike) -> Forecasts:
    """Return reports (T, n) or (T, n, K), with NaN for the absent, as forecasts."""
    absent = np.asarray(np.isnan(p).all(axis=2) if p.ndim == 3 else np.isnan(p))
    r = as_outcomes(outcomes, p.shape[2] if p.ndim == 3 else 2)
    _check_shapes(absent.astype(float), r)
    if (empty := absent.all(axis=1)).any():
        raise InputError(f"No expert reports in the round at index {empty.argmax()}. Leave it out.")
    if p.ndim == 2:
        as_probabilities(np.where(absent, 0, p), "reports")
        return Forecasts.from_arrays(p, 1 - r)
    p = p.copy()
    p[~absent] = as_distribution(p[~absent])
    return Forecasts.from_arrays(p, r)


def weighted_majority(
    reports: ArrayLike | Forecasts,
    outcomes: ArrayLike | None = None,
    rule: ScoringRule | UpdateRule | None = None,
    eta: float = 0.1,
    *,
    decision: str | None = None,
    theta: float = 0,
    selfish: bool = False,
    loss: str = "absolute",
    progress: Progress = no_progress,
) -> Run:
    """Combine experts' reports round by round, giving more weight to those who have done well.

    Parameters
    ----------
    reports : array_like or Forecasts
        Shape (T, n): in each of T rounds, each of n experts' chance that the outcome is 1. NaN is
        an absent expert. With K options it is (T, n, K). The result of `read_forecasts` stands for
        the outcomes too, and saves the memory of the empty cells.
    outcomes : array_like, shape (T,)
        1 or 0. With K options, the index of the one that happened.
    rule : ScoringRule or UpdateRule
        What the experts are charged. A scoring rule must be bounded. The default is spherical.
    eta : float
        The learning rate η, strictly between 0 and 1: a weight is multiplied by 1 − η × its charge.
    decision : str
        How the algorithm predicts. The default is "vote" under absolute loss, and "average" under
        quadratic loss.

        - `"vote"` says 1 if the weighted mean report is at least ½. A tie says 1, and a vote that
          only rounding could decide is a tie.
        - `"randomised"` says 1 with that mean as its chance.
        - `"average"` predicts the mean itself.
        - `"score vote"` picks the outcome that would bring the experts the smaller weighted loss.
        - `"score draw"` says 1 with chance A₀/(A₀ + A₁), where Aᵣ is that loss under outcome r.

        With more than two options, it is "vote", for the highest weighted mean, or "score vote".
        A tie then goes to the first option.
    theta : float
        From 0 to ½, with "randomised" only. A mean within θ of 0 or 1 is voted on outright.
    selfish : bool
        If true, the first argument holds beliefs, and each expert reports what pays best. It is for
        two options.
    loss : str
        How the algorithm and the experts are judged: "absolute", or with two options "quadratic".
        It does not change what the experts are charged.

    Returns
    -------
    Run

    Examples
    --------
    >>> from perfwidgets import experts
    >>> run = experts.weighted_majority([[0.9, 0.2], [0.8, 0.1]], [1, 0])
    >>> run.predictions.tolist(), run.mistakes
    ([1.0, 0.0], 0.0)
    """
    update = update_rule(Spherical() if rule is None else rule)
    decision = decision or ("average" if loss == "quadratic" else "vote")
    algorithm = Algorithm(update, as_eta(eta), decision, theta, selfish, loss)
    if isinstance(reports, Forecasts):
        if outcomes is not None:
            raise InputError("The forecasts hold their own outcomes. Give the rule as rule=.")
        return Run(algorithm, weigh(update, algorithm.eta, reports, selfish, progress))
    if outcomes is None:
        raise InputError("Give the outcomes after the reports.")
    p, r = as_array(reports, "reports"), _aligned(reports, outcomes)
    if p.ndim == 3 or update.sees_others or np.isnan(p).any():
        return Run(algorithm, weigh(update, algorithm.eta, _as_forecasts(p, r), selfish, progress))
    p, r = frozen(as_probabilities(p, "reports")), as_outcomes(r, 2)
    _check_shapes(p, r)
    r.flags.writeable = False
    return Run(algorithm, DenseWeights(update, algorithm.eta, p, r, selfish, progress))
