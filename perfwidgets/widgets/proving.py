"""Solving for a panel: the search at once, and its proof when the controls have come to rest."""

import asyncio
from collections.abc import Callable

from ..intervals.branching import GLANCE
from ..maps import ResponseMap
from ..rules import ScoringRule
from ..rules.base import as_rule
from ..solver.optimum import Solution, may_hide_a_peak, solve_within
from .base.job import browser_loop
from .base.state import LOCK

REST = 1.0
"""Seconds without a change, after which a short proof is tried."""
_MOST_OUTCOMES = 6
"""With more, a short proof never ends."""


class Prover:
    """Gives solutions. One that still lacks its proof is later replaced, through `deliver`."""

    def __init__(self, deliver: Callable[[Solution, Callable[[], Solution]], None]) -> None:
        self._deliver = deliver
        self._waiting: Solution | None = None
        self._formulas: object = None
        self._search_suffices = True

    def solve(self, rule: ScoringRule, f: ResponseMap) -> Solution:
        """Prove at once in a cell, and for a formula that is new or whose peak a search misses."""
        loop, formulas = browser_loop(), [getattr(x, "text", None) for x in (rule, f)]
        typed = may_hide_a_peak(as_rule(rule), f)
        if loop is None and not typed:
            return _proved(rule, f)
        searched = solve_within(rule, f, 0)
        if loop is None or (typed and (formulas != self._formulas or not self._search_suffices)):
            self._formulas = formulas
            return self._checked(searched)
        if not searched.proved:
            self._later(searched, loop)
        return searched

    def finish(self) -> None:
        """Do now the proof that is waiting, if any."""
        with LOCK:
            searched, self._waiting = self._waiting, None
            if searched is not None:
                self._deliver(searched, lambda: self._checked(searched))

    def drop(self) -> None:
        """Forget the proof that is waiting."""
        self._waiting = None

    def _later(self, searched: Solution, loop: asyncio.AbstractEventLoop) -> None:
        self._waiting = searched
        loop.call_later(REST, lambda: self.finish() if self._waiting is searched else None)

    def _checked(self, searched: Solution) -> Solution:
        proved = _proved(searched.rule, searched.f)
        self._search_suffices = proved.optima.round(4).tolist() == searched.optima.round(4).tolist()
        return proved


def _proved(rule: ScoringRule, f: ResponseMap) -> Solution:
    return solve_within(rule, f, GLANCE if f.n <= _MOST_OUTCOMES else 0)
