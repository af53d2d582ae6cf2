"""Two outcomes and an affine map, for every slope and fixed point (Figures 1, 2, S3 to S6)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..core.errors import InputError
from ..core.inputs import as_array, as_count
from ..core.progress import Progress, no_progress
from ..core.simplex import Array, binary, distance
from ..rules import ScoringRule
from ..rules.base import as_rule
from ..solver.bounds import worst_case_ratio
from ..solver.search.golden import golden_maximum
from ..solver.search.line import from_log_odds, line_grid

MEASURES = ("inaccuracy", "distance_to_fixed_point", "logit_inaccuracy", "logit_distance")
_CHUNK = 2048


def _shares(values: ArrayLike, name: str) -> Array:
    x = as_array(values, name)
    if not ((x >= 0) & (x <= 1)).all():
        raise InputError(f"The {name} must lie from 0 to 1, unlike {x[~((x >= 0) & (x <= 1))][0]}.")
    return x


def affine_optima(
    rule: ScoringRule, slopes: ArrayLike, fixed_points: ArrayLike, progress: Progress = no_progress
) -> Array:
    """Return the optimal reports, (..., 2), for slopes and fixed points (in p1) that broadcast.

    Of tied optima it returns the one with the largest p1. All the problems share one table of
    scores, which makes this hundreds of times faster than solving them one by one.
    """
    rule = as_rule(rule, 2).centred
    a, s = np.broadcast_arrays(_shares(slopes, "slopes"), _shares(fixed_points, "fixed points"))
    t, points = line_grid(not rule.bounded(2))
    kept = (np.abs(t) > 6) | ((points[:, 0] * 512) % 1 == 0)
    t, points = t[kept], points[kept]
    # The objective is (1 − a)·S(p, p*) + a·G(p): three fixed curves, mixed.
    table = np.vstack([rule.raw_scores(points).T, rule.raw_potential(points)]).clip(-1e300)
    reports = np.empty((a.size, 2))
    for start in range(0, a.size, _CHUNK):
        progress(start / a.size)
        part = slice(start, start + _CHUNK)
        reports[part] = _solve_many(rule, a.flat[part], s.flat[part], t, points, table)
    if rule.strict:  # without influence honesty is the one optimum, and needs no search
        deaf = a.ravel() == 0
        reports[deaf] = binary(s.ravel()[deaf])
    return reports.reshape(*a.shape, 2)


def _solve_many(
    rule: ScoringRule, a: Array, s: Array, t: Array, points: Array, table: Array
) -> Array:
    pull = (1 - a)[:, None] * binary(s)
    values = np.column_stack([pull, a]) @ table
    rising = values[:, 1:] > values[:, :-1]
    row, k = np.nonzero(rising[:, :-1] & ~rising[:, 1:])
    own_pull, own_slope, on_grid = pull[row], a[row, None], values[row, k + 1]

    def objective(x: Array) -> Array:
        p = from_log_odds(x)
        return rule.raw_expected_score(p, own_pull + own_slope * p)

    tops, heights = golden_maximum(objective, t[k], t[k + 2])
    moved = heights > on_grid + 8 * rule.noise * np.abs(on_grid)
    everyone = np.arange(len(a))
    row = np.concatenate([row, everyone, everyone])
    corners = np.repeat(points[[0, -1]], len(a), axis=0)
    found = np.vstack([np.where(moved[:, None], from_log_odds(tops), points[k + 1]), corners])
    heights = np.concatenate([np.where(moved, heights, on_grid), values[:, 0], values[:, -1]])
    best = np.full(len(a), -np.inf)
    np.maximum.at(best, row, heights)
    tied = heights >= best[row] - 50 * rule.noise * np.abs(best[row])
    # Among ties the largest p1 wins, and a corner beats a point that only rounding sets apart.
    order = np.lexsort((found.min(axis=1) == 0, found[:, 0].round(6), tied, row))
    return found[order[np.searchsorted(row[order], everyone, side="right") - 1]]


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
    """Return each of `MEASURES` at the optimum, for slopes and fixed points that broadcast."""
    a, s = _shares(slopes, "slopes"), _shares(fixed_points, "fixed points")
    return _measures(a, s, affine_optima(rule, a, s))


@dataclass(frozen=True, eq=False)
class SlopeGrid:
    """Arrays indexed [slope, fixed point]; `report` is p1. A logit gap to 0 or 1 is ∞."""

    slopes: Array
    fixed_points: Array
    report: Array
    inaccuracy: Array
    distance_to_fixed_point: Array
    logit_inaccuracy: Array
    logit_distance: Array

    def to_frame(self) -> pd.DataFrame:
        """Return one row for each cell."""
        index = pd.MultiIndex.from_product(
            [self.slopes, self.fixed_points], names=["slope", "fixed_point"]
        )
        columns = {name: getattr(self, name).ravel() for name in ("report", *MEASURES)}
        return pd.DataFrame(columns, index).reset_index()


def slope_grid(rule: ScoringRule, size: int = 101, progress: Progress = no_progress) -> SlopeGrid:
    """Solve a size × size grid of slopes and fixed points, each from 0 to 1."""
    x = np.arange(as_count(size, "size", 2, 2001)) / (size - 1)
    reports = affine_optima(rule, x[:, None], x, progress)
    return SlopeGrid(x, x, reports[..., 0], **_measures(x[:, None], x, reports))


def affine_bounds(rule: ScoringRule, slopes: ArrayLike) -> dict[str, Array]:
    """Return Theorem 3's "inaccuracy_bound" and Theorem 4's "distance_bound" at each slope.

    They hold for every fixed point, and are ∞ where the rule has no guarantee. The second is NaN
    at slope 1.
    """
    slope, ratio = _shares(slopes, "slopes"), worst_case_ratio(rule, 2).value
    bound = slope * np.where(slope > 0, ratio, 0) if rule.strict else np.full_like(slope, np.inf)
    room = np.where(slope < 1, 1 - slope, np.nan)
    return {"inaccuracy_bound": bound, "distance_bound": bound / room}


def worst_cases(
    rule: ScoringRule, slopes: ArrayLike | None = None, progress: Progress = no_progress
) -> pd.DataFrame:
    """Return for each slope the worst inaccuracy and distance over fixed points, and their bounds.

    The fixed point is found to 1e-7. The two logit columns cover fixed points from 0.01 to 0.99
    only: nearer the ends they grow without limit.
    """
    a = _shares(np.arange(39) / 40 if slopes is None else slopes, "slopes").reshape(-1, 1)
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
