"""The shell that turns controls, a computation and views into a panel."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Concatenate, Generic, TypeAlias, TypeVar, Unpack

import ipywidgets as w

from ..answers.records import Record
from ..core.errors import InputError
from ..core.files import write_whole
from ..core.inputs import as_count
from ..core.progress import Progress, no_progress, progress_bar
from .base import maths, text
from .base.button import Button
from .base.component import Details, Html, Options, family
from .base.input import Input
from .base.job import Job
from .base.keeper import Keeper, entry_of, value_of
from .base.state import LOCK, Field
from .charts.canvas import Canvas
from .charts.chart import Chart
from .charts.readout import Readout
from .guessing import GuessParts
from .inputs.controls import Stepper
from .inputs.picker import Picker
from .panel import Panel
from .plots.binary_plot import BinaryPlot
from .plots.simplex_plot import SimplexPlot
from .plots.world_plot import WorldPlot
from .recording.dials import Wanted
from .recording.page import whole_page
from .recording.recorder import STATES, Recording, Script, record
from .recording.stops import MOST_STATES
from .wiring import differing, pick, setting, wanted

R = TypeVar("R")
View: TypeAlias = (
    tuple[Chart, Callable[Concatenate[Chart, R, ...], object]]
    | tuple[Readout, Callable[Concatenate[Readout, R, ...], object]]
    | tuple[BinaryPlot, Callable[Concatenate[BinaryPlot, R, ...], object]]
    | tuple[SimplexPlot, Callable[Concatenate[SimplexPlot, R, ...], object]]
)
"""A view, and the function that draws a result of type R in it."""


@dataclass(frozen=True, eq=False)
class LabState(Generic[R]):
    """A lab's state: a value for every control, and the result of exactly those values."""

    inputs: Mapping[str, Any]
    result: R
    revealed: bool
    guess: Mapping[str, Any] | None = None
    reply: str = ""


class Lab(Panel[LabState[R]]):
    """A panel: when a control moves, compute a result and draw it in every view.

    The lab owns the wiring, the layout, errors, the reveal, the reset and progress. Like every
    panel it has `save` and `to_matplotlib` (see `Pictured`). `close` also closes its controls and
    views. `set`, `save` and `result` wait for running work; in a callback, use `propose`.

    Each function below may name controls among its parameters, and gets their values. A parameter
    that names no control and has no default is refused, and `**kwargs` gets them all.

    Parameters
    ----------
    controls : mapping of str to widget
        Widgets with a `value`, such as those of `pw.controls`, by name. They go beside the plots.
        One named "report" is linked to the handle of a plot that has one.
    compute : callable
        Returns the result. It runs at the start, and then only when a control that it names
        changes. Raise `InputError` to refuse the settings: the panel shows the message, and fades
        the last pictures. Any other exception is shown as a failure, and raised.

        If it takes `progress`, a change made in the browser runs in the background, with a bar and
        a Cancel button. Call `progress(fraction)` often, or pass it to a solver function.
    views : sequence of (view, draw)
        A `Chart`, `Readout`, `BinaryPlot` or `SimplexPlot`, and a function
        `draw(view, result, ...)`. A layer of a `Chart` that one call draws is hidden when the next
        leaves it out. If the result is a `Solution`, a plot's own `show` will do.
    question : str
        Shown at the top.
    guess : bool
        If true, the sentence, and whatever a view draws as an `answer`, are withheld until the
        learner locks in. `chart.move(name, x, y, answer=True)` keeps a handle on a blank axis till
        then, so that there is no score to climb.
    reply : callable
        `reply(result, ...)` returns the words that answer the guess, on locking in. They give way
        to the sentence while the controls show other values.
    explanation : str
        It opens on locking in. State the answer here as well as the reason, since the book shows no
        reply.
    sentence : callable
        `sentence(result, ...)` returns plain words for what is on show. They go below the plots, or
        beside a `Stepper`.
    folded : collection of str
        The names of the controls that go under "More settings". A lesson's panel must fit in
        559 px, the height that JupyterLab has on a small laptop.
    name : str
        What the guess is kept under in answers.json. It is the question by default, so give a name
        if you may reword that.

    Attributes
    ----------
    controls : dict
        The controls by name, which are the names that `set` takes.
    views : list
        The views, without their draw functions.
    revealed : bool
        A trait: whether the answers are on show. With `guess`, it starts false.
    stale : bool
        Whether the pictures are faded, because the controls' values were refused, failed, or have
        no result yet.

    Examples
    --------
    >>> import perfwidgets as pw
    >>> lab = pw.Lab(
    ...     {"side": pw.controls.count("Side", 2, 1, 10)},
    ...     lambda side: side**2,
    ...     [(pw.Readout(), lambda readout, area: readout.show({"Area": area}))],
    ... )
    >>> lab.set(side=3)
    >>> lab.result
    9
    """

    revealed: Field[bool] = Field()

    def __init__(
        self,
        controls: Mapping[str, Any],
        compute: Callable[..., R],
        views: Sequence[View[R]],
        question: str = "",
        guess: bool = False,
        *,
        reply: Callable[..., str] | None = None,
        explanation: str = "",
        sentence: Callable[..., str] | None = None,
        folded: Collection[str] = (),
        name: str = "",
        **options: Unpack[Options],
    ) -> None:
        self._needs = wanted(compute, 0, controls, "progress")
        self._draws: list[tuple[Any, Callable[..., object], set[str]]] = [
            (view, draw, wanted(draw, 2, controls)) for view, draw in views
        ]
        self._say = sentence and (sentence, wanted(sentence, 1, controls))
        self._reply = reply and (reply, wanted(reply, 1, controls))
        self.controls, self.views = dict(controls), [view for view, _ in views]
        self._require_controls(folded)
        self.question, self._compute, self.guessing = question, compute, guess
        self.name, self.explanation = name or question, explanation
        self._first = self._asked = self._on_screen()
        self._trouble: tuple[str, str] | None = None
        result = self._work(pick(self._first, self._needs), no_progress)
        super().__init__(**options)
        self._assemble(folded)
        self.start(LabState(self._first, result, not guess))
        if guess and self.name:
            self._keeper.load()

    def _assemble(self, folded: Collection[str]) -> None:
        self.job = Job(self.explain, self.propose)
        self._guess_parts = GuessParts(self.guessing)
        self.reveal_button = self._guess_parts.button
        self.reset_button = Button("Reset")
        self.reveal_button.on_click(self._reveal_clicked)
        self.reset_button.on_click(lambda _: self._restart())
        self._keeper = Keeper(self.name if self.guessing else "", self._restore)
        controls = list(self.controls.values())
        self.adopt(*controls, *self.views)
        self._arrange(folded)
        self.watch_for_refusals(controls)
        for control in controls:
            self.follow(control, lambda _: self._update())
        plots = [view for view in self.views if isinstance(view, WorldPlot) and view.report]
        self._handles = plots if "report" in self.controls else []
        for plot in self._handles:
            self.follow(plot, partial(setattr, self.controls["report"], "value"), "report")

    def _arrange(self, folded: Collection[str]) -> None:
        shown = {k: x for k, x in self.controls.items() if isinstance(x, w.DOMWidget)}
        hidden = [shown.pop(name) for name in folded if name in shown]
        steppers = [x for x in shown.values() if isinstance(x, Stepper) and self._say]
        side = [x for x in shown.values() if x not in steppers[:1]]
        readouts = [view for view in self.views if isinstance(view, Readout)]
        for view in self.views:
            if isinstance(view, WorldPlot) and self._say:
                view.fall_silent()
        if crowded := len(self.charts()) > 2:
            self.add_class("pw-crowded")
        tall = len(side) > 4 or any(isinstance(x, Picker) for x in family(side))
        roomy = bool(self.charts()) and not (crowded or tall or any(x.wide for x in readouts))
        self.lay_out(
            [*side, Details("More settings", hidden)] if hidden else side,
            [self.reveal_button, self.reset_button, self._guess_parts.reply],
            readouts,
            above=[Html(text.block("question", self.question))],
            below=[self._guess_parts.reason],
            status=[self._keeper, self.job],
            stepper=next(iter(steppers), None),
            roomy=roomy,
        )

    @property
    def guess(self) -> Mapping[str, Any] | None:
        """The controls' values when the learner locked in; None before that."""
        return self.state.guess

    @property
    def reply(self) -> str:
        """What the panel said to the guess; empty before the learner locks in."""
        return self.state.reply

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
        """Set several controls, compute once, and wait for the result.

        If `compute` refuses the settings, nothing is raised: the panel says why, `stale` is true,
        and `result` is still the earlier one.

        Parameters
        ----------
        **values
            The new values, by the names in `controls`. An unknown name raises `InputError`.
        """
        self.propose(**values)
        self.settle()

    def propose(self, **values: Any) -> None:
        """Like `set`, but for a callback: long work goes on in the background."""
        self._require_controls(values)
        with LOCK:
            try:
                with self.quietly():
                    for name, value in values.items():
                        self.controls[name].value = value
            finally:
                self._update(again=self._trouble is not None or self.job.status == "cancelled")

    def reveal(self) -> None:
        """Lock in the guess, and show the answers."""
        self.settle()
        self._lock_in()

    def _lock_in(self) -> None:
        self.revealed = True
        if self.name and (guess := self.guess):
            self._keeper.save(lambda: Record(guess=self._entries_of(guess)))

    def reset(self) -> None:
        """Make the panel as it was when it opened."""
        self._restart()
        self.settle()

    def settle(self) -> None:
        if not self.quiet:  # a draw function may ask for the result that it is drawing
            self.job.wait()

    def release(self) -> None:
        self.job.drop()

    def save(
        self,
        path: str | PathLike[str],
        size: tuple[float, float] | str | None = None,
        dpi: float = 200,
        notes: bool = True,
        *,
        states: int = STATES,
        stops: Wanted | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Save the panel as a figure, or as a web page that plays with no Python and no network.

        For a page, every combination of the controls' settings is computed now. If they are more
        than `states`, the sliders stop at fewer places. A control that needs Python, such as a
        typed formula, is switched off. The page opens at the present settings, with any guess still
        to be made. Anyone who has the page has the answers too.

        Parameters
        ----------
        path : path
            It ends in .html for a page, or in .pdf, .svg or .png for a figure.
        size, dpi, notes
            For a figure, as in `Pictured.save`.
        states : int
            About how many settings to record at most, or a fifth as many if `compute` takes
            `progress`. Menus keep all of their entries. More than 20,000 settings are refused, as
            is a recording that is on course for 200 MB before it is compressed.
        stops : dict, optional
            For a control's name, the values that it may take, or about how many. 1 fixes it. A
            slider inside a control, such as a rule's K, can be given values by its label.
        progress : callable, optional
            By default a bar appears after two seconds.
        """
        if Path(path).suffix.lower() not in (".html", ".htm"):
            super().save(path, size, dpi, notes)
            return
        if not (target := Path(path).expanduser()).parent.is_dir():
            raise InputError(f"There is no folder {target.parent} to save the page in.")
        with progress_bar("Recording", progress) as report:
            recording = self.record(states, stops, report)
        title = maths.plain(self.question or self.description) or target.stem
        write_whole(target, whole_page(recording, self.as_html(), title).encode())

    def record(
        self, states: int = STATES, stops: Wanted | None = None, progress: Progress = no_progress
    ) -> Recording:
        """Record the panel for a page, and leave it as it was.

        :meta private:
        """
        self.settle()
        if any(entry.problem for entry in self._entries):
            raise InputError("A control holds an entry that was not accepted. Correct that first.")
        # What takes a new calculation changes least often.
        controls = dict(sorted(self.controls.items(), key=lambda x: x[0] not in self._needs))
        parts = {
            "reset": self.reset_button,
            "lock": self.reveal_button,
            "reply": self._guess_parts.reply,
        }
        before = self.state
        script = Script(self, controls, partial(self._phases, before), parts, self.quietly)
        states = as_count(states, "states", 1, MOST_STATES)
        try:
            return record(
                script,
                math.ceil(states / 5) if "progress" in self._needs else states,
                stops,
                progress,
            )
        finally:
            self.set()
            self.commit(before)

    def _phases(self, opening: LabState[R]) -> Iterator[str | None]:
        """Show these settings unguessed, locked in, and after another guess; see `Script`."""
        self.revealed = not self.guessing
        self.set()
        if self.stale:  # the opening pictures are the only earlier ones that every reader has seen
            self.change(inputs=opening.inputs, result=opening.result)
        yield None
        if self.guessing:
            self.revealed = True
            locked = self._guess_parts.reply.value.removesuffix(text.message("reply", self.reply))
            yield None if self.stale else locked
            self.show_answer()
            yield None

    def _require_controls(self, names: Collection[str]) -> None:
        if unknown := set(names) - self.controls.keys():
            raise InputError(f"No control is named {min(unknown)!r}; see {sorted(self.controls)}.")

    def _entries_of(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {name: entry_of(self.controls[name], value) for name, value in values.items()}

    def _restore(self, record: Record) -> None:
        self.reset()
        if record.guess is not None:
            self.set(**{k: value_of(self.controls[k], x) for k, x in record.guess.items()})
            self.revealed = True

    def _reveal_clicked(self, button: w.Button) -> None:
        with self.attempt():
            self.settle()  # a number that was typed arrives just before the click
            if not self.stale:  # or the guess would not be the one on screen
                self._lock_in()

    def _restart(self) -> None:
        with self.attempt():
            self.revealed = not self.guessing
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
        needed = pick(self._on_screen(), self._needs)
        current = pick(self.state.inputs, self._needs)
        is_new = again or bool(differing(needed, self._asked))
        self._asked = needed
        with self.attempt():
            if not differing(needed, current):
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
        return self._compute(**needed, **pick({"progress": progress}, self._needs))

    def _finish(self, needed: Mapping[str, Any], outcome: Callable[[], R]) -> None:
        with self.attempt():
            self._accept(needed, outcome())

    def _accept(self, needed: Mapping[str, Any], result: R) -> None:
        self._trouble = None
        self._show(needed, result)

    def _show(self, needed: Mapping[str, Any], result: R) -> None:
        self.commit(replace(self.state, inputs={**self._on_screen(), **needed}, result=result))

    def derive(self, wanted: LabState[R]) -> LabState[R]:
        if not (self.guessing and wanted.revealed):
            return replace(wanted, guess=None, reply="")
        if wanted.guess is not None:
            return wanted
        return replace(wanted, guess=wanted.inputs, reply=_words(self._reply, wanted))

    def draw(self, before: LabState[R] | None) -> None:
        now = self.state
        afresh = before is None or before.revealed != now.revealed
        moved = set(now.inputs) if before is None else differing(now.inputs, before.inputs)
        self._show_guess()
        for view, draw, names in self._draws:
            with ExitStack() as stack:
                due = afresh or moved & (names | self._needs)
                for chart in view.charts() if due else ():
                    stack.enter_context(chart.replacing() if chart is view else chart.drawing())
                if view.revealed != now.revealed:
                    view.revealed = now.revealed
                if view in self._handles and view.report != now.inputs["report"]:
                    view.report = now.inputs["report"]
                if due:
                    draw(view, now.result, **pick(now.inputs, names))
        placed = [*self.view_box.children, *self._shown()]  # a hidden plot has no size to start at
        self.view_box.children = [
            x for x in self.views if x in placed and not isinstance(x, Readout)
        ]
        self.say("" if self._shown_reply() or not now.revealed else _words(self._say, now))

    def _shown(self) -> list[Any]:
        return [view for view in self.views if view.layout.display != "none"]

    def _shown_reply(self) -> str:
        """The reply is true of the guess, so it gives way while other settings are on show."""
        return "" if not self.guess or differing(self.state.inputs, self.guess) else self.reply

    def _show_guess(self) -> None:
        if self.revealed:
            guess = "; ".join(self._settings(self.guess)) if self.guess else None
            self._guess_parts.answer(guess, self._shown_reply(), self.explanation)
        else:
            self._guess_parts.invite(bool(self.explanation))
        self._offer_to_lock_in()

    def show_answer(self) -> None:
        """Show the answers and the explanation without a guess, as the book does.

        :meta private:
        """
        self.change(revealed=True, guess={})

    def _opened(self) -> str:
        return self.explanation if self.revealed else ""

    def _offer_to_lock_in(self) -> None:
        """A refused entry leaves the button live, since the click may be what corrects it."""
        self.reveal_button.disabled = self.revealed or self.job.status != "idle"
        if not self.revealed:
            self._guess_parts.hold_back(self.stale and not self.reveal_button.disabled)

    def explain(self) -> None:
        super().explain()
        self._offer_to_lock_in()

    def refuse(self, error: InputError) -> None:
        self._trouble = "error", error.advice
        self.explain()

    def fail(self, error: Exception) -> None:
        self._trouble = "failure", text.failure(error)
        self.explain()

    def why_stale(self) -> tuple[str, str] | None:
        if self.job.status != "idle":
            return "hint", "Working." if self.job.status == "slow" else "Cancelled."
        return self._trouble or super().why_stale()

    def stale_settings(self) -> list[str]:
        behind = differing(self._on_screen(), self.state.inputs)
        return [*self._settings(pick(self.state.inputs, behind)), *super().stale_settings()]

    def _settings(self, values: Mapping[str, Any]) -> list[str]:
        return list(filter(None, (setting(k, self.controls[k], x) for k, x in values.items())))

    def charts(self) -> list[Canvas]:
        return [chart for view in self._shown() for chart in view.charts()]

    def notes(self) -> list[str]:
        captions = [chart.sentence for chart in self.charts()]
        readouts = [line for view in self.views for line in view.notes()]
        settings = "  ·  ".join(self._settings(self.state.inputs))
        said = settings, self.sentence, *captions, *readouts, self._shown_reply(), self._opened()
        return list(filter(None, said))

    def describe(self) -> str:
        self.settle()
        charts = [chart.describe() for chart in self.charts()]
        readouts = [line for view in self.views for line in view.notes()]
        said = self.question, self._shown_reply(), self._opened(), self.sentence
        return text.sentences(self.description, *said, *charts, *readouts)

    def as_html(self) -> str:
        return text.paragraph(self.question, bold=True) + super().as_html()


def _words(speaker: tuple[Callable[..., str], set[str]] | None, state: LabState[Any]) -> str:
    return speaker[0](state.result, **pick(state.inputs, speaker[1])) if speaker else ""
