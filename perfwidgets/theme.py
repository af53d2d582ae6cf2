"""The colours, and the looks that mark a report, a belief, an optimum and a fixed point.

A colour is a CSS string, for the `color` of a chart's layer or of a `Look`. Each role has its own
shape as well as its own colour, so that no picture depends on colour alone.

.. data:: BLUE
          RED
          GREEN
          PINK
          GOLD
          SKY

   Colours for data. They follow Okabe and Ito's colour-blind-safe set, and read on light and dark
   pages.

.. data:: GREY

   For guide lines, and whatever should stay in the background.

.. data:: INK

   The page's text colour, whichever theme is on.

.. data:: DARK

   For lines drawn over a heat map, which looks the same in every theme.

.. data:: SERIES

   The six colours for data and then grey, in the order in which `Chart.lines` uses them.

.. data:: HEAT

   A heat map's five colours from low to high, muted so that the marks stand out.

.. data:: DOT

   The look of a plain point: a small blue circle.

.. data:: REPORT

   The look of a report p: a red circle.

.. data:: BELIEF

   The look of a belief f(p): a translucent blue square.

.. data:: OPTIMUM

   The look of an optimal report: a yellow diamond.

.. data:: FIXED
          STABLE

   The look of a fixed point, or of a stable one: a green triangle that points up.

.. data:: UNSTABLE

   The look of a fixed point that is not stable: a white triangle, edged in green, that points down.
"""

from .widgets.base.theme import (
    BELIEF,
    BLUE,
    DARK,
    DOT,
    FIXED,
    GOLD,
    GREEN,
    GREY,
    HEAT,
    INK,
    OPTIMUM,
    PINK,
    RED,
    REPORT,
    SERIES,
    SKY,
    STABLE,
    UNSTABLE,
    Look,
)

__all__ = [
    "BELIEF",
    "BLUE",
    "DARK",
    "DOT",
    "FIXED",
    "GOLD",
    "GREEN",
    "GREY",
    "HEAT",
    "INK",
    "OPTIMUM",
    "PINK",
    "RED",
    "REPORT",
    "SERIES",
    "SKY",
    "STABLE",
    "UNSTABLE",
    "Look",
]
