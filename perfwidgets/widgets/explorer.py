"""Everything together: a rule, a map and a report, with the plot that suits them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from typing import Any, Unpack

import ipywidgets as w

from .. import maps, rules
from ..core.errors import InputError
from ..core.inputs import as_point, printable
from ..core.labels import by_name
from ..core.simplex import distance, uniform
from ..maps import ResponseMap
from ..maps.base import as_map
from ..rules import ScoringRule
from ..rules.base import as_rule
from ..solver.optimum import Solution
from .base import text
from .base.button import Button
from .base.component import Details, Html, Options, set_visible
from .base.state import Field
from .charts.canvas import Canvas
from .charts.readout import Readout
from .inputs import controls
from .inputs.map_editor import MapEditor, default_affine
from .inputs.report_input import ReportInput
from .inputs.rule_picker import RulePicker
from .panel import Panel
from .plots import wording
from .plots.bar_plot import BarPlot
from .plots.binary_plot import BinaryPlot
from .plots.simplex_plot import HEATS, Shading, SimplexPlot
from .plots.ternary_frame import Window
from .plots.world_plot import WorldPlot
from .proving import Prover

_METHODS = {
    "exact": "That was found by algebra, with no search.",
    "proved": "That is proved.",
    "searched": "That was searched for, not proved.",
}
_ZOOMS = {"whole triangle": 1, "optimum, 3×": 1 / 3, "optimum, 10×": 0.1}


@dataclass(frozen=True, eq=False)
class Exploration:
    """The state of an `Explorer`. The solution follows from the rule and the map."""

    rule: ScoringRule
    f: ResponseMap
    report: tuple[float, ...]
    solution: Solution
    heat: str = "score"
    zoom: float = 1


class Explorer(Panel[Exploration]):
    """A rule picker, a map editor and a report, with a plot and a readout.

    The traits `rule`, `f` and `report` can be set, observed and linked. To change the rule and the
    number of outcomes together, use `update`. Like every panel it has `save` and `to_matplotlib`
    (see `Pictured`).

    The optimum is proved where that is quick. After a slider's move, the proof waits for a pause.

    Parameters
    ----------
    rule : ScoringRule
        The default is Brier.
    f : ResponseMap
        The default is the bank run, or an affine map if the other arguments call for more than two
        outcomes.
    outcomes : sequence of str
        A name for each of the map's n outcomes. The default is "Outcome 1" and so on.
    report : array_like, shape (n,)
        The report to set beside the optimum. The default is uniform.

    Attributes
    ----------
    solution : Solution
        A read-only trait: what `solve` gives for the present rule and map.
    stale : bool
        Whether the pictures are faded, because a typed entry was refused.

    Examples
    --------
    >>> import perfwidgets as pw
    >>> explorer = pw.Explorer(pw.rules.Brier(), pw.maps.Affine((0.7, 0.3), slope=0.3))
    >>> explorer.solution.report.round(2).tolist()
    [0.85, 0.15]
    """

    rule: Field[ScoringRule] = Field()
    f: Field[ResponseMap] = Field()
    report: Field[tuple[float, ...]] = Field()
    solution: Field[Solution] = Field(read_only=True)

    def __init__(
        self,
        rule: ScoringRule | None = None,
        f: ResponseMap | None = None,
        outcomes: Sequence[str] | None = None,
        report: Sequence[float] | None = None,
        **options: Unpack[Options],
    ) -> None:
        rule = as_rule(rules.Brier() if rule is None else rule)
        if f is None:
            given = outcomes if outcomes is not None else report
            n = rule.n or (2 if given is None else len(given))
            f = maps.BankRun() if n == 2 else default_affine(n)
        names = text.outcome_names(outcomes, as_map(f).n)
        f, self._prover = f.for_outcomes(names), Prover(self._take_proof)
        solution = self._prover.solve(rule, f)
        point = as_point(uniform(f.n) if report is None else by_name(report, names), f.n)
        super().__init__(**options)
        self.add_class("pw-explorer")
        self._names = {} if outcomes is None else {f.n: names}
        self._worlds: dict[int, tuple[ScoringRule, ResponseMap]] = {}
        self._plots: dict[int, WorldPlot[Any]] = {}
        self.picker, self.editor = RulePicker(rule, f.n, preview="folded"), MapEditor(f, names)
        self.input = ReportInput(point, names, single=True, folded=True)
        self.count = controls.choice("Outcomes", sorted({2, 3, f.n}), f.n)
        self.heat = controls.choice("Colour by", list(HEATS))
        self.zoom = controls.choice("Zoom", _ZOOMS)
        self.readout, self.code = Readout(wide=True), Html()
        self.best_button = Button("Report the optimum")
        self.code_button = Button("Show code")
        more = Details("Outcomes and view", [self.count, self.heat, self.zoom])
        self.lay_out(
            [self.picker, self.editor, self.input, more],
            [self.best_button, self.code_button],
            [self.readout],
            below=[self.code],
        )
        self._wire()
        for n in self.count.options:
            self._plot_for(n)
        self.start(Exploration(rule, f, point, solution))

    @property
    def outcomes(self) -> tuple[str, ...]:
        """The names of the present outcomes."""
        return text.outcome_names(self._names.get(self.f.n), self.f.n)

    @property
    def plot(self) -> WorldPlot[Any]:
        """The plot on show, a `BinaryPlot` for two outcomes, a `SimplexPlot` for three, or bars."""
        return self._plots[self.f.n]

    def update(self, rule: ScoringRule | None = None, f: ResponseMap | None = None) -> None:
        """Set the rule and the map at once, and solve once. On bad input nothing changes."""
        rule, f = self.rule if rule is None else rule, self._in_order(self.f if f is None else f)
        self.change(rule=rule, f=f, solution=self._prover.solve(rule, f))

    def settle(self) -> None:
        self._prover.finish()

    def release(self) -> None:
        self._prover.drop()

    def _take_proof(self, searched: Solution, prove: Callable[[], Solution]) -> None:
        if self.solution is searched:
            code = self.code.value  # the state that it rebuilds has not changed
            with self.attempt():
                self.change(solution=prove())
            self.code.value = code

    def _in_order(self, f: ResponseMap) -> ResponseMap:
        return as_map(f).for_outcomes(self._names.get(f.n, ()))

    def to_code(self) -> str:
        """Return lines of Python that rebuild what is on screen and bind it to `explorer`.

        A rule or a map made from a Python callable cannot be written out, and is refused.
        """
        arguments = [f"rule={self.rule.to_code()}", f"f={self.f.to_code()}"]
        if self.f.n in self._names:
            arguments.append(f"outcomes={self.outcomes!r}")
        arguments.append(f"report={self.report!r}")
        lines = ["import perfwidgets as pw", "from perfwidgets import maps, rules", ""]
        lines += ["explorer = pw.Explorer(", *(f"    {argument}," for argument in arguments), ")"]
        for name, menu in [("heat", self.heat), ("zoom", self.zoom)]:
            if self.f.n == 3 and menu.index:
                lines.append(f"explorer.{name}.label = {menu.label!r}")
        return printable("\n".join([*lines, "explorer"]))

    def _wire(self) -> None:
        # A refusal goes back to the input that proposed, which shows it beside the entry.
        self.follow(self.picker, lambda rule: self.change(rule=rule))
        self.follow(self.editor, lambda f: self.change(f=f))
        self.follow(self.input, lambda report: self.change(report=report))
        self.watch_for_refusals([self.picker, self.editor, self.input])
        self.follow(self.count, self._switch)
        self.follow(self.heat, lambda heat: self._try(heat=heat))
        self.follow(self.zoom, lambda zoom: self._try(zoom=zoom))
        self.best_button.on_click(lambda _: self._try(report=self.solution.report))
        self.code_button.on_click(self._show_code)

    def _try(self, **inputs: Any) -> None:
        with self.attempt():
            self.change(**inputs)

    def _switch(self, n: int) -> None:
        """Go to the world last seen with n outcomes. A rule for any number comes along."""
        rule, f = self._worlds.get(n, (rules.Brier(), default_affine(n)))
        self._try(rule=self.rule if self.rule.n is None and rule.n is None else rule, f=f)

    def _show_code(self, button: w.Button) -> None:
        try:
            self.code.value = f'<pre class="pw-code" tabindex="0">{escape(self.to_code())}</pre>'
        except InputError as error:
            self.code.value = text.message("error", error.advice)

    def _plot_for(self, n: int) -> WorldPlot[Any]:
        if n not in self._plots:
            names = self._names.get(n)
            plot: WorldPlot[Any]
            if n > 3:
                plot = BarPlot(n, names)
            else:
                plot = (BinaryPlot if n == 2 else SimplexPlot)(None, None, [1 / n] * n, names)
            plot.fall_silent()
            for name in ("rule", "f", "report"):
                self.follow(plot, partial(setattr, self, name), name)
            self._plots[n] = plot
            self.adopt(plot)
        return self._plots[n]

    def derive(self, wanted: Exploration) -> Exploration:
        f, solution, report = self._in_order(wanted.f), wanted.solution, wanted.report
        if (solution.rule, solution.f) != (wanted.rule, f):
            solution = self._prover.solve(wanted.rule, f)
        n = f.n
        if report is self.report and len(report) != n:
            report = (1 / n,) * n
        report = as_point(by_name(report, self._names.get(n, ())), n)
        return replace(wanted, f=f, report=report, solution=solution)

    def draw(self, before: Exploration | None) -> None:
        now, n = self.state, self.f.n
        plot = self._plot_for(n)
        shown = {name: getattr(now, name) for name in ("rule", "f", "report", "solution")}
        if isinstance(plot, SimplexPlot):
            shown["window"] = Window.around(now.solution.report, now.zoom)
            if plot.state.shading.heat != now.heat:
                shown["shading"] = Shading(now.heat)
        plot.change(**shown)
        self.view_box.children = (plot,)
        self.say(text.sentences(wording.best(now.solution), _METHODS[now.solution.method]))
        _compare_with_optimum(self.readout, now.solution, now.report)
        self._show_controls()
        self.code.value = ""
        self._worlds[n] = (now.rule, now.f)

    def _show_controls(self) -> None:
        """Move the controls that differ from the state; a refused entry in the others stays."""
        now, n = self.state, self.f.n
        if n not in self.count.options:
            self.count.options = sorted({*self.count.options, n})
        self.count.value, self.heat.value, self.zoom.value = n, now.heat, now.zoom
        if (self.picker.value, self.picker.n) != (now.rule, n):
            self.picker.change(value=now.rule, n=n)
        if self.editor.value != now.f:
            self.editor.value = now.f
        if self.input.value != now.report:
            self.input.value = now.report
        for menu in (self.heat, self.zoom):
            set_visible(menu, n == 3)

    def charts(self) -> list[Canvas]:
        return self._plot_for(self.f.n).charts()

    def notes(self) -> list[str]:
        s = self.solution
        score = wording.score(s.rule, s.report, s.belief)
        return [
            f"{s.rule.name} rule, {s.f.name} map. Optimal report {text.chances(s.report)}: "
            f"score {score}, inaccuracy {wording.length(s.inaccuracy)}."
        ]


def _compare_with_optimum(readout: Readout, s: Solution, report: tuple[float, ...]) -> None:
    belief, nearest = s.f(report), s.fixed_points.nearest(report)
    away = None if nearest is None else distance(report, nearest)
    score, length = partial(wording.score, s.rule), wording.length
    header = ["", "Report p", "Belief f(p)", "Score", "Inaccuracy", "To a fixed point"]
    yours = score(report, belief), length(distance(report, belief)), length(away)
    best = score(s.report, s.belief), length(s.inaccuracy), length(s.distance_to_fixed_point)
    limits = wording.bound(s.inaccuracy_bound), wording.bound(s.distance_bound)
    rows = [
        ["Yours", text.chances(report, 3), text.chances(belief, 3), *yours],
        ["Optimum", text.chances(s.report, 3), text.chances(s.belief, 3), *best],
        ["Thms 3, 4", "", "", "", *(x if x == "–" else f"≤ {x}" for x in limits)],
    ]
    if s.f.n > 3:  # the bars show the report and the belief
        header, *rows = ([row[0], *row[3:]] for row in (header, *rows))
    notes = text.sentences(
        wording.missing_bounds(s),
        "≈ marks an estimate: L was sampled." if s.distance_bound.estimated else "",
        wording.root_two(s.f.n),
    )
    readout.table(header, rows, notes)
