"""Everything together: a rule, a map and a report, with the plot that suits them."""

from collections.abc import Sequence
from html import escape
from typing import Any

import ipywidgets as w
import traitlets

from ..solver import maps, rules
from ..solver.inputs import as_point
from ..solver.maps import ResponseMap
from ..solver.optimum import Solution, solve
from ..solver.rules import ScoringRule, as_rule
from ..solver.simplex import distance, uniform
from . import controls, text
from .bar_plot import BarPlot
from .binary_plot import BinaryPlot
from .component import Component, box, set_visible
from .map_editor import MapEditor
from .map_forms import default_affine
from .readout import Readout
from .report_input import ReportInput
from .rule_picker import RulePicker
from .simplex_plot import SimplexPlot
from .world_plot import WorldPlot


class Explorer(Component):
    """A rule picker, a map editor and a report, with a plot and a readout.

    The traits `rule`, `f` and `report` can be set, observed and linked; `solution` is read-only.
    To change the rule and the number of outcomes together, use `update`. Two outcomes get a
    `BinaryPlot`, three a `SimplexPlot` and more get bars; `plot` is the one on show.
    """

    rule: Any = traitlets.Any()
    f: Any = traitlets.Any()
    report: Any = traitlets.Any()
    solution: Any = traitlets.Any(read_only=True)

    def __init__(
        self,
        rule: ScoringRule | None = None,
        f: ResponseMap | None = None,
        outcomes: Sequence[str] | None = None,
        report: Sequence[float] | None = None,
    ) -> None:
        rule = as_rule(rules.Brier() if rule is None else rule)
        if f is None:
            given = outcomes if outcomes is not None else report
            n = rule.n or (2 if given is None else len(given))
            f = maps.BankRun() if n == 2 else default_affine(n)
        solution = solve(rule, f)
        names = text.outcome_names(outcomes, f.n)
        point = as_point(uniform(f.n) if report is None else report, f.n)
        super().__init__("panel")
        self._names = {} if outcomes is None else {f.n: names}
        self._worlds: dict[int, tuple[ScoringRule, ResponseMap]] = {}
        self._plots: dict[int, WorldPlot] = {}
        self._syncing = True
        self._pending: Solution = solution
        self.picker, self.editor = RulePicker(rule, f.n), MapEditor(f, names)
        self.input = ReportInput(point, names)
        self.count = controls.choice("Outcomes", sorted({2, 3, f.n}), f.n)
        self.heat = controls.choice("Colour by", ["score", "inaccuracy"])
        self.zoom = controls.choice(
            "Zoom", {"whole triangle": 1, "optimum, 3×": 1 / 3, "optimum, 10×": 0.1}
        )
        self.readout, self.message, self.code = Readout(), w.HTML(), w.HTML()
        self.best_button = w.Button(description="Report the optimum")
        self.code_button = w.Button(description="Show code")
        self._views = box([self.readout], "row", "views")
        side = w.VBox([self.count, self.input, self.heat, self.zoom])
        self.arrange(
            box([self.picker, self.editor, side], "row", "controls"),
            self.message,
            self._views,
            box([self.best_button, self.code_button], "buttons"),
            self.code,
        )
        self._wire()
        for n in self.count.options:
            self._plot_for(n, solution)
        self._take(solution, point)

    @property
    def outcomes(self) -> tuple[str, ...]:
        """The names of the present outcomes."""
        return text.outcome_names(self._names.get(self.f.n), self.f.n)

    @property
    def plot(self) -> Any:
        """The plot on show."""
        return self._plots[self.f.n]

    def update(self, rule: ScoringRule | None = None, f: ResponseMap | None = None) -> None:
        """Set the rule and the map at once, and solve once. On bad input nothing changes."""
        solution = solve(self.rule if rule is None else rule, self.f if f is None else f)
        self._take(solution, self.report if solution.f.n == self.f.n else uniform(solution.f.n))

    def to_code(self) -> str:
        """Return lines of Python that rebuild what is on screen and bind it to `explorer`.

        Raises ValueError if the rule or the map is a Python callable, which cannot be written out.
        """
        arguments = [f"rule={self.rule.to_code()}", f"f={self.f.to_code()}"]
        arguments += [f"outcomes={self.outcomes!r}"] * (self.f.n in self._names)
        arguments += [f"report={self.report!r}"]
        lines = ["import perfwidgets as pw", "from perfwidgets import maps, rules", ""]
        lines += ["explorer = pw.Explorer(", *(f"    {argument}," for argument in arguments), ")"]
        for name in ("heat", "zoom"):
            menu = getattr(self, name)
            lines += [f"explorer.{name}.label = {menu.label!r}"] * (
                self.f.n == 3 and menu.index > 0
            )
        return "\n".join([*lines, "explorer"])

    def _wire(self) -> None:
        self._watch(self.picker, "value", lambda rule: self.update(rule=rule))
        self._watch(self.editor, "value", lambda f: self.update(f=f))
        self._watch(self.input, "value", self._set_report)
        self._watch(self.count, "value", self._switch)
        for menu in (self.heat, self.zoom):
            self._watch(menu, "value", lambda _: self._take(self.solution, self.report))
        self.best_button.on_click(lambda _: self._set_report(self.solution.report))
        self.code_button.on_click(self._show_code)

    def _watch(self, source: w.Widget, trait: str, act: Any) -> None:
        def changed(change: Any) -> None:
            if not self._syncing:
                try:
                    act(change.new)
                except ValueError as error:
                    self.message.value = text.message("error", str(error))

        source.observe(changed, trait)

    def _set_report(self, report: Any) -> None:
        self.report = report

    def _switch(self, n: int) -> None:
        """Go to another number of outcomes, and to the world that was last seen there."""
        rule = self.rule if self.rule.n is None else rules.Brier()
        last_rule, f = self._worlds.get(n, (rule, default_affine(n)))
        self.update(rule if last_rule.n is None else last_rule, f)

    def _show_code(self, button: w.Button) -> None:
        try:
            self.code.value = f'<pre class="pw-code" tabindex="0">{escape(self.to_code())}</pre>'
        except ValueError as error:
            self.code.value = text.message("error", str(error))

    def _plot_for(self, n: int, solution: Solution) -> WorldPlot:
        if n not in self._plots:
            names = self._names.get(n)
            if n > 3:
                plot: WorldPlot = BarPlot(solution.rule, solution.f, names)
            else:
                plot = (BinaryPlot if n == 2 else SimplexPlot)(
                    report=uniform(n).tolist(), outcomes=names
                )
            plot._style.value = ""
            self._watch(plot, "report", self._set_report)
            self._plots[n] = plot
            self.spares = [*self.spares, plot]
        return self._plots[n]

    @traitlets.validate("rule", "f", "report")
    def _check(self, proposal: Any) -> Any:
        value, name = proposal.value, proposal.trait.name
        if name == "report":
            return as_point(value, self.f.n)
        rule, f = (value, self.f) if name == "rule" else (self.rule, value)
        if (rule, f) != (self._pending.rule, self._pending.f):
            self._pending = solve(rule, f)  # here, so that a bad value is refused and not stored
        return value

    @traitlets.observe("rule", "f", "report")
    def _assigned(self, change: Any) -> None:
        solution = self.solution if change.name == "report" else self._pending
        n = solution.f.n
        if solution is not self.solution or self.report != self._drawn:
            self._take(solution, self.report if len(self.report) == n else uniform(n))

    def _take(self, solution: Solution, report: Any) -> None:
        """Make a solution and a report the state, and bring every part into line with it."""
        n, point = solution.f.n, as_point(report)
        self._pending, self._drawn = solution, point
        # Observers run as this block ends, so they see the whole new state and may change it.
        with self.hold_trait_notifications():
            self._syncing = True
            try:
                plot = self._plot_for(n, solution)
                self._show_controls(solution, point)
                plot.report = point
                plot.show(solution)
                if isinstance(plot, SimplexPlot):
                    plot.heatmap(self.heat.value).zoom(solution.report.tolist(), self.zoom.value)
                self._views.children = [plot, self.readout]
                self._show_numbers(solution, point)
                self.message.value = self.code.value = ""
                self._worlds[n] = (solution.rule, solution.f)
                self.rule, self.f, self.report = solution.rule, solution.f, point
                self.set_trait("solution", solution)
            finally:
                self._syncing = False

    def _show_controls(self, solution: Solution, point: tuple[float, ...]) -> None:
        n = solution.f.n
        if n not in self.count.options:
            self.count.options = sorted({*self.count.options, n})
        self.count.value = self.picker.n = n
        self.picker.value, self.editor.value, self.input.value = solution.rule, solution.f, point
        for menu in (self.heat, self.zoom):
            set_visible(menu, n == 3)

    def _show_numbers(self, s: Solution, report: tuple[float, ...]) -> None:
        belief, nearest = s.f(report), s.fixed_points.nearest(report)
        rows: list[Sequence[object]] = [
            ("Report p", text.vector(report, 3), text.vector(s.report, 3)),
            ("Belief f(p)", text.vector(belief, 3), text.vector(s.belief, 3)),
        ] * (s.f.n <= 5)
        away = None if nearest is None else distance(report, nearest)
        bounds = {"Theorem 3": s.inaccuracy_bound, "Theorem 4": s.distance_bound}
        first, second = ("≈ " * b.estimated + text.number(b.value) for b in bounds.values())
        rows += [
            ("Expected score", s.rule.expected_score(report, belief), s.score),
            ("Inaccuracy", distance(report, belief), s.inaccuracy),
            ("… at most (Thm 3)", "", first),
            ("To a fixed point", away, s.distance_to_fixed_point),
            ("… at most (Thm 4)", "", second),
        ]
        notes = [
            "The optimum comes from a formula."
            if s.exact
            else "The optimum comes from a global search."
        ]
        notes += [f"{name} {bound}." for name, bound in bounds.items() if bound.value is None]
        notes += ["≈ marks an estimate: L was sampled."] * s.distance_bound.estimated
        notes += ["Distances are on the whole vector: √2 times the gap in p₁."] * (s.f.n == 2)
        self.readout.table(["", "Your report", "Optimum"], rows, " ".join(notes))

    def notes(self) -> list[str]:
        s = self.solution
        return [
            f"{s.rule.name} rule, {s.f.name} map. Optimal report {text.vector(s.report)}: "
            f"score {text.number(s.score)}, inaccuracy {text.number(s.inaccuracy)}."
        ]
