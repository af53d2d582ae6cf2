"""The three-outcome map that defeats any strictly proper rule: Theorem 7."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.inputs import as_number
from ..core.simplex import Array, Mask
from ..intervals.algebra import Expr, weighted
from ..intervals.functions import absolute, minimum
from ..maps import ResponseMap
from ..rules import ScoringRule
from .isolines import RADIUS, circle, straight_stretch


@dataclass(frozen=True, repr=False)
class Fold(ResponseMap, home="pw.constructions"):
    """The three-outcome map f(p) = base + slope·min(abs(tangent·(p − base)), 2ε)·normal.

    A report that moves sideways from `base`, either way, pushes the belief along `normal`.
    `three_outcome_adversary` chooses the parameters; they are not checked here.

    Parameters
    ----------
    base : tuple of 3 floats
        The fixed point.
    tangent, normal : tuple of 3 floats
        Unit vectors at right angles to each other, whose entries sum to 0.
    slope : float
        The Lipschitz constant L.
    epsilon : float
        ε. The push stops growing once the report is 2ε to the side.
    """

    base: tuple[float, ...]
    tangent: tuple[float, ...]
    normal: tuple[float, ...]
    slope: float
    epsilon: float
    n = 3
    lipschitz_exact = True

    @property
    def lipschitz(self) -> float:
        return self.slope

    @property
    def landmarks(self) -> Array:
        # The whole effect can be far smaller than the spacing of the search's own sample.
        steps = [(side, 2 * self.slope) for side in (-2, 2)] + [(0, 0)]
        return self.base + self.epsilon * np.array(steps) @ [self.tangent, self.normal]

    def _sideways(self, p: Array) -> Array:
        return (p - self.base) @ np.array(self.tangent)

    def expressions(self, p: Sequence[Expr]) -> list[Expr]:
        side = weighted((t, x - b) for t, x, b in zip(self.tangent, p, self.base, strict=True))
        lift = self.slope * minimum(absolute(side), 2 * self.epsilon)
        return [b + lift * k for b, k in zip(self.base, self.normal, strict=True)]

    def raw_belief(self, p: Array) -> Array:
        lift = self.slope * np.minimum(np.abs(self._sideways(p)), 2 * self.epsilon)
        return self.base + lift[..., None] * self.normal

    def raw_jacobian(self, p: Array) -> Array:
        side = self._sideways(p)
        rate = self.slope * np.sign(side) * (np.abs(side) < 2 * self.epsilon)
        return rate[..., None, None] * np.outer(self.normal, self.tangent)

    def raw_differentiable(self, p: Array) -> Mask:
        side = np.abs(self._sideways(p))
        return np.minimum(side, np.abs(side - 2 * self.epsilon)) > 1e-8


@dataclass(frozen=True, eq=False)
class Adversary:
    """Theorem 7's map for one rule, with the steps of its construction.

    Attributes
    ----------
    f : Fold
        The map.
    epsilon : float
        Under `f`, no report with inaccuracy up to this ε is optimal.
    circle : ndarray, shape (241, 3)
        Lemma 10's circle around the centre, of radius √6/12.
    anchor : ndarray, shape (3,)
        The point of the circle where G is largest.
    arc : ndarray, shape (21, 3)
        The stretch of the isoline of G that starts at the anchor.
    lure : ndarray, shape (3,)
        The far end of the arc.
    ceiling : float
        G(anchor), which no ε-accurate report beats.
    lure_score : float
        The expected score of reporting the lure, which is above the ceiling.
    """

    f: Fold
    epsilon: float
    circle: Array
    anchor: Array
    arc: Array
    lure: Array
    ceiling: float
    lure_score: float


def three_outcome_adversary(rule: ScoringRule, lipschitz: float) -> Adversary:
    """Build the map of Theorem 7, under which a three-outcome rule rewards an inaccurate report.

    Parameters
    ----------
    rule : ScoringRule
        It must be strictly proper.
    lipschitz : float
        L, 0.01 or more. The map's Lipschitz constant is min(L, 2).

    Returns
    -------
    Adversary
        The map `f`, and the inaccuracy `epsilon` that every optimum exceeds.

    Examples
    --------
    >>> from perfwidgets import rules
    >>> round(three_outcome_adversary(rules.Brier(), 1).epsilon, 7)
    0.0124703
    """
    slope = min(as_number(lipschitz, "lipschitz", 0.01), 2)
    stretch = straight_stretch(rule, math.atan(slope / 4) * RADIUS / 2)
    anchor, lure, uphill = stretch.arc[0], stretch.arc[-1], stretch.uphill[0]
    epsilon = float((lure - anchor) @ stretch.sideways) / 2
    base, sideways, up = (
        tuple(x.tolist()) for x in (anchor - epsilon * slope * uphill, stretch.sideways, uphill)
    )
    f = Fold(base, sideways, up, slope, epsilon)
    ceiling, lure_score = float(rule.potential(anchor)), float(rule.expected_score(lure, f(lure)))
    return Adversary(f, epsilon, circle(RADIUS), anchor, stretch.arc, lure, ceiling, lure_score)
