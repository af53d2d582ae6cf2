"""Weight updates: a weight is multiplied by 1 − η·L(p, r), for a loss L from 0 to 1."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.errors import InputError
from ..core.inputs import as_array, as_distribution, as_number, as_outcomes
from ..core.sampling import sample
from ..core.simplex import Array
from ..rules import ScoringRule
from ..rules.base import as_rule
from ..solver.search.golden import golden_maximum

_GRID = np.arange(513) / 512


def as_probabilities(values: ArrayLike, name: str) -> Array:
    """Return numbers from 0 to 1, or name the first that is not."""
    p = as_array(values, name)
    if p.size and not (p.min() >= 0 and p.max() <= 1):
        at = np.argwhere(~((p >= 0) & (p <= 1)))[0]
        where = f" at index {at.tolist()}" if p.ndim else ""
        raise InputError(f"The {name} must lie from 0 to 1, but there is {p[tuple(at)]:g}{where}.")
    return p


def as_eta(eta: Any) -> float:
    """Return a learning rate strictly between 0 and 1."""
    if as_number(eta, "eta", 0, strict=True) >= 1:
        raise InputError(f"eta must be below 1, or a weight could reach 0; it is {eta:g}.")
    return float(eta)


def score_range(rule: ScoringRule, n: int) -> tuple[float, float]:
    """Return the lowest and highest score, which a proper rule gives to reports of certainty."""
    scores = rule.scores(np.eye(n) if as_rule(rule, n).proper else sample(n).points)
    if not np.isfinite(scores).all():
        raise InputError(
            f"The rule {rule.name} is unbounded: a confident miss scores −∞, which no scaling "
            "turns into a positive weight. Use a bounded rule such as Brier or Spherical."
        )
    if scores.min() == scores.max():
        raise InputError(f"The rule {rule.name} gives every report the same score.")
    return float(scores.min()), float(scores.max())


def outcome_losses(rule: ScoringRule, reports: ArrayLike) -> Array:
    """Return the loss from 0 to 1 that each report would bring under each of its outcomes."""
    p = as_distribution(reports)
    rule = as_rule(rule).centred
    low, high = score_range(rule, p.shape[-1])
    return ((high - rule.raw_scores(p)) / (high - low)).clip(0, 1)


class UpdateRule(ABC):
    """A weight update. A subclass gives `name` and `raw_loss`."""

    @property
    @abstractmethod
    def name(self) -> str:
        """A short label."""

    @abstractmethod
    def raw_loss(self, p: Array, r: Any) -> Array:
        """Return L(p, r) for valid reports, and outcomes that broadcast against them."""

    def loss(self, report: ArrayLike, outcome: ArrayLike) -> Array:
        """Return L(p, r), from 0 to 1."""
        p, r = np.broadcast_arrays(as_probabilities(report, "reports"), as_outcomes(outcome, 2))
        return self.raw_loss(p, r)[()]

    def expected_factor(self, report: ArrayLike, belief: ArrayLike, eta: float) -> Array:
        """Return what an expert with this belief expects their weight to be multiplied by."""
        p, b = as_probabilities(report, "reports"), as_probabilities(belief, "beliefs")
        return 1 - as_eta(eta) * self._expected_loss(p, b)

    def _expected_loss(self, p: Array, b: Array) -> Array:
        return b * self.raw_loss(p, 1) + (1 - b) * self.raw_loss(p, 0)

    def rationality(self, belief: ArrayLike) -> Array:
        """Return ρ(b), the report that maximises the expected weight (Definition 17).

        Where the belief itself is among the best reports, it is the one returned.
        """
        return self._best_reports(as_probabilities(belief, "beliefs"))[()]

    def _best_reports(self, b: Array) -> Array:
        beliefs, which = np.unique(b, return_inverse=True)
        table = np.stack([self.raw_loss(_GRID, 1), self.raw_loss(_GRID, 0)])
        parts = np.array_split(beliefs, 1 + len(beliefs) // 2000)
        k = np.concatenate([(np.column_stack([x, 1 - x]) @ table).argmin(axis=1) for x in parts])
        low, high = _GRID[np.maximum(k - 1, 0)], _GRID[np.minimum(k + 1, len(_GRID) - 1)]
        best, gain = golden_maximum(lambda p: -self._expected_loss(p, beliefs), low, high, 30)
        for plain in (_GRID[k], beliefs):
            best = np.where(self._expected_loss(plain, beliefs) <= 1e-14 - gain, plain, best)
        return best[which].reshape(b.shape)

    @cached_property
    def _lying_gains(self) -> Array:
        """What each report (columns) saves over honesty, for each belief (rows) on a grid."""
        losses = self._expected_loss(_GRID[::2], _GRID[::2, None])
        return np.diag(losses)[:, None] - losses

    @property
    def truthful(self) -> bool:
        """Whether honesty maximises the expected weight: L is a proper loss (Proposition 8).

        For a loss given as a function, this is checked on a grid.
        """
        return bool(self._lying_gains.max() <= 1e-12)

    @property
    def strictly_truthful(self) -> bool:
        """Whether nothing but honesty does."""
        return self.truthful and int((self._lying_gains > -1e-14).sum()) == len(self._lying_gains)

    @property
    def symmetric(self) -> bool:
        """Whether the loss depends only on the error |p − r|."""
        return bool(np.allclose(self.raw_loss(_GRID, 0), self.raw_loss(1 - _GRID, 1), atol=1e-8))

    @property
    def gap(self) -> float:
        """γ = ½ − L(½): how much less saying ½ costs than being sure and wrong half the time.

        For an asymmetric loss, L(½) is the mean over the two outcomes.
        """
        return round(0.5 - float(self._expected_loss(np.array(0.5), np.array(0.5))), 10) + 0.0


@dataclass(frozen=True)
class ScoreUpdate(UpdateRule):
    """The update of a bounded scoring rule: its best score has loss 0, and its worst loss 1."""

    rule: ScoringRule

    def __post_init__(self) -> None:
        _ = self._range

    @cached_property
    def _range(self) -> tuple[float, float]:
        return score_range(self.rule.centred, 2)

    @property
    def name(self) -> str:
        return self.rule.name

    @property
    def truthful(self) -> bool:
        return self.rule.proper

    @property
    def strictly_truthful(self) -> bool:
        return self.rule.strict

    def raw_loss(self, p: Array, r: Any) -> Array:
        # With the outcome as the slowest axis in memory, each step runs over long rows.
        scores = self.rule.centred.raw_scores(np.moveaxis(np.array([p, 1 - p]), 0, -1))
        low, high = self._range
        return ((high - np.where(r, scores[..., 0], scores[..., 1])) / (high - low)).clip(0, 1)

    def _best_reports(self, b: Array) -> Array:
        return b if self.truthful else super()._best_reports(b)


@dataclass(frozen=True)
class PowerLoss(UpdateRule):
    """L = |p − r|^exponent. Only the exponent 2, which is Brier's, is truthful."""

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
    """The textbook update, L = |p − r|. It pays to round a belief to 0 or 1."""

    exponent: float = 1


@dataclass(frozen=True)
class Kinked(UpdateRule):
    """A strictly proper loss that stays below the error s and has L(½) = (ln 2)/2.

    It is −ln(1 − s) − s for s below ½, and s above. It is our own example.
    """

    name = "Kinked"

    def raw_loss(self, p: Array, r: Any) -> Array:
        s = np.abs(p - r)
        return np.select([s < 0.5, s > 0.5], [-np.log1p(-np.minimum(s, 0.5)) - s, s], np.log(2) / 2)

    def _best_reports(self, b: Array) -> Array:
        return b


@dataclass(frozen=True)
class LossUpdate(UpdateRule):
    """The update of your own `fn(p, r)`, which takes arrays and gives losses from 0 to 1."""

    fn: Callable[[Array, Array], ArrayLike]
    name = "Your loss"

    def __post_init__(self) -> None:
        self.raw_loss(_GRID[:, None], np.array([0, 1]))

    def raw_loss(self, p: Array, r: Any) -> Array:
        p, r = np.broadcast_arrays(p, r)
        losses = as_array(self.fn(p.copy(), r.astype(float)), "losses")
        return as_probabilities(np.broadcast_to(losses.round(15), p.shape), "losses")


Rule = ScoringRule | UpdateRule


def update_rule(rule: Rule) -> UpdateRule:
    """Return the weight update of a bounded two-outcome rule; an update comes back as it is.

    >>> from perfwidgets import rules
    >>> update_rule(rules.Brier()).gap
    0.25
    """
    if isinstance(rule, str) and rule == "wsu":
        raise InputError("For the weighted-score update, call weighted_score_update.")
    return rule if isinstance(rule, UpdateRule) else ScoreUpdate(as_rule(rule, 2))
