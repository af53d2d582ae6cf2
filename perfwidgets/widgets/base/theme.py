"""One look everywhere: each role has its own colour and its own shape.

The colours follow Okabe and Ito's colour-blind-safe set, and read on light and dark pages.
"""

from dataclasses import dataclass

from ...core.errors import InputError

INK = "var(--jp-ui-font-color1, #222222)"
"""The page's text colour, whichever theme is on."""
DARK = "#23233a"
"""For lines drawn over a heat map, which looks the same in every theme."""
GREY = "#8b8b94"
BLUE, RED, GREEN, PINK, GOLD, SKY = "#2485cf", "#d55e00", "#009e73", "#cc79a7", "#e6a800", "#56b4e9"
SERIES = (BLUE, RED, GREEN, PINK, GOLD, SKY, GREY)
HEAT = ("#55558f", "#7f80b5", "#aeabd2", "#ddd3e3", "#fff7e0")
"""From low to high, muted so that the marks stand out."""
_MARKERS = ("circle", "square", "diamond", "cross", "triangle-up", "triangle-down")


@dataclass(frozen=True)
class Look:
    """How a point is drawn, for the `look` of `Chart.points` and `SimplexPlot.points`.

    Parameters
    ----------
    color : str
        The fill, as a CSS colour.
    marker : str
        "circle", "square", "diamond", "cross", "triangle-up" or "triangle-down".
    size : int
        The area, in square pixels.
    stroke : str or None
        The colour of the outline, or None for no outline.
    opacity : float
        From 0, which is invisible, to 1.
    """

    color: str = BLUE
    marker: str = "circle"
    size: int = 50
    stroke: str | None = DARK
    opacity: float = 1.0

    def __post_init__(self) -> None:
        if self.marker not in _MARKERS:
            raise InputError(f"The marker is one of {_MARKERS}, not {self.marker!r}.")


DOT = Look()
REPORT = Look(RED, "circle", 130, "#ffffff")
BELIEF = Look(BLUE, "square", 150, "#ffffff", 0.7)
OPTIMUM = Look("#ffd23f", "diamond", 200)
FIXED = STABLE = Look(GREEN, "triangle-up", 100)
UNSTABLE = Look("#ffffff", "triangle-down", 90, GREEN)
