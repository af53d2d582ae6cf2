"""Heat maps as palette PNG images, which redraw far faster than bqplot's own heat maps."""

from dataclasses import dataclass
from functools import cache
from html import escape
from io import BytesIO
from typing import Any

import bqplot as bq
import ipywidgets as w
import numpy as np
from PIL import Image, ImageColor

from ...core.simplex import Array, Mask
from ..base import text, theme
from .axis import round_numbers

_SHADES = 127


@cache
def _palette() -> bytes:
    stops = np.array([ImageColor.getrgb(color) for color in theme.HEAT])
    at, known = np.linspace(0, 1, _SHADES), np.linspace(0, 1, len(stops))
    shades = np.stack([np.interp(at, known, channel) for channel in stops.T], axis=1)
    # The transparent entry comes last. It is mid-ramp, since browsers blend it in at the edges.
    return np.vstack([shades, stops[2]]).round().astype(np.uint8).tobytes()


def png(shades: Array, inside: Mask | None = None) -> bytes:
    """Encode shades from 0 to 1, rows rising; NaN, and all that is not `inside`, is transparent."""
    index = np.fmin(shades * (_SHADES - 1) + 0.5, _SHADES).astype(np.uint8)
    if inside is not None:
        index[~inside] = _SHADES
    image = Image.fromarray(index[::-1])
    image.putpalette(_palette())
    stream = BytesIO()
    image.save(stream, "png", transparency=_SHADES, compress_level=3)
    return stream.getvalue()


@dataclass(frozen=True)
class ColorBar:
    """The range of a heat map. An end is `open` when values beyond it share its colour."""

    label: str
    low: float
    high: float
    open_low: bool = False
    open_high: bool = False

    @classmethod
    def fitted(cls, label: str, values: Array, core: Mask | None = None) -> "ColorBar":
        """Span the values. If some are infinite, that end spans only the `core` values.

        The plunge towards an infinite edge would otherwise wash out everything else. So would a
        finite one, if half of the values lie at the very top; that is cut off too.
        """
        finite = np.isfinite(values)
        if not finite.any():
            return cls(label, 0, 1)
        inner = values[finite & core if core is not None and (finite & core).any() else finite]
        falls, soars = bool((values == -np.inf).any()), bool((values == np.inf).any())
        low = (inner if falls else values[finite]).min()
        high = (inner if soars else values[finite]).max()
        middle = np.median(values[finite])
        if 0 < high - middle < 0.03 * (high - low):
            low, falls = middle - (high - middle), True
        if high - low <= 1e-9 * max(abs(low), abs(high)):
            spread = 0.5 * abs(low) or 0.5
            low, high = low - spread, high + spread
        return cls(label, float(low), float(high), falls, soars)

    def shades(self, values: Array) -> Array:
        """Return where values lie from 0 (low) to 1 (high)."""
        return ((values - self.low) / (self.high - self.low)).clip(0, 1)

    def ticks(self) -> dict[float, str]:
        """Return round labels by their place from 0 to 1. An open end is labelled with ≤ or ≥."""
        span = self.high - self.low
        decimals = int(np.ceil(-np.log10(span))) + 2
        ticks = {0.0: "≤ " + text.tick(round(self.low, decimals))} if self.open_low else {}
        for value in round_numbers(self.low, self.high, 5):
            place = (value - self.low) / span
            if 0.17 * self.open_low - 1e-9 <= place <= 1 + 1e-9 - 0.17 * self.open_high:
                ticks[min(max(place, 0), 1)] = text.tick(value)
        if self.open_high:
            ticks[1.0] = "≥ " + text.tick(round(self.high, decimals))
        return ticks

    def html(self) -> str:
        """Return the bar as HTML, which unlike bqplot's colour axis survives a narrow page."""
        ticks = "".join(
            f'<span style="left:{at:.1%}">{word}</span>' for at, word in self.ticks().items()
        )
        return (
            f'<div class="pw-bar"><center>{escape(self.label)}</center><div class="pw-ramp" '
            f'style="background:linear-gradient(to right,{",".join(theme.HEAT)})"></div>'
            f'<div class="pw-ticks">{ticks}</div></div>'
        )


class Heat(bq.Image):
    """An image mark that keeps its shades and outline, so that an export can draw it sharply."""

    def __init__(self, scales: dict[str, Any]) -> None:
        self.shades, self.outline = np.full((1, 1), np.nan), np.empty((0, 2))
        # bqplot redraws only when `image` is another widget, so two take turns.
        self.spares = [w.Image(value=png(self.shades)) for _ in range(2)]
        super().__init__(image=self.spares[0], scales=scales, pixelated=False)

    def paint(self, shades: Array, inside: Mask | None = None) -> w.Image:
        """Return the `image` that shows new shades, transparent where not `inside`."""
        self.shades = shades
        data = png(shades, inside)
        if data == self.image.value:
            return self.image
        idle = self.spares[self.image is self.spares[0]]
        idle.value = data
        return idle
