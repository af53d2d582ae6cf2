"""What every component shares: the theme, the usual keywords of a widget, and closing."""

import os
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any, TypedDict, Unpack
from uuid import uuid4

import ipywidgets as w
import traitlets
from ipywidgets.widgets.widget_string import HTMLStyle

from . import internals, maths, text
from .traits import held_values

_CSS, _SCRIPT = (Path(__file__).with_name(n).read_text("utf-8") for n in ("style.css", "access.js"))
_STYLE = f'<style onload="{escape(_SCRIPT)}">{_CSS}</style>'


class Options(TypedDict, total=False):
    """The keywords that a component takes, as any ipywidget does."""

    description: str
    layout: w.Layout | Mapping[str, Any]
    tabbable: bool | None
    tooltip: str | None


_blanks: dict[type[w.Widget], w.Widget] = {}


def _blank(kind: type[w.Widget]) -> w.Widget:
    """Return a layout or a style that all plain parts share, since each is a widget to be built."""
    if kind not in _blanks or _blanks[kind].comm is None:
        _blanks[kind] = kind()
    return _blanks[kind]


class Html(w.HTML):
    """A piece of text that only the style sheet shapes. To hide it, empty it or give a `layout`."""

    def __init__(self, value: str = "", layout: Mapping[str, str] | None = None) -> None:
        super().__init__(value, layout=layout or _blank(w.Layout), style=_blank(HTMLStyle))


def add_classes(widget: w.DOMWidget, *names: str) -> None:
    """Give a widget CSS classes, in one message."""
    with widget.hold_sync():
        for name in names:
            widget.add_class(name)


def box(children: Sequence[w.Widget], *classes: str) -> w.Box:
    """Return a box laid out by classes of the theme."""
    made = w.Box(children, layout=_blank(w.Layout))
    add_classes(made, *(f"pw-{name}" for name in classes))
    return made


class Details(w.Box):
    """A line that opens to show secondary widgets. Only the browser knows if it is open."""

    def __init__(self, summary: str, children: Sequence[w.Widget]) -> None:
        self._summary = f"<summary>{escape(summary)}</summary>"
        self._line = Html(f"<details>{self._summary}</details>")
        super().__init__([self._line, box(children, "folded")])
        self.add_class("pw-fold")

    def unfold(self, occasion: str) -> None:
        """Open it for each new occasion, even if the reader has shut it. With none, shut it."""
        state = f' open data-for="{escape(occasion)}"' if occasion else ""
        self._line.value = f"<details{state}>{self._summary}</details>"


def set_visible(widget: w.DOMWidget, visible: bool) -> None:
    """Show or hide a widget, keeping it alive."""
    widget.layout.display = None if visible else "none"


def family(root: w.Widget | Sequence[w.Widget]) -> list[w.Widget]:
    """Return a widget and every widget that it holds, each once."""
    found: dict[int, w.Widget] = {}

    def visit(item: Any) -> None:
        if isinstance(item, dict):
            visit(list(item.values()))
        elif isinstance(item, list | tuple):
            for member in item:
                visit(member)
        elif isinstance(item, w.Widget) and id(item) not in found:
            found[id(item)] = item
            visit(held_values(item))
            visit(getattr(item, "spares", ()))

    visit(root)
    return list(found.values())


class Component(w.VBox):
    """A box with the theme that closes all that it holds. Its `description` is a heading."""

    description = traitlets.Unicode()
    spares: Sequence[w.Widget] = ()
    """Widgets that belong to the component without being among its children."""
    _styled = True

    def __init__(self, *classes: str, **options: Unpack[Options]) -> None:
        if unknown := options.keys() - Options.__optional_keys__:
            raise TypeError(f"{type(self).__name__} takes no argument {min(unknown)!r}.")
        # From its id, the server can tell that a widget died in a restart of the kernel.
        super().__init__(model_id=f"{uuid4().hex}@{os.getpid()}", **options)
        add_classes(self, "pw", *(f"pw-{x}" for x in classes))
        self._lent_layout = options.get("layout")
        self._heading = Html(_STYLE if self._styled else "", layout={"display": "none"})
        self.spares = [self._heading]
        self.observe(lambda _: self.show_description(), "description")

    def adopt(self, *widgets: w.Widget) -> None:
        """Take widgets to close later. Only the outermost component keeps the style sheet."""
        self.spares = [*self.spares, *widgets]
        for member in family(widgets):
            if isinstance(member, Component):
                member._carry_style(False)

    def arrange(self, *children: w.Widget) -> None:
        """Set the children."""
        self.adopt(*children)
        self.children = [self._heading, *children]
        self._write_heading()

    def heading(self) -> str:
        """Return the words above the component."""
        return self.description

    def show_description(self) -> None:
        """Bring the screen into line with a new `description`."""
        self._write_heading()

    def _carry_style(self, styled: bool) -> None:
        self._styled = styled
        self._write_heading()

    def _write_heading(self) -> None:
        words = text.block("title", self.heading())
        self._heading.value = words + _STYLE if self._styled else words
        set_visible(self._heading, bool(words))

    def describe(self) -> str:
        """Return in words what is on screen, for a reader who cannot see it."""
        return self.description

    def as_html(self) -> str:
        """Return what is on screen as HTML that needs no kernel; nothing for a mere control."""
        return ""

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self._carry_style(True)  # a part of a panel may be shown without the panel
        bundle = super()._repr_mimebundle_(**kwargs)
        return bundle | {"text/plain": maths.plain(self.describe()) or type(self).__name__}

    def close(self) -> None:
        """Close this component and every widget in it, and take it out of any box that holds it."""
        if getattr(self, "comm", None) is None:
            return
        # A layout that was passed in may be serving other widgets too.
        closing = {id(x): x for x in family(self) if x is not _blanks.get(type(x))}
        for member in list(closing.values()):
            closing.pop(id(getattr(member, "_lent_layout", None)), None)
        # One closed child in an open box keeps ipywidgets from restoring any widget after a reload.
        for other in internals.open_widgets():
            if isinstance(other, w.Box) and id(other) not in closing:
                staying = [child for child in other.children if id(child) not in closing]
                if len(staying) < len(other.children):
                    other.children = staying
        for member in closing.values():
            if isinstance(member, Component):
                member.release()
            member.unobserve_all()
            w.Widget.close(member)

    def release(self) -> None:
        """Let go of anything but widgets, as the component closes."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"
