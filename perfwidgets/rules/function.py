"""Scoring rules made from a user's convex Python function."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from ..core import differences
from ..core.callables import call, name_of, require_repeatable
from ..core.errors import InputError
from ..core.inputs import as_outcome_count, printable, show
from ..core.sampling import probe
from ..core.simplex import Array, Mask
from ..core.snapshots import snapshot
from .base import ScoringRule
from .convexity import check_convex, softest_chords

_STEP = 1e-5
_CLOSE = np.array([1e-5, 1e-7, 1e-9])
"""Distances from a face at which slopes still have digits, for extrapolating to it."""


@dataclass(frozen=True, repr=False)
class FunctionRule(ScoringRule):
    """See `ScoringRule.from_potential`."""

    G: Callable[[Array], Any]
    n: int = field(default=2)
    vectorized: bool = False
    strict: bool = field(default=True, init=False, compare=False)
    _decays: tuple[float, ...] = field(default=(), init=False, compare=False)
    _as_it_was = None
    estimated = True
    noise = 5e-11

    def __post_init__(self) -> None:
        self._store(n=as_outcome_count(self.n))
        require_repeatable(self.raw_potential, probe(self.n), "G")
        check_convex(self.raw_potential, self.n)
        self._store(_decays=self._face_decays())
        suspects = softest_chords(self.raw_hessian, self.n, 8 if self.n < 10 else 1)
        self._store(strict=not check_convex(self.raw_potential, self.n, suspects).size)

    def snapshot(self) -> Self:
        return self._twin(_as_it_was=snapshot(self.G))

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

    def _face_decays(self) -> tuple[float, ...]:
        """Return how slowly the slope of G settles towards each face pᵢ = 0.

        It is 0 for a smooth G, 1 if the slope grows for ever as the log rule's does, and between
        them for a power such as p^1.1.
        """
        corners = np.eye(self.n)
        faces = (1 - corners) / (self.n - 1)
        steps = np.array([1e-4, 1e-7, 1e-10])[:, None]
        inside = faces + steps[..., None] * (corners - faces)
        first, second = -np.diff(
            (self.raw_potential(inside) - self.raw_potential(faces)) / steps, axis=0
        )
        real = (second > 1e-5 * np.abs(self.raw_potential(probe(self.n))).max()) & (first > 0)
        decays = np.divide(second, first, out=np.zeros(self.n), where=real)
        return tuple(np.where(decays > 0.97, 1, np.where(decays > 0.002, decays, 0)).tolist())

    def raw_potential(self, p: Array) -> Array:
        reports = p.reshape(-1, self.n)
        values = call(self._as_it_was or self.G, reports, (), self.vectorized)
        if np.isnan(values).any():
            raise InputError(
                f"G is NaN at {show(reports[np.isnan(values)][0])}. "
                "For p·ln p, use scipy.special.xlogy(p, p), which is 0 at 0."
            )
        return values.reshape(p.shape[:-1])[()]

    def _steps(self, p: Array, largest: float) -> Array:
        """Keep a step short beside the distance to a face where the slope changes fast."""
        return np.where(self._decays, np.clip(largest * 10 * p**0.67, 1e-13, largest), largest)

    def raw_scores(self, p: Array) -> Array:
        scores, decays = self._scores_by_differences(p), np.array(self._decays)
        at = np.nonzero((p < _CLOSE[-1]) & (decays > 0) & (decays < 1))
        if len(at[-1]):
            # The slope nears its limit like a power of the distance, too slowly for any step.
            near, entry, rows = (
                p[at[:-1]] * np.ones((len(at[-1]), 1)),
                at[-1],
                np.arange(len(at[-1])),
            )
            moved = near + (_CLOSE[:, None] - p[at])[..., None] * (np.eye(self.n)[entry] - near)
            first, second, third = self._scores_by_differences(moved)[:, rows, entry]
            with np.errstate(all="ignore"):
                decay = np.nan_to_num((second - third) / (first - second)).clip(1e-9, 0.99)
            left = (p[at] / _CLOSE[-1]) ** (np.log(decay) / np.log(0.01))
            scores[at] = third - (second - third) * decay / (1 - decay) * (1 - left)
        return np.where((p == 0) & (decays == 1), -np.inf, scores)

    def _scores_by_differences(self, p: Array) -> Array:
        # S(p, i) is G(p) plus the slope of G towards corner i. The slope is that of a parabola
        # through three points, centred on p unless a face is in the way.
        step = self._steps(p, _STEP)
        back = np.minimum(step, p)
        a, b, c = (
            self.raw_potential(differences.towards_corners(p, k * step - back)) for k in range(3)
        )
        slope = ((b - a) + (a - 2 * b + c) * (back / step - 0.5)) / step
        return self.raw_potential(p)[..., None] + slope

    def raw_gradient(self, p: Array) -> Array:
        return self.raw_scores(p)

    def raw_hessian(self, p: Array) -> Array:
        hessian = differences.jacobian(self.raw_scores, p, self._steps(p, 2e-4))
        return (hessian + hessian.swapaxes(-1, -2)) / 2

    def raw_differentiable(self, p: Array) -> Mask:
        span = self.span(self.n) or 1
        with np.errstate(all="ignore"):
            return differences.differentiable(
                lambda x: self.raw_scores(x) / span, p, self._steps(p, 2e-4)
            )
