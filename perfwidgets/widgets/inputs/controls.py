"""Plain controls in the theme's style, for the `controls` of a `Lab`."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

import ipywidgets as w

from ...core.inputs import as_count
from ..base.component import Options, box
from ..base.input import Entry, Input
from .sliders import CountSlider, Slider, SteppedSlider, labelled
from .steps import log_steps


def _keywords(label: str, options: Options) -> dict[str, Any]:
    return {**options, **labelled(options.get("description", label))}


def slider(
    label: str,
    value: float,
    low: float = 0,
    high: float = 1,
    step: float = 0.01,
    **options: Unpack[Options],
) -> Slider:
    """Return a slider over a range of numbers."""
    return Slider(label, value, low, high, step, **options)


def log_slider(
    label: str, value: float, low: float, high: float, **options: Unpack[Options]
) -> SteppedSlider:
    """Return a slider on which equal distances are roughly equal ratios."""
    return SteppedSlider(label, value, log_steps(low, high), bounded=True, **options)


def count(label: str, value: int, low: int, high: int, **options: Unpack[Options]) -> CountSlider:
    """Return a slider over whole numbers."""
    return CountSlider(label, value, low, high, **options)


def choice(
    label: str,
    options: Mapping[str, Any] | Sequence[Any],
    value: Any = None,
    **others: Unpack[Options],
) -> w.Dropdown:
    """Return a menu of values, or of labels for values; the first is chosen unless one is given."""
    pairs = list(options.items()) if isinstance(options, Mapping) else options
    menu = w.Dropdown(options=pairs, **_keywords(label, others))
    if value is not None:
        menu.value = value
    return menu


def text_box(label: str, placeholder: str = "", **options: Unpack[Options]) -> w.Text:
    """Return a box whose value changes on Enter or on leaving it."""
    return w.Text(continuous_update=False, placeholder=placeholder, **_keywords(label, options))


class Stepper(Input[int]):
    """A step number from `first` to `last`, with a slider and buttons that play and pause."""

    def __init__(
        self,
        label: str,
        last: int,
        value: int = 0,
        interval: int = 250,
        first: int = 0,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(label, "stepper", **options)
        self.first, self.last = first, last
        self.play = w.Play(min=first, max=last, interval=interval, show_repeat=False)
        self.slider = count(label, first, first, last, layout={"flex": "1 1 190px"})
        for part in (self.play, self.slider):
            self.watch(part, int)
        self.arrange(box([self.slider, self.play], "buttons"), self.message)
        self.start(Entry(value))

    def check(self, value: Any) -> int:
        return as_count(value, "The step", self.first, self.last)

    def show(self) -> None:
        self.slider.description = self.label
        self.play.value = self.slider.value = self.value

    def forget(self) -> None:
        self.play.playing = False
