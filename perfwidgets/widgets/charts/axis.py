"""One axis of a chart: its range, its ticks and an optional log scale."""

import math
from collections.abc import Mapping
from typing import Any

import bqplot as bq
import numpy as np
from numpy.typing import ArrayLike

from ...core.simplex import Array
from ..base import maths, text
from ..base.traits import assign

Range = tuple[float | None, float | None]
_LEVEL = 1e-6
"""Data that vary by less than this share of their size are drawn level, or ticks run long."""
_VAST = 1e20
_ACROSS = 24
"""The most characters of ticks that fit along a narrow chart."""


def _in_javascript(x: float) -> str:
    """Spell a number as JavaScript does, which is how bqplot looks up a tick's label."""
    if x and not 1e-6 <= abs(x) < 1e21:
        return np.format_float_scientific(x, trim="-", exp_digits=1)
    return np.format_float_positional(x + 0.0, trim="-")


def round_numbers(low: float, high: float, most: int) -> list[float]:
    """Return the multiples of 1, 2 or 5 times a power of ten that cut a range into few enough."""
    unit = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(k * unit for k in (1, 2, 5, 10) if k * unit * most >= (high - low) * (1 - 1e-9))
    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [float(f"{count * step:.12g}") for count in counts]


class Axis:
    """An axis whose `limits` are (low, high); an end that is None follows the data.

    A log axis is a linear one over log₁₀ of the data, so that every mark treats both alike.
    `names` replaces the numbered ticks by labels at given places. A `blank` axis runs from 0 to 1
    with no numbers, whatever its limits, and so gives nothing away.
    """

    def __init__(self, label: str, limits: Range, log: bool, side: str, ticks: int) -> None:
        self.limits, self.log, self._most = limits, log, ticks
        self.ticks: dict[float, str] = {}
        self.margin = 0.035 if side == "bottom" else 0.07
        self.names: Mapping[float, str] = {}
        self.blank = False
        self.scale: Any = bq.LinearScale(min=0.0, max=1.0, allow_padding=False)
        offset = "32px" if side == "bottom" else "46px"
        self.widget = bq.Axis(scale=self.scale, side=side, label_offset=offset)
        self.label = label
        self._drawn: object = None

    @property
    def label(self) -> str:
        """The words beside the axis."""
        return self._label

    @label.setter
    def label(self, words: str) -> None:
        self._label, self.widget.label = words, maths.plain(words)

    def place(self, values: ArrayLike) -> Array:
        """Return where values lie along the axis; NaN for those that cannot be drawn."""
        single = getattr(values, "dtype", None) == np.float32  # half the bytes to send
        x = np.array(values, dtype=np.float32 if single else float, ndmin=1)
        if self.log:
            x = np.log10(np.where(x > 0, x, np.nan))
        return np.where(np.isfinite(x), x, np.nan)

    def make_room(self, placed: Array) -> None:
        """Widen the scale at once for data that are vastly beyond it, until `fit` sets it.

        The browser draws new data on the old scale first, and SVG cannot hold such coordinates.
        """
        reach = float(np.fmax.reduce(np.abs(placed), axis=None, initial=0))
        if reach > _VAST * (self.scale.max - self.scale.min):
            assign(self.scale, min=-reach, max=reach)
            self._drawn = None

    def fit(self, data: list[Array]) -> None:
        """Set the range and the ticks to suit the placed data."""
        finite = np.concatenate([[], *(part[np.isfinite(part)] for part in data)])
        fixed = [None if end is None else float(self.place(end)[0]) for end in self.limits]
        fixed = [end if end is not None and math.isfinite(end) else None for end in fixed]
        low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 1.0)
        low = low if fixed[0] is None else fixed[0]
        high = high if fixed[1] is None else fixed[1]
        if high - low <= _LEVEL * max(abs(low), abs(high)):
            spread = 0.1 if self.log else 0.1 * abs(low) or 0.1
            low, high = (low - spread if fixed[0] is None else low), low + spread
        low, high, names = (0, 1, {0.0: ""}) if self.blank else (low, high, dict(self.names))
        margin = self.margin * (high - low)
        low, high = low - margin, high + margin
        if (low, high, names) == self._drawn:
            return
        self._drawn = (low, high, names)
        self.ticks = names or self._numbered(low, high)
        assign(self.scale, min=low, max=high)
        labels = {_in_javascript(at): maths.plain(word) for at, word in self.ticks.items()}
        if labels != self.widget.tick_labels:
            # bqplot writes ticks a frame late, with the labels that it had when their places or
            # their number last changed. So the labels go first, and a limit on the number, never
            # reached, changes last.
            assign(
                self.widget,
                True,
                tick_labels=labels,
                tick_values=np.array(list(self.ticks), dtype=float),
                num_ticks=1001 if self.widget.num_ticks == 1000 else 1000,
            )

    def _numbered(self, low: float, high: float) -> dict[float, str]:
        if not self.log:
            ticks = {at: text.tick(at) for at in round_numbers(low, high, self._most)}
            if self.widget.side == "bottom" and sum(map(len, ticks.values())) > _ACROSS:
                fewer = round_numbers(low, high, 4)
                return {at: text.tick(at) for at in fewer} if len(fewer) > 1 else ticks
            return ticks
        if math.floor(high) > math.ceil(low):
            places = round_numbers(low, high, self._most)
            return {at: text.power_of_ten(round(at)) for at in places if at % 1 == 0}
        if high - low > 0.8:
            values = [
                float(f"{m}e{k}") for k in range(int(low) - 1, int(high) + 1) for m in (1, 2, 5)
            ]
        else:
            values = round_numbers(10**low, 10**high, self._most)
        return {math.log10(x): text.tick(x) for x in values if low <= math.log10(x) <= high}
