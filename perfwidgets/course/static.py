"""How panels look in the book, where there is no kernel to reveal an answer."""

from html import escape
from typing import Any

import ipywidgets as w

from ..widgets.base.component import Component
from ..widgets.charts.export import picture
from ..widgets.charts.pictured import Pictured
from ..widgets.lab import Lab


def _figure(component: Pictured) -> str:
    data, words = picture(component.charts(), component.notes()), escape(component.describe())
    return f'<img src="data:image/png;base64,{data}" alt="{words}" style="max-width:100%">'


def as_html(widget: w.Widget) -> str | None:
    """Return a panel's question and picture, with any hidden answer folded below them."""
    if isinstance(widget, Component) and not isinstance(widget, Pictured):
        return None
    if not isinstance(widget, Pictured):
        return "".join(as_html(child) or "" for child in getattr(widget, "children", ())) or None
    if not widget.charts():
        return None
    if not isinstance(widget, Lab):
        return _figure(widget)
    page = f"<p><b>{escape(widget.question)}</b></p>{_figure(widget)}"
    if not widget.revealed:
        widget.revealed = True
        page += f"<details><summary><b>Guess, then reveal</b></summary>{_figure(widget)}</details>"
        widget.revealed = False
    return page


def install(shell: Any) -> None:
    """Make an IPython shell show widgets as `as_html` does."""
    shell.display_formatter.formatters["text/html"].for_type(w.Box, as_html)
