"""The only code that reaches into the private parts of ipywidgets or asks about the kernel."""

from typing import Any

import ipywidgets as w
from IPython.core.getipython import get_ipython


def open_widgets() -> list[w.Widget]:
    """Return every widget that has not been closed."""
    return list(w.widgets.widget._instances.values())


def classes(*names: str) -> dict[str, Any]:
    """Return the keyword that gives a new widget its CSS classes, with no further message."""
    return {"_dom_classes": names}


def running_a_cell() -> bool:
    """Return whether the caller is a cell's code, rather than a reaction to the browser."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    return request.get("header", {}).get("msg_type") == "execute_request"
