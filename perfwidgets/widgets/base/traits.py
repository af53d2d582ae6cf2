"""Reading and setting the traits of any widget."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import ipywidgets as w
import numpy as np


@cache
def _serialised(kind: type[w.Widget]) -> list[str]:
    return list(kind.class_traits(sync=True, to_json=callable))


def held_values(widget: w.Widget) -> list[Any]:
    """Return the values that may hold other widgets, without creating any default.

    A widget can be sent to the browser only in a trait that has its own `to_json`.
    """
    keys = _serialised(type(widget))
    return [getattr(widget, key) for key in keys if widget.trait_has_value(key)]


def options_of(control: w.Widget) -> dict[str, Any]:
    """Return the values of a menu or the like by the words that it shows; none for a slider."""
    given = getattr(control, "options", ())
    entries = list(given.items() if isinstance(given, Mapping) else given)
    if all(isinstance(entry, list | tuple) and len(entry) == 2 for entry in entries):
        return {str(label): value for label, value in entries}
    return {str(value): value for value in entries}


def option_label(control: w.Widget, value: object) -> str | None:
    """Return the words that a menu or the like shows for one of its values."""
    return next((label for label, x in options_of(control).items() if _same(x, value)), None)


def assign(widget: w.Widget, in_order: bool = False, /, **traits: Any) -> None:
    """Set the traits that differ, in one message.

    The browser reacts to a message key by key, in an order that follows Python's hash seed. With
    `in_order`, it first gets all of these traits in the order given.
    """
    changed = {name: new for name, new in traits.items() if not _same(getattr(widget, name), new)}
    if changed:
        with widget.hold_sync():
            with widget.hold_trait_notifications():
                for name, new in changed.items():
                    setattr(widget, name, new)
            if in_order:
                widget.send_state(list(traits))


def _same(old: Any, new: Any) -> bool:
    if isinstance(old, np.ndarray) and isinstance(new, np.ndarray):
        return old.size == new.size and old.tobytes() == new.tobytes()
    return not isinstance(new, np.ndarray) and old == new
