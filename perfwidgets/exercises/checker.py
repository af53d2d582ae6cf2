"""A question that checks its answer, in a widget or through `check`."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from typing import Any, Unpack

import ipywidgets as w

from ..answers.place import REHEARSING, in_voila
from ..answers.records import Data, Record, Seen, Try
from ..answers.values import as_data
from ..core.inputs import as_count
from ..widgets.base import text
from ..widgets.base.button import Button
from ..widgets.base.component import Component, Html, Options, box, set_visible
from ..widgets.base.input import Input, inputs_in
from ..widgets.base.keeper import Keeper, entry_of, value_of
from ..widgets.inputs import controls
from .choices import Choices, Given, options_from
from .feedback import Feedback, Judge, Unread, standing, verdict_of, was_checked
from .numbers import judge_number, same_answer, with_precision
from .ordering import Needs, Ordering

_FEW_VALUES = w.RadioButtons | w.Dropdown | w.Select | w.ToggleButtons | w.ToggleButton | w.Checkbox


def number_box() -> w.Text:
    """Return the control in which a number is answered."""
    return controls.text_box("Your answer", "a number, such as 0.42 or 0.3*sqrt(2)")


class Exercise(Component):
    """A question, a control to answer it in, and hints that come one at a time.

    For a number, a multiple choice or a faulty argument, use `Exercise.number`, `choice` or `flaw`,
    and for a proof to put together, `order`.
    In a handout, each new answer that is checked uses a try, and only the first few count. A menu,
    radio buttons or a tick box make the exercise a multiple choice, which has fewer.

    Parameters
    ----------
    question : str
        Plain text, or `pw.math` text.
    control : widget with a `value`
        Where the answer is given, such as a `MapEditor` or a slider.
    judge : callable
        Gets the control's value. It returns True for any right answer, and for a wrong one False
        or a sentence that names the likely mistake. An `InputError` counts as such a sentence,
        but for text it means that the text cannot be read, which uses no try.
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
        self._keeper = Keeper(self.name, self._restore, self._judge_again, self._show_standing)
        self.feedback, self._hint_box, self._standing = Html(), Html(), Html()
        self.check_button = Button("Check", button_style="primary")
        self.hint_button = Button("Hint")
        self.check_button.on_click(lambda _: self._check_entry())
        self.hint_button.on_click(lambda _: self.hint())
        control.observe(self._changed, "value")
        if isinstance(control, w.Text):
            control.on_msg(self._heard)
        self._entries = inputs_in([control])
        for entry in self._entries:
            entry.observe(self._changed, "problem")
        self.pose(question, judge, hints)
        buttons = [self.check_button, self.hint_button, *self._more_buttons]
        self.arrange(
            self._asked,
            control if isinstance(control, w.RadioButtons) else box([control], "row", "controls"),
            box([*buttons, self._standing], "buttons"),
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

    @property
    def is_choice(self) -> bool:
        """Whether there are so few answers that each could be tried.

        :meta private:
        """
        return isinstance(self.control, _FEW_VALUES)

    def as_set(self, student: str, seen: Seen | None) -> tuple[Seen, Judge]:
        """Return the question and the judge for a student, who may have `seen` it already.

        :meta private:
        """
        return self._seen(), self._judge

    def verdict_on(self, entry: Data, judge: Judge) -> Feedback:
        """Judge an answer as it was stored.

        :meta private:
        """
        value = self._value_of(entry)
        if not isinstance(entry, dict):
            as_data(value)  # refuses NaN, which slips through a careless comparison
        return verdict_of(judge, value)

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
        right: Given,
        wrong: Given,
        hints: Sequence[str] = (),
        *,
        name: str = "",
        **options: Unpack[Options],
    ) -> "Exercise":
        """Ask for one of several reasons, each given with its feedback. Their order is shuffled.

        `check` takes a reason's text or its letter. The other parameters are those of `Exercise`.

        Parameters
        ----------
        right, wrong : dict
            The reasons that pass and those that do not, as `{key: (reason, feedback)}`. An answer
            is stored as its key, so you can reword the reason later. Or write `{reason: feedback}`,
            and the reason is its own key.
        """
        reasons = [*options_from(right), *options_from(wrong)]
        control = Choices(sorted(reasons, key=lambda x: zlib.crc32(x.words.encode())), [*right])
        return cls(question, control, control.judge, hints, name=name, **options)

    @classmethod
    def flaw(
        cls,
        claim: str,
        steps: Given,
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
        steps : dict
            The steps in order, written as the reasons of `choice` are.
        faulty : int
            The number of the first wrong step, counted from 1.
        """
        key = list(steps)[as_count(faulty, "faulty", 1, len(steps)) - 1]
        question = f"{claim} Which is the first step that is wrong?"
        control = Choices(options_from(steps), [key])
        return cls(question, control, control.judge, hints, name=name, **options)

    @classmethod
    def order(
        cls,
        question: str,
        steps: Given,
        needs: Needs | None = None,
        hints: Sequence[str] = (),
        praise: str = "",
        *,
        name: str = "",
        **options: Unpack[Options],
    ) -> "Exercise":
        """Ask for the steps of an argument to be put in order. `check` takes a list of their keys.

        The other parameters are those of `Exercise`.

        Parameters
        ----------
        steps : dict
            The steps in a right order, written as the reasons of `choice` are. A step's feedback
            is given when it comes too soon.
        needs : dict
            For a step's key, the keys of those that it rests on. Every order that respects this
            passes. By default, each step rests on the one before.
        """
        chain = {later: [earlier] for earlier, later in pairwise(steps)}
        control = Ordering(options_from(steps), chain if needs is None else needs)
        return cls(question, control, control.judge, hints, praise, name=name, **options)

    def check(self, value: Any) -> Feedback:
        """Judge an answer, show the verdict in the widget, and return it. This uses a try."""
        try:
            verdict = verdict_of(self._judge, value)
        except Exception as error:
            self.feedback.value = text.message("failure", text.failure(error))
            raise
        if REHEARSING.get():
            return verdict
        before = self._tries_left()
        if not isinstance(verdict, Unread):
            self._keeper.save(lambda: self._tried(self._entry_of(value), bool(verdict)))
        free = before and before == self._tries_left() and not (verdict or self._keeper.value)
        why = "That" if isinstance(verdict, Unread) else "You had tried that already, so it"
        return self._reply(verdict, f"{why} used no try." if free else "")

    def _reply(self, verdict: Feedback, aside: str = "") -> Feedback:
        if not verdict.message:
            spent = self.hints_shown == len(self.hints)
            again = "Try again." if spent else "Try again, or take a hint."
            verdict = Feedback(bool(verdict), self._praise if verdict else again)
        kind, sign = ("right", "✓ Right.") if verdict else ("error", "✗ Not yet.")
        self.feedback.value = text.message(kind, text.sentences(sign, verdict.message, aside))
        return verdict

    @property
    def judge(self) -> Judge:
        """What judges its answers now.

        :meta private:
        """
        return self._judge

    def rehearse(self, value: Any) -> bool:
        """Show the verdict on an answer without keeping it, and return whether it is right.

        :meta private:
        """
        return bool(self._reply(verdict_of(self._judge, value)))

    @contextmanager
    def unwatched(self) -> Iterator[None]:
        """Move the control inside this block without taking that for the learner's entry.

        :meta private:
        """
        self.control.unobserve(self._changed, "value")
        try:
            yield
        finally:
            self.control.observe(self._changed, "value")

    def parts(self) -> dict[str, w.Widget]:
        """Return the widgets that a recording's page works, by their roles.

        :meta private:
        """
        buttons = {"check": self.check_button, "hint": self.hint_button}
        lines = {"feedback": self.feedback, "hints": self._hint_box, "standing": self._standing}
        return {**buttons, **lines}

    def hint_pages(self) -> list[str]:
        """Return the HTML of the hints, with none shown, then one, and so on.

        :meta private:
        """
        lines = [
            text.message("hint", f"Hint {i + 1} of {len(self.hints)}: {hint}")
            for i, hint in enumerate(self.hints)
        ]
        return ["".join(lines[:count]) for count in range(len(lines) + 1)]

    def _tried(self, entry: Data, right: bool) -> Record:
        """Return a try as new work. The same number, written another way, is the same try."""
        record = self._keeper.record
        same = (x.value for x in record.tries if x.right == right and same_answer(x.value, entry))
        made = Try(next(same, entry), right, record.next_time())
        return Record((made,), self._seen(), self.is_choice)

    def _seen(self) -> Seen:
        return Seen(self.question)

    def _limit(self) -> int | None:
        return self._keeper.header.limit(self._keeper.name, self.is_choice)

    def _tries_left(self) -> int:
        return self._keeper.record.tries_left(self._limit() or 0)

    def _entry_of(self, value: Any) -> Data:
        control = self.control
        return control.key_of(value) if isinstance(control, Choices) else entry_of(control, value)

    def _value_of(self, entry: Data) -> Any:
        control = self.control
        return control.words_of(entry) if isinstance(control, Choices) else value_of(control, entry)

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
        self._hint_box.value = self.hint_pages()[self.hints_shown]
        self.hint_button.disabled = self.hints_shown == len(self.hints)

    def _heard(self, _: w.Text, message: Mapping[str, Any], buffers: object) -> None:
        if message.get("event") == "submit":  # Enter, which is sent ahead of the text
            self.check_button.click()

    def _changed(self, change: Any) -> None:
        self.feedback.value = ""
        self._save_entry()
        typed = isinstance(self.control, w.Text) and not self.control.continuous_update
        if typed and change.new and not self._limit():  # it costs nothing, so leaving the box does
            self.check(change.new)

    def _save_entry(self) -> None:
        self._keeper.save(lambda: Record(entry=self._entry_of(self.control.value)))

    def _show_standing(self) -> None:
        self._standing.value = standing(self._keeper.record, self._keeper.saved, self._limit())

    def _judge_again(self, record: Record) -> Record:
        """Give stored tries today's verdicts, as marking does."""

        def passes(entry: Data) -> bool:
            try:
                return bool(self.verdict_on(entry, self._judge))
            except Exception:  # it was stored for another question, or by hand
                return False

        return record.judged([passes(each.value) for each in record.tries])

    def _restore(self, record: Record) -> None:
        """Put back the entry and the hints, and the reply if that entry has been checked."""
        self._show_hints(record.hints)
        value = self._first if record.entry is None else self._value_of(record.entry)
        if isinstance(self.control, Input):
            self.control.restart(value)
        else:
            self.control.value = value
        self.feedback.value = ""
        if was_checked(record):
            self._reply(verdict_of(self._judge, value))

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
        question = text.paragraph(self.question, bold=True)
        picture = self.control.as_html() if isinstance(self.control, Component) else ""
        return question + picture + "".join(map(text.paragraph, lines)) + hints

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        bundle = super()._repr_mimebundle_(**kwargs)
        return bundle if in_voila() else bundle | {"text/html": self.as_html()}
