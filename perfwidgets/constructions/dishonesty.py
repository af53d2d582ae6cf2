"""What the convexity of G does to fixed points: Propositions 1, 3 and 4."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.differences import towards_corners
from ..core.errors import InputError
from ..core.inputs import as_number, as_point, show
from ..core.simplex import Array, Mask, binary, distance
from ..maps import Affine, PiecewiseLinear, ResponseMap
from ..maps.base import as_map
from ..rules import ScoringRule
from ..rules.base import as_rule, as_strict_rule
from ..solver.fixed_points import fixed_points, nearest_mixture

_BLUR = 1e-9
"""How far a searched fixed point may be off. Scores tie if such a move could reorder them."""


@dataclass(frozen=True, eq=False)
class Beaten:
    """A world in which a lie earns more than the only fixed point, from `beat_fixed_point`.

    Attributes
    ----------
    f : maps.Affine
        A contraction towards the fixed point.
    report : ndarray, shape (n,)
        The lie. It need not be the optimal one.
    gain : float
        How much more it earns than the fixed point, in expected score.
    threshold : float
        The same report wins for every slope above this.
    honest : float
        What the fixed point earns, whatever the slope.
    """

    rule: ScoringRule
    f: Affine
    report: Array
    gain: float
    threshold: float
    honest: float

    def score(self, slope: float) -> float:
        """Return what the report earns if the map has another slope, up to 1."""
        belief = Affine(self.f.fixed_point, slope)(self.report)
        return float(self.rule.expected_score(self.report, belief))


def beat_fixed_point(rule: ScoringRule, fixed_point: Sequence[float]) -> Beaten:
    """Build Proposition 1's map, under which a lie beats the only fixed point.

    The report is halfway to the corner that makes G largest there. The slope is halfway from the
    threshold to 1; the paper's α is 1 − slope.

    Parameters
    ----------
    rule : ScoringRule
        It must be strictly proper.
    fixed_point : array_like, shape (n,)
        A distribution with every entry above 0.

    Returns
    -------
    Beaten
        The map, the report and its gain.

    Examples
    --------
    >>> from perfwidgets import rules
    >>> beaten = beat_fixed_point(rules.Brier(), (0.7, 0.3))
    >>> beaten.report.round(6).tolist(), round(beaten.gain, 6)
    ([0.85, 0.15], 0.0825)
    """
    point = np.array(as_point(fixed_point, name="fixed point"))
    centred = as_strict_rule(rule, len(point)).centred
    if point.min() <= 0:
        raise InputError(
            f"The fixed point {show(point)} is on a face; every entry must be above 0."
        )
    options = towards_corners(point, 0.5)
    report = options[centred.potential(options).argmax()]
    honest, bold, missed = centred.expected_score([point, report, report], [point, report, point])
    # The report's score is linear in the slope: `missed` at slope 0 and `bold` at slope 1.
    threshold = float((honest - missed) / (bold - missed))
    f = Affine(point.tolist(), (1 + threshold) / 2)
    gain = float(centred.expected_score(report, f(report)) - honest)
    return Beaten(rule, f, report, gain, threshold, float(honest) + rule.offset)


def ramp(rule: ScoringRule, zeta: float, epsilon: float) -> PiecewiseLinear:
    """Build Proposition 3's map, whose optimum is nearly accurate but far from the fixed point.

    From the end of the line that the rule pays more for, it has slope 1 − ε as far as the fixed
    point, and is then flat. For small enough ε, the optimum is near that first end.

    Parameters
    ----------
    rule : ScoringRule
        It must be strictly proper, and take two outcomes.
    zeta : float
        How far the fixed point is from the other end, in p1, from 1e-9 to 0.5.
    epsilon : float
        ε, by which the slope falls short of 1, from 1e-12 to 1.
    """
    as_strict_rule(rule, 2)
    zeta = as_number(zeta, "zeta", 1e-9, 0.5)
    lift = as_number(epsilon, "epsilon", 1e-12, 1) * (1 - zeta)
    low, high = rule.centred.potential(binary([zeta / 4, 1 - zeta / 4]))
    if low >= high - 1e-12 * abs(high):
        return PiecewiseLinear((0, 1 - zeta, 1), (lift, 1 - zeta, 1 - zeta))
    return PiecewiseLinear((0, zeta, 1), (zeta, zeta, 1 - lift))


@dataclass(frozen=True, eq=False)
class Ranking:
    """Fixed points, best paid first, as `rank_fixed_points` returns them.

    Attributes
    ----------
    points : ndarray, shape (k, n)
        The fixed points; of a continuum, the corners.
    scores : ndarray, shape (k,)
        G at each, which is what it earns.
    extreme : ndarray of bool, shape (k,)
        Whether each is no mixture of the others.
    best : ndarray of bool, shape (k,)
        Whether each ties for the highest score.
    """

    points: Array
    scores: Array
    extreme: Mask
    best: Mask


def rank_fixed_points(rule: ScoringRule, f: ResponseMap) -> Ranking:
    """Return the `Ranking` of a map's honest reports by their score G(p).

    By Proposition 4, under a strictly proper rule the first is extreme. The points are those that
    `perfwidgets.fixed_points` finds.
    """
    centred = as_rule(rule, as_map(f).n).centred
    points = np.vstack([np.empty((0, f.n)), *(entry.corners for entry in fixed_points(f))])
    scores = centred.potential(points)
    order = np.argsort(-scores, kind="stable")
    points, scores = points[order], scores[order]
    blur = np.abs(centred.potential(towards_corners(points[:1], _BLUR)) - scores[:1, None]).max(
        initial=0
    )
    tie = blur + 8 * rule.noise * np.abs(scores[:1])
    extreme = [
        len(points) == 1 or distance(nearest_mixture(np.delete(points, i, axis=0), p), p) > 1e-7
        for i, p in enumerate(points)
    ]
    best = scores >= scores[:1] - tie
    return Ranking(points, scores + rule.offset, np.array(extreme, dtype=bool), best)
