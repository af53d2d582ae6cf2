"""The three-outcome map that defeats any strictly proper rule: Lemma 10 and Theorem 7."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.inputs import as_number
from ..core.simplex import Array, Mask, distance
from ..intervals.algebra import Expr, weighted
from ..intervals.functions import absolute, minimum
from ..maps import ResponseMap
from ..rules import ScoringRule
from ..rules.base import as_strict_rule
from ..solver.search.golden import golden_maximum

RADIUS = math.sqrt(6) / 12
"""Half the distance from the centre of the triangle to an edge."""
_AXES = np.array([[-2, 1, 1], [0, math.sqrt(3), -math.sqrt(3)]]) / math.sqrt(6)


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


def _on_circle(angle: Array) -> Array:
    return 1 / 3 + RADIUS * np.stack([np.cos(angle), np.sin(angle)], axis=-1) @ _AXES


def _highest_angle(rule: ScoringRule) -> float:
    """Return where G peaks on the circle; of tied places, the first."""
    angles = np.linspace(0, 2 * np.pi, 720, endpoint=False)
    values = rule.raw_potential(_on_circle(angles))
    rough = 1e-14 * np.abs(values).max()
    first = int((values >= values.max() - rough).argmax())
    peaks = np.argsort(-values)[:8]
    tops, heights = golden_maximum(
        lambda a: rule.raw_potential(_on_circle(a)), angles[peaks] - 0.01, angles[peaks] + 0.01
    )
    return float(tops[heights.argmax()] if heights.max() > values[first] + rough else angles[first])


def _isoline(rule: ScoringRule, anchor: Array, tangent: Array, normal: Array, side: Array) -> Array:
    """Return the isoline at given sideways distances, between the tangent and the circle."""
    outer, inner = np.zeros_like(side), RADIUS - np.sqrt(RADIUS**2 - side**2)
    on_tangent, level = anchor + side[:, None] * tangent, rule.raw_potential(anchor)
    for _ in range(36):
        depth = (outer + inner) / 2
        above = rule.raw_potential(on_tangent - depth[:, None] * normal) > level
        outer, inner = np.where(above, depth, outer), np.where(above, inner, depth)
    return on_tangent - outer[:, None] * normal


def three_outcome_adversary(rule: ScoringRule, lipschitz: float) -> Adversary:
    """Build the map of Theorem 7 with Lipschitz constant min(L, 2), for L of 0.01 or more.

    >>> from perfwidgets import rules
    >>> round(three_outcome_adversary(rules.Brier(), 1).epsilon, 7)
    0.0124703
    """
    centred = as_strict_rule(rule, 3).centred
    slope = min(as_number(lipschitz, "lipschitz", 0.01), 2)
    length = math.atan(slope / 4) * RADIUS / 2
    angle = _highest_angle(centred)
    anchor, ahead = _on_circle(np.array([angle, angle + np.pi / 2]))
    normal, tangent = (anchor - 1 / 3) / RADIUS, (ahead - 1 / 3) / RADIUS
    side = np.linspace(0, length, 201)
    line = _isoline(centred, anchor, tangent, normal, side)
    travelled = np.append(0, np.cumsum(distance(line[1:], line[:-1])))
    reach = float(np.interp(length, travelled, side))
    arc = _isoline(centred, anchor, tangent, normal, np.linspace(0, reach, 21))
    base = anchor - reach / 2 * slope * normal
    f = Fold(
        tuple(base.tolist()), tuple(tangent.tolist()), tuple(normal.tolist()), slope, reach / 2
    )
    circle = _on_circle(np.linspace(0, 2 * np.pi, 241))
    ceiling, lure_score = rule.potential(anchor), rule.expected_score(arc[-1], f(arc[-1]))
    return Adversary(f, reach / 2, circle, anchor, arc, arc[-1], float(ceiling), float(lure_score))
