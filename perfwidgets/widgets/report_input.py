"""Linked sliders and a text box for one distribution."""

import re
from collections.abc import Sequence
from typing import Any

from ..solver.inputs import as_point, read_numbers
from ..solver.simplex import with_entry
from . import controls, text
from .component import Input, set_visible


class ReportInput(Input):
    """A distribution, as a tuple: moving one slider rescales the others, so the sum stays 1.

    The box reads "0.5, 0.3, 0.2", "50%, 30%, 20%" or fractions; with two outcomes, p1 alone will
    do. `typed=False` hides the box, and `single=True` shows one slider for two outcomes.
    """

    def __init__(
        self,
        value: Sequence[float] = (0.5, 0.3, 0.2),
        outcomes: Sequence[str] | None = None,
        *,
        label: str = "Report",
        typed: bool = True,
        single: bool = False,
    ) -> None:
        point = as_point(value)
        names = text.outcome_names(outcomes, len(point))
        super().__init__()
        self.outcomes, self._label, self._single = names, label, single
        self.sliders = controls.SliderPool(self._slide, size=max(3, len(point)))
        self.box = controls.text_box(label)
        self.box.observe(self._typed, "value")
        set_visible(self.box, typed)
        self._typed_shown = typed
        self.arrange(self.box, self.sliders, self.message)
        self.value = point

    def check(self, value: Any) -> tuple[float, ...]:
        return as_point(value)

    def show(self) -> None:
        n = len(self.value)
        labels = self.outcomes if len(self.outcomes) == n else text.outcome_names(None, n)
        if self._single and n == 2:
            labels = labels[:1] if self._typed_shown else (self._label,)
        for slider, entry in zip(self.sliders.use(labels), self.value, strict=False):
            slider.value = entry
        self.box.value = ", ".join(f"{entry:.4g}" for entry in self.value)

    def _slide(self, index: int, entry: float) -> None:
        self.propose(lambda: with_entry(self.value, index, entry).round(15))

    def _read(self, typed: str) -> list[float]:
        if len(self.value) != 2:
            return read_numbers(typed)
        # With two outcomes, "0,7" is one number with a decimal comma.
        numbers = read_numbers(typed + ";" * bool(re.fullmatch(r"\s*\d+,\d+\s*%?\s*", typed)))
        if len(numbers) == 1 and not 0 <= numbers[0] <= 1:
            raise ValueError(f"{numbers[0]:g} is not a probability. Write 70% or 0.7.")
        return [numbers[0], round(1 - numbers[0], 15)] if len(numbers) == 1 else numbers

    def _typed(self, change: Any) -> None:
        if self.propose(lambda: as_point(self._read(change.new), len(self.value))):
            total = sum(self._read(change.new))
            if abs(total - 1) > 1e-9:
                note = f"These sum to {total:.4g}: read as a rounded {text.vector(self.value)}."
                self.message.value = text.message("hint", note)
