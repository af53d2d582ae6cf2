"""A three-outcome rule whose isolines are rounded triangles. It is ours, not the paper's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.inputs import as_number
from ..core.simplex import Array, total
from ..intervals import algebra
from ..intervals.algebra import Expr, weighted
from ..intervals.functions import exp
from .base import ScoringRule

_TOWARDS = (3 * np.eye(3) - 1) / np.sqrt(6)
_ACROSS = (np.roll(np.eye(3), 1, axis=1) - np.roll(np.eye(3), 2, axis=1)) / np.sqrt(2)
"""Row i of each is a unit move: towards corner i, and at right angles to that."""


@dataclass(frozen=True, repr=False)
class Triangular(ScoringRule, home="rules"):
    """A three-outcome rule with G = Σ exp(K·(yᵢ + bend·xᵢ² + flare·xᵢ⁴)). It is ours.

    yᵢ = (2pᵢ − pⱼ − pₖ)/√6 is how far p lies from the centre towards corner i, and
    xᵢ = (pⱼ − pₖ)/√2 is how far it lies to the side. The isolines are rounded triangles.
    `constructions.three_outcome_rule` picks the parameters for a wanted guarantee.

    Parameters
    ----------
    K : float
        How steeply G rises towards the corners, from 0.01 to 40.
    bend : float
        The weight of xᵢ², which curves each side of an isoline, from 0 to 10.
    flare : float
        The weight of xᵢ⁴, which curves a side most near its ends, from 0 to 10.
    """

    K: float
    bend: float
    flare: float = 0
    n = 3
    latex = r"G(p) = \textstyle\sum_i e^{K (y_i + \text{bend}\, x_i^2 + \text{flare}\, x_i^4)}"

    def __post_init__(self) -> None:
        self._store(
            K=as_number(self.K, "K", 0.01, 40),
            bend=as_number(self.bend, "bend", 0, 10),
            flare=as_number(self.flare, "flare", 0, 10),
        )

    @property
    def name(self) -> str:
        return f"Triangular (K = {self.K:.3g}, bend {self.bend:.3g}, flare {self.flare:.3g})"

    @property
    def noise(self) -> float:
        return 4e-16 * max(self.K * (1 + self.bend + self.flare), 1)

    def expression(self, p: Sequence[Expr]) -> Expr:
        ys, xs = (
            [weighted(zip(row, p, strict=True)) for row in axes.tolist()]
            for axes in (_TOWARDS, _ACROSS)
        )
        return algebra.total(
            exp(self.K * (y + self.bend * x**2 + self.flare * x**4))
            for y, x in zip(ys, xs, strict=True)
        )

    def _terms(self, p: Array) -> tuple[Array, Array]:
        """Return the three terms of G, and each one's x."""
        x = p @ _ACROSS.T
        return np.exp(self.K * (p @ _TOWARDS.T + x * x * (self.bend + self.flare * x * x))), x

    def _slopes(self, x: Array) -> Array:
        """Return the gradient of each term's exponent, as rows."""
        sideways = x * (2 * self.bend + 4 * self.flare * x * x)
        return self.K * (_TOWARDS + sideways[..., None] * _ACROSS)

    def raw_potential(self, p: Array) -> Array:
        return total(self._terms(p)[0])

    def raw_gradient(self, p: Array) -> Array:
        terms, x = self._terms(p)
        return np.einsum("...i,...ij->...j", terms, self._slopes(x))

    def raw_hessian(self, p: Array) -> Array:
        terms, x = self._terms(p)
        slopes, bends = self._slopes(x), self.K * (2 * self.bend + 12 * self.flare * x * x)
        rising = (terms[..., None] * slopes).swapaxes(-1, -2) @ slopes
        return rising + (_ACROSS.T * (terms * bends)[..., None, :]) @ _ACROSS
