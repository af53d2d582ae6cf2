"""The only code that reaches into the private parts of ipywidgets or asks about the kernel."""

import ipywidgets as w
from IPython.core.getipython import get_ipython


def open_widgets() -> list[w.Widget]:
    """Return every widget that has not been closed."""
    return list(w.widgets.widget._instances.values())


def running_a_cell() -> bool:
    """Return whether the caller is a cell's code, rather than a reaction to the browser."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    return request.get("header", {}).get("msg_type") == "execute_request"
