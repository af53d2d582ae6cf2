"""One state for each input, plot and panel.

A state is immutable: the inputs, and what was computed from exactly those. Controls propose a new
one, and everything on screen is drawn from it. A change happens whole or not at all.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from typing import Any, Generic, TypeVar, Unpack, cast

import ipywidgets as w
import traitlets
from traitlets.utils.bunch import Bunch

from ...core.errors import InputError
from . import text
from .component import Component, Html, Options

S = TypeVar("S")
T = TypeVar("T")

LOCK = threading.RLock()
"""Held while any state changes. A kernel may run callbacks on other threads than its cells, and
components call each other in both directions, so a lock for each could deadlock."""


def same(a: object, b: object) -> bool:
    """Return whether two values are known to be equal. Arrays never are, unless they are one."""
    return a is b or (a == b) is True


def changed_fields(before: object, after: object) -> set[str]:
    """Return the names of the fields in which two states differ."""
    return {name for name, old in vars(before).items() if not same(old, getattr(after, name))}


class Field(traitlets.TraitType[T, Any]):
    """A trait that is a field of its owner's state, so that it can be observed and linked."""

    def get(self, obj: Any, cls: Any = None) -> T:
        return getattr(obj.state, str(self.name))

    def set(self, obj: Any, value: Any) -> None:
        obj.change(**{str(self.name): value})


class Stateful(Component, Generic[S]):
    """A component whose `state` is a frozen dataclass. A subclass gives `derive` and `draw`."""

    state: S

    def __init__(self, *classes: str, **options: Unpack[Options]) -> None:
        super().__init__(*classes, **options)
        self.message = Html()
        self.adopt(self.message)
        self.quiet = False

    def derive(self, wanted: S) -> S:
        """Check the inputs and compute what follows from them, touching no widget."""
        return wanted

    def draw(self, before: S | None) -> None:
        """Bring every part into line with the state. `before` is the one on screen, if known."""

    def start(self, first: S) -> None:
        """Take the first state and draw it. If that fails, nothing is left open."""
        try:
            self.state = first
            self.state = self.derive(first)
            self.redraw()
        except BaseException:
            self.close()
            raise

    def change(self, **inputs: Any) -> None:
        """Set several inputs at once. If they are refused, nothing changes."""
        with LOCK:
            self.commit(self.derive(replace(cast(Any, self.state), **inputs)))

    def commit(self, state: S) -> None:
        """Draw a state and tell the observers; go back if it cannot be drawn or one refuses it."""
        with LOCK:
            before, self.state = self.state, state
            try:
                self.redraw(before)
            except BaseException:
                self.state = before
                with suppress(Exception):  # the first error is the one to report
                    self.redraw()
                raise
            try:
                self._announce(before)
            except InputError:
                refused, self.state = self.state, before
                self.redraw()
                self._announce(refused)
                raise

    def redraw(self, before: S | None = None) -> None:
        """Draw the state, and clear any message about an earlier one."""
        with self.quietly():
            self.draw(before)
        self.explain()

    def explain(self) -> None:
        """Set the message that goes with the state."""
        self.message.value = ""

    def _announce(self, before: S) -> None:
        """Notify in the order of the state's fields, so that a value comes before its problem."""
        for name, old in vars(before).items():
            new = getattr(self.state, name)
            if name in _fields(cast(Any, type(self))) and not same(old, new):
                change = Bunch(name=name, old=old, new=new, owner=self, type="change")
                self.notify_change(change)

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Move parts inside this block without taking that for the user's doing."""
        with LOCK:
            before, self.quiet = self.quiet, True
            try:
                yield
            finally:
                self.quiet = before

    def follow(self, part: w.Widget, act: Callable[[Any], object], trait: str = "value") -> None:
        """Call `act(new value)` when the user changes a part. A refusal goes back to that part."""

        def changed(change: Any) -> None:
            with LOCK:
                if not self.quiet:
                    act(change.new)

        part.observe(changed, trait)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Do what the user asked for. A refusal is shown as advice; any other error is raised."""
        with LOCK:
            try:
                yield
            except InputError as error:
                self.refuse(error)
            except Exception as error:
                # A callback's traceback goes to a log that few people see, so the innermost
                # component says so on screen too.
                if _SHOWN not in getattr(error, "__notes__", ()):
                    error.add_note(_SHOWN)
                    self.fail(error)
                raise

    def refuse(self, error: InputError) -> None:
        """Put the controls back, and say why."""
        self.redraw()
        self.message.value = text.message("error", error.advice)

    def fail(self, error: Exception) -> None:
        """Say that a bug was met."""
        self.message.value = text.message("failure", text.failure(error))


_SHOWN = "The widget shows this failure too."


@cache
def _fields(kind: Any) -> list[str]:
    return [name for name, trait in kind.class_traits().items() if isinstance(trait, Field)]
