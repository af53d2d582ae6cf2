"""What every component shares: the theme, closing, and a picture for readers without a kernel."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from typing import TYPE_CHECKING, Any

import ipywidgets as w
import traitlets

from . import text, theme

if TYPE_CHECKING:
    from .chart import Chart


# JupyterLab takes the arrow keys of a focused menu to move between cells, and letters to cut them.
# An attribute on the focused element turns its shortcuts off, and only a script can set it.
_OWN_KEYS = (
    "this.closest('.pw').addEventListener('focusin', "
    "event => event.target.setAttribute('data-lm-suppress-shortcuts', ''))"
)
_STYLE = f'<style onload="{_OWN_KEYS}">{theme.CSS}</style>'


def box(children: Sequence[w.Widget], *classes: str) -> w.Box:
    """Return a box laid out by classes of the theme."""
    return w.Box(children, _dom_classes=[f"pw-{name}" for name in classes])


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
            visit([item._trait_values.get(key) for key in item.keys])
            visit(getattr(item, "spares", ()))

    visit(root)
    return list(found.values())


class Component(w.VBox):
    """A box with the theme that can be saved as a figure and closes all that it holds."""

    spares: Sequence[w.Widget] = ()
    """Widgets that belong to the component without being among its children."""

    def __init__(self, *classes: str) -> None:
        super().__init__(_dom_classes=["pw", *(f"pw-{name}" for name in classes)])
        self._style = w.HTML(_STYLE, layout={"display": "none"})
        self.spares = [self._style]

    def arrange(self, *children: w.Widget) -> None:
        """Set the children. Only the outermost component sends the style sheet."""
        for child in family([*children, *self.spares]):
            if isinstance(child, Component):
                child._style.value = ""
        self.children = [self._style, *children]

    def parts(self) -> Iterator["Component"]:
        """Yield the outermost visible components inside this one."""

        def inside(widget: w.Widget) -> Iterator[Component]:
            for child in getattr(widget, "children", ()):
                if child.layout.display != "none":
                    yield from [child] if isinstance(child, Component) else inside(child)

        return inside(self)

    def charts(self) -> list["Chart"]:
        """Return the charts that a saved figure shows."""
        return [chart for part in self.parts() for chart in part.charts()]

    def notes(self) -> list[str]:
        """Return the lines of text that a saved figure shows below its charts."""
        return [line for part in self.parts() for line in part.notes()]

    def describe(self) -> str:
        """Return in words what is on screen: the alt text of the picture."""
        return " ".join([*(chart.describe() for chart in self.charts()), *self.notes()])

    def save(
        self,
        path: str | PathLike[str],
        size: tuple[float, float] | str | None = None,
        dpi: float = 200,
        notes: bool = True,
    ) -> None:
        """Save what is on screen as .pdf, .svg or .png; no browser is needed.

        `size` is (width, height) in inches, or a ratio such as "16:9". `notes=False` leaves out
        the lines of text below the plots. An answer that is still hidden stays hidden.
        """
        from .export import save

        save(self.charts(), self.notes() if notes else [], path, size, dpi)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        from .export import picture

        self._style.value = _STYLE  # a part of a panel may be shown without the panel
        bundle, words = super()._repr_mimebundle_(**kwargs), self.describe()
        bundle["text/plain"] = words or type(self).__name__
        if not self.charts():
            return bundle
        bundle["image/png"] = picture(self.charts(), self.notes())
        return bundle, {"image/png": {"alt": words}}

    def close(self) -> None:
        """Close this component and every widget in it."""
        if getattr(self, "comm", None) is not None:
            for widget in family(self):
                widget.unobserve_all()
                w.Widget.close(widget)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class Input(Component, w.ValueWidget):
    """A compound control with one `value`.

    Its parts never observe each other: each proposes a new value, and `show` then moves them all.
    """

    description = traitlets.Unicode()

    def __init__(self, *classes: str) -> None:
        super().__init__(*classes)
        self.message = w.HTML()
        self.spares = [*self.spares, self.message]
        self._showing = False

    def check(self, value: Any) -> Any:
        """Return the value to store, or raise ValueError."""
        return value

    def show(self) -> None:
        """Move the parts to match the value."""

    @traitlets.validate("value")
    def _validate_value(self, proposal: Any) -> Any:
        return self.check(proposal.value)

    @traitlets.observe("value")
    def refresh(self, change: Any = None) -> None:
        """Clear the message and call `show`, ignoring the changes that it makes."""
        self.message.value = ""
        with self.quietly():
            self.show()

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Ignore changes to the parts inside this block."""
        before, self._showing = self._showing, True
        try:
            yield
        finally:
            self._showing = before

    def propose(self, read: Callable[[], Any]) -> bool:
        """Take a new value from a part. If it is bad, say why and keep the last good one."""
        if self._showing:
            return False
        try:
            value = self.check(read())
        except ValueError as error:
            self.message.value = text.message("error", str(error))
            return False
        if value == self.value:
            self.refresh()
        self.value = value
        return True

    def watch(self, part: w.Widget, read: Callable[[Any], Any]) -> None:
        """Propose `read(new value)` whenever the user changes a part."""
        part.observe(lambda change: self.propose(lambda: read(change.new)), "value")

    def charts(self) -> list["Chart"]:
        return []

    def describe(self) -> str:
        return f"A control set to {text.number(self.value)}."
