"""A box for a typed rule or map, with a slider for each named parameter."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w

from . import controls
from .component import Input


class FormulaBox(w.VBox):
    """A part of `owner` that proposes `read(text, parameters)`; `show` displays the result."""

    def __init__(
        self, owner: Input, label: str, read: Callable[[str, Mapping[str, float]], Any]
    ) -> None:
        super().__init__()
        self._owner, self._read = owner, read
        self._text, self._parameters = "", dict[str, float]()
        self._ranges: dict[str, tuple[float, float]] = {}
        self.box = controls.text_box(label, "type, then press Enter")
        self.sliders = controls.SliderPool(self._slide, size=0)
        owner.watch(self.box, lambda typed: read(typed, self._parameters))
        self.children = [self.box, self.sliders]

    def show(self, value: Any) -> None:
        """Display a typed rule or map."""
        self._text, self._parameters = value.text, dict(value.parameters)
        self.box.value = self._text
        for slider, (name, number) in zip(
            self.sliders.use(list(self._parameters)), self._parameters.items(), strict=True
        ):
            # The range is chosen once, or it would run away from the handle.
            first = (-1 if number < 0 else 0, 1) if abs(number) <= 1 else sorted((0, 2 * number))
            slider.fit(number, *self._ranges.setdefault(name, (first[0], first[1])))

    def _slide(self, index: int, number: float) -> None:
        def read() -> Any:
            return self._read(
                self._text, self._parameters | {list(self._parameters)[index]: number}
            )

        if not self._owner.propose(read) and self._owner.message.value:
            with self._owner.quietly():
                self._owner.show()  # back to the last position that made sense
