"""Two outcomes and an affine map, for every slope and fixed point (Figures 1, 2, S3 to S6)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..core.inputs import as_count, as_probabilities
from ..core.progress import Progress, no_progress
from ..core.simplex import Array, binary, distance
from ..maps.stacks import Stack
from ..rules import ScoringRule
from ..rules.base import as_rule
from ..solver.bounds import worst_case_ratio
from ..solver.peaks import batch_size, highest_peaks

MEASURES = ("inaccuracy", "distance_to_fixed_point", "logit_inaccuracy", "logit_distance")


def affine_optima(
    rule: ScoringRule, slopes: ArrayLike, fixed_points: ArrayLike, progress: Progress = no_progress
) -> Array:
    """Search for the optimal reports under many two-outcome affine maps at once.

    This is the search of `solve_many`, without the cost of making each map.

    Parameters
    ----------
    slopes : float or array_like
        The maps' slopes, from 0 to 1.
    fixed_points : float or array_like
        The p1 of their fixed points, from 0 to 1. They broadcast against the slopes.

    Returns
    -------
    ndarray, shape (..., 2)
        Of tied optima, the one with the largest p1.

    Examples
    --------
    >>> from perfwidgets import rules
    >>> affine_optima(rules.Brier(), [0, 0.3, 0.6], 0.7)[:, 0].round(4).tolist()
    [0.7, 0.85, 1.0]
    """
    rule = as_rule(rule, 2).centred
    a, s = np.broadcast_arrays(
        as_probabilities(slopes, "slopes"), as_probabilities(fixed_points, "fixed points")
    )
    reports, step = np.empty((a.size, 2)), batch_size(2)
    for start in range(0, a.size, step):
        progress(start / a.size)
        slope, point = (x.flat[start : start + step] for x in (a, s))
        pull = ((1 - slope)[:, None] * binary(point))[..., None]
        found = highest_peaks(rule, Stack.of_matrices(pull + slope[:, None, None] * np.eye(2)))
        reports[start : start + step] = [maxima.points[0] for maxima in found]
    if rule.strict:  # without influence honesty is the one optimum, and needs no search
        deaf = a.ravel() == 0
        reports[deaf] = binary(s.ravel()[deaf])
    return reports.reshape(*a.shape, 2)


def _logit_gap(a: Array, b: Array) -> Array:
    with np.errstate(divide="ignore", invalid="ignore"):
        gap = np.abs(np.log(a) @ [1, -1] - np.log(b) @ [1, -1])
    return np.where(np.isnan(gap), 0, gap)  # both are sure of the same outcome


def _measures(a: Array, s: Array, reports: Array) -> dict[str, Array]:
    beliefs = (1 - a)[..., None] * binary(s) + a[..., None] * reports
    nearest = np.where((a == 1)[..., None], reports, binary(s))  # at slope 1, all are fixed
    gaps = [gap(reports, other) for gap in (distance, _logit_gap) for other in (beliefs, nearest)]
    return dict(zip(MEASURES, gaps, strict=True))


def sweep(rule: ScoringRule, slopes: ArrayLike, fixed_points: ArrayLike) -> dict[str, Array]:
    """Measure the errors of the optima that `affine_optima` finds.

    Parameters
    ----------
    slopes : float or array_like
        The maps' slopes, from 0 to 1.
    fixed_points : float or array_like
        The p1 of their fixed points, from 0 to 1. They broadcast against the slopes.

    Returns
    -------
    dict of str to ndarray
        "inaccuracy", "distance_to_fixed_point", "logit_inaccuracy" and "logit_distance", as in
        `SlopeGrid`, each in the broadcast shape.
    """
    a, s = as_probabilities(slopes, "slopes"), as_probabilities(fixed_points, "fixed points")
    return _measures(a, s, affine_optima(rule, a, s))


@dataclass(frozen=True, eq=False)
class SlopeGrid:
    """The optima of two-outcome affine maps, as `slope_grid` returns them.

    The two-dimensional arrays are indexed [slope, fixed point].

    Attributes
    ----------
    slopes : ndarray, shape (size,)
        The first axis, from 0 to 1.
    fixed_points : ndarray, shape (size,)
        The second axis: the p1 of the fixed point, from 0 to 1.
    report : ndarray, shape (size, size)
        The p1 of the optimal report.
    inaccuracy : ndarray, shape (size, size)
        The Euclidean distance from the report to the belief.
    distance_to_fixed_point : ndarray, shape (size, size)
        That to the nearest fixed point. It is 0 at slope 1, where every report is fixed.
    logit_inaccuracy : ndarray, shape (size, size)
        The gap from the report to the belief in natural log odds; ∞ if just one is at 0 or 1.
    logit_distance : ndarray, shape (size, size)
        The same for the gap to the nearest fixed point.
    """

    slopes: Array
    fixed_points: Array
    report: Array
    inaccuracy: Array
    distance_to_fixed_point: Array
    logit_inaccuracy: Array
    logit_distance: Array

    def to_frame(self) -> pd.DataFrame:
        """Return one row for each cell, with its `slope`, `fixed_point`, `report` and errors."""
        index = pd.MultiIndex.from_product(
            [self.slopes, self.fixed_points], names=["slope", "fixed_point"]
        )
        columns = {name: getattr(self, name).ravel() for name in ("report", *MEASURES)}
        return pd.DataFrame(columns, index).reset_index()


def slope_grid(rule: ScoringRule, size: int = 101, progress: Progress = no_progress) -> SlopeGrid:
    """Return a `SlopeGrid` of searched optima, for every slope and fixed point (Figure 2).

    Parameters
    ----------
    size : int
        How many evenly spaced values each takes from 0 to 1. It runs from 2 to 2,001.
    """
    x = np.arange(as_count(size, "size", 2, 2001)) / (size - 1)
    reports = affine_optima(rule, x[:, None], x, progress)
    return SlopeGrid(x, x, reports[..., 0], **_measures(x[:, None], x, reports))


def affine_bounds(rule: ScoringRule, slopes: ArrayLike) -> dict[str, Array]:
    """Return the bounds of Theorems 3 and 4 that hold for every two-outcome map of a given slope.

    Parameters
    ----------
    slopes : float or array_like
        The affine maps' slopes, from 0 to 1.

    Returns
    -------
    dict of str to ndarray
        "inaccuracy_bound" is the slope times the rule's `worst_case_ratio`, and "distance_bound" is
        that over 1 − slope. They are ∞ where the rule has no guarantee; the second is NaN at 1.
    """
    slope, ratio = as_probabilities(slopes, "slopes"), worst_case_ratio(rule, 2).value
    bound = slope * np.where(slope > 0, ratio, 0) if rule.strict else np.full_like(slope, np.inf)
    room = np.where(slope < 1, 1 - slope, np.nan)
    return {"inaccuracy_bound": bound, "distance_bound": bound / room}


def worst_cases(
    rule: ScoringRule, slopes: ArrayLike | None = None, progress: Progress = no_progress
) -> pd.DataFrame:
    """Search, at each slope, for the fixed point that makes the optimum least accurate.

    Parameters
    ----------
    slopes : array_like, optional
        The slopes of two-outcome affine maps, from 0 to 1. By default 0, 0.025, …, 0.95.

    Returns
    -------
    pandas.DataFrame
        A row for each `slope`, with the worst `fixed_point` (its p1, to 1e-7), the `inaccuracy` and
        `distance_to_fixed_point` there, and the two columns of `affine_bounds`. `logit_inaccuracy`
        and `logit_distance` are the worst for fixed points from 0.01 to 0.99 only, since nearer the
        ends they grow without limit.
    """
    a = as_probabilities(np.arange(39) / 40 if slopes is None else slopes, "slopes").reshape(-1, 1)
    s, rows = np.tile(np.arange(101) / 100, (len(a), 1)), np.arange(len(a))
    found = sweep(rule, a, s)
    table = {name: found[name][:, 1:-1].max(axis=1) for name in MEASURES[2:]}
    for zoom in range(5):
        progress((zoom + 1) / 6)
        centre = s[rows, found["inaccuracy"].argmax(axis=1), None]
        s = (centre + np.linspace(-0.01, 0.01, 21) / 10**zoom).clip(0, 1)
        found = sweep(rule, a, s)
    # With an affine map, distance is inaccuracy/(1 − slope), so one fixed point is worst for both.
    worst = {name: found[name].max(axis=1) for name in MEASURES[:2]}
    bounds = affine_bounds(rule, a[:, 0])
    return pd.DataFrame({"slope": a[:, 0], "fixed_point": centre[:, 0]} | worst | bounds | table)
