"""The only code that reaches into the private parts of ipywidgets or asks about the kernel."""

from typing import Any

import ipywidgets as w
import numpy as np
from IPython.core.getipython import get_ipython


def open_widgets() -> list[w.Widget]:
    """Return every widget that has not been closed."""
    return list(w.widgets.widget._instances.values())


def synced_values(widget: w.Widget) -> list[Any]:
    """Return the values that a widget shares with the browser, without creating any default."""
    return [widget._trait_values.get(key) for key in widget.keys]


def options(control: w.Widget) -> dict[str, Any]:
    """Return the values of a menu or the like by the words that it shows; none for a slider."""
    return dict(getattr(control, "_options_full", ()))


def option_label(control: w.Widget, value: object) -> str | None:
    """Return the words that a menu or the like shows for one of its values."""
    return next((label for label, x in options(control).items() if _same(x, value)), None)


def classes(*names: str) -> dict[str, Any]:
    """Return the keyword that gives a new widget its CSS classes, with no further message."""
    return {"_dom_classes": names}


def assign(widget: w.Widget, *resend: str, **traits: Any) -> None:
    """Send the traits that differ in one message, in the order given, and those named by `resend`.

    The browser reacts to a message key by key, and `hold_sync` alone would order the keys by
    Python's hash seed.
    """
    changed = {name: new for name, new in traits.items() if not _same(getattr(widget, name), new)}
    if not changed:
        return
    with widget.hold_sync():
        with widget.hold_trait_notifications():
            for name, new in changed.items():
                setattr(widget, name, new)
        waiting = widget._states_to_send
        keys = [name for name in traits if name in waiting or name in resend]
        waiting.difference_update(keys)
        widget.send_state(keys)


def _same(old: Any, new: Any) -> bool:
    if isinstance(old, np.ndarray) and isinstance(new, np.ndarray):
        return old.size == new.size and old.tobytes() == new.tobytes()
    return not isinstance(new, np.ndarray) and old == new


def running_a_cell() -> bool:
    """Return whether the caller is a cell's code, rather than a reaction to the browser."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    return request.get("header", {}).get("msg_type") == "execute_request"
