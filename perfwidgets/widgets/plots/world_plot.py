"""What the plots of a rule and a map share: their state, and when to solve and redraw."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import TypeVar, Unpack

import numpy as np

from ...core.errors import InputError
from ...core.inputs import as_point
from ...core.labels import by_name
from ...core.simplex import Array, project
from ...maps import ResponseMap
from ...maps.base import as_map
from ...rules import ScoringRule
from ...rules.base import as_rule
from ...solver.fixed_points import FixedPoints, fixed_points
from ...solver.optimum import Solution, solve
from ..base import text
from ..base.component import Options
from ..base.state import Field, Stateful, changed_fields
from ..charts.pictured import Pictured
from . import wording


@dataclass(frozen=True, eq=False)
class PlotState:
    """The state of a plot. The last two fields follow from the first two."""

    rule: ScoringRule | None
    f: ResponseMap | None
    report: tuple[float, ...] | None
    revealed: bool = True
    solution: Solution | None = None
    fixed_points: FixedPoints | None = None


W = TypeVar("W", bound=PlotState)


def solution_for(rule: ScoringRule, f: ResponseMap, known: Solution | None) -> Solution:
    """Return the known solution if it is for this rule and this map, and otherwise solve."""
    if known is not None and known.rule == rule and known.f == f:
        return known
    return solve(rule, f)


def split_by_stability(found: FixedPoints) -> list[tuple[str, Array]]:
    """Return the stable fixed points and the other isolated ones, each with a legend label."""
    single = [entry for entry in found if len(entry.corners) == 1]
    kinds = sorted({entry.stability for entry in single if not entry.stable})
    groups = [[entry.point for entry in single if entry.stable == s] for s in (True, False)]
    labels = ("stable fixed point", f"{' or '.join(kinds)} fixed point")
    return [(k, np.reshape(g, (-1, found.f.n))) for k, g in zip(labels, groups, strict=True)]


class WorldPlot(Stateful[W], Pictured):
    """A plot with the traits `rule`, `f` and `report`, any of which may be None.

    Changing the report never solves again. While `revealed` is false, the optimum and every
    score are left out. A value that is refused, or cannot be solved, changes nothing.
    """

    _speaks = True
    rule: Field[ScoringRule | None] = Field()
    f: Field[ResponseMap | None] = Field()
    report: Field[tuple[float, ...] | None] = Field()
    revealed: Field[bool] = Field()
    solution: Field[Solution | None] = Field(read_only=True)
    fixed_points: Field[FixedPoints | None] = Field(read_only=True)

    def __init__(
        self, n: int, outcomes: Sequence[str] | None, *classes: str, **options: Unpack[Options]
    ) -> None:
        self.n, self.outcomes = n, text.outcome_names(outcomes, n)
        super().__init__(*classes, **options)

    def show(self, solution: Solution) -> None:
        """Draw a solution that is already at hand."""
        self.change(rule=solution.rule, f=solution.f, solution=solution)

    def derive(self, wanted: W) -> W:
        rule, f, found = wanted.rule, wanted.f, wanted.fixed_points
        if f is not None and as_map(f).n != self.n:
            raise InputError(
                f"This {type(self).__name__} shows {self.n} outcomes, but the map has {f.n}. "
                "BinaryPlot shows two, SimplexPlot three, and Explorer any number."
            )
        f = f and f.for_outcomes(self.outcomes)
        if rule is not None:
            as_rule(rule, self.n)
        report = (
            None
            if wanted.report is None
            else as_point(by_name(wanted.report, self.outcomes), self.n)
        )
        solution = None if rule is None or f is None else solution_for(rule, f, wanted.solution)
        if solution is not None:
            found = solution.fixed_points
        elif found is None or found.f != f:
            found = None if f is None else fixed_points(f)
        return replace(wanted, f=f, report=report, solution=solution, fixed_points=found)

    def draw(self, before: W | None) -> None:
        moved = set(vars(self.state)) if before is None else changed_fields(before, self.state)
        with ExitStack() as stack:
            for chart in self.charts():
                chart.revealed = self.revealed
                stack.enter_context(chart.drawing())
            if moved - {"report"}:
                self.draw_world()
            if moved:
                self.draw_report()

    def draw_world(self) -> None:
        """Draw what depends on the rule and the map."""

    def draw_report(self) -> None:
        """Draw what depends on the report as well."""

    def place_report(self, point: Array, decimals: int = 3) -> None:
        """Move the report to the distribution nearest to where the user points."""
        rounded = project(point).round(decimals)
        rounded[rounded.argmax()] += 1 - rounded.sum()
        with self.attempt():
            self.report = rounded.round(decimals)

    def fall_silent(self) -> None:
        """Stop describing the report and the optimum, because a panel does that instead."""
        self._speaks = False
        self.draw_report()

    def in_words(self) -> tuple[str, str]:
        """Return a sentence on the report, and one on the optimum, as far as they are defined."""
        if not self._speaks:
            return "", ""
        rule = self.rule if self.revealed else None
        return wording.report(rule, self.f, self.report), wording.best(self.solution)
