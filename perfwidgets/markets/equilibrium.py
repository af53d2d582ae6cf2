"""Pure equilibria of a market, each verified by a global best response for every trader."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..core.inputs import show
from ..core.names import listed
from ..core.progress import Progress, no_progress, stage
from ..core.simplex import Array, distance, grid
from ..maps import ResponseMap
from ..maps.base import as_map
from ..rules import ScoringRule
from ..rules.base import as_rule
from ..solver.bounds import Bound, pull_bound, worst_case_ratio
from ..solver.fixed_points import fixed_points
from ..solver.optimum import Solution, solve
from .balancing import balance, balance_at_kink
from .responses import as_weights, price_of, reply

TOLERANCE = 1e-9
"""The most that any trader may gain by deviating, as a share of what is at stake."""
_MAX_TAKING_TURNS = 8


@dataclass(frozen=True, eq=False, repr=False)
class Equilibrium:
    """Reports from which a global search finds that no trader gains by moving alone.

    Attributes
    ----------
    weights : ndarray, shape (traders,)
        The shares of capital, which sum to 1.
    reports : ndarray, shape (traders, n)
        Each trader's report, in the same order.
    gain : float
        No trader was found to gain more than this share of what is at stake. It is at most 1e-9.
    """

    rule: ScoringRule
    f: ResponseMap
    weights: Array
    reports: Array
    gain: float

    @cached_property
    def price(self) -> Array:
        """The market's prediction, which is the weighted mean of the reports."""
        return price_of(self.f, self.weights, self.reports)

    @property
    def belief(self) -> Array:
        """f(price), the distribution that outcomes follow."""
        return self.f(self.price)

    @property
    def inaccuracies(self) -> Array:
        """‖belief − report‖ for each trader."""
        return distance(self.reports, self.belief)

    @property
    def market_inaccuracy(self) -> float:
        """How far the market's prediction is from what it brings about, ‖belief − price‖."""
        return float(distance(self.price, self.belief))

    @cached_property
    def bounds(self) -> tuple[Bound, ...]:
        """Theorem 11's bound on each trader's inaccuracy, each a `bounds.Bound`."""
        reports, which = np.unique(self.reports, axis=0, return_inverse=True)
        price = self.price
        whole = [pull_bound(self.rule, self.f, report, price) for report in reports]
        return tuple(
            b if b.value is None else Bound(float(w) * b.value)
            for w, b in zip(self.weights, (whole[k] for k in which.ravel()), strict=True)
        )

    def __repr__(self) -> str:
        return f"<equilibrium at price {show(self.price)}, inaccuracy {self.market_inaccuracy:.4g}>"


class Equilibria(tuple[Equilibrium, ...]):
    """A tuple of each `Equilibrium` found, in ascending order of the price's p1.

    There may be others, and it says so when printed.

    Parameters
    ----------
    iterable : iterable of Equilibrium
        The entries, which `equilibria` and `rival_equilibria` supply.

    Attributes
    ----------
    continuum : bool
        Whether there seem to be infinitely many. If so, these are a few of them.
    """

    continuum: bool = False

    def __str__(self) -> str:
        if not self:
            return "None found. A pure equilibrium need not exist, and the search may miss one."
        prices = listed(list(dict.fromkeys(show(entry.price) for entry in self)))
        found = f"{len(self)} found, at the {'price' if len(self) == 1 else 'prices'} {prices}."
        found = f"A continuum, which includes the prices {prices}." if self.continuum else found
        return f"{found} There may be others."

    __repr__ = __str__


def _largest_gain(rule: ScoringRule, f: ResponseMap, w: Array, p: Array, tick: Progress) -> float:
    """Try a global deviation for each distinct trader, heaviest first, until one pays."""
    price, largest = price_of(f, w, p), 0.0
    traders = np.unique(np.column_stack([w, p]), axis=0)[::-1]
    for k, trader in enumerate(traders):
        tick(k / len(traders))
        largest = max(largest, reply(rule, f, float(trader[0]), trader[1:], price, k < 8)[1])
        if largest > TOLERANCE:
            break
    return largest


def _take_turns(rule: ScoringRule, f: ResponseMap, w: Array, p: Array, tick: Progress) -> Array:
    """Let traders respond globally in turn: this finds kinks, and equal traders who disagree."""
    p, seen = p.copy(), list[Array]()
    for _ in range(25):
        tick(0)
        for k in np.argsort(-w, kind="stable"):
            best, gain = reply(rule, f, float(w[k]), p[k], w @ p)
            p[k] = best if gain > 1e-5 * TOLERANCE else p[k]
        if any(np.abs(p - old).max() < 1e-7 for old in seen):
            break
        seen.append(p.copy())
    return p


def _candidates(rule: ScoringRule, f: ResponseMap, w: Array) -> tuple[int, Iterator[Array]]:
    """Return how many sets of reports there are to try, and then each in turn."""
    sizes, group, counts = np.unique(w, return_inverse=True, return_counts=True)
    optima, spread = solve(rule, f).optima, grid(f.n, {2: 10, 3: 3}.get(f.n, 1))
    starts = 0.999 * np.vstack([fixed_points(f).points[:16], optima, spread]) + 0.001 / f.n
    step = max(200_000 // (len(sizes) * f.n**2), 1)  # bounds the memory
    balanced = (
        reports[group]
        for first in range(0, len(starts), step)
        for reports in balance(rule, f, sizes, sizes * counts, starts[first : first + step])
    )
    # At a kink or a jump no pulls balance, yet it can hold every trader in place: all on one
    # report or, if their shares differ, on reports whose mean is the kink.
    rough = [p for p in (*optima, *f.landmarks[:16]) if not f.raw_differentiable(p)]
    agreed = (np.tile(p, (len(w), 1)) for p in rough)
    kinks = rough if len(sizes) > 1 else []
    held = (x[group] for p in kinks for x in balance_at_kink(rule, f, sizes, sizes * counts, p))
    return len(starts) + len(rough) + len(kinks), chain(agreed, held, balanced)


def _signature(w: Array, p: Array) -> Array:
    """Order the reports so that swapping equal traders changes nothing."""
    return p[np.lexsort((*p.round(4).T, w))]


def equilibria(
    rule: ScoringRule, f: ResponseMap, weights: ArrayLike, progress: Progress = no_progress
) -> Equilibria:
    """Search for a market's pure `Equilibria`. There may be none, and the search may miss some.

    Candidates come from the first-order conditions, from many starts, with equal traders acting
    alike. With up to 8 traders, those that fail are then improved by taking turns, which lets equal
    traders disagree. One is returned only if a global search finds no trader a gain above 1e-9 of
    what is at stake. Where a kink of f holds the price, many sets of reports may give that price,
    and one is listed.

    Parameters
    ----------
    weights : int or array_like
        A number of equal traders, from 1 to 10,000; or as many shares of capital, which are 0 or
        more and sum to 1.

    Examples
    --------
    >>> from perfwidgets import maps, rules
    >>> equilibria(rules.Brier(), maps.Affine((0.6, 0.4), 0.5), (0.6, 0.3, 0.1))
    1 found, at the price (0.6921, 0.3079). There may be others.
    """
    as_rule(rule, as_map(f).n)
    w = as_weights(weights)
    if np.count_nonzero(w) == 1:
        return _alone(solve(rule, f), w)
    tried: list[Array] = []
    found: list[Equilibrium] = []

    def is_new(p: Array, known: list[Array]) -> bool:
        return all(np.abs(_signature(w, p) - _signature(w, old)).max() > 2e-4 for old in known)

    count, candidates = _candidates(rule, f, w)
    for index, p in enumerate(candidates):
        tick = stage(progress, index, count)
        tick(0)
        if not is_new(p, tried):
            continue
        tried.append(p)
        gain = _largest_gain(rule, f, w, p, tick)
        if gain > TOLERANCE and len(w) <= _MAX_TAKING_TURNS:
            p = _take_turns(rule, f, w, p, tick)
            gain = _largest_gain(rule, f, w, p, tick)
        if gain <= TOLERANCE and is_new(p, [old.reports for old in found]):
            found.append(Equilibrium(rule.snapshot(), f.snapshot(), w, p, gain))
    found.sort(key=lambda entry: tuple(entry.price))
    # Between two isolated equilibria, an arbitrary mixture is none.
    mixtures = (
        0.382 * a.reports + 0.618 * b.reports
        for a, b in pairwise(found)
        if distance(a.reports, b.reports).max() > 0.01
    )
    return in_order(
        found, any(_largest_gain(rule, f, w, p, no_progress) <= TOLERANCE for p in mixtures)
    )


def _alone(s: Solution, w: Array) -> Equilibria:
    """One trader has all the capital, and any others report the belief.

    The equilibria are the optima, but for one that is only approached at a jump.
    """
    every = (Equilibrium(s.rule, s.f, w, np.where(w[:, None], p, s.f(p)), 0) for p in s.optima)
    return in_order([e for e in every if distance(e.belief, s.f(w @ e.reports)) < 1e-6], s.flat)


def in_order(found: list[Equilibrium], continuum: bool) -> Equilibria:
    """Return equilibria in ascending order of price."""
    result = Equilibria(sorted(found, key=lambda entry: tuple(entry.price)))
    result.continuum = continuum
    return result


def equal_traders(
    rule: ScoringRule,
    f: ResponseMap,
    counts: Sequence[int] = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000),
    progress: Progress = no_progress,
) -> pd.DataFrame:
    """Follow Corollary 2's limit, in which a market of many small traders is accurate.

    Parameters
    ----------
    counts : sequence of int
        The numbers of equal traders to try, each from 1 to 10,000.

    Returns
    -------
    pandas.DataFrame
        A row for each number of `traders`, with how many `equilibria` were found. `inaccuracy` is
        the worst of any trader in any of them, or NaN if there are none. `bound` is L·C/traders,
        where C is the rule's `worst_case_ratio`. It is an estimate if L is, and ∞ if a price is on
        a kink of f.
    """
    reach, rows = f.lipschitz and f.lipschitz * worst_case_ratio(rule, f.n).value, []
    for index, count in enumerate(counts):
        found = equilibria(rule, f, count, stage(progress, index, len(counts)))
        worst = max((float(entry.inaccuracies.max()) for entry in found), default=np.nan)
        smooth = all(f.raw_differentiable(entry.price) for entry in found)
        rows.append((count, len(found), worst, reach / count if smooth else np.inf))
    return pd.DataFrame(rows, columns=["traders", "equilibria", "inaccuracy", "bound"])
