"""What becomes of Theorem 1 when G is not convex."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.inputs import as_number
from ..core.simplex import Array, dot
from ..intervals.algebra import Expr
from ..rules import ScoringRule


@dataclass(frozen=True, repr=False)
class Humped(ScoringRule, home="pw.constructions"):
    """The tangents of G = ‖p‖² + 16·height·(p1·p2)²: Brier's G with a hump in the middle.

    This two-outcome rule shows why Theorem 1 needs convexity. It is the one `ScoringRule` here that
    may not be proper.

    Parameters
    ----------
    height : float
        What the hump adds to G at p1 = ½, from 0 to 10. Past ¼, G is not convex.
    """

    height: float
    n = 2

    def __post_init__(self) -> None:
        self._store(height=as_number(self.height, "height", 0, 10))

    @property
    def proper(self) -> bool:
        return self.height <= 0.25

    @property
    def strict(self) -> bool:
        return self.proper

    def expression(self, p: Sequence[Expr]) -> Expr:
        return p[0] ** 2 + p[1] ** 2 + 16 * self.height * (p[0] * p[1]) ** 2

    def raw_potential(self, p: Array) -> Array:
        return dot(p, p) + 16 * self.height * p.prod(axis=-1) ** 2

    def raw_gradient(self, p: Array) -> Array:
        return 2 * p + 32 * self.height * p * p[..., ::-1] ** 2

    def raw_hessian(self, p: Array) -> Array:
        other = p[..., ::-1]
        mixed = (2 - np.eye(2)) * other[..., :, None] * other[..., None, :]
        return 2 * np.eye(2) + 32 * self.height * mixed
