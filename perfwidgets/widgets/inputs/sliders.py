"""Sliders. Each has a handle, and a box that shows the number in use and takes a typed one."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar, Unpack

import ipywidgets as w
import numpy as np

from ...core.errors import InputError
from ...core.inputs import as_number
from ...formula import read_typed_number
from ..base import text
from ..base.component import Options, set_visible
from ..base.input import Entry, Input
from ..base.traits import assign
from .steps import Track

N = TypeVar("N", int, float)


def labelled(label: str) -> dict[str, Any]:
    """Return the keywords that give an ipywidgets control a label, which stays text."""
    return {"description": text.label_html(label), "description_allow_html": True}


class NumberInput(Input[N], Generic[N]):
    """What all sliders share. The box is read on Enter, and on leaving it.

    A typed number is used exactly, even between two steps. Text that is no number from `min` to
    `max` stays in the box with a message, and the value stays as it was.
    """

    _styled = False  # it looks right without the style sheet, and a panel may have twenty sliders

    def __init__(
        self, label: str, track: Track, low: float, high: float, **options: Unpack[Options]
    ) -> None:
        super().__init__(label, "slider", **options)
        self.min, self.max, self.track = low, high, track
        self.box = w.Text(
            continuous_update=False, tooltip="Type a number", layout={"width": "4.4em"}
        )
        self.watch(self.track, self._value_at)
        self.watch_entry(self.box, self._read)
        self.arrange(w.HBox([self.track, self.box]), self.message)

    def _value_at(self, place: float) -> float:
        return place

    def _read(self, typed: str) -> float:
        # On a slider that is labelled in per cent and runs to 100, "85%" is 85.
        units = "%°" if "%" in self.label and self.max > 1 else "°"
        limits = f" from {text.number(self.min, 9)} to {text.number(self.max, 9)}"
        cure = f"Type a number{limits if math.isfinite(self.max) else ''}."
        if not any(map(str.isnumeric, typed)):
            raise InputError(f"{typed.strip()[:40]!r} is not a number. {cure}")
        if not self.min <= (number := read_typed_number(typed.strip().rstrip(units))) <= self.max:
            raise InputError(cure)
        return number

    def _written(self) -> str:
        """Keep every digit that a person might type, but shorten the likes of one third."""
        full = f"{self.value:.7g}"
        return full if math.isclose(float(full), self.value, rel_tol=1e-12) else f"{self.value:.3g}"

    def show(self) -> None:
        self.track.description = text.label_html(self.label)
        self.box.value = self._written()

    def _place(self, place: float, low: float, high: float) -> None:
        """A new range must go with the handle's place, since the rounding of that depends on it."""
        ranged = (low, high) != (self.track.min, self.track.max)
        assign(self.track, ranged, min=low, max=high, value=place)


def _track(label: str, low: float, high: float, step: float, value: float) -> Track:
    return Track(value, min=low, max=high, step=step, readout=False, **labelled(label))


class Slider(NumberInput[float]):
    """A number from `min` to `max`, with a handle that moves by `step`.

    As with any ipywidgets slider, a value assigned beyond an end becomes that end.
    """

    def __init__(
        self,
        label: str,
        value: float,
        low: float,
        high: float,
        step: float,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(label, _track(label, low, high, step, value), low, high, **options)
        self.step = step
        self.start(Entry(value))

    def check(self, value: Any) -> float:
        return float(min(max(as_number(value, self.label), self.min), self.max))

    def fit(self, value: float, low: float | None = None, high: float | None = None) -> None:
        """Set the value and the range at once, widening the range by whole steps to hold it."""
        low, high = self.min if low is None else low, self.max if high is None else high
        self.min = min(low, round(math.floor(value / self.step + 1e-9) * self.step, 12), value)
        self.max = max(high, round(math.ceil(value / self.step - 1e-9) * self.step, 12), value)
        self.value = value

    def _written(self) -> str:
        """A value on a step has that step's decimals, so that it does not jitter in a drag."""
        decimals = len(np.format_float_positional(self.step, 12, trim="-").partition(".")[2])
        on_step = f"{self.value + 0.0:.{decimals}f}"
        return on_step if math.isclose(float(on_step), self.value) else super()._written()

    def show(self) -> None:
        super().show()
        self._place(self.value, self.min, self.max)


class CountSlider(Slider):
    """A whole number from `min` to `max`."""

    def __init__(
        self, label: str, value: int, low: int, high: int, **options: Unpack[Options]
    ) -> None:
        super().__init__(label, value, low, high, 1, **options)

    def check(self, value: Any) -> int:
        number = super().check(value)
        if not math.isclose(number, round(number)):
            raise InputError(f"{self.label} must be a whole number, not {number:g}.")
        return round(number)


class SteppedSlider(NumberInput[float]):
    """A number, with a handle that sits at the nearest of any list of `steps`.

    If `bounded`, a number beyond the steps is refused.
    """

    def __init__(
        self,
        label: str,
        value: float,
        steps: Sequence[float],
        bounded: bool = False,
        **options: Unpack[Options],
    ) -> None:
        low, high = (steps[0], steps[-1]) if bounded else (-math.inf, math.inf)
        super().__init__(
            label, _track(label, 0, max(len(steps) - 1, 1), 1, 0), low, high, **options
        )
        self.steps = steps
        self.start(Entry(value))

    def _value_at(self, place: float) -> float:
        return self.steps[round(place)]

    def check(self, value: Any) -> float:
        return as_number(value, self.label, self.min, self.max)

    def show(self) -> None:
        super().show()
        nearest = int(np.abs(np.subtract(self.steps, self.value)).argmin())
        self._place(nearest, 0, max(len(self.steps) - 1, 1))


class SliderPool(w.VBox):
    """A column of sliders from 0 to 1 that grows as needed and hides those not in use.

    When the user moves one, `owner` is proposed the value `read(its index, its value)`.
    """

    def __init__(
        self, owner: Input[Any], read: Callable[[int, float], Any], step: float = 0.01
    ) -> None:
        super().__init__()
        self._owner, self._read, self._step = owner, read, step

    def use(self, labels: Sequence[str]) -> Sequence[Slider]:
        """Show one slider for each label, and return them."""
        for index in range(len(self.children), len(labels)):
            new = Slider("", 0, 0, 1, self._step)
            self._owner.watch(new, partial(self._read, index))
            self.children = [*self.children, new]
        for index, member in enumerate(self.children):
            set_visible(member, index < len(labels))
        for member, label in zip(self.children, labels, strict=False):
            member.description = label
        return self.children[: len(labels)]
