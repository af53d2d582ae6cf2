"""Sliders that change their value only when a person moves them.

A browser's slider rounds whatever it is sent to its own steps and reports that back as a move. One
third would come back as 0.33, and linked sliders would then drift. These two never give it cause.
"""

import math
from typing import Any

import ipywidgets as w
import traitlets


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
        with self.hold_sync():
            if (low, high) != (self.min, self.max):
                self._states_to_send.add("value")  # its rounding depends on the range
            self.min, self.max = min(self.min, low), max(self.max, high)
            self.value = value
            self.min, self.max = low, high


class LogSlider(w.SelectionSlider):
    """A slider over round numbers that grow in nearly equal ratios."""

    def __init__(self, value: float, low: float, high: float, **options: Any) -> None:
        decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        steps = [float(f"{m}e{k}") for k in decades for m in (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)]
        self._steps = {low, high, *(step for step in steps if low < step < high)}
        super().__init__(options=self._with(value), value=value, **options)

    def _with(self, value: float) -> tuple[tuple[str, float], ...]:
        return tuple((f"{step:.4g}", step) for step in sorted({value, *self._steps}))

    def fit(self, value: float) -> None:
        """Set any positive value, adding a step for it if there is none."""
        with self.hold_sync():
            if value not in self._options_values:
                self.options = self._with(value)
            self.value = value
