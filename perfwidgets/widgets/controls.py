"""Plain controls in the theme's style, for the `controls` of a `Lab`."""

from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as w

from ..solver.inputs import as_count
from .component import Input, box, set_visible
from .sliders import LogSlider, Slider
from .text import label_html


def _labelled(label: str) -> dict[str, Any]:
    return {"description": label_html(label), "description_allow_html": True}


def slider(label: str, value: float, low: float = 0, high: float = 1, step: float = 0.01) -> Slider:
    """Return a slider over a range of numbers."""
    decimals = len(f"{step:f}".rstrip("0").partition(".")[2])
    return Slider(
        value, min=low, max=high, step=step, readout_format=f".{decimals}f", **_labelled(label)
    )


def log_slider(label: str, value: float, low: float, high: float) -> LogSlider:
    """Return a slider on which equal distances are roughly equal ratios."""
    return LogSlider(value, low, high, **_labelled(label))


def count(label: str, value: int, low: int, high: int) -> w.IntSlider:
    """Return a slider over whole numbers."""
    return w.IntSlider(value, min=low, max=high, **_labelled(label))


def choice(label: str, options: Mapping[str, Any] | Sequence[Any], value: Any = None) -> w.Dropdown:
    """Return a menu of values, or of labels for values; the first is chosen unless one is given."""
    menu = w.Dropdown(options=options, **_labelled(label))
    if value is not None:
        menu.value = value
    return menu


def text_box(label: str, placeholder: str = "") -> w.Text:
    """Return a box whose value changes on Enter or on leaving it."""
    return w.Text(continuous_update=False, placeholder=placeholder, **_labelled(label))


class SliderPool(w.VBox):
    """A column of sliders that grows as needed and hides those not in use."""

    def __init__(self, on_move: Any, size: int = 3, step: float = 0.01) -> None:
        super().__init__()
        self._on_move, self._step = on_move, step
        self.use([""] * size)
        self.use([])

    def use(self, labels: Sequence[str]) -> Sequence[Slider]:
        """Show one slider for each label, and return them."""
        for index in range(len(self.children), len(labels)):
            new = slider("", 0, step=self._step)
            new.observe(lambda change, index=index: self._on_move(index, change.new), "value")
            self.children = [*self.children, new]
        for index, member in enumerate(self.children):
            set_visible(member, index < len(labels))
        for member, label in zip(self.children, labels, strict=False):
            member.description = label_html(label)
        return self.children[: len(labels)]


class Stepper(Input):
    """A step number from `first` to `last`, with a slider and buttons that play and pause."""

    def __init__(
        self, label: str, last: int, value: int = 0, interval: int = 250, first: int = 0
    ) -> None:
        super().__init__()
        self.first, self.last = first, last
        self.play = w.Play(min=first, max=last, interval=interval, show_repeat=False)
        self.slider = count(label, first, first, last)
        self.slider.layout.flex = "1 1 235px"
        for part in (self.play, self.slider):
            self.watch(part, int)
        self.arrange(box([self.slider, self.play], "buttons"))
        self.value = value

    def check(self, value: Any) -> int:
        return as_count(value, "The step", self.first, self.last)

    def show(self) -> None:
        self.play.value = self.slider.value = self.value
