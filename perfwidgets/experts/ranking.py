"""Ranking forecasters."""

import numpy as np
import pandas as pd
from scipy.special import softmax

from ..core.simplex import binary
from ..forecasts import Forecasts
from ..rules import ScoringRule
from ..rules.base import as_rule
from .majority import weighted_majority


def leaderboard(forecasts: Forecasts, rule: ScoringRule, eta: float = 0.1) -> pd.DataFrame:
    """Rank the forecasters by mean score, best first.

    `final_weight` is each one's share under weighted majority; an unbounded rule has none.
    """
    as_rule(rule, 2)
    p, r = forecasts.reports, forecasts.outcomes
    scores = [(rule.score(binary(column), 1 - r) / len(r)).sum() for column in p.T]
    columns = {
        "forecaster": forecasts.forecasters,
        "mean_score": scores,
        "absolute_loss": [np.abs(column - r).sum() for column in p.T],
    }
    if rule.bounded(2):
        columns["final_weight"] = softmax(weighted_majority(p, r, rule, eta).log_weights[-1])
    table = pd.DataFrame(columns)
    return table.sort_values("mean_score", ascending=False, kind="stable", ignore_index=True)
