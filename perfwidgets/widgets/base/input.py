"""The base of every compound control."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar, Unpack

import ipywidgets as w

from ...core.errors import InputError
from . import text
from .component import Options
from .state import Field, Stateful

T = TypeVar("T")


@dataclass(frozen=True)
class Entry(Generic[T]):
    """An input's value, and the `problem` with what is on screen if that was refused."""

    value: T
    problem: str = ""


Listed = Mapping[str, Sequence[float]]
"""The numbers that a recording is to stop at, by their sliders' labels."""


class OwnStops:
    """A control whose parts cannot be recorded one by one, and so lists its own settings.

    :meta private:
    """

    stops_note = ""
    """What a recorded page tells its reader about those settings."""

    def lists_stops(self) -> bool:
        """Return whether it does so as it is now.

        :meta private:
        """
        return True

    def visit_stops(self, most: float, listed: Listed) -> Iterator[None]:
        """Yield at each of about so many settings.

        :meta private:
        """
        raise NotImplementedError

    def drawn_numbers(self) -> Sequence[float]:
        """Return those of its numbers that no slider shows, so that a page can leave them alone.

        :meta private:
        """
        return ()

    def needs_button(self) -> bool:
        """Return whether only one of its buttons leads to the present setting, and no slider.

        :meta private:
        """
        return False


class Input(Stateful[Entry[T]], w.ValueWidget):
    """A compound control with one immutable `value`. A subclass gives `check` and `show`.

    Its parts never observe each other: each proposes a new value, and `show` then moves them all.
    Refused text, or a refused choice in a menu, stays on screen; `problem` says why until it goes.
    The problem of a part that is itself an input is this one's too, and that part shows it.
    """

    value: Field[T] = Field()
    problem: Field[str] = Field(read_only=True)

    def __init__(self, label: str, *classes: str, **options: Unpack[Options]) -> None:
        super().__init__(*classes, **options)
        self._label = label
        self._parts: list[Input[Any]] = []

    @property
    def label(self) -> str:
        """The words beside the control: its `description`, if it has one."""
        return self.description or self._label

    def heading(self) -> str:
        return ""

    def show_description(self) -> None:
        self.redraw()

    def check(self, value: Any) -> T:
        """Return the value to store, or refuse it."""
        return value

    def show(self) -> None:
        """Move the parts to match the value."""

    def forget(self) -> None:
        """Drop whatever the control remembers of earlier values."""

    def restart(self, value: T) -> None:
        """Become as a new control with this value would be."""
        with self.quietly():
            self.forget()
        self.value = value

    def derive(self, wanted: Entry[T]) -> Entry[T]:
        return replace(wanted, value=self.check(wanted.value), problem="")

    def draw(self, before: Entry[T] | None) -> None:
        if before is None or not self.problem:  # or it would wipe the entry that was just refused
            self.show()

    def at_fault(self) -> "Input[Any]":
        """Return the input that holds the refused entry: this one, or one of its parts."""
        faulty = (part for part in self._parts if self.problem and part.problem == self.problem)
        return next((part.at_fault() for part in faulty), self)

    def explain(self) -> None:
        own = self.problem and self.at_fault() is self
        words = f"{self.problem} Still in use: {text.brief(self.value)}." if own else ""
        self.message.value = text.message("error", words)

    def refuse(self, error: InputError) -> None:
        self._set_problem("")  # every part is about to be put back
        super().refuse(error)

    def _set_problem(self, problem: str) -> None:
        if problem != self.problem:
            self.commit(replace(self.state, problem=problem))

    def follow(self, part: w.Widget, act: Callable[[Any], object], trait: str = "value") -> None:
        super().follow(part, act, trait)
        if isinstance(part, Input):
            self._parts.append(part)
            super().follow(part, self._set_problem, "problem")

    def propose(self, read: Callable[[], Any]) -> None:
        """Take the value that `read` gives. If it is refused, put the parts back and say why."""
        with self.attempt():
            self.value = read()

    def watch(self, part: w.Widget, read: Callable[[Any], Any]) -> None:
        """Propose `read(new value)` whenever the user changes a slider or the like."""
        self.follow(part, lambda new: self.propose(lambda: read(new)))

    def watch_entry(self, part: w.Text | w.Dropdown, read: Callable[[Any], Any]) -> None:
        """Like `watch`, but a refused entry stays, to be corrected or stepped past."""

        def entered(new: Any) -> None:
            with self.attempt(), part.hold_sync():
                try:
                    self.value = read(new)
                except InputError as error:
                    self._set_problem(error.advice)
                    with self.quietly():
                        part.value = new

        self.follow(part, entered)

    def describe(self) -> str:
        return f"A control set to {text.brief(self.value)}."


def inputs_in(widgets: Sequence[w.Widget]) -> list[Input[Any]]:
    """Return the inputs among the widgets or in their boxes, but not the parts of an input."""
    return [
        found
        for widget in widgets
        for found in (
            [widget] if isinstance(widget, Input) else inputs_in(getattr(widget, "children", ()))
        )
    ]
