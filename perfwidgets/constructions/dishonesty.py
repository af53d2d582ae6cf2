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
    """A contraction `f` under which `report` earns `gain` more than the only fixed point.

    The same report wins for every slope above `threshold`. The fixed point earns `honest`.
    """

    rule: ScoringRule
    f: Affine
    report: Array
    gain: float
    threshold: float
    honest: float

    def score(self, slope: float) -> float:
        """Return what the report earns if the map has another slope."""
        belief = Affine(self.f.fixed_point, slope)(self.report)
        return float(self.rule.expected_score(self.report, belief))


def beat_fixed_point(rule: ScoringRule, fixed_point: Sequence[float]) -> Beaten:
    """Build Proposition 1's map for a strictly proper rule and an interior fixed point.

    The report is halfway to the corner that makes G largest there. The slope is halfway from the
    threshold to 1; the paper's α is 1 − slope.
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
    """Build Proposition 3's map: slope 1 − ε up to a fixed point ζ from one end, then flat.

    The ramp leads down to whichever end the rule pays more for. For small enough ε the optimum is
    near that end.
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
    """Fixed points, best paid first.

    One is `extreme` if it is no mixture of the others, and `best` if none is paid more.
    """

    points: Array
    scores: Array
    extreme: Mask
    best: Mask


def rank_fixed_points(rule: ScoringRule, f: ResponseMap) -> Ranking:
    """Rank the honest reports by their score G(p); a continuum is represented by its corners.

    By Proposition 4, under a strictly proper rule the first is extreme.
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
