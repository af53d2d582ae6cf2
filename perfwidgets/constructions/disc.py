"""A three-outcome map that defeats any strictly proper rule by more than Theorem 7's does.

The argument is ours, and has not been peer reviewed.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.inputs import as_number
from ..core.simplex import Array, Mask, distance
from ..intervals.algebra import Expr, weighted
from ..intervals.functions import maximum
from ..maps import ResponseMap
from ..rules import ScoringRule
from ..solver.search.golden import golden_maximum
from .isolines import INRADIUS, highest_on_circle


@dataclass(frozen=True, repr=False)
class Drift(ResponseMap, home="pw.constructions"):
    """The three-outcome map whose belief drifts to the centre as the report leaves one place.

    The belief is `start`, moved towards the centre by slope·‖p − anchor‖, and stopping there.
    `disc_adversary` chooses the parameters; they are not checked here.

    Parameters
    ----------
    anchor : tuple of 3 floats
        The report that leaves the belief at `start`.
    start : tuple of 3 floats
        A distribution other than the centre.
    slope : float
        The Lipschitz constant L.
    """

    anchor: tuple[float, ...]
    start: tuple[float, ...]
    slope: float
    n = 3
    lipschitz_exact = True

    @property
    def lipschitz(self) -> float:
        return self.slope

    @property
    def landmarks(self) -> Array:
        return np.array([self.anchor])

    @property
    def _outwards(self) -> Array:
        return np.subtract(self.start, 1 / 3)

    @property
    def _reach(self) -> float:
        """How far from the anchor a report must be for the belief to arrive at the centre."""
        return float(np.linalg.norm(self._outwards)) / self.slope

    def expressions(self, p: Sequence[Expr]) -> list[Expr]:
        away = weighted((1, (x - a) ** 2) for x, a in zip(p, self.anchor, strict=True)) ** 0.5
        left = maximum(1 - away * (1 / self._reach), 0)
        return [1 / 3 + left * float(step) for step in self._outwards]

    def raw_belief(self, p: Array) -> Array:
        left = np.maximum(1 - distance(p, np.array(self.anchor)) / self._reach, 0)
        return np.maximum(1 / 3 + left[..., None] * self._outwards, 0)

    def raw_jacobian(self, p: Array) -> Array:
        away = distance(p, np.array(self.anchor))[..., None]
        moving = (away > 0) & (away < self._reach)
        direction = np.divide(p - self.anchor, away, out=np.zeros_like(p), where=moving)
        return -self._outwards[:, None] * direction[..., None, :] / self._reach

    def raw_differentiable(self, p: Array) -> Mask:
        away = distance(p, np.array(self.anchor))
        return np.minimum(away, np.abs(away - self._reach)) > 1e-8


@dataclass(frozen=True, eq=False)
class DiscAdversary:
    """The map of `disc_adversary` for one rule, with the steps of its construction.

    Attributes
    ----------
    f : Drift
        The map. Its `anchor` is the point of the disc where G is largest.
    epsilon : float
        Under `f`, every optimum has at least this inaccuracy. It depends on L alone.
    radius : float
        The radius of the disc.
    angle : float
        θ, in radians: the angle at the centre between the anchor and its belief.
    ceiling : float
        G(anchor). The anchor earns this, and no report whose belief is inside the disc does.
    """

    f: Drift
    epsilon: float
    radius: float
    angle: float
    ceiling: float


def disc_adversary(rule: ScoringRule, lipschitz: float) -> DiscAdversary:
    """Build a map under which every optimum of a three-outcome rule is inaccurate.

    For small L, the floor on the inaccuracy tends to L/(2√6), or 0.204·L. That of
    `three_outcome_adversary` tends to 0.0128·L. This result is ours, and is not peer reviewed.

    Parameters
    ----------
    rule : ScoringRule
        It must be strictly proper, but need not be smooth.
    lipschitz : float
        The map's Lipschitz constant L, 0.001 or more.

    Returns
    -------
    DiscAdversary
        The map `f`, and the floor `epsilon`.

    Notes
    -----
    Let R = 1/√6, the radius of the largest circle in the triangle. Choose an angle θ, and draw the
    disc of radius r = R cos θ around the centre.

    1. Let a be the point of the disc where G is highest. It is on the rim, and the gradient there
       points straight outwards.
    2. Follow the disc's tangent from a to the point q on the large circle. That move is at right
       angles to the gradient, so the report a earns exactly G(a) under the belief q.
    3. Let f(p) be q, moved towards the centre by L·‖p − a‖. Then f(a) = q.
    4. No report earns more than G of its belief, and inside the disc G is below G(a). So an
       optimum's belief is not inside the disc, which needs ‖p − a‖ ≤ (R − r)/L.
    5. Such a belief is at least 2r·sin(θ/2) from a. So the inaccuracy is at least
       ε = 2r·sin(θ/2) − (R − r)/L. We take the θ that makes this largest.

    Examples
    --------
    >>> from perfwidgets import rules
    >>> round(disc_adversary(rules.Brier(), 0.1).epsilon, 5)
    0.02021
    """
    slope = as_number(lipschitz, "lipschitz", 0.001)

    def floor(angle: Array) -> Array:
        radius = INRADIUS * np.cos(angle)
        return 2 * radius * np.sin(angle / 2) - (INRADIUS - radius) / slope

    angle, epsilon = map(float, golden_maximum(floor, np.array(0.0), np.array(np.pi / 2)))
    radius = INRADIUS * math.cos(angle)
    anchor = highest_on_circle(rule, radius)
    sideways = np.cross((anchor - 1 / 3) / radius, np.ones(3) / math.sqrt(3))
    start = np.maximum(anchor + INRADIUS * math.sin(angle) * sideways, 0)
    f = Drift(tuple(anchor.tolist()), tuple(start.tolist()), slope)
    return DiscAdversary(f, epsilon, radius, angle, float(rule.potential(anchor)))
