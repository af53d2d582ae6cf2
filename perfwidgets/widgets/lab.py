"""The shell that turns controls, a computation and views into a panel."""

import inspect
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from html import unescape
from typing import Any

import ipywidgets as w
import traitlets

from . import text
from .chart import Chart
from .component import Component, box, set_visible
from .job import Job
from .readout import Readout
from .world_plot import WorldPlot

View = tuple[Chart | Readout | WorldPlot, Callable[..., Any]]


def _wanted(function: Callable[..., Any], skip: int, offered: set[str]) -> set[str]:
    """Return the offered names among a function's parameters, after the first `skip`."""
    names = set()
    for parameter in list(inspect.signature(function).parameters.values())[skip:]:
        if parameter.kind is parameter.VAR_KEYWORD:
            names |= offered - {"progress"}
        elif parameter.name in offered:
            names.add(parameter.name)
        elif parameter.default is parameter.empty:
            raise ValueError(
                f"The parameter {parameter.name!r} matches no control. "
                f"The controls are {sorted(offered - {'progress'})}."
            )
    return names


class Lab(Component):
    """A panel: when a control moves, compute a result and draw it in every view.

    Parameters
    ----------
    controls
        Widgets with a `value`, by name. The lab closes them when it closes.
    compute
        Gets the values of the controls that its parameters name, and runs only when one of those
        changes. If it takes `progress`, it runs in the background and can be cancelled; it should
        call `progress(fraction)` now and then. A ValueError is shown, and the last picture stays.
    views
        Pairs of a view and a function `draw(view, result, ...)`, whose further parameters name
        controls. A control named "report" is linked to the handle of a plot that has one.
    question
        Shown at the top.
    guess
        If true, whatever a view draws as an `answer` is hidden until the learner reveals it.
    """

    revealed = traitlets.Bool(True)

    def __init__(
        self,
        controls: Mapping[str, Any],
        compute: Callable[..., Any],
        views: Sequence[View],
        question: str = "",
        guess: bool = False,
    ) -> None:
        self._inputs = _wanted(compute, 0, {*controls, "progress"})
        self._draws = [(view, draw, _wanted(draw, 2, set(controls))) for view, draw in views]
        super().__init__("panel")
        self.controls, self.views = dict(controls), [view for view, _ in views]
        self.question, self._compute, self._guess = question, compute, guess
        self._first = {name: control.value for name, control in controls.items()}
        self._changed: set[str] | None = set()
        self.message = w.HTML()
        self.spares = [*self.spares, *controls.values()]
        self.job = Job(lambda: self._say("hint", "Cancelled. The plots show the last result."))
        self.reveal_button = w.Button(description="Lock in and reveal", button_style="primary")
        self.reset_button = w.Button(description="Reset")
        self.reveal_button.on_click(lambda _: self.reveal())
        self.reset_button.on_click(lambda _: self.reset())
        self.revealed = not guess
        set_visible(self.reveal_button, guess)
        self.arrange(
            w.HTML(text.block("question", question)),
            box([c for c in controls.values() if isinstance(c, w.DOMWidget)], "row", "controls"),
            self.message,
            self.job,
            box(self.views, "row", "views"),
            box([self.reveal_button, self.reset_button], "buttons"),
        )
        for view in self.views:
            if isinstance(view, WorldPlot) and view.report is not None and "report" in controls:
                traitlets.link((controls["report"], "value"), (view, "report"))
        self._used = self._values(self._inputs)
        waiting = {"progress": lambda done: None} if "progress" in self._inputs else {}
        self.result = compute(**self._used, **waiting)
        self._draw(None)
        self._changed = None
        for name, control in self.controls.items():
            control.observe(lambda change, name=name: self._update({name}), "value")

    def set(self, **values: Any) -> None:
        """Set several controls by name, and compute once."""
        if unknown := values.keys() - self.controls.keys():
            raise ValueError(f"No control is named {min(unknown)!r}; see {sorted(self.controls)}.")
        with self._together():
            for name, value in values.items():
                self.controls[name].value = value

    def reveal(self) -> None:
        """Show the answers."""
        self.revealed = True

    def reset(self) -> None:
        """Put every control back, and hide the answers again."""
        self.revealed = not self._guess
        self.set(**self._first)

    @contextmanager
    def _together(self) -> Iterator[None]:
        self._changed = set()
        try:
            yield
        finally:
            changed, self._changed = self._changed, None
            self._update(changed)

    @traitlets.observe("revealed")
    def _toggled(self, change: Any) -> None:
        self.reveal_button.disabled = self.revealed
        if self._changed is None:
            self._draw(None)

    def _values(self, names: Collection[str]) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items() if name in names}

    def _say(self, kind: str, words: str) -> None:
        self.message.value = text.message(kind, words)

    def _update(self, changed: Any) -> None:
        if self._changed is not None:
            self._changed |= changed
            return
        values = self._values(self._inputs)
        if not changed & self._inputs:
            self._guarded(lambda: self._draw(changed))
        elif "progress" in self._inputs:
            self.job.start(
                lambda progress: self._compute(**values, progress=progress),
                lambda outcome: self._guarded(lambda: self._accept(outcome(), values)),
            )
        else:
            self._guarded(lambda: self._accept(self._compute(**values), values))

    def _accept(self, result: Any, values: dict[str, Any]) -> None:
        self.result, self._used = result, values
        self._draw(None)
        self._say("error", "")

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except ValueError as error:
            self._say("error", str(error))
        except Exception as error:
            # A callback's traceback goes to a log that few people see, so say it here as well.
            self._say("error", f"This panel failed: {error!r}")
            raise

    def _draw(self, changed: Any) -> None:
        """Draw the views that read a changed control, or all of them."""
        for view, draw, names in self._draws:
            if changed is None or names & changed:
                # A view sees the inputs that gave its result, even if the controls have moved on.
                values = {k: self._used.get(k, v) for k, v in self._values(names).items()}
                with ExitStack() as stack:
                    for chart in view.charts():
                        stack.enter_context(chart.drawing())
                    view.revealed = self.revealed
                    draw(view, self.result, **values)

    def notes(self) -> list[str]:
        settings = [_setting(name, control) for name, control in self.controls.items()]
        captions = [chart.sentence for chart in self.charts() if chart.sentence]
        readouts = [line for view in self.views for line in view.notes()]
        return [
            line for line in ["  ·  ".join(filter(None, settings)), *captions, *readouts] if line
        ]

    def describe(self) -> str:
        words = [chart.describe() for chart in self.charts()]
        words += [line for view in self.views for line in view.notes()]
        return " ".join([self.question, *words]).strip()

    def close(self) -> None:
        if hasattr(self, "job"):
            self.job.cancel()
        super().close()


def _setting(name: str, control: Any) -> str:
    """Return a control's label and value in plain text, for a saved figure."""
    label = getattr(control, "description", "") or name.replace("_", " ")
    value = getattr(control, "label", None) or getattr(control.value, "name", control.value)
    if not isinstance(value, str | int | float | tuple):
        return ""
    return f"{unescape(re.sub('</?span>', '', label))}: {text.number(value)}"
