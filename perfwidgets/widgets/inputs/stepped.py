"""A slider over any list of numbers, beside a box that shows the exact one and takes another."""

import math
from collections.abc import Sequence
from typing import Any, Unpack

import ipywidgets as w
import numpy as np

from ...core.inputs import as_number
from ...core.typed_numbers import read_number
from ..base import internals, text
from ..base.component import Options
from ..base.input import Entry, Input
from .sliders import labelled


def log_steps(low: float, high: float) -> tuple[float, ...]:
    """Return round numbers from `low` to `high` that grow in nearly equal ratios."""
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    steps = [float(f"{m}e{k}") for k in decades for m in (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)]
    return (low, *(step for step in steps if low < step < high), high)


def steps_around(value: float) -> tuple[float, ...]:
    """Return 101 even steps over a round range that suits a number of unknown meaning."""
    size = min(max(abs(value), 1e-300), 1e300)
    if value == 0 or 0.1 <= size < 1:  # most likely a probability or a slope
        top = 1.0
    else:
        unit = 10.0 ** math.floor(math.log10(size))
        top = next(k * unit for k in (2, 5, 10, 20) if k * unit >= 2 * size * (1 - 1e-9))
    shares = np.linspace(-1 if value < 0 else 0, 1, 101).round(2)
    return tuple(float(f"{x:.12g}") for x in top * shares)


class SteppedSlider(Input[float]):
    """A number. The handle sits at the nearest of the `steps`, and any number can be typed.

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
        super().__init__(label, "stepped", **options)
        self.steps, self._bounded = steps, bounded
        self.slider = w.IntSlider(readout=False, **labelled(""))
        self.box = w.Text(continuous_update=False, tooltip="Type a number")
        self.watch(self.slider, lambda index: self.steps[index])
        self.watch(self.box, read_number)
        self.arrange(self.slider, self.box, self.message)
        self.start(Entry(value))

    def check(self, value: Any) -> float:
        limits = (self.steps[0], self.steps[-1]) if self._bounded else (-math.inf, math.inf)
        return as_number(value, self.label, *limits)

    def show(self) -> None:
        nearest = int(np.abs(np.subtract(self.steps, self.value)).argmin())
        label = text.label_html(self.label)
        internals.assign(self.slider, max=len(self.steps) - 1, value=nearest, description=label)
        self.box.value = f"{self.value:.6g}"
