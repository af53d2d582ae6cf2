"""The shell that turns controls, a computation and views into a panel."""

import inspect
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from html import unescape
from typing import Any, Concatenate, Generic, TypeAlias, TypeVar, Unpack

import ipywidgets as w

from ..core.errors import InputError
from ..core.progress import Progress, no_progress
from .base import internals, text
from .base.component import Options, box, set_visible
from .base.input import Input
from .base.job import Job
from .base.state import LOCK, Field, same
from .charts.canvas import Canvas
from .charts.chart import Chart
from .charts.readout import Readout
from .panel import Panel
from .plots.binary_plot import BinaryPlot
from .plots.simplex_plot import SimplexPlot
from .plots.world_plot import WorldPlot

R = TypeVar("R")
View: TypeAlias = (
    tuple[Chart, Callable[Concatenate[Chart, R, ...], object]]
    | tuple[Readout, Callable[Concatenate[Readout, R, ...], object]]
    | tuple[BinaryPlot, Callable[Concatenate[BinaryPlot, R, ...], object]]
    | tuple[SimplexPlot, Callable[Concatenate[SimplexPlot, R, ...], object]]
)
"""A view, and the function that draws a result of type R in it."""


def _wanted(function: Callable[..., Any], skip: int, offered: set[str]) -> set[str]:
    """Return the offered names among a function's parameters, after the first `skip`."""
    names = set()
    for parameter in list(inspect.signature(function).parameters.values())[skip:]:
        if parameter.kind is parameter.VAR_KEYWORD:
            names |= offered - {"progress"}
        elif parameter.name in offered:
            names.add(parameter.name)
        elif parameter.default is parameter.empty:
            raise InputError(
                f"The parameter {parameter.name!r} matches no control. "
                f"The controls are {sorted(offered - {'progress'})}."
            )
    return names


def _setting(name: str, control: Any, value: object) -> str:
    """Return a control's label and one of its values in plain text; "" if that has no words."""
    if isinstance(control, Input):
        label = control.label
    else:
        label = unescape(re.sub("</?span>", "", getattr(control, "description", "")))
    value = internals.option_label(control, value) or getattr(value, "name", value)
    if not isinstance(value, str | int | float | tuple):
        return ""
    return f"{label or name.replace('_', ' ')}: {text.number(value)}"


def _pick(values: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name in names}


def _differing(some: Mapping[str, Any], others: Mapping[str, Any]) -> set[str]:
    return {name for name, value in some.items() if not same(value, others[name])}


@dataclass(frozen=True, eq=False)
class Outcome(Generic[R]):
    """A lab's state: a value for every control, and the result of exactly those values."""

    inputs: Mapping[str, Any]
    result: R
    revealed: bool


class Lab(Panel[Outcome[R]]):
    """A panel: when a control moves, compute a result and draw it in every view.

    Parameters
    ----------
    controls
        Widgets with a `value`, by name. The lab closes them when it closes.
    compute
        Gets the values of the controls that its parameters name, and runs only when one of those
        changes. If it takes `progress`, a change made in the browser runs in the background and can
        be cancelled; it should call `progress(fraction)` now and then. An `InputError` is shown as
        advice, and the last picture stays, faded.
    views
        Pairs of a view and a function `draw(view, result, ...)`, whose further parameters name
        controls. A control named "report" is linked to the handle of a plot that has one.
    question
        Shown at the top.
    guess
        If true, whatever a view draws as an `answer` is hidden until the learner reveals it.
    """

    revealed: Field[bool] = Field()

    def __init__(
        self,
        controls: Mapping[str, Any],
        compute: Callable[..., R],
        views: Sequence[View[R]],
        question: str = "",
        guess: bool = False,
        **options: Unpack[Options],
    ) -> None:
        self._needs = _wanted(compute, 0, {*controls, "progress"})
        self._draws: list[tuple[Any, Callable[..., object], set[str]]] = [
            (view, draw, _wanted(draw, 2, set(controls))) for view, draw in views
        ]
        self.controls, self.views = dict(controls), [view for view, _ in views]
        self.question, self._compute, self._guess = question, compute, guess
        self._first = self._asked = self._on_screen()
        self._trouble: tuple[str, str] | None = None
        result = self._work(_pick(self._first, self._needs), no_progress)
        super().__init__(**options)
        self._assemble()
        self.start(Outcome(self._first, result, not guess))

    def _assemble(self) -> None:
        self.job = Job(self.explain, self.propose)
        self.reveal_button = w.Button(description="Lock in and reveal", button_style="primary")
        self.reset_button = w.Button(description="Reset")
        self.reveal_button.on_click(self._reveal_clicked)
        self.reset_button.on_click(lambda _: self._restart())
        set_visible(self.reveal_button, self._guess)
        controls = list(self.controls.values())
        self.view_box.children = self.views
        self.adopt(*controls)
        self.arrange(
            w.HTML(text.block("question", self.question)),
            box([c for c in controls if isinstance(c, w.DOMWidget)], "row", "controls"),
            self.message,
            self.job,
            self.view_box,
            box([self.reveal_button, self.reset_button], "buttons"),
        )
        self.mind(controls)
        for control in controls:
            self.follow(control, lambda _: self._update())
        plots = [view for view in self.views if isinstance(view, WorldPlot) and view.report]
        self._handles = plots if "report" in self.controls else []
        for plot in self._handles:
            self.follow(plot, partial(setattr, self.controls["report"], "value"), "report")

    @property
    def result(self) -> R:
        """What `compute` gave for `inputs`. Work that is still running is waited for."""
        self.settle()
        return self.state.result

    @property
    def inputs(self) -> dict[str, Any]:
        """The values behind `result` and the pictures. They are the controls' unless `stale`."""
        self.settle()
        return dict(self.state.inputs)

    def set(self, **values: Any) -> None:
        """Set several controls by name, compute once, and wait for the result."""
        self.propose(**values)
        self.settle()

    def propose(self, **values: Any) -> None:
        """Like `set`, but for a callback: long work goes on in the background."""
        if unknown := values.keys() - self.controls.keys():
            raise InputError(f"No control is named {min(unknown)!r}; see {sorted(self.controls)}.")
        with LOCK:
            try:
                with self.quietly():
                    for name, value in values.items():
                        self.controls[name].value = value
            finally:
                self._update(again=self._trouble is not None or self.job.status == "cancelled")

    def reveal(self) -> None:
        """Show the answers."""
        self.revealed = True

    def reset(self) -> None:
        """Make the panel as it was when it opened."""
        self._restart()
        self.settle()

    def settle(self) -> None:
        if not self.quiet:  # a draw function may ask for the result that it is drawing
            self.job.wait()

    def release(self) -> None:
        self.job.drop()

    def _reveal_clicked(self, button: w.Button) -> None:
        with self.attempt():
            self.reveal()

    def _restart(self) -> None:
        with self.attempt():
            self.revealed = not self._guess
        with self.attempt(), self.quietly():
            for name, value in self._first.items():
                if isinstance(control := self.controls[name], Input):
                    control.restart(value)
                else:
                    control.value = value
        self.propose()

    def _on_screen(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _update(self, again: bool = False) -> None:
        """Bring the state into line with the controls. `again` retries what did not succeed."""
        needed = _pick(self._on_screen(), self._needs)
        current = _pick(self.state.inputs, self._needs)
        is_new = again or bool(_differing(needed, self._asked))
        self._asked = needed
        with self.attempt():
            if not _differing(needed, current):
                self.job.drop()
                self._accept(current, self.state.result)
            elif not is_new:  # only the views' controls have moved
                self._show(current, self.state.result)
            elif "progress" in self._needs:
                self._trouble = None
                self.job.start(partial(self._work, needed), partial(self._finish, needed))
                self.explain()
            else:
                self._accept(needed, self._work(needed, no_progress))

    def _work(self, needed: Mapping[str, Any], progress: Progress) -> R:
        return self._compute(**needed, **_pick({"progress": progress}, self._needs))

    def _finish(self, needed: Mapping[str, Any], outcome: Callable[[], R]) -> None:
        with self.attempt():
            self._accept(needed, outcome())

    def _accept(self, needed: Mapping[str, Any], result: R) -> None:
        self._trouble = None
        self._show(needed, result)

    def _show(self, needed: Mapping[str, Any], result: R) -> None:
        self.commit(Outcome({**self._on_screen(), **needed}, result, self.revealed))

    def draw(self, before: Outcome[R] | None) -> None:
        now = self.state
        afresh = before is None or before.revealed != now.revealed
        moved = set(now.inputs) if before is None else _differing(now.inputs, before.inputs)
        self.reveal_button.disabled = now.revealed
        for view, draw, names in self._draws:
            with ExitStack() as stack:
                due = afresh or moved & (names | self._needs)
                for chart in view.charts() if due else ():
                    stack.enter_context(chart.drawing())
                if view.revealed != now.revealed:
                    view.revealed = now.revealed
                if view in self._handles and view.report != now.inputs["report"]:
                    view.report = now.inputs["report"]
                if due:
                    draw(view, now.result, **_pick(now.inputs, names))

    def refuse(self, error: InputError) -> None:
        self._trouble = "error", error.advice
        self.explain()

    def fail(self, error: Exception) -> None:
        self._trouble = "failure", text.failure(error)
        self.explain()

    def lag(self) -> tuple[str, str] | None:
        if self.job.status != "idle":
            return "hint", "Working." if self.job.status == "slow" else "Cancelled."
        return self._trouble or super().lag()

    def left_behind(self) -> list[str]:
        behind = _differing(self._on_screen(), self.state.inputs)
        return [*self._settings(behind), *super().left_behind()]

    def _settings(self, names: Collection[str]) -> list[str]:
        values = _pick(self.state.inputs, names).items()
        return list(filter(None, (_setting(k, self.controls[k], value) for k, value in values)))

    def charts(self) -> list[Canvas]:
        return [chart for view in self.views for chart in view.charts()]

    def notes(self) -> list[str]:
        captions = [chart.sentence for chart in self.charts()]
        readouts = [line for view in self.views for line in view.notes()]
        settings = "  ·  ".join(self._settings(self.controls))
        return [line for line in [settings, *captions, *readouts] if line]

    def describe(self) -> str:
        self.settle()
        charts = [chart.describe() for chart in self.charts()]
        readouts = [line for view in self.views for line in view.notes()]
        return text.sentences(self.description, self.question, *charts, *readouts)
