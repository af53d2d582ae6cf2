"""How panels look where there is no kernel: in the book, and in a saved lesson."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import ipywidgets as w
from IPython.display import JSON

from ..widgets.base import internals
from ..widgets.base.component import Component
from ..widgets.inputs.controls import Stepper
from ..widgets.lab import Lab
from ..widgets.panel import Panel
from .live import LivePage

_MOST_STEPS = 8
"""A stepper with no more steps than this is an argument, and the book shows each of them."""
_drawn: WeakKeyDictionary[Component, tuple[object, str]] = WeakKeyDictionary()


def _joined(widget: w.Widget, show: Callable[[Component], str]) -> str:
    if isinstance(widget, Component):
        return show(widget)
    return "".join(_joined(child, show) for child in getattr(widget, "children", ()))


def _later_steps(lab: Lab[Any]) -> str:
    pages = []
    for name, control in lab.controls.items():
        if isinstance(control, Stepper) and control.last <= _MOST_STEPS:
            first = control.value
            for step in range(first + 1, control.last + 1):
                lab.set(**{name: step})
                pages.append(Panel.as_html(lab))
            lab.set(**{name: first})
    return "".join(pages)


def _with_answer(component: Component) -> str:
    """Return a panel's pictures, step by step, with any hidden answer folded below them."""
    page = component.as_html()
    if not isinstance(component, Lab):
        return page
    page += _later_steps(component)
    if not component.revealed:
        component.show_answer()
        answer = Panel.as_html(component)
        page += f"<details><summary><b>Guess, then reveal</b></summary>{answer}</details>"
        component.revealed = False
    return page


def install(shell: Any, live: Mapping[str, Any] | None = None) -> None:
    """Make an IPython shell show widgets as the book does. `live` has a `LivePage`'s fields."""
    show = _with_answer if live is None else partial(LivePage(**live).show, picture=_with_answer)
    html = shell.display_formatter.formatters["text/html"]
    html.for_type(w.Box, lambda widget: _joined(widget, show) or None)


def _as_it_stands(component: Component) -> str:
    """A panel that has not changed since the last save is not drawn again."""
    if not isinstance(component, Panel):
        return component.as_html()
    if _drawn.get(component, [None])[0] is not component.state:
        page = component.as_html()
        _drawn[component] = component.state, page
    return _drawn[component][1]


def snapshots(models: Sequence[str]) -> JSON:
    """Return, by model id, what those of these widgets that are open now show."""
    widgets = [x for x in internals.open_widgets() if x.model_id in models]
    return JSON({x.model_id: _joined(x, _as_it_stands) for x in widgets})
