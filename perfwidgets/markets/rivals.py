"""Two rivals, each paid their own score less the other's. The world sees their mean report.

Zero-sum scoring is from Hudson (2024), Joint scoring rules, arXiv 2412.20732. This version is ours.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..core.inputs import as_point
from ..core.simplex import Array
from ..maps import ResponseMap
from ..maps.base import as_map
from ..rules import ScoringRule
from ..rules.base import as_strict_rule, expectation
from ..solver.fixed_points import fixed_points
from .equilibrium import TOLERANCE, Equilibria, Equilibrium, in_order
from .responses import reply

_RUIN = -1e100
"""Stands in for a rival's score of −∞ during a search."""


def rival_pay(rule: ScoringRule, f: ResponseMap, report: ArrayLike, rival: ArrayLike) -> Array:
    """Return S(report, q) − S(rival, q), where q is the belief after the mean of the two reports.

    Parameters
    ----------
    rule : ScoringRule
        It must be strictly proper.
    report : array_like, shape (..., n)
        The report of the forecaster who is paid this. The rival is paid its negative.
    rival : array_like, shape (..., n)
        The other forecaster's report.
    """
    centred = as_strict_rule(rule, as_map(f).n).centred
    p, other = f.as_report(report), f.as_report(rival, "rival's report")
    own, theirs = centred.raw_scores(p), centred.raw_scores(other)
    with np.errstate(invalid="ignore"):
        lead = np.where(own == theirs, 0, own - theirs)
    return expectation(lead, f.raw_belief((p + other) / 2))


@dataclass(frozen=True, eq=False)
class Challenge:
    """The best reply to a rival, as `challenge` returns it.

    Attributes
    ----------
    report : ndarray, shape (n,)
        The reply. If nothing wins, it is a copy of the rival's report.
    pay : float
        Its `rival_pay`: 0 for a copy, and possibly ∞ under an unbounded rule.
    wins : bool
        Whether it beats copying, by more than 1e-9 of what is at stake.
    """

    report: Array
    pay: float
    wins: bool


def challenge(rule: ScoringRule, f: ResponseMap, rival: ArrayLike) -> Challenge:
    """Search the whole simplex for the report with the highest `rival_pay`, as a `Challenge`.

    Parameters
    ----------
    rule : ScoringRule
        It must be strictly proper.
    rival : array_like, shape (n,)
        The report to beat.

    Examples
    --------
    >>> from perfwidgets import maps, rules
    >>> best = challenge(rules.Brier(), maps.Affine((0.7, 0.3), 0.3), (0.85, 0.15))
    >>> best.report.round(4).tolist(), round(best.pay, 4)
    ([0.7, 0.3], 0.0315)
    """
    centred = as_strict_rule(rule, as_map(f).n).centred
    other = np.array(as_point(f.as_report(rival, "rival's report")))
    best, gain = reply(rule, f, 0.5, other, other, True, centred.raw_scores(other).clip(_RUIN))
    if gain <= TOLERANCE:
        return Challenge(other, 0.0, False)
    pay = float(rival_pay(rule, f, best, other))
    return Challenge(best, math.inf if math.isnan(pay) else pay, True)


def rival_equilibria(rule: ScoringRule, f: ResponseMap) -> Equilibria:
    """Return the fixed points that no `challenge` beats, as `Equilibria` of two rivals who agree.

    The game is symmetric and zero-sum, so each report of any pure equilibrium is one that nothing
    beats. If f is continuous, a small step towards the belief beats every report but a fixed point.
    Any two of the results are an equilibrium too, but their mean need not be a fixed point.
    Of a continuum of fixed points, the corners and the middle are tried.

    Parameters
    ----------
    rule : ScoringRule
        It must be strictly proper.
    """
    as_strict_rule(rule, as_map(f).n)
    found, continuum = [], False
    for entry in fixed_points(f):
        tried = np.unique(np.vstack([entry.corners, entry.corners.mean(axis=0)]), axis=0)
        safe = [p for p in tried if not challenge(rule, f, p).wins]
        continuum |= len(safe) > 2
        found += safe
    rule, f, halves = rule.snapshot(), f.snapshot(), np.full(2, 0.5)
    pairs = [Equilibrium(rule, f, halves, np.array([p, p]), TOLERANCE) for p in found]
    return in_order(pairs, continuum)
