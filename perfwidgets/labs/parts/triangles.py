"""Ways of drawing in the triangle that several panels use."""

import numpy as np
from numpy.typing import ArrayLike

from ... import constructions
from ...core.simplex import Array
from ...rules import ScoringRule
from ...solver import bounds
from ...widgets.base import theme
from ...widgets.plots import ternary
from ...widgets.plots.simplex_plot import SimplexPlot

ANCHOR = theme.Look(theme.DARK, "cross", 70, "#ffffff")


def shade_height(plot: SimplexPlot, rule: ScoringRule) -> None:
    """Colour the triangle by G."""
    plot.heatmap(rule.potential, "honest score G(p)", vectorized=True)


def shade_ratio(plot: SimplexPlot, rule: ScoringRule, most: float = 9) -> None:
    """Colour the triangle by ‖g‖/γ. If that passes `most`, the colour bar ends in ≥."""

    def ratio(p: Array) -> Array:
        values = bounds.error_ratio(rule, 0.997 * p + 0.001)
        return np.where(values > most, np.inf, values)

    plot.heatmap(ratio, "error ratio ‖g‖/γ", vectorized=True)


def draw_circle(plot: SimplexPlot, radius: float) -> None:
    """Draw a circle around the centre."""
    plot.path("circle", constructions.circle(radius), theme.GOLD, style="dashed", width=2)


def draw_isoline(plot: SimplexPlot, rule: ScoringRule, point: Array | None) -> None:
    """Draw the isoline of G through a point, or clear it."""
    pieces = [] if point is None else constructions.isoline(rule, point)
    lifted = [np.vstack([plot.to_plane(piece), [np.nan] * 2]) for piece in pieces]
    x, y = np.vstack([np.empty((0, 2)), *lifted]).T
    plot.chart.line("isoline through it", x, y, theme.PINK, width=2.5)


def draw_arrows(plot: SimplexPlot, name: str, tails: ArrayLike, moves: ArrayLike) -> None:
    """Draw an arrow along each move that is not 0. It may reach outside the triangle."""
    starts, ways = np.reshape(tails, (-1, 3)), np.reshape(moves, (-1, 3))
    starts, ways = starts[ways.any(axis=1)], ways[ways.any(axis=1)]
    x, y = ternary.arrows(plot.to_plane(starts), plot.to_plane(starts + ways), head=0.04).T
    plot.chart.line(name, x, y, theme.GOLD, width=3.5, key="arrow")
