"""One axis of a chart: its range, its ticks and an optional log scale."""

import math
from collections.abc import Mapping
from typing import Any

import bqplot as bq
import numpy as np
from numpy.typing import ArrayLike

from ..solver.simplex import Array
from . import text

Range = tuple[float | None, float | None]


def round_numbers(low: float, high: float, most: int) -> list[float]:
    """Return the multiples of 1, 2 or 5 times a power of ten that cut a range into few enough."""
    unit = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(k * unit for k in (1, 2, 5, 10) if k * unit * most >= (high - low) * (1 - 1e-9))
    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [float(f"{count * step:.12g}") for count in counts]


class Axis:
    """An axis whose `limits` are (low, high); an end that is None follows the data.

    A log axis is a linear one over log₁₀ of the data, so that every mark treats both alike.
    `names` replaces the numbered ticks by labels at given places.
    """

    def __init__(self, label: str, limits: Range, log: bool, side: str, ticks: int) -> None:
        self.limits, self.log, self._ticks = limits, log, ticks
        self.margin = 0.035 if side == "bottom" else 0.07
        self.names: Mapping[float, str] = {}
        self.scale: Any = bq.LinearScale(min=0.0, max=1.0, allow_padding=False)
        offset = "33px" if side == "bottom" else "50px"
        self.widget = bq.Axis(scale=self.scale, side=side, label=label, label_offset=offset)
        self._drawn: object = None

    @property
    def label(self) -> str:
        """The words beside the axis."""
        return self.widget.label

    @label.setter
    def label(self, words: str) -> None:
        self.widget.label = words

    def place(self, values: ArrayLike) -> Array:
        """Return where values lie along the axis; NaN for those that cannot be drawn."""
        single = getattr(values, "dtype", None) == np.float32  # half the bytes to send
        x = np.array(values, dtype=np.float32 if single else float, ndmin=1)
        if self.log:
            x = np.log10(np.where(x > 0, x, np.nan))
        return np.where(np.isfinite(x), x, np.nan)

    def fit(self, data: list[Array]) -> None:
        """Set the range and the ticks to suit the placed data."""
        finite = np.concatenate([[], *(part[np.isfinite(part)] for part in data)])
        fixed = [None if end is None else float(self.place(end)[0]) for end in self.limits]
        fixed = [end if end is not None and math.isfinite(end) else None for end in fixed]
        low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 1.0)
        low = low if fixed[0] is None else fixed[0]
        high = high if fixed[1] is None else fixed[1]
        if high - low <= 1e-9 * max(abs(low), abs(high), 1e-3):
            spread = max(abs(low) * 0.1, 0.1)
            low, high = (low - spread if fixed[0] is None else low), low + spread
        margin = self.margin * (high - low)
        low, high = low - margin, high + margin
        if (low, high, self.names) == self._drawn:
            return
        self._drawn = (low, high, dict(self.names))
        ticks = dict(self.names) or self._numbered(low, high)
        with self.scale.hold_sync():
            self.scale.min, self.scale.max = low, high
        # JavaScript looks a label up by its own spelling of the number: 1, not 1.0.
        labels = {
            np.format_float_positional(at + 0.0, trim="-"): word for at, word in ticks.items()
        }
        if labels != self.widget.tick_labels:
            with self.widget.hold_sync():
                self.widget.tick_values = np.array(list(ticks), dtype=float)
                self.widget.tick_labels = labels

    def _numbered(self, low: float, high: float) -> dict[float, str]:
        decades = self.log and math.floor(high) > math.ceil(low)
        places = round_numbers(low, high, self._ticks)
        if decades:
            return {at: text.power_of_ten(round(at)) for at in places if at % 1 == 0}
        if self.log:
            return {at: text.number(float(f"{10**at:.3g}"), 6) for at in places}
        return {at: text.number(at, 6) for at in places}
