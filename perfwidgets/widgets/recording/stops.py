"""The settings of a control that a recording stops at, found by using it as a person would."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations_with_replacement
from numbers import Real
from typing import Any

import ipywidgets as w
from traitlets import TraitError

from ...core.errors import InputError
from ..base.input import Input, Listed, OwnStops
from ..inputs.sliders import NumberInput

RANGES = w.FloatRangeSlider | w.IntRangeSlider
TRACKS = w.FloatSlider | w.IntSlider | w.FloatLogSlider | RANGES
SLIDERS = TRACKS | w.BoundedFloatText | w.BoundedIntText
MENUS = w.Dropdown | w.RadioButtons | w.Select | w.ToggleButtons | w.SelectionSlider
SWITCHES = w.Checkbox | w.ToggleButton
MOST_STATES = 20_000
_STRIDES = (1, 2, 5, 10, 20, 25, 50, 100)
"""A slider stops at every so many of its steps, so that its stops are round numbers."""


@dataclass(frozen=True, eq=False)
class Stop:
    """A control's `value`, its `menus`' places, and the number that each of its parts `shows`.

    A range shows two. The numbers that are only `drawn` are such as the heights of a curve's knots.
    """

    value: Any
    menus: tuple[tuple[Any, int | None], ...]
    shows: dict[w.Widget, Any]
    drawn: list[float]
    needs_button: bool

    @property
    def key(self) -> object:
        """What tells it from the control's other stops. A value need not be hashable."""
        return repr(self.value), tuple(index for _, index in self.menus)


class Dial:
    """A control and its `stops`, with the opening one first.

    It is `coarse` if the control has other settings too. `seen` are the parts that any stop shows.
    """

    def __init__(self, control: Any, coarse: bool) -> None:
        self.control, self.coarse = control, coarse
        self.stops: list[Stop] = []
        self.seen: set[w.Widget] = set()
        self._places: dict[object, int] = {}
        self.add()

    def add(self) -> None:
        """Make the control's present setting a stop."""
        if (stop := stop_of(self.control)).key not in self._places:
            self._places[stop.key] = len(self.stops)
            self.stops.append(stop)
            self.seen.update(visible(self.control))

    def find(self) -> int | None:
        """Return which stop the control is at, if any."""
        return self._places.get(stop_of(self.control).key)

    def go(self, stop: Stop) -> None:
        """Put the control at one of its stops."""
        self.control.value = stop.value
        for menu, index in stop.menus:  # a menu may only choose which knot or step is in hand
            menu.index = index

    def go_afresh(self, stop: Stop) -> None:
        """Go there, and make a picker forget how its other families were left."""
        if isinstance(self.control, Input):
            self.control.restart(stop.value)
        self.go(stop)


def visible(widget: Any) -> Iterator[Any]:
    """Yield a widget and those that are laid out in it, unless they are hidden."""
    if not _hidden(widget):
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


def _hidden(widget: Any) -> bool:
    return hasattr(widget, "layout") and widget.layout.display == "none"


def stop_of(control: Any) -> Stop:
    """Return a control's present setting."""
    shows: dict[w.Widget, Any] = {}
    drawn: list[float] = []
    for part in visible(control):
        if isinstance(part, OwnStops):
            drawn += part.drawn_numbers()
        elif isinstance(part, NumberInput):
            shows[part.box] = part.value
        elif isinstance(part, MENUS):
            shows[part] = -1 if part.index is None else part.index
        elif isinstance(part, SLIDERS | SWITCHES | w.Play | w.FloatText | w.IntText):
            shows[part] = part.value if isinstance(part, RANGES) else float(part.value)
    menus = tuple((x, x.index) for x in shows if isinstance(x, MENUS))
    pressed = isinstance(control, OwnStops) and control.needs_button()
    return Stop(control.value, menus, shows, drawn, pressed)


def _steps(slider: Any) -> int:
    return math.ceil((slider.max - slider.min) / (slider.step or 0.01) - 1e-9)


def _spaced(slider: Any, most: float) -> list[float]:
    """Return about so many of a slider's places at most, from end to end. Two would be too few."""
    if most < 3:
        return []
    least = _steps(slider) / (math.floor(most) - 1)
    stride = next((k for k in _STRIDES if k >= least), math.ceil(least))
    step = slider.step or 0.01
    # Counting from 0 gives the round numbers, wherever the slider's own steps allow them.
    first = -round(slider.min / step) % stride
    inner = (round(slider.min + k * step, 12) for k in range(first, _steps(slider), stride))
    places = list(dict.fromkeys([slider.min, *inner, slider.max]))
    return [slider.base**x for x in places] if isinstance(slider, w.FloatLogSlider) else places


def _movable(widget: Any, listed: Listed) -> Iterator[Any]:
    """Yield the parts to move. One that knows its own stops is moved as a whole."""
    if _hidden(widget) or getattr(widget, "disabled", False):
        return
    named = isinstance(widget, NumberInput) and widget.label in listed
    if named or isinstance(widget, SLIDERS | MENUS | SWITCHES) or has_own_stops(widget):
        yield widget
    else:
        for child in getattr(widget, "children", ()):
            yield from _movable(child, listed)


def fewest_stops(control: Any) -> int:
    """Return how many stops a control's menus and switches make, without trying any."""
    parts = (part for part in _movable(control, {}) if isinstance(part, MENUS | SWITCHES))
    return math.prod(len(x.options) if isinstance(x, MENUS) else 2 for x in parts)


def has_own_stops(widget: Any) -> bool:
    """Return whether a widget lists its stops itself."""
    return isinstance(widget, OwnStops) and widget.lists_stops()


def _walk(dial: Dial, done: Sequence[Any], most: float, listed: Listed) -> Iterator[None]:
    """Take the control through its settings, sharing about `most` among the parts to come."""
    left = [part for part in _movable(dial.control, listed) if part not in done]
    if not left:
        yield
        return
    part, here = left[0], stop_of(dial.control)
    if has_own_stops(part):
        dial.coarse |= any(isinstance(x, SLIDERS) for x in visible(part))
        yield from part.visit_stops(most, listed)
        return
    values: Sequence[Any]
    if isinstance(part, NumberInput):
        dial.coarse = True
        trait, values = "value", list(dict.fromkeys([part.value, *listed[part.label]]))
    elif isinstance(part, SLIDERS):
        share = most ** (1 / sum(isinstance(x, SLIDERS) for x in left))
        ranged = isinstance(part, RANGES)
        places = _spaced(part, math.sqrt(2 * share) if ranged else share)
        dial.coarse |= len(places) <= _steps(part)
        settings = combinations_with_replacement(places, 2) if ranged else places
        trait, values = "value", list(dict.fromkeys([part.value, *settings]))
    elif isinstance(part, MENUS):
        trait, values = "index", range(len(part.options))
    else:
        trait, values = "value", [False, True]
    for value in values:
        with suppress(InputError):
            dial.go_afresh(here)
            setattr(part, trait, value)
            if not getattr(dial.control, "problem", ""):
                yield from _walk(dial, [*done, part], most / len(values), listed)


def dial_of(control: Any, wanted: float | Sequence[Any], listed: Listed) -> Dial:
    """Return a control's stops: about so many, or those with these values. It is left as it was."""
    dial = Dial(control, coarse=isinstance(wanted, Sequence) or wanted == 1)
    try:
        if isinstance(wanted, Sequence):
            for value in wanted:
                control.value = value
                numbers = isinstance(value, Real) and isinstance(control.value, Real)
                if numbers and value != control.value:
                    raise TraitError(f"{value} is beyond the control's range, or between steps.")
                dial.add()
        elif wanted > 1:
            for _ in _walk(dial, (), wanted, listed):
                dial.add()
                if len(dial.stops) > MOST_STATES:  # enough to be refused
                    break
    except TraitError as error:
        raise InputError(f"One of the stops {wanted!r:.60} does not fit: {error}") from None
    finally:
        dial.go_afresh(dial.stops[0])
    return dial
