"""The statistics that the paper reports for its random linear maps, and ours beside them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..core.errors import InputError

_MEASURES = {"Inaccuracy": "inaccuracy", "Distance": "distance_to_fixed_point"}
_CAUSES = {"L": "operator_norm", "|p* - uniform|": "fixed_point_to_uniform"}
PUBLISHED = {
    "Inaccuracy: mean": 0.100,
    "Inaccuracy: standard deviation": 0.0770,
    "Inaccuracy: lower quartile": 0.0419,
    "Inaccuracy: median": 0.0759,
    "Inaccuracy: upper quartile": 0.138,
    "Inaccuracy on L: slope": 0.234,
    "Inaccuracy on L: correlation": 0.312,
    "Inaccuracy on |p* - uniform|: slope": 0.468,
    "Inaccuracy on |p* - uniform|: correlation": 0.411,
    "Distance: mean": 0.152,
    "Distance: standard deviation": 0.154,
    "Distance: lower quartile": 0.0442,
    "Distance: median": 0.0915,
    "Distance: upper quartile": 0.210,
    "Distance on L: slope": 0.440,
    "Distance on L: correlation": 0.294,
    "Distance on |p* - uniform|: slope": 0.751,
    "Distance on |p* - uniform|: correlation": 0.331,
    "Inaccuracy and distance: correlation": 0.958,
    "Slack of the bound in L: mean": 0.404,
    "Slack of the bound at the report: mean": 0.0644,
}
"""Oesterheld et al. (2023), sections 7.2 and C.2: Brier, five outcomes, 948 of 1,000 draws."""


@dataclass(frozen=True)
class Fit:
    """A least-squares line y = intercept + slope·x, as `fit` returns it.

    Attributes
    ----------
    slope : float
        How much y rises for each unit of x.
    intercept : float
        The line's y at x = 0.
    correlation : float
        Pearson's r, from −1 to 1.
    """

    slope: float
    intercept: float
    correlation: float


def fit(table: pd.DataFrame, x: str, y: str) -> Fit:
    """Regress one column on another by least squares, and return the `Fit`.

    Parameters
    ----------
    table : pandas.DataFrame
        Three or more rows, such as those of `random_linear_maps`.
    x : str
        The name of the column that explains.
    y : str
        The name of the column to be explained.
    """
    if len(table) < 3:
        raise InputError(f"A line needs at least 3 draws, not {len(table)}.")
    (xx, xy), (_, yy) = np.cov(table[x], table[y])
    slope = float(xy / xx)
    return Fit(
        slope, float(table[y].mean() - slope * table[x].mean()), float(xy / (xx * yy) ** 0.5)
    )


def summary(table: pd.DataFrame) -> "pd.Series[float]":
    """Return the statistics that the paper reports in sections 7.2 and C.2, as a labelled Series.

    Inaccuracy and distance each get a mean, a standard deviation and quartiles, and a slope and a
    correlation on L and on the fixed point's distance from the centre. Last come their correlation
    with each other, and the mean slack of the two bounds on inaccuracy.

    Parameters
    ----------
    table : pandas.DataFrame
        Three or more rows from `random_linear_maps`.
    """
    values: list[float] = []
    for column in _MEASURES.values():
        data = table[column]
        values += [data.mean(), data.std(), *data.quantile([0.25, 0.5, 0.75])]
        for cause in _CAUSES.values():
            line = fit(table, cause, column)
            values += [line.slope, line.correlation]
    values.append(fit(table, *_MEASURES.values()).correlation)
    values += [
        (table[name] - table["inaccuracy"]).mean() for name in ("inaccuracy_bound", "local_bound")
    ]
    return pd.Series(values, index=list(PUBLISHED))


def beside_the_paper(table: pd.DataFrame) -> pd.DataFrame:
    """Return the published statistics and our `summary`, in the columns "paper" and "ours".

    Parameters
    ----------
    table : pandas.DataFrame
        Rows from `random_linear_maps`. The paper's are for Brier and five outcomes, and cover 948
        of 1,000 draws.
    """
    return pd.DataFrame({"paper": pd.Series(PUBLISHED), "ours": summary(table)})
