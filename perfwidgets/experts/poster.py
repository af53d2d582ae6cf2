"""The authors' table of ratios, beside our recomputation."""

import pandas as pd

from ..core.progress import Progress, no_progress
from ..rules import Beta, Brier, Spherical
from .adversaries import greedy, lower_bound, worst_case
from .updates import update_rule

_PRINTED = {
    Beta(0.1): (2.3708, 2.4414, 2.33, 2.44),
    Beta(0.5): (2.2983, 2.3186, 2.25, 2.32),
    Beta(0.7): (2.2758, 2.2847, 2.25, 2.29),
    Beta(0.9): (2.2584, 2.2599, 2.25, 2.26),
    Brier(): (2.2507, 2.2502, 2.25, 2.25),
    Spherical(): (2.2071, 2.2070, 2.20, 2.20),
}


def poster_table(progress: Progress = no_progress) -> pd.DataFrame:
    """Recompute the poster's table (T = 10,000, η = 0.01) beside its printed entries.

    The thesis gives η = 0.0001, as a mean of 30 runs. Our greedy instance matches five printed
    entries at 0.01, and none at 0.0001.

    Returns
    -------
    DataFrame
        A line for each entry. `row` is "Greedy", "Simulation", "Lemma 16" or "2 + gap", and `rule`
        is a name. `ours` is rounded as the `poster` entry is, and `differs` compares the two.
    """
    rows = []
    for index, (rule, printed) in enumerate(_PRINTED.items()):
        progress(index / len(_PRINTED))
        gap = update_rule(rule).gap
        ours = (greedy(rule).ratio, worst_case(rule).ratio, lower_bound(rule), 2 + gap)
        names = ("Greedy", "Simulation", "Lemma 16", "2 + gap")
        for name, value, poster, decimals in zip(names, ours, printed, (4, 4, 2, 2), strict=True):
            shown = round(value, decimals)
            rows.append((name, rule.name, shown, poster, shown != poster))
    return pd.DataFrame(rows, columns=["row", "rule", "ours", "poster", "differs"])
