"""Heat maps as palette PNG images, which redraw far faster than bqplot's own heat maps."""

from dataclasses import dataclass, replace
from functools import cache
from io import BytesIO
from typing import Any

import bqplot as bq
import ipywidgets as w
import numpy as np
from PIL import Image, ImageColor

from ...core.errors import InputError
from ...core.inputs import as_number
from ...core.simplex import Array, Mask
from ..base import maths, text, theme
from .axis import round_numbers

_SHADES = 127


@cache
def _palette(colors: tuple[str, ...]) -> bytes:
    stops = np.array([ImageColor.getrgb(color) for color in colors])
    at, known = np.linspace(0, 1, _SHADES), np.linspace(0, 1, len(stops))
    shades = np.stack([np.interp(at, known, channel) for channel in stops.T], axis=1)
    # The transparent entry comes last. It is mid-ramp, since browsers blend it in at the edges.
    return np.vstack([shades, stops[len(stops) // 2]]).round().astype(np.uint8).tobytes()


def png(shades: Array, inside: Mask | None = None, colors: tuple[str, ...] = theme.HEAT) -> bytes:
    """Encode shades from 0 to 1, rows rising; NaN, and all that is not `inside`, is transparent."""
    index = np.fmin(shades * (_SHADES - 1) + 0.5, _SHADES).astype(np.uint8)
    if inside is not None:
        index[~inside] = _SHADES
    image = Image.fromarray(index[::-1])
    image.putpalette(_palette(colors))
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
    colors: tuple[str, ...] = theme.HEAT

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
        return replace(cls.spanning(label, np.array([low, high])), open_low=falls, open_high=soars)

    @classmethod
    def spanning(cls, label: str, values: Array) -> "ColorBar":
        """Span all the finite values, with some width even if they are equal."""
        finite = values[np.isfinite(values)]
        low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 1.0)
        if high - low <= 1e-9 * max(abs(low), abs(high)):
            spread = 0.5 * abs(low) or 0.5
            low, high = low - spread, high + spread
        return cls(label, low, high)

    def colors_of(self, values: Array) -> list[str]:
        """Return the colour of each value; grey for NaN."""
        palette, places = _palette(self.colors), self.shades(values) * (_SHADES - 1)
        starts = (3 * np.nan_to_num(places, nan=-1).round().astype(int)).tolist()
        return [theme.GREY if k < 0 else f"#{palette[k : k + 3].hex()}" for k in starts]

    def shades(self, values: Array) -> Array:
        """Return where values lie from 0 (low) to 1 (high)."""
        return ((values - self.low) / (self.high - self.low)).clip(0, 1)

    def ticks(self, most: int = 5) -> dict[float, str]:
        """Return round labels by their place from 0 to 1. An open end is labelled with ≤ or ≥."""
        span = self.high - self.low
        decimals = int(np.ceil(-np.log10(span))) + 2
        ticks = {0.0: "≤ " + text.tick(round(self.low, decimals))} if self.open_low else {}
        for value in round_numbers(self.low, self.high, most):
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
            f'<div class="pw-bar"><center>{maths.html(self.label)}</center><div class="pw-ramp" '
            f'style="background:linear-gradient(to right,{",".join(self.colors)})"></div>'
            f'<div class="pw-ticks">{ticks}</div></div>'
        )


Limits = tuple[float | None, float | None] | None


def _stops(cmap: Any) -> tuple[str, ...]:
    from matplotlib import colormaps  # slow to load
    from matplotlib.colors import Colormap, to_hex

    try:
        ramp = colormaps[cmap] if isinstance(cmap, str) else cmap
        colors = ramp(np.linspace(0, 1, _SHADES)) if isinstance(ramp, Colormap) else ramp
        stops = tuple(to_hex(color) for color in colors)
    except (KeyError, TypeError, ValueError):
        stops = ()
    if len(stops) < 2:
        raise InputError(f"cmap is a name such as 'viridis', or some colours, not {cmap!r:.60}.")
    return stops


@dataclass(frozen=True)
class Coloring:
    """A user's wishes for a colour bar. An end that is None follows the values."""

    low: float | None = None
    high: float | None = None
    colors: tuple[str, ...] = theme.HEAT

    @classmethod
    def of(cls, limits: Limits, cmap: Any) -> "Coloring":
        """Check (low, high), and a matplotlib colour map, its name or a list of colours."""
        if limits is not None and np.array(limits, dtype=object).shape != (2,):
            raise InputError(f"limits is (low, high), not {limits!r:.60}.")
        ends = (None, None) if limits is None else limits
        low, high = (None if end is None else as_number(end, "A limit") for end in ends)
        if low is not None and high is not None and low >= high:
            raise InputError(f"The low limit, {low:g}, must be below the high one, {high:g}.")
        return cls(low, high, theme.HEAT if cmap is None else _stops(cmap))

    def apply(self, bar: ColorBar, values: Array) -> ColorBar:
        """Change a bar that was fitted to the values."""
        span = bar.high - bar.low
        low = bar.low if self.low is None else self.low
        high = bar.high if self.high is None else self.high
        if low >= high:  # all the values are past the one limit given
            low, high = (low, low + span) if self.high is None else (high - span, high)
        slack = 1e-9 * (high - low)
        ends = bool((values < low - slack).any()), bool((values > high + slack).any())
        return ColorBar(bar.label, low, high, *ends, self.colors)


class ValuedScatter(bq.Scatter):
    """Points that keep the `values` behind their colours, if they have a `bar`."""

    bar: ColorBar | None = None
    values: Array = np.empty(0)


class Heat(bq.Image):
    """An image mark that keeps its shades and outline, so that an export can draw it sharply."""

    def __init__(self, scales: dict[str, Any]) -> None:
        self.shades, self.outline = np.full((1, 1), np.nan), np.empty((0, 2))
        # bqplot redraws only when `image` is another widget, so two take turns.
        self.spares = [w.Image(value=png(self.shades)) for _ in range(2)]
        super().__init__(image=self.spares[0], scales=scales, pixelated=False)

    def paint(self, shades: Array, inside: Mask | None, colors: tuple[str, ...]) -> w.Image:
        """Return the `image` that shows new shades, transparent where not `inside`."""
        self.shades = shades
        data = png(shades, inside, colors)
        if data == self.image.value:
            return self.image
        idle = self.spares[self.image is self.spares[0]]
        idle.value = data
        return idle
