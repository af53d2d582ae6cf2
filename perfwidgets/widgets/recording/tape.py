"""What the browser would be sent, state after state, kept as a table with each value once."""

import json
import math
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

import bqplot as bq
import ipywidgets as w
import numpy as np

from ..base.component import family
from ..base.maths import formula_html
from ..wiring import SECRETIVE

_LINK = "IPY_MODEL_"
_PLAYABLE = ("@jupyter-widgets/base", "@jupyter-widgets/controls", "bqplot", "bqscales")
_FORMULA = re.compile(r"\\\((.*?)\\\)")
"""What MathJax would typeset in Jupyter. A page has no MathJax."""
_TICKS = ("tick_labels", "tick_values", "num_ticks")


def playable(widget: Any) -> bool:
    """Return whether the page has the scripts to draw a widget."""
    return widget.get_state("_model_module")["_model_module"] in _PLAYABLE


class Tape:
    """The `models` as they first were, and each later value of any trait that changes.

    Models are numbered, and link to each other by those numbers. `size` is about how many bytes
    the values take before they are compressed.
    """

    def __init__(self, root: w.Widget) -> None:
        self.root, self.frames, self.size = root, 0, 0
        self.models: list[dict[str, Any]] = []
        self._numbers: dict[object, int] = {}
        self._known: dict[str, Any] = {}
        self._changed: dict[tuple[Any, str], None] = {}
        self._values: dict[tuple[int, str], dict[str, int]] = {}
        self._moves: dict[tuple[int, str], dict[int, int]] = {}
        self._held = ExitStack()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Watch the widgets. A browser that is showing them is told only how they end up."""
        with self._held:
            self._meet(family(self.root))
            yield

    def _meet(self, widgets: Iterable[Any]) -> None:
        for widget in widgets:
            if widget.model_id not in self._known:
                self._known[widget.model_id] = widget
                self._held.enter_context(widget.hold_sync())

    def number(self, widget: Any) -> int:
        """Return a widget's number, and follow it from now on."""
        if widget not in self._numbers:
            number = self._numbers[widget] = len(self.models)
            self.models.append({})
            if playable(widget):
                self.models[number] = {key: self._read(widget, key) for key in widget.keys}
                widget.observe(self._note, widget.keys)
                self._held.callback(widget.unobserve, self._note, widget.keys)
            else:
                label = getattr(widget, "description", "") or "Needs Python"
                stand_in = w.Button(description=label, disabled=True)
                self.models[number] = self.models[self.number(stand_in)]
                for part in family(stand_in):
                    self._held.callback(part.close)
        return self._numbers[widget]

    def _note(self, change: Any) -> None:
        self._changed[change.owner, change.name] = None

    def _read(self, widget: Any, key: str) -> Any:
        if key == "image" and isinstance(widget, bq.Image):
            return f"{_LINK}{self._picture(widget.image)}"
        if key == "num_ticks" and widget.num_ticks:  # see `Axis.fit`: it must change with the ticks
            ticks = json.dumps([self._read(widget, name) for name in _TICKS[:2]])
            return 1000 + self._numbers.setdefault(ticks, len(self._numbers))
        if key == "value" and isinstance(widget, SECRETIVE):
            return widget.trait_defaults(key)
        value = widget.get_state(key)[key]
        if key in ("x", "y") and isinstance(value, dict) and value.get("dtype") == "float64":
            numbers = np.frombuffer(value["value"])
            if not (np.abs(numbers[np.isfinite(numbers)]) > 1e38).any():  # no screen needs more
                value = value | {"dtype": "float32", "value": numbers.astype(np.float32).tobytes()}
        if key == "value" and isinstance(widget, w.HTMLMath):
            value = _FORMULA.sub(lambda found: formula_html(found[1]), value)
        self._meet(_widgets_in(getattr(widget, key)))
        return self._plain(value)

    def _picture(self, image: w.Image) -> int:
        """Give each picture a model of its own, since bqplot redraws only for another model."""
        if (content := bytes(image.value)) not in self._numbers:
            state = {key: self._read(image, key) for key in image.keys}
            self._numbers[content] = len(self.models)
            self.models.append(state)
            self.size += len(content)
        return self._numbers[content]

    def _plain(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._plain(x) for key, x in value.items()}
        if isinstance(value, list | tuple):
            return list(map(self._plain, value))
        if isinstance(value, bytes | memoryview):
            return {"$bytes": b64encode(value).decode()}
        if isinstance(value, str) and value.startswith(_LINK) and value[10:] in self._known:
            return f"{_LINK}{self.number(self._known[value[10:]])}"
        return None if isinstance(value, float) and not math.isfinite(value) else value

    def take(self) -> None:
        """Add the widgets' present state as a frame."""
        self.number(self.root)
        changed, self._changed = self._changed, {}
        changed |= {(x, "num_ticks"): None for x, key in changed if key in _TICKS}
        for widget, key in changed:
            slot = self._numbers[widget], key
            values = self._values.setdefault(slot, {json.dumps(self.models[slot[0]][key]): 0})
            if (written := json.dumps(self._read(widget, key))) not in values:
                values[written] = len(values)
                self.size += len(written)
            self._moves.setdefault(slot, {})[self.frames] = values[written]
        self.frames += 1

    def has(self, widget: w.Widget) -> bool:
        """Return whether any frame shows a widget."""
        return widget in self._numbers

    def written(self, fixed: Mapping[Any, Mapping[str, Any]]) -> dict[str, Any]:
        """Return the `models`, with some traits `fixed`, and the `slots` of those that vary.

        A slot has its `values`, and which of them it is `at` in each frame.
        """
        for widget, traits in fixed.items():
            self.models[self.number(widget)] |= traits
            for key in traits:
                self._values.pop((self.number(widget), key), None)
        slots = []
        # The browser must get an axis's labels before its ticks, and their number last.
        for model, key in sorted(self._values, key=lambda x: (x[0], x[1] == "num_ticks", x[1])):
            if len(values := list(map(json.loads, self._values[model, key]))) > 1:
                moves = {0: 0} | self._moves[model, key]
                at = np.repeat(list(moves.values()), np.diff([*moves, self.frames])).tolist()
                slots.append({"model": model, "key": key, "values": values, "at": at})
        return {"models": self.models, "slots": slots}


def _widgets_in(value: Any) -> Iterator[Any]:
    if isinstance(value, w.Widget):
        yield value
    elif isinstance(value, dict | list | tuple):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _widgets_in(member)
