"""A question that checks its answer, in a widget or through `check`."""

import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Unpack

import ipywidgets as w

from ..answers.records import Record, Try
from ..core.errors import InputError
from ..core.inputs import as_count, printable
from ..widgets.base import maths, text
from ..widgets.base.button import Button
from ..widgets.base.component import Component, Html, Options, box, set_visible
from ..widgets.base.input import Input, inputs_in
from ..widgets.base.keeper import Keeper, entry_of, value_of
from ..widgets.inputs import controls
from .numbers import judge_number, with_precision

Judge = Callable[[Any], Any]


@dataclass(frozen=True, repr=False)
class Feedback:
    """The verdict on an answer; it is true if the answer is right.

    Attributes
    ----------
    correct : bool
        Whether the answer passes.
    message : str
        What the learner is told after "Right." or "Not yet."
    """

    correct: bool
    message: str

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return printable(
            maths.plain(text.sentences("Right." if self.correct else "Not yet.", self.message))
        )


def verdict_of(judge: Judge, value: Any) -> Feedback:
    """Return what a judge says of an answer. The message is empty if it said only yes or no."""
    try:
        verdict = "Give an answer first." if _blank(value) else judge(value)
    except InputError as error:
        verdict = error.advice
    if isinstance(verdict, str):
        return Feedback(False, verdict)
    return verdict if isinstance(verdict, Feedback) else Feedback(bool(verdict), "")


def number_box() -> w.Text:
    """Return the control in which a number is answered."""
    return controls.text_box("Your answer", "a number, such as 0.42 or 0.3*sqrt(2)")


class Exercise(Component):
    """A question, a control to answer it in, and hints that come one at a time.

    For a number, a multiple choice or a faulty argument, use `Exercise.number`, `choice` or `flaw`.

    Parameters
    ----------
    question : str
        Plain text, or `pw.math` text.
    control : widget with a `value`
        Where the answer is given, such as a `MapEditor` or a slider.
    judge : callable
        Gets the control's value. It returns True for any right answer, and for a wrong one False
        or a sentence that names the likely mistake. An `InputError` counts as such a sentence.
    hints : sequence of str
        Shown one at a time, on request.
    praise : str
        Follows a right answer.
    name : str
        In a course folder the work is kept under this, or else under the question. Give one if you
        may reword the question.

    Examples
    --------
    >>> exercise = Exercise.number("What is 1/8?", 0.125, mistakes={8: "Turn it over."})
    >>> exercise.check("12.5%"), exercise.check(8)
    (Right., Not yet. Turn it over.)
    """

    # A subclass sets these before it calls __init__.
    _more_buttons: Sequence[w.Button] = ()
    _more_lines: Sequence[w.Widget] = ()

    def __init__(
        self,
        question: str,
        control: w.ValueWidget,
        judge: Judge,
        hints: Sequence[str] = (),
        praise: str = "",
        *,
        name: str = "",
        **options: Unpack[Options],
    ) -> None:
        super().__init__("panel", "exercise", **options)
        self.control, self._praise, self._asked = control, praise, Html()
        self.hints_shown, self.name, self._first = 0, name or question, control.value
        self._keeper, self._solved = Keeper(self.name, self._restore, self._show_solved), Html()
        self.feedback, self._hint_box = Html(), Html()
        self.check_button = Button("Check", button_style="primary")
        self.hint_button = Button("Hint")
        self.check_button.on_click(lambda _: self._check_entry())
        self.hint_button.on_click(lambda _: self.hint())
        control.observe(self._changed, "value")
        self._entries = inputs_in([control])
        for entry in self._entries:
            entry.observe(self._changed, "problem")
        self.pose(question, judge, hints)
        buttons = [self.check_button, self.hint_button, *self._more_buttons]
        self.arrange(
            self._asked,
            control if isinstance(control, w.RadioButtons) else box([control], "row", "controls"),
            box([*buttons, self._solved], "buttons"),
            self._keeper,
            self.feedback,
            self._hint_box,
            *self._more_lines,
        )
        self._keeper.load()

    def pose(self, question: str, judge: Judge, hints: Sequence[str]) -> None:
        """Set what is asked.

        :meta private:
        """
        self.question, self._judge = question, judge
        self.hints = [hints] if isinstance(hints, str) else list(hints)
        self._asked.value = text.block("question", question)
        set_visible(self.hint_button, bool(self.hints))

    def judge_for(self, student: str) -> Judge:
        """Return the judge of a student's answers, for marking.

        :meta private:
        """
        return self._judge

    @classmethod
    def number(
        cls,
        question: str,
        answer: float | Iterable[float],
        tolerance: float = 0.001,
        mistakes: Mapping[float, str] | None = None,
        hints: Sequence[str] = (),
        praise: str = "",
        *,
        name: str = "",
        **options: Unpack[Options],
    ) -> "Exercise":
        """Ask for a number within `tolerance` of the answer, or of any of several.

        0.25, 25% and 0.5^2 read alike. A wrong answer is told its named mistake if it has one.
        Otherwise, if it is the answer rounded to two or more significant digits, it is asked for
        more. The other parameters are those of `Exercise`.

        Parameters
        ----------
        answer : float or iterable of float
            Each number that is right.
        tolerance : float
            The largest absolute error that passes. The question ends by stating it.
        mistakes : dict from float to str
            A sentence for each likely wrong number.
        """
        answers = [float(x) for x in (answer if isinstance(answer, Iterable) else [answer])]
        judge = partial(judge_number, answers, tolerance, mistakes or {})
        asked = with_precision(question, tolerance)
        return cls(asked, number_box(), judge, hints, praise, name=name or question, **options)

    @classmethod
    def choice(
        cls,
        question: str,
        right: Mapping[str, str],
        wrong: Mapping[str, str],
        hints: Sequence[str] = (),
        *,
        name: str = "",
        **options: Unpack[Options],
    ) -> "Exercise":
        """Ask for one of several reasons, each given with its feedback. Their order is shuffled.

        `check` takes a reason's text or its letter. The other parameters are those of `Exercise`.

        Parameters
        ----------
        right, wrong : dict from str to str
            The reasons that pass and those that do not, each with its feedback.
        """
        reasons = sorted([*right, *wrong], key=lambda reason: zlib.crc32(reason.encode()))
        return cls._lettered(question, reasons, right, wrong, hints, name, options)

    @classmethod
    def flaw(
        cls,
        claim: str,
        steps: Mapping[str, str],
        faulty: int,
        hints: Sequence[str] = (),
        *,
        name: str = "",
        **options: Unpack[Options],
    ) -> "Exercise":
        """Ask for the first wrong step of an argument. Each step is given with its feedback.

        Parameters
        ----------
        claim : str
            What the argument sets out to show.
        steps : dict from str to str
            The steps in order, each with its feedback.
        faulty : int
            The number of the first wrong step, counted from 1.
        """
        step = list(steps)[as_count(faulty, "faulty", 1, len(steps)) - 1]
        question = f"{claim} Which is the first step that is wrong?"
        return cls._lettered(question, [*steps], {step: steps[step]}, steps, hints, name, options)

    @classmethod
    def _lettered(
        cls,
        question: str,
        reasons: Sequence[str],
        right: Mapping[str, str],
        wrong: Mapping[str, str],
        hints: Sequence[str],
        name: str,
        options: Options,
    ) -> "Exercise":
        letters = {chr(ord("A") + i): reason for i, reason in enumerate(reasons)}

        def judge(value: Any) -> Feedback:
            reason = letters.get(str(value).strip().upper(), value)
            if reason not in reasons:
                raise InputError(f"Choose one of {', '.join(letters)}.")
            return Feedback(reason in right, {**wrong, **right}[reason])

        pairs = [(f"{letter}. {maths.plain(reason)}", reason) for letter, reason in letters.items()]
        return cls(
            question, w.RadioButtons(options=pairs, value=None), judge, hints, name=name, **options
        )

    def check(self, value: Any) -> Feedback:
        """Judge an answer, show the verdict in the widget, and return it."""
        try:
            verdict = verdict_of(self._judge, value)
        except Exception as error:
            self.feedback.value = text.message("failure", text.failure(error))
            raise
        if not verdict.message:
            spent = self.hints_shown == len(self.hints)
            again = "Try again." if spent else "Try again, or take a hint."
            verdict = Feedback(bool(verdict), self._praise if verdict else again)
        kind, sign = ("right", "✓ Right.") if verdict else ("error", "✗ Not yet.")
        self.feedback.value = text.message(kind, text.sentences(sign, verdict.message))
        if not _blank(value):
            self._keeper.save(lambda: Record((Try(entry_of(self.control, value), bool(verdict)),)))
        return verdict

    def _check_entry(self) -> None:
        """Judge the entry on screen, unless the control refused it and holds an earlier one."""
        if any(entry.problem for entry in self._entries):
            self.feedback.value = text.message("hint", "Correct the entry above, then check it.")
        else:
            self._save_entry()  # another page may have cleared it from the file
            self.check(self.control.value)

    def hint(self) -> None:
        """Show one more hint."""
        self._show_hints(self.hints_shown + 1)
        self._keeper.save(lambda: Record(hints=self.hints_shown))

    def _show_hints(self, count: int) -> None:
        self.hints_shown = min(count, len(self.hints))
        self._hint_box.value = "".join(
            text.message("hint", f"Hint {i + 1} of {len(self.hints)}: {hint}")
            for i, hint in enumerate(self.hints[: self.hints_shown])
        )
        self.hint_button.disabled = self.hints_shown == len(self.hints)

    def _changed(self, change: Any) -> None:
        self.feedback.value = ""
        self._save_entry()
        if isinstance(self.control, w.Text) and not self.control.continuous_update and change.new:
            self.check(change.new)  # Enter answers

    def _save_entry(self) -> None:
        self._keeper.save(lambda: Record(entry=entry_of(self.control, self.control.value)))

    def _show_solved(self) -> None:
        unsaved = text.block("note", "Right, but not saved" if self._keeper.record.done else "")
        self._solved.value = text.block("done", "Solved") if self._keeper.saved.done else unsaved

    def _restore(self, record: Record) -> Record:
        """Put back the entry and the hints, and judge the entry again if it had been checked."""
        self._show_hints(record.hints)
        value = self._first if record.entry is None else value_of(self.control, record.entry)
        if isinstance(self.control, Input):
            self.control.restart(value)
        else:
            self.control.value = value
        self.feedback.value = ""
        if record.tries and record.tries[-1].value == entry_of(self.control, value):
            record = record.with_tries(Try(record.tries[-1].value, bool(self.check(value))))
        return record

    def _options(self) -> list[str]:
        radio = self.control
        return [label for label, _ in radio.options] if isinstance(radio, w.RadioButtons) else []

    def describe(self) -> str:
        return "\n".join([self.question, *self._options()])

    def as_html(self) -> str:
        lines, entry = self._options(), self._keeper.record.entry
        if entry not in (None, ""):
            solved = " You have solved this." if self._keeper.record.done else ""
            lines.append(f"Your answer: {text.brief(self.control.value).rstrip('.')}.{solved}")
        hints = "".join(
            f"<details><summary>Hint {i + 1}</summary>{text.paragraph(hint)}</details>"
            for i, hint in enumerate(self.hints)
        )
        return (
            text.paragraph(self.question, bold=True) + "".join(map(text.paragraph, lines)) + hints
        )

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return super()._repr_mimebundle_(**kwargs) | {"text/html": self.as_html()}


def _blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())
