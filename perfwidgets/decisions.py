"""Acting on forecasts: someone asks for each action's chance of success, and takes the likeliest.

Only the forecast for the action that is taken can be scored, so the forecaster may gain by choosing
which that is. An action succeeds or fails, and success is a two-outcome rule's first outcome. There
are three `MECHANISMS`:

- "take the best" scores the action with the highest forecast (Othman and Sandholm, 2010).
- "explore" sometimes takes another, and divides the score by the chance that its action was taken
  (Chen, Kash, Ruberry and Shnayder, 2011).
- "rivals" takes the action with the highest forecast from either of two forecasters, and pays each
  their own score less the other's (Hudson, 2024).

Actions whose forecasts tie are equally likely to be taken.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .core.errors import InputError
from .core.inputs import as_number, as_probabilities
from .core.simplex import Array, binary, frozen
from .rules import ScoringRule
from .rules.base import as_rule, expectation

__all__ = ["MECHANISMS", "Decision", "best_reports", "decide"]

MECHANISMS = ("take the best", "explore", "rivals")
"""The ways of choosing an action and paying the forecaster."""
MAX_ACTIONS = 1000
_EDGE = 1e-9
"""By how much a forecast passes one that it only needs to beat."""


@dataclass(frozen=True, eq=False)
class Decision:
    """What some forecasts lead to, as `decide` and `best_reports` return it.

    Attributes
    ----------
    reports : ndarray, shape (k,)
        The forecaster's chance of success for each action.
    taken : ndarray, shape (k,)
        The chance that each action is taken.
    pay : float
        What the forecaster expects to earn.
    success : float
        The real chance that the action succeeds.
    stakes : float
        The most by which a score is multiplied. It is 1 unless the mechanism explores.
    """

    reports: Array
    taken: Array
    pay: float
    success: float
    stakes: float


def _as_chances(values: ArrayLike, name: str, count: int | None = None) -> Array:
    x = as_probabilities(values, name)
    if x.ndim != 1 or not (2 <= len(x) <= MAX_ACTIONS if count is None else len(x) == count):
        actions = count or f"2 to {MAX_ACTIONS:,}"
        raise InputError(f"The {name} need one number for each of {actions} actions, not {x.size}.")
    return x


def _rival(mechanism: str, q: Array, rival: ArrayLike | None) -> Array:
    """Return the forecasts that ours must pass, which are all 0 if there is no rival."""
    if mechanism not in MECHANISMS:
        raise InputError(f"The mechanism is one of {MECHANISMS}, not {mechanism!r}.")
    if mechanism == "rivals":
        return q if rival is None else _as_chances(rival, "rival's reports", len(q))
    if rival is not None:
        raise InputError(f"There is no rival under {mechanism!r}. Use the mechanism 'rivals'.")
    return np.zeros_like(q)


def _earned(rule: ScoringRule, q: Array, p: Array, mechanism: str, theirs: Array) -> Array:
    """Return what each action would pay if it were taken. Two scores of −∞ are a draw."""
    own, other = (rule.raw_expected_score(binary(x), binary(q)) for x in (p, theirs))
    if mechanism != "rivals":
        return own
    return np.subtract(own, other, out=np.zeros_like(own), where=own != other)


def decide(
    rule: ScoringRule,
    chances: ArrayLike,
    reports: ArrayLike,
    mechanism: str = "take the best",
    *,
    explore: float = 0.1,
    rival: ArrayLike | None = None,
) -> Decision:
    """Return which action some forecasts lead to, and what the forecaster expects to earn.

    Parameters
    ----------
    chances : array_like, shape (k,)
        Each action's real chance of success, for 2 to 1,000 actions.
    reports : array_like, shape (k,)
        What the forecaster says that they are.
    mechanism : str
        One of `MECHANISMS`.
    explore : float
        Under "explore", the chance of taking one of the other actions, each equally often. It is
        above 0 and at most ½.
    rival : array_like, shape (k,), optional
        Under "rivals", the other forecaster's reports. By default they are honest.

    Examples
    --------
    >>> from perfwidgets import rules
    >>> round(decide(rules.Brier(), chances=(0.6, 0.1), reports=(0.6, 0.1)).pay, 6)
    0.52
    """
    q = _as_chances(chances, "chances")
    p, theirs = _as_chances(reports, "reports", len(q)), _rival(mechanism, q, rival)
    earned, hopes = _earned(as_rule(rule, 2), q, p, mechanism, theirs), np.maximum(p, theirs)
    taken = (hopes == hopes.max()) / (hopes == hopes.max()).sum()
    with np.errstate(invalid="ignore"):
        pay, stakes = expectation(earned, taken), 1.0
    if mechanism == "explore":
        share = as_number(explore, "explore", 0, 0.5, strict=True)
        taken = (1 - share) * taken + share * (1 - taken) / (len(q) - 1)
        pay, stakes = earned.sum(), float(1 / taken.min())  # each chance cancels its own divisor
    return Decision(frozen(p), frozen(taken), float(pay), float(taken @ q), stakes)


def best_reports(
    rule: ScoringRule,
    chances: ArrayLike,
    mechanism: str = "take the best",
    *,
    explore: float = 0.1,
    rival: ArrayLike | None = None,
) -> Decision:
    """Return the forecasts that earn most under a proper rule, and what they lead to.

    The answer is exact. Once an action is chosen, its best forecast is the nearest to the truth
    that gets it chosen, so one set of forecasts is tried for each action. If a forecast must just
    pass another, it does so by 1e-9.

    Many forecasts often tie, since those for the other actions are never scored. Honesty is
    returned if it is among them, and otherwise those that succeed most often.

    Parameters
    ----------
    chances, mechanism, explore, rival
        As in `decide`. Under "rivals" this is the best reply to the rival.

    Examples
    --------
    >>> from perfwidgets import rules
    >>> best = best_reports(rules.Brier(), chances=(0.6, 0.1))
    >>> best.reports.tolist(), round(best.pay, 6), best.success
    ([0.0, 0.1], 0.82, 0.1)
    """
    if not as_rule(rule, 2).proper:
        raise InputError(f"This needs a proper rule, and {rule.name} is not one.")
    q = _as_chances(chances, "chances")
    theirs = _rival(mechanism, q, rival)
    top = theirs.max()
    quiet = np.where(q < top, q, np.where(theirs == top, top, 0))  # these leave the choice alone
    loud = np.maximum(q, min(top + _EDGE, 1))
    alone = np.eye(len(q), dtype=bool)
    trials = [q, quiet, *np.where(alone, loud, np.where(q < loud[:, None], q, 0))]
    if top == 1:  # nothing passes that, but the actions that pay best can tie with it
        places = np.argsort(np.argsort(-_earned(rule, q, loud, mechanism, theirs)))
        trials += [np.where((places <= k) & (theirs < 1), 1, quiet) for k in range(len(q))]
    tried = [decide(rule, q, p, mechanism, explore=explore, rival=rival) for p in trials]
    pays = np.nan_to_num([x.pay for x in tried], nan=-np.inf, posinf=np.inf, neginf=-np.inf)
    best = np.isclose(pays, pays.max(), rtol=1e-13, atol=1e-13 * min(rule.span(2), 1))
    return tried[0 if best[0] else int(np.where(best, [x.success for x in tried], -1).argmax())]
