"""What the plots of a rule and a map share: their traits, and when to solve and redraw."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

import ipywidgets as w
import numpy as np
import traitlets

from ..solver.fixed_points import FixedPoints, fixed_points
from ..solver.inputs import as_point
from ..solver.maps import ResponseMap, as_map
from ..solver.optimum import Solution, solve
from ..solver.rules import ScoringRule, as_rule
from ..solver.simplex import Array, project
from . import text
from .component import Component


def split_by_stability(found: FixedPoints) -> list[tuple[str, Array]]:
    """Return the stable fixed points and the other isolated ones, each with a legend label."""
    single = [entry for entry in found if len(entry.corners) == 1]
    kinds = sorted({entry.stability for entry in single if not entry.stable})
    groups = [[entry.point for entry in single if entry.stable == s] for s in (True, False)]
    labels = ("stable fixed point", f"{' or '.join(kinds)} fixed point")
    return [(k, np.reshape(g, (-1, found.f.n))) for k, g in zip(labels, groups, strict=True)]


def best_in_words(solution: Solution) -> str:
    """State the optimum, with any tie."""
    ties = len(solution.optima) - 1
    others = " (one of a continuum)" if solution.flat else f" (tied with {ties} more)" * bool(ties)
    return (
        f"The best-paid report is {text.vector(solution.report)}{others}, "
        f"scoring {text.number(solution.score)}."
    )


class WorldPlot(Component):
    """A plot with the traits `rule`, `f` and `report`, any of which may be None.

    Changing the report never solves again. While `revealed` is false, the optimum and the
    landscape of scores are left out.
    """

    rule: Any = traitlets.Any(None, allow_none=True)
    f: Any = traitlets.Any(None, allow_none=True)
    report: Any = traitlets.Any(None, allow_none=True)
    revealed = traitlets.Bool(True)

    def __init__(self, n: int, outcomes: Sequence[str] | None, *classes: str) -> None:
        self.n, self.outcomes = n, text.outcome_names(outcomes, n)
        super().__init__(*classes)
        self.message = w.HTML()
        self.solution: Solution | None = None
        self.fixed_points: FixedPoints | None = None
        self._busy = True

    def start(self, rule: ScoringRule | None, f: ResponseMap | None, report: Any) -> None:
        """Take the first values, raising on bad ones, and draw."""
        try:
            self.rule, self.f, self.report = rule, f, report
            self._solve()
            self.redraw()
        except ValueError:
            self.close()
            raise
        self._busy = False

    def show(self, solution: Solution) -> None:
        """Draw a solution that is already at hand."""
        if solution is self.solution:
            return
        self._busy = True
        try:
            self.rule, self.f, self.solution = solution.rule, solution.f, solution
            self.fixed_points = solution.fixed_points
            self.redraw()
        finally:
            self._busy = False

    def draw_world(self) -> None:
        """Draw what depends on the rule and the map."""

    def draw_report(self) -> None:
        """Draw what depends on the report as well."""

    def redraw(self, world: bool = True) -> None:
        """Draw again from the traits."""
        with ExitStack() as stack:
            for chart in self.charts():
                chart.revealed = self.revealed
                stack.enter_context(chart.drawing())
            if world:
                self.draw_world()
            self.draw_report()
        self.message.value = ""

    def place_report(self, point: Array, decimals: int = 3) -> None:
        """Move the report to the distribution nearest to where the user points."""
        rounded = project(point).round(decimals)
        rounded[rounded.argmax()] += 1 - rounded.sum()
        self.report = rounded.round(decimals)

    def report_in_words(self) -> str:
        """State the report, its belief and its score, as far as they are defined."""
        if self.report is None:
            return ""
        words = f"Report {text.vector(self.report)}"
        if self.f is not None:
            belief = self.f(self.report)
            words += f" leads to belief {text.vector(belief)}"
            if self.rule is not None:
                words += f" and scores {text.number(self.rule.expected_score(self.report, belief))}"
        return words + "."

    @traitlets.validate("rule", "f", "report")
    def _check(self, proposal: Any) -> Any:
        value, name = proposal.value, proposal.trait.name
        if value is None:
            return None
        if name == "f" and as_map(value).n != self.n:
            raise ValueError(
                f"This {type(self).__name__} shows {self.n} outcomes, but the map has {value.n}. "
                "BinaryPlot shows two, SimplexPlot three, and Explorer any number."
            )
        if name == "rule":
            as_rule(value, self.n)
        return as_point(value, self.n) if name == "report" else value

    def _solve(self) -> None:
        if self.rule is None or self.f is None:
            self.solution, self.fixed_points = None, self.f and fixed_points(self.f)
        else:
            solution = solve(self.rule, self.f)
            self.solution, self.fixed_points = solution, solution.fixed_points

    @traitlets.observe("rule", "f", "report", "revealed")
    def _changed(self, change: Any) -> None:
        if self._busy:
            return
        try:
            if change.name in ("rule", "f"):
                self._solve()
            self.redraw(world=change.name != "report")
        except ValueError as error:
            self.message.value = text.message("error", str(error))

    def notes(self) -> list[str]:
        return []
