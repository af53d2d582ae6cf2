"""A stand-in for the browser: it knows only what the kernel has sent it."""

import uuid

import numpy as np
from ipywidgets.widgets.widget import _put_buffers, _remove_buffers

MODELS, SENT, DISPLACED = {}, [], []
# A limit on the number of ticks that is never reached, and the state of a file chooser.
_UNSEEN = {"num_ticks", "error"}


class Wire:
    """A widget's channel to the browser."""

    kernel = "present"

    def __init__(self):
        self.comm_id = uuid.uuid4().hex

    def send(self, data, buffers=None):
        if "state" in data:
            _put_buffers(data["state"], data["buffer_paths"], [bytes(b) for b in buffers or ()])
            model = MODELS.setdefault(self.comm_id, {})
            before = model.get("children", [])
            model.update(data["state"])
            if model.get("children", [])[: len(before)] != before:  # the browser drops their views
                DISPLACED.append(model["_dom_classes"])
            SENT.append(data["state"])

    def on_msg(self, callback):
        pass

    def close(self):
        MODELS.pop(self.comm_id, None)


def open_widget(widget):
    if widget.comm is None:
        state, paths, buffers = _remove_buffers(widget.get_state())
        widget.comm = Wire()
        widget.comm.send({"state": state, "buffer_paths": paths}, buffers)


def screen(widget, ignore=()):
    """Return a flat description of everything visible in a widget, as the browser has it."""
    found, skipped = {}, {other.model_id for other in ignore}

    def model(item):
        """The blank layout and style that are shared may be older than the stand-in."""
        named = isinstance(item, str) and item[:10] == "IPY_MODEL_"
        return MODELS.get(item[10:]) if named else None

    def shown(item):
        state = model(item)
        if state is None:
            return True
        hidden = "layout" in state and (model(state["layout"]) or {}).get("display") == "none"
        return state.get("visible", True) and not hidden and item[10:] not in skipped

    def visit(path, item):
        item = model(item) or item
        if isinstance(item, dict):
            name = item.get("_model_name", "").removesuffix("Model")
            for key in item.keys() - _UNSEEN:
                visit(f"{path}{name}.{key}", item[key])
        elif isinstance(item, list | tuple):
            for index, member in enumerate(filter(shown, item)):
                visit(f"{path}[{index}]", member)
        else:
            found[path] = item

    visit("", f"IPY_MODEL_{widget.model_id}")
    return found


def assert_same(one, other):
    differences = {
        key: (str(one.get(key))[:300], str(other.get(key))[:300])
        for key in sorted(one.keys() | other.keys())
        if one.get(key) != other.get(key)
    }
    assert not differences, differences


def everything_sent():
    """Return all the numbers and all the text sent since `SENT` was last cleared."""
    numbers, words = [], []

    def visit(item):
        if isinstance(item, dict) and isinstance(item.get("value"), bytes) and "dtype" in item:
            numbers.extend(np.frombuffer(item["value"], item["dtype"]).tolist())
        elif isinstance(item, dict | list | tuple):
            for member in item.values() if isinstance(item, dict) else item:
                visit(member)
        elif isinstance(item, float):
            numbers.append(item)
        elif isinstance(item, str):
            words.append(item)

    visit(SENT)
    return np.array(numbers), " ".join(words)
