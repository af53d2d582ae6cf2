"""What the pickers share: a menu of families, each declared by one record, with a form for each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, Unpack

import ipywidgets as w

from ...core.errors import InputError
from ...maps import ResponseMap
from ...rules import ScoringRule
from ..base import text
from ..base.component import Options
from ..base.input import Input
from . import controls

T = TypeVar("T", bound=ScoringRule | ResponseMap)
_OWN = "Your own"


class Form(w.VBox, Generic[T]):
    """The controls of one family. They propose to the picker, and `show` moves them."""

    def __init__(self, picker: "Picker[T]") -> None:
        super().__init__()
        self.picker: Picker[T] = picker

    def show(self, value: Any) -> None:
        """Move the controls to a member of the family."""

    def forget(self) -> None:
        """Drop whatever the form remembers of earlier members."""


@dataclass(frozen=True)
class Family(Generic[T]):
    """An entry of a picker's menu, for values of exactly the class `kind`.

    `first(n, current)` gives a member to start from, with n outcomes, given the value now in the
    picker. The family is offered when `fits(n)`.
    """

    name: str
    kind: type
    first: Callable[[int, T], T]
    form: Callable[[Any], Form[T]] = Form
    fits: Callable[[int], bool] = lambda n: True


def chosen_families(known: Sequence[Family[T]], names: Sequence[str] | None) -> list[Family[T]]:
    """Return the families that are named, in the order of the menu; all of them for None."""
    every = [family.name for family in known]
    wanted = every if names is None else [names] if isinstance(names, str) else names
    if set(wanted) - set(every):
        raise InputError(f"The families are some of {every}, not {names!r}.")
    return [family for family in known if family.name in wanted]


def first_member(families: Sequence[Family[T]], n: int, default: T) -> T:
    """Return a member of the first family that fits n outcomes."""
    for family in families:
        if family.fits(n):
            return family.first(n, default)
    raise InputError(f"None of {[family.name for family in families]} is for {n} outcomes.")


class Picker(Input[T]):
    """A menu of the `offered` families, the form of the chosen one, and its formula.

    Each family remembers its last member, so looking at another one loses nothing. A value from a
    family that is not offered brings that family into the menu.
    """

    def __init__(
        self,
        label: str,
        known: Sequence[Family[T]],
        offered: Sequence[Family[T]],
        **options: Unpack[Options],
    ) -> None:
        super().__init__(label, **options)
        own: Family[T] = Family(_OWN, object, lambda n, current: current)
        self._known: dict[str, Family[T]] = {family.name: family for family in (*known, own)}
        self._offered: Sequence[Family[T]] = offered
        self._last: dict[tuple[str, int | None], T] = {}
        self.menu = controls.choice(label, [_OWN])
        self.forms: dict[str, Any] = {family.name: family.form(self) for family in offered}
        self._holder, self.typeset = w.VBox(), w.HTMLMath()
        self.adopt(*self.forms.values())
        self.watch_entry(self.menu, self._member)

    @property
    def count(self) -> int:
        """The number of outcomes."""
        return self.value.n or 2

    def arrange(self, *below: w.Widget) -> None:
        super().arrange(self.menu, self._holder, self.message, self.typeset, *below)

    def _remembered(self, name: str) -> T | None:
        return self._last.get((name, self.count)) or self._last.get((name, None))

    def _member(self, name: str) -> T:
        return self._remembered(name) or self._known[name].first(self.count, self.value)

    def show(self) -> None:
        value = self.value
        name = next((k for k, family in self._known.items() if family.kind is type(value)), _OWN)
        self._last[name, value.n] = value
        if name not in self.forms:
            self.forms[name] = self._known[name].form(self)
            self.adopt(self.forms[name])
        fitting = {family.name for family in self._offered if family.fits(self.count)}
        options = tuple(k for k in self._known if k in fitting or self._remembered(k))
        if options != self.menu.options:
            self.menu.options = options
        self.menu.value, self.menu.description = name, text.label_html(self.label)
        self._holder.children = [self.forms[name]]  # bqplot cannot draw in a hidden box
        self.forms[name].show(value)

    def forget(self) -> None:
        self._last.clear()
        for form in self.forms.values():
            form.forget()
