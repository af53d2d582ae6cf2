"""Scoring rules made from a user's convex Python function."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..core import differences
from ..core.callables import call, name_of
from ..core.errors import InputError
from ..core.inputs import as_outcome_count, printable, show
from ..core.simplex import Array, Mask
from .base import ScoringRule
from .convexity import check_convex

_STEP = 1e-5


@dataclass(frozen=True, repr=False)
class FunctionRule(ScoringRule):
    """See `ScoringRule.from_potential`."""

    G: Callable[[Array], Any]
    n: int = field(default=2)
    vectorized: bool = False
    strict: bool = field(default=True, init=False, compare=False)
    _steep: tuple[bool, ...] = field(default=(), init=False, compare=False)
    estimated = True
    noise = 5e-11

    def __post_init__(self) -> None:
        self._store(n=as_outcome_count(self.n))
        self._store(strict=check_convex(self.raw_potential, self.n), _steep=self._steep_faces())

    @property
    def name(self) -> str:
        return name_of(self.G)

    def __repr__(self) -> str:
        return printable(f"<rule from a {self.name}, {self.n} outcomes>")

    def to_code(self) -> str:
        raise InputError(
            f"The rule is a {self.name}, which cannot be written out. "
            "Share the cell that defines it, or type G as a formula."
        )

    def _steep_faces(self) -> tuple[bool, ...]:
        """Find the faces p_i = 0 where the slope of G keeps growing, as the log rule's does."""
        corners = np.eye(self.n)
        faces = (1 - corners) / (self.n - 1)
        steps = np.array([1e-4, 1e-7, 1e-10])[:, None]
        inside = faces + steps[..., None] * (corners - faces)
        base = self.raw_potential(faces)
        first, second = -np.diff((self.raw_potential(inside) - base) / steps, axis=0)
        return tuple(((second > 0.9 * first) & (second > 1e-4 * np.abs(base) + 1e-12)).tolist())

    def raw_potential(self, p: Array) -> Array:
        reports = p.reshape(-1, self.n)
        values = call(self.G, reports, (), self.vectorized)
        if np.isnan(values).any():
            raise InputError(
                f"G is NaN at {show(reports[np.isnan(values)][0])}. "
                "For p·ln p, use scipy.special.xlogy(p, p), which is 0 at 0."
            )
        return values.reshape(p.shape[:-1])[()]

    def _steps(self, p: Array, largest: float) -> Array:
        """Keep a step short beside the distance to a steep face."""
        return np.where(self._steep, np.clip(largest * 10 * p**0.67, 1e-13, largest), largest)

    def raw_scores(self, p: Array) -> Array:
        # S(p, i) is G(p) plus the slope of G towards corner i. The slope is that of a parabola
        # through three points, centred on p unless a face is in the way.
        step = self._steps(p, _STEP)
        back = np.minimum(step, p)
        a, b, c = (
            self.raw_potential(differences.towards_corners(p, k * step - back)) for k in range(3)
        )
        slope = ((b - a) + (a - 2 * b + c) * (back / step - 0.5)) / step
        scores = self.raw_potential(p)[..., None] + slope
        return np.where((p == 0) & self._steep, -np.inf, scores)

    def raw_gradient(self, p: Array) -> Array:
        return self.raw_scores(p)

    def raw_hessian(self, p: Array) -> Array:
        hessian = differences.jacobian(self.raw_scores, p, self._steps(p, 2e-4))
        return (hessian + hessian.swapaxes(-1, -2)) / 2

    def raw_differentiable(self, p: Array) -> Mask:
        with np.errstate(all="ignore"):
            return differences.differentiable(self.raw_scores, p, self._steps(p, 2e-4))
