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
    """f(p) = base + slope·min(|tangent·(p − base)|, 2ε)·normal.

    A report that moves sideways from `base`, either way, pushes the belief along `normal`.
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
    """The map `f`, under which no report with inaccuracy up to `epsilon` is optimal.

    Attributes
    ----------
    circle, anchor
        The circle around the centre, and the point of it where G is largest.
    arc, lure
        The stretch of the isoline of G that starts at the anchor, and its far end.
    ceiling, lure_score
        G(anchor), which no ε-accurate report beats, and the higher score of reporting the lure.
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
    """Build the map of Theorem 7 with Lipschitz constant min(L, 2), for L of 0.01 or more.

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
