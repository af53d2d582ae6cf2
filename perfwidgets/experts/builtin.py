"""The weight updates that are not simply a scoring rule's."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.inputs import as_array, as_number, as_probabilities
from ..core.simplex import Array
from ..rules import Brier, ScoringRule
from .updates import GRID, Round, ScoreUpdate, UpdateRule


@dataclass(frozen=True)
class PowerLoss(UpdateRule):
    """The update with L = |p − r|^exponent. Only the exponent 2, which is Brier's, is truthful.

    Parameters
    ----------
    exponent : float
        Above 0, and at most 20. Up to 1 it pays to round a belief to 0 or 1, between 1 and 2 to
        exaggerate it, and above 2 to move it towards ½.
    """

    exponent: float

    def __post_init__(self) -> None:
        as_number(self.exponent, "exponent", 0, 20, strict=True)

    @property
    def name(self) -> str:
        return "Standard" if self.exponent == 1 else f"Error^{self.exponent:g}"

    def raw_loss(self, p: Array, r: Any) -> Array:
        return np.abs(p - r) ** self.exponent

    def _best_reports(self, b: Array) -> Array:
        if self.exponent <= 1:
            return np.where((b == 0.5) & (self.exponent == 1), 0.5, b >= 0.5)
        if self.exponent == 2:
            return b
        with np.errstate(divide="ignore", over="ignore"):
            return 1 / (1 + ((1 - b) / b) ** (1 / (self.exponent - 1)))


@dataclass(frozen=True)
class Standard(PowerLoss):
    """The textbook update, L = |p − r|. It pays to round a belief to 0 or 1.

    Attributes
    ----------
    exponent : float
        1. For any other, use `PowerLoss`.

    Examples
    --------
    >>> from perfwidgets import experts
    >>> experts.Standard().rationality([0.3, 0.5, 0.6]).tolist()
    [0.0, 0.5, 1.0]
    """

    exponent: float = 1


@dataclass(frozen=True)
class Kinked(UpdateRule):
    """A strictly proper loss that never exceeds the error s = |p − r|, and has L(½) = (ln 2)/2.

    It is −ln(1 − s) − s for s below ½, and s above. It is our own example: with the score vote, its
    guarantee is 2/ln 2 ≈ 2.885, against the spherical rule's 2 + √2.
    """

    name = "Kinked"

    def raw_loss(self, p: Array, r: Any) -> Array:
        s = np.abs(p - r)
        return np.select([s < 0.5, s > 0.5], [-np.log1p(-np.minimum(s, 0.5)) - s, s], np.log(2) / 2)

    def _best_reports(self, b: Array) -> Array:
        return b


@dataclass(frozen=True)
class LossUpdate(UpdateRule):
    """The update of a loss function of your own, for two outcomes.

    Parameters
    ----------
    fn : callable
        `fn(p, r)` gets reports and outcomes (1.0 or 0.0) as two arrays of one shape, which may be
        any shape, and works entry by entry. A loss that is not from 0 to 1 is refused.

    Examples
    --------
    >>> from perfwidgets import experts
    >>> experts.LossUpdate(lambda p, r: (p - r) ** 2).truthful
    True
    """

    fn: Callable[[Array, Array], ArrayLike]
    name = "Your loss"

    def __post_init__(self) -> None:
        self.raw_loss(GRID[:, None], np.array([0, 1]))

    def raw_loss(self, p: Array, r: Any) -> Array:
        p, r = np.broadcast_arrays(p, r)
        losses = as_array(self.fn(p.copy(), r.astype(float)), "losses")
        return as_probabilities(np.broadcast_to(losses.round(15), p.shape), "losses")


@dataclass(frozen=True)
class WeightedScore(ScoreUpdate):
    """The weighted-score update of Freeman, Pennock, Podimata and Vaughan (2020).

    An expert is charged their loss less everyone's weighted mean loss, so the total weight never
    changes. Honesty is then best for an expert's *share*, and not only for their weight.

    Parameters
    ----------
    rule : ScoringRule
        A bounded rule, whose scores are scaled to losses from 0 to 1. The default is Brier.
    """

    rule: ScoringRule = field(default_factory=Brier)

    @property
    def name(self) -> str:
        return f"Weighted {self.rule.name} score"

    def charges(self, now: Round) -> Array:
        return now.losses - (now.shares * now.losses).sum(axis=1, keepdims=True)
