"""Calibration: how often things happened, against the chances given to them."""

import numpy as np
import pandas as pd

from ..core.errors import InputError
from ..core.inputs import as_count
from ..core.names import quoted
from ..forecasts import Forecasts
from .ranking import as_forecasts

_Z = 1.96


def calibration(forecasts: Forecasts, forecaster: str, bins: int = 5) -> pd.DataFrame:
    """Compare the chances that one person gave with how often those things happened.

    With more than two options, every option's chance is counted. This is not the map f: it does not
    say what would have happened after another forecast.

    Parameters
    ----------
    forecasts : Forecasts
        The result of `read_forecasts`.
    forecaster : str
        One of its `forecasters`, spelled exactly.
    bins : int
        The number of equal parts into which the chances from 0 to 1 are cut; at most 100.

    Returns
    -------
    DataFrame
        A row for each bin that holds any chances. `count` is their number, `forecast` their mean,
        and `frequency` the share that came true, with Wilson's 95% interval from `low` to `high`.
    """
    data, bins = as_forecasts(forecasts), as_count(bins, "bins", 1, 100)
    if forecaster not in data.forecasters:
        names = quoted(data.forecasters)
        raise InputError(f"No forecaster is named {forecaster!r}. There are: {names}.")
    index, sums = data.forecasters.index(forecaster), np.zeros((3, bins))
    for block in data.blocks():
        rows, place = np.nonzero(block.who == index)
        size = block.chances.shape[2]
        counted = np.arange(1 if size == 2 else size)
        p, true = block.chances[rows, place][:, counted], block.happened[rows, None] == counted
        where = np.minimum((p.ravel() * bins).round(9).astype(np.intp), bins - 1)
        sums += [np.bincount(where, x, bins) for x in (None, p.ravel(), true.ravel())]
    count, said, came = sums[:, sums[0] > 0]
    middle = (came + _Z**2 / 2) / (count + _Z**2)
    margin = _Z * np.sqrt(came * (count - came) / count + _Z**2 / 4) / (count + _Z**2)
    return pd.DataFrame(
        {
            "forecast": said / count,
            "count": count.astype(np.intp),
            "frequency": came / count,
            "low": (middle - margin).clip(0, 1),
            "high": (middle + margin).clip(0, 1),
        }
    )
