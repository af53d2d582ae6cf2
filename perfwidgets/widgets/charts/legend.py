"""A legend in HTML, which wraps on a narrow page and never covers the data."""

from dataclasses import dataclass
from html import escape

from ..base import maths
from ..base.theme import Look

_SHAPES = {
    "circle": '<circle cx="11" cy="7" r="5"',
    "square": '<rect x="6.5" y="2.5" width="9" height="9"',
    "diamond": '<path d="M11 0 15.5 7 11 14 6.5 7Z"',
    "triangle-up": '<path d="M11 1 17 12H5Z"',
    "triangle-down": '<path d="M11 13 17 2H5Z"',
    "cross": '<path d="M9 1h4v4h4v4h-4v4H9V9H5V5h4Z"',
}
_DASHES = {"solid": "none", "dashed": "6 3", "dotted": "2 3", "dash_dotted": "6 2 2 2"}


@dataclass(frozen=True)
class Key:
    """One key of a legend. `kind` is "point", "area", "arrow" or a line style."""

    label: str
    kind: str
    look: Look

    def html(self) -> str:
        """Return the glyph and the escaped label."""
        color = escape(self.look.color)
        if self.kind == "point":
            stroke = escape(self.look.stroke or "none")
            glyph = f'{_SHAPES[self.look.marker]} style="fill:{color};stroke:{stroke}"/>'
        elif self.kind == "area":
            glyph = f'<path d="M3 2h16v10H3Z" style="fill:{color};opacity:{self.look.opacity}"/>'
        else:
            path = "M1 7H20M15 3 20 7 15 11" if self.kind == "arrow" else "M1 7H20"
            dashes = _DASHES.get(self.kind, "none")
            style = f"fill:none;stroke:{color};stroke-width:2;stroke-dasharray:{dashes}"
            glyph = f'<path d="{path}" style="{style}"/>'
        svg = f'<svg width="22" height="14" aria-hidden="true">{glyph}</svg>'
        return f"<span>{svg}{maths.html(self.label)}</span>"
