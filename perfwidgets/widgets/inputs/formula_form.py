"""A box for a typed rule or map, with a slider for each parameter."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar, cast

from ...core.errors import InputError
from ...core.typed_numbers import read_number
from ...formula import Formula, UnknownName
from ...formula.tokens import MAX_LENGTH
from ...formula.typesetting import GREEK
from ...maps import ResponseMap
from ...rules import ScoringRule
from . import controls
from .picker import Form, Picker
from .sliders import SteppedSlider
from .steps import steps_around

T = TypeVar("T", bound=ScoringRule | ResponseMap)
_STARTS = (0.5, 0.1, 1.0, 2.0, 0.0)
"""A new parameter starts at the first of these that makes the formula acceptable."""
# x, y and q are more likely meant as the report or the belief, and must not become constants.
_SHORT_NAME = re.compile(
    rf"((?:{'|'.join(GREEK.values())}|eps|[a-dg-or-wzA-FH-OR-WZα-ορ-ω])_?\d*)(?:p_?(?:\d*|i))?"
)
_GIVEN = re.compile(
    r"(.*\S)\s*(?:[,;]|\swhere\s|\swith\s)\s*(\w+)\s*=\s*([^=,;\s]+(?:,\d+%?)?)\s*", re.S
)


def read_typed(
    make: Callable[[str, Mapping[str, float]], T], typed: str, known: Mapping[str, float]
) -> T:
    """Return `make(formula, parameters)` for what was typed in the box.

    Parameters keep their `known` values. A new one is a letter, or any name that is given a value
    after the formula, as in "rate*p, rate = 0.5".
    """
    values: list[tuple[str, float]] = []
    while len(typed) <= MAX_LENGTH and (found := _GIVEN.fullmatch(typed)):
        typed, values = found[1], [(found[2], read_number(found[3])), *values]
    made = _with_new_parameters(make, typed, {**known, **dict(values)})
    used = dict(cast(Formula, made).parameters)
    if unused := [name for name, _ in values if name not in used]:
        raise InputError(
            f"{unused[0]!r} is given a value, but the formula does not use it. Check its spelling."
        )
    return made


def _with_new_parameters(
    make: Callable[[str, Mapping[str, float]], T], typed: str, known: Mapping[str, float]
) -> T:
    new: list[str] = []
    refusals: list[InputError] = []
    while len(refusals) < len(_STARTS):
        try:
            guessed = dict.fromkeys(new, _STARTS[len(refusals)])
            return make(typed, {**known, **guessed})
        except UnknownName as error:
            short = _SHORT_NAME.fullmatch(error.name)
            if not short or short[1] in new:
                raise
            new.append(short[1])
        except InputError as error:
            if not new:
                raise
            refusals.append(error)
    raise InputError(
        f"With {' and '.join(new)} at {_STARTS[0]}: {refusals[0].advice} "
        f'To start from another value, end the formula with ", {new[0]} = 0.2".'
    )


class FormulaForm(Form[T]):
    """The form of a typed family; `make` is its `from_formula`."""

    def __init__(
        self, picker: Picker[T], label: str, make: Callable[[str, int, Mapping[str, float]], T]
    ) -> None:
        super().__init__(picker)
        self._make: Callable[[str, Mapping[str, float]], T] = lambda typed, named: make(
            typed, picker.count, named
        )
        self._text, self._parameters = "", dict[str, float]()
        self._steps: dict[str, tuple[float, ...]] = {}
        self.box = controls.text_box(label, "type, then press Enter")
        self.sliders: list[SteppedSlider] = []
        picker.watch_entry(self.box, lambda typed: read_typed(self._make, typed, self._parameters))
        self.children = [self.box]

    def show(self, value: Formula) -> None:
        self._text, self._parameters = value.text, dict(value.parameters)
        self.box.value = value.text
        self._steps = {name: self._steps_for(name, x) for name, x in value.parameters}
        for index in range(len(self.sliders), len(self._steps)):
            self.sliders.append(SteppedSlider("", 0, [0]))
            self.picker.adopt(self.sliders[index])
            self.picker.follow(self.sliders[index], partial(self._slide, index))
        for slider, (name, x) in zip(self.sliders, value.parameters, strict=False):
            slider.steps, slider.description = self._steps[name], name
            slider.value = x
        self.children = [self.box, *self.sliders[: len(self._steps)]]

    def forget(self) -> None:
        self._steps = {}

    def _steps_for(self, name: str, x: float) -> tuple[float, ...]:
        """Keep a range while it suits the value, or it would run away from the handle."""
        steps = self._steps.get(name)
        if steps and steps[0] <= x <= steps[-1] and not 0 < abs(x) < (steps[1] - steps[0]) / 2:
            return steps
        return steps_around(x)

    def _slide(self, index: int, x: float) -> None:
        moved = {list(self._parameters)[index]: x}
        self.picker.value = self._make(self._text, self._parameters | moved)
