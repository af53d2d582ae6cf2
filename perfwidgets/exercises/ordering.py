"""The control in which an argument's steps are put in order, and its judge."""

import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from graphlib import CycleError, TopologicalSorter
from itertools import permutations
from typing import Any

import ipywidgets as w

from ..core.errors import InputError
from ..widgets.base import maths, text
from ..widgets.base.button import Button
from ..widgets.base.component import box
from ..widgets.base.input import Entry, Input, Listed, OwnStops
from .choices import Option

Needs = Mapping[str, Collection[str]]
"""For a step's key, the keys of the steps that it rests on."""


def _require_an_order(keys: Collection[str], needs: Needs) -> None:
    try:
        named = set(TopologicalSorter(needs).static_order())
    except CycleError:
        raise InputError("In needs, some steps rest on each other, so no order is right.") from None
    if unknown := named - set(keys):
        raise InputError(f"In needs, {min(unknown)!r} is not the key of a step.")
    if not any(needs.values()):
        raise InputError("No step rests on another, so every order is right.")


class Ordering(Input[tuple[str, ...]], OwnStops):
    """Steps, and buttons that move the chosen one. Its value is their keys, from the top."""

    def __init__(self, steps: Sequence[Option], needs: Needs) -> None:
        self._steps, self._needs = {step.key: step for step in steps}, needs
        _require_an_order(self._steps, needs)
        super().__init__("Steps", "ordering")
        self.list = w.RadioButtons()
        buttons = {-1: Button("↑ Move up"), 1: Button("↓ Move down")}
        for way, button in buttons.items():
            button.on_click(partial(self._move, way))
        self.arrange(self.list, box(list(buttons.values()), "buttons"), self.message)
        mixed = tuple(sorted(self._steps, key=lambda key: zlib.crc32(key.encode())))
        self.start(Entry(mixed[::-1] if self.judge(mixed) is True else mixed))

    def check(self, value: Any) -> tuple[str, ...]:
        if not isinstance(value, list | tuple) or sorted(map(str, value)) != sorted(self._steps):
            raise InputError("Give each of the steps once.")
        return tuple(value)

    def judge(self, value: Any) -> bool | str:
        """Accept any order in which no step comes before one that it rests on."""
        order = self.check(value)
        for place, key in enumerate(order):
            if not set(self._needs.get(key, ())) <= set(order[:place]):
                return text.sentences(
                    f"Step {place + 1} comes too soon.", self._steps[key].feedback
                )
        return True

    def _move(self, way: int, _: w.Button) -> None:
        order, place = list(self.value), self.value.index(self.list.value)
        if 0 <= place + way < len(order):
            order.insert(place + way, order.pop(place))
            self.propose(lambda: order)

    def visit_stops(self, most: float, listed: Listed) -> Iterator[None]:
        """Take every order, with each step in hand."""
        for order in permutations(self._steps):
            self.value = order
            for self.list.index in range(len(order)):
                yield

    def lists_stops(self) -> bool:
        return len(self._steps) <= 6  # seven steps have too many orders

    def _lines(self) -> list[str]:
        words = (maths.plain(self._steps[key].words) for key in self.value)
        return [f"{place}. {step}" for place, step in enumerate(words, 1)]

    def show(self) -> None:
        chosen = self.list.value or self.value[0]
        with self.list.hold_sync():
            self.list.options = list(zip(self._lines(), self.value, strict=True))
            self.list.value = chosen

    def as_html(self) -> str:
        return "".join(map(text.paragraph, self._lines()))
