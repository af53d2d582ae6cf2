"""Weight updates: a weight is multiplied by 1 − η·L(p, r), for a loss L from 0 to 1."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..core.errors import InputError
from ..core.inputs import as_array, as_distribution, as_number, as_outcomes, as_probabilities
from ..core.sampling import sample
from ..core.simplex import Array, Indices
from ..rules import ScoringRule
from ..rules.base import as_rule
from ..solver.search.golden import golden_maximum

GRID = np.arange(513) / 512
_ROUNDING = 1e-12
"""How far outside 0 to 1 rounding may take a loss."""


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
    """Return the loss that each report would bring under each of its outcomes.

    The rule's scores are scaled so that its best is a loss of 0, and its worst a loss of 1.

    Parameters
    ----------
    rule : ScoringRule
        A bounded rule for K outcomes.
    reports : array_like, shape (..., K)
        Whole distributions, even if K is 2.

    Returns
    -------
    ndarray, shape (..., K)

    Examples
    --------
    >>> from perfwidgets import experts, rules
    >>> experts.outcome_losses(rules.Brier(), (0.7, 0.3))
    array([0.09, 0.49])
    """
    p = as_distribution(reports)
    rule = as_rule(rule).centred
    low, high = score_range(rule, p.shape[-1])
    return ((high - rule.raw_scores(p)) / (high - low)).clip(0, 1)


class Round(NamedTuple):
    """What `UpdateRule.charges` sees. Each array has a row for a round, and a column for an expert.

    Only the experts who answered have a column, so with absences a column is not always the same
    person. The rows are separate cases, and need not follow each other in time.

    Attributes
    ----------
    reports : ndarray, shape (rounds, experts)
        The chances given to the outcome 1. With K > 2 options it is (rounds, experts, K).
    outcomes : ndarray, shape (rounds, 1)
        1 or 0, or the index of the option that happened.
    losses : ndarray, shape (rounds, experts)
        Each report's own loss, from 0 to 1.
    shares : ndarray, shape (rounds, experts)
        The weights before the round, scaled to sum to 1 in each row.
    """

    reports: Array
    outcomes: Indices
    losses: Array
    shares: Array


class UpdateRule(ABC):
    """A weight update: after each round, a weight is multiplied by 1 − η × the expert's charge.

    To add one, write a subclass, and pass an instance as the `rule` of `weighted_majority` or of an
    adversary. It must supply the first two of these, and may supply the others.

    `name`
        A short label. A class attribute will do.
    `raw_loss(p, r)`
        The loss of saying p when the outcome is r, entry by entry. When weights are updated, p is
        (rounds, experts), r is (rounds, 1), and the result is (rounds, experts). It is also called
        on other shapes, and with a plain 0 or 1 for r, so it must broadcast and must not compare
        entries. A run is refused if a loss is not from 0 to 1.
    `charges(now)`
        For a charge that depends on the other experts. It gets a `Round`, and returns an array
        (rounds, experts) of finite numbers that are at most 1. A negative charge raises a weight.
        Treat each row on its own, and keep no state. Without it, an expert is charged their loss.
    `option_losses(reports)`
        For events with K > 2 options. It turns reports (..., K) into the losses (..., K) that they
        would bring under each option. Without it, such events are refused.

    The rest is derived. `expected_factor`, `rationality`, `truthful` and `gap` describe the loss
    alone, so selfish experts ignore any `charges`. If a loss is all you have, `LossUpdate` needs no
    subclass.

    Examples
    --------
    >>> from perfwidgets import experts
    >>> class WorstOnly(experts.UpdateRule):
    ...     name = "Only the worst pays"
    ...
    ...     def raw_loss(self, p, r):
    ...         return abs(p - r)
    ...
    ...     def charges(self, now):
    ...         return now.losses == now.losses.max(axis=1, keepdims=True)
    >>> experts.weighted_majority([[0.9, 0.6, 0.2]], [1], WorstOnly(), eta=0.5).final_weights
    array([0.4, 0.4, 0.2])
    """

    @property
    @abstractmethod
    def name(self) -> str:
        """A short label."""

    @abstractmethod
    def raw_loss(self, p: Array, r: Any) -> Array:
        """Return L(p, r) from 0 to 1, entry by entry, for valid reports p and outcomes r.

        When weights are updated, p is (rounds, experts) and r is (rounds, 1). Elsewhere they may
        have any shapes that broadcast against each other, and r may be a plain 0 or 1.
        """

    def charges(self, now: Round) -> Array:
        """Return what each expert is charged, shaped as `now.losses` is, and at most 1."""
        return now.losses

    @property
    def sees_others(self) -> bool:
        """Whether it has `charges` of its own. A run then goes round by round, which is slower."""
        return type(self).charges is not UpdateRule.charges

    def log_factors(
        self, reports: Array, outcomes: Indices, eta: float, shares: Array | None = None
    ) -> Array:
        """Return the logarithm of what each weight is multiplied by. Every run goes through here.

        The arrays are those of a `Round`. `shares` are needed only if the update `sees_others`.

        :meta private:
        """
        if reports.ndim == 2:
            charged = self.raw_loss(reports, outcomes)
        else:
            losses = self.option_losses(reports)
            charged = np.take_along_axis(losses, outcomes[..., None], 2)[..., 0]
        if charged.size and not (charged.min() >= -_ROUNDING and charged.max() <= 1 + _ROUNDING):
            raise InputError(
                f"The losses of {self.name} must lie from 0 to 1, but they run from "
                f"{charged.min():g} to {charged.max():g}."
            )
        if shares is not None:
            charged = as_array(self.charges(Round(reports, outcomes, charged, shares)), "charges")
            if charged.shape != shares.shape or not (np.isfinite(charged) & (charged <= 1)).all():
                raise InputError(
                    f"The charges of {self.name} must be finite numbers of at most 1, in an array "
                    f"of shape {shares.shape}, not {charged!r:.80}."
                )
        return np.log1p(-eta * charged)

    def option_losses(self, reports: Array) -> Array:
        """Return the loss of reports (..., K) under each of their K options."""
        raise InputError(f"{self.name} is for two options. Use a rule such as Spherical.")

    def loss(self, report: ArrayLike, outcome: ArrayLike) -> Array:
        """Return L(p, r), from 0 to 1, after checking the arguments.

        Parameters
        ----------
        report : array_like
            Chances that the outcome is 1.
        outcome : array_like
            1 or 0, in a shape that broadcasts against `report`.
        """
        p, r = np.broadcast_arrays(as_probabilities(report, "reports"), as_outcomes(outcome, 2))
        return self.raw_loss(p, r)[()]

    def expected_factor(self, report: ArrayLike, belief: ArrayLike, eta: float) -> Array:
        """Return what an expert expects their weight to be multiplied by: 1 − η × expected loss.

        Parameters
        ----------
        report, belief : array_like
            The stated and the believed chance of the outcome 1, in shapes that broadcast.
        eta : float
            The learning rate η, strictly between 0 and 1.
        """
        p, b = as_probabilities(report, "reports"), as_probabilities(belief, "beliefs")
        return 1 - as_eta(eta) * self._expected_loss(p, b)

    def _expected_loss(self, p: Array, b: Array) -> Array:
        return b * self.raw_loss(p, 1) + (1 - b) * self.raw_loss(p, 0)

    def rationality(self, belief: ArrayLike) -> Array:
        """Return ρ(b), the report that maximises the expected weight (Definition 17).

        Where the belief itself is among the best reports, it is the one returned. Where no formula
        is known, the report is found by a grid search and then refined.

        Parameters
        ----------
        belief : array_like
            Chances that the outcome is 1, in any shape. The result has that shape too.
        """
        return self._best_reports(as_probabilities(belief, "beliefs"))[()]

    def _best_reports(self, b: Array) -> Array:
        beliefs, which = np.unique(b, return_inverse=True)
        table = np.stack([self.raw_loss(GRID, 1), self.raw_loss(GRID, 0)])
        parts = np.array_split(beliefs, 1 + len(beliefs) // 2000)
        k = np.concatenate([(np.column_stack([x, 1 - x]) @ table).argmin(axis=1) for x in parts])
        low, high = GRID[np.maximum(k - 1, 0)], GRID[np.minimum(k + 1, len(GRID) - 1)]
        best, gain = golden_maximum(lambda p: -self._expected_loss(p, beliefs), low, high, 30)
        for plain in (GRID[k], beliefs):
            best = np.where(self._expected_loss(plain, beliefs) <= 1e-14 - gain, plain, best)
        return best[which].reshape(b.shape)

    @cached_property
    def _lying_gains(self) -> Array:
        """What each report (columns) saves over honesty, for each belief (rows) on a grid."""
        losses = self._expected_loss(GRID[::2], GRID[::2, None])
        return np.diag(losses)[:, None] - losses

    @property
    def truthful(self) -> bool:
        """Whether honesty maximises the expected weight, so that L is proper (Proposition 8).

        For a loss given as a function, this is checked on a grid.
        """
        return bool(self._lying_gains.max() <= 1e-12)

    @property
    def strictly_truthful(self) -> bool:
        """Whether honesty is the only report that maximises the expected weight."""
        return self.truthful and int((self._lying_gains > -1e-14).sum()) == len(self._lying_gains)

    @property
    def symmetric(self) -> bool:
        """Whether the loss depends only on the error |p − r|."""
        return bool(np.allclose(self.raw_loss(GRID, 0), self.raw_loss(1 - GRID, 1), atol=1e-8))

    @property
    def gap(self) -> float:
        """γ = ½ − L(½), how much less saying ½ costs than being sure and wrong half the time.

        For an asymmetric loss, L(½) is the mean over the two outcomes.
        """
        return round(0.5 - float(self._expected_loss(np.array(0.5), np.array(0.5))), 10) + 0.0


@dataclass(frozen=True)
class ScoreUpdate(UpdateRule):
    """The update of a bounded scoring rule: its best score has loss 0, and its worst loss 1.

    A `ScoringRule` that is given where an update is wanted becomes one of these. It is truthful if
    the rule is proper, and serves as many options as the rule does.

    Parameters
    ----------
    rule : ScoringRule
        An unbounded one, such as the log rule, is refused.
    """

    rule: ScoringRule

    def __post_init__(self) -> None:
        score_range(self.rule.centred, as_rule(self.rule).n or 2)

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
        low, high = self._range
        # With the outcome as the slowest axis in memory, each step runs over long rows.
        scores = self.rule.centred.raw_scores(np.array([np.transpose(p), 1 - np.transpose(p)]).T)
        return ((high - np.where(r, scores[..., 0], scores[..., 1])) / (high - low)).clip(0, 1)

    def option_losses(self, reports: Array) -> Array:
        return outcome_losses(self.rule, reports)

    def _best_reports(self, b: Array) -> Array:
        return b if self.truthful else super()._best_reports(b)


Rule = ScoringRule | UpdateRule


def update_rule(rule: Rule) -> UpdateRule:
    """Return the weight update of a bounded scoring rule; an update comes back as it is.

    Use it to ask what a rule does to selfish experts: see `UpdateRule`.

    Examples
    --------
    >>> from perfwidgets import experts, rules
    >>> update = experts.update_rule(rules.Brier())
    >>> update.truthful, update.gap
    (True, 0.25)
    """
    if isinstance(rule, str) and rule == "wsu":
        raise InputError("For the weighted-score update, give experts.WeightedScore() as the rule.")
    return rule if isinstance(rule, UpdateRule) else ScoreUpdate(as_rule(rule))
