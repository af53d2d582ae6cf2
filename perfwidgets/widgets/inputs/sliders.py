"""A slider that changes its value only when a person moves it.

A browser's slider rounds whatever it is sent to its own steps and reports that back as a move. One
third would come back as 0.33, and linked sliders would then drift. This one never gives it cause.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as w
import traitlets

from ..base import internals, text
from ..base.component import set_visible
from ..base.input import Input


def _to_browser(value: float, slider: "Slider") -> float:
    """Round to a step with the very arithmetic of the browser, which then sees nothing to mend."""
    span = slider.max - slider.min
    if span <= 0 or value >= slider.max:
        return slider.max
    step = 100 * slider.step / span
    percent = math.floor(100 * (value - slider.min) / span / step + 0.5) * step
    return slider.max if percent >= 100 else percent * span / 100 + slider.min


def _from_browser(value: float, slider: "Slider") -> float:
    unmoved = abs(value - _to_browser(slider.value, slider)) < 1e-6 * slider.step
    return slider.value if unmoved else round(value, 12) + 0.0


class Slider(w.FloatSlider):
    """A slider that keeps a value set from Python exactly, even between its steps."""

    step: Any
    value = traitlets.CFloat(0.0).tag(sync=True, to_json=_to_browser, from_json=_from_browser)

    def fit(self, value: float, low: float | None = None, high: float | None = None) -> None:
        """Set the value and the range at once, widening the range by whole steps to hold it."""
        low, high = self.min if low is None else low, self.max if high is None else high
        low = min(low, round(math.floor(value / self.step + 1e-9) * self.step, 12), value)
        high = max(high, round(math.ceil(value / self.step - 1e-9) * self.step, 12), value)
        # The value is sent again with a new range, on which its rounding depends.
        internals.assign(self, "value", min=low, max=high, value=value)


def labelled(label: str) -> dict[str, Any]:
    """Return the keywords that give an ipywidgets control a label, which stays text."""
    return {"description": text.label_html(label), "description_allow_html": True}


class SliderPool(w.VBox):
    """A column of sliders from 0 to 1 that grows as needed and hides those not in use.

    When the user moves one, `owner` is proposed the value `read(its index, its value)`.
    """

    def __init__(
        self, owner: Input[Any], read: Callable[[int, float], Any], step: float = 0.01
    ) -> None:
        super().__init__()
        self._owner, self._read, self._step = owner, read, step
        self.use([""] * 3)
        self.use([])

    def use(self, labels: Sequence[str]) -> Sequence[Slider]:
        """Show one slider for each label, and return them."""
        for index in range(len(self.children), len(labels)):
            new = Slider(max=1, step=self._step, **labelled(""))
            self._owner.watch(new, partial(self._read, index))
            self.children = [*self.children, new]
        for index, member in enumerate(self.children):
            set_visible(member, index < len(labels))
        for member, label in zip(self.children, labels, strict=False):
            member.description = text.label_html(label)
        return self.children[: len(labels)]
