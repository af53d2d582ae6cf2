"""Where a slider's handle may stop."""

import math
from typing import Any

import ipywidgets as w
import numpy as np
import traitlets


def _to_browser(value: float, track: "Track") -> float:
    """Round to a step with the very arithmetic of the browser, which then sees nothing to mend."""
    span = track.max - track.min
    if span <= 0 or value >= track.max:
        return track.max
    step = 100 * track.step / span
    percent = math.floor(100 * (value - track.min) / span / step + 0.5) * step
    return track.max if percent >= 100 else percent * span / 100 + track.min


def _from_browser(value: float, track: "Track") -> float:
    unmoved = abs(value - _to_browser(track.value, track)) < 1e-6 * track.step
    return track.value if unmoved else round(value, 12) + 0.0


class Track(w.FloatSlider):
    """The part of a slider that is dragged. Its value changes only when a person moves it.

    A browser's slider rounds whatever it is sent to its own steps and reports that back as a move.
    One third would come back as 0.33, and linked sliders would then drift.
    """

    step: Any
    value = traitlets.CFloat(0.0).tag(sync=True, to_json=_to_browser, from_json=_from_browser)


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
