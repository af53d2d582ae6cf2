"""Linked sliders and a text box for one distribution."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, Unpack

import ipywidgets as w

from ...core.errors import InputError
from ...core.inputs import as_point
from ...core.labels import by_name
from ...core.simplex import grid, with_entry
from ...core.typed_numbers import read_numbers
from ..base import text
from ..base.component import Details, Options, set_visible
from ..base.input import Entry, Input, Listed, OwnStops
from . import controls
from .sliders import SliderPool


class ReportInput(Input[tuple[float, ...]], OwnStops):
    """A control for one distribution: moving a slider rescales the others, so the sum stays 1.

    The trait `value` is a tuple, and can be set, observed and linked. The box reads
    "0.5, 0.3, 0.2", "50%, 30%, 20%" or fractions; with two outcomes, p₁ alone will do.

    Parameters
    ----------
    value : array_like, shape (n,)
        The distribution to start on, which sets the number of sliders.
    outcomes : sequence of str
        A name for each of the n sliders. The default is "Outcome 1" and so on.
    label : str
        The words beside the box.
    typed : bool
        False hides the box.
    single : bool
        If true, two outcomes get one slider, for the first.
    folded : bool
        If true, the sliders of three or more outcomes are folded away.

    Attributes
    ----------
    problem : str
        A read-only trait: why the entry on screen was refused, or "" if it was not.

    Examples
    --------
    >>> import perfwidgets as pw
    >>> pw.ReportInput({"Dry": 0.3, "Rain": 0.7}, outcomes=("Rain", "Dry")).value
    (0.7, 0.3)
    """

    def __init__(
        self,
        value: Sequence[float] = (0.5, 0.3, 0.2),
        outcomes: Sequence[str] | None = None,
        *,
        label: str = "Report",
        typed: bool = True,
        single: bool = False,
        folded: bool = False,
        **options: Unpack[Options],
    ) -> None:
        point = as_point(by_name(value, () if outcomes is None else list(map(str, outcomes))))
        names = text.outcome_names(outcomes, len(point))
        super().__init__(label, **options)
        self.outcomes, self._single, self._typed = names, single, typed
        self.sliders = SliderPool(self, lambda i, x: with_entry(self.value, i, x).round(15))
        self.box = controls.text_box(label)
        self._sum = 1.0
        self._noun = "report" if label == "Report" else f"list in {label!r}"
        self.watch_entry(self.box, self._read)
        set_visible(self.box, typed)
        self._fold = Details(f"{label} by sliders", [self.sliders]) if folded else self.sliders
        self._holder = w.VBox()
        self.adopt(self._fold)
        self.arrange(self.box, self._holder, self.message)
        self.start(Entry(point))

    def check(self, value: Any) -> tuple[float, ...]:
        return as_point(by_name(value, self.outcomes))

    def show(self) -> None:
        n = len(self.value)
        labels = self.outcomes if len(self.outcomes) == n else text.outcome_names(None, n)
        if self._single and n == 2:
            labels = labels[:1] if self._typed else (self.label,)
        for slider, entry in zip(self.sliders.use(labels), self.value, strict=False):
            slider.value = entry
        self._holder.children = [self._fold if n > 2 else self.sliders]
        self.box.description = text.label_html(self.label)
        self.box.value = ", ".join(f"{entry:.4g}" for entry in self.value[: 1 if n == 2 else n])

    def lists_stops(self) -> bool:
        return len(self.value) > 2 or not self._single  # its sliders are linked

    def visit_stops(self, most: float, listed: Listed) -> Iterator[None]:
        n = len(self.value)
        fitting = (k for k in (100, 50, 20, 10, 5, 4, 2) if math.comb(k + n - 1, k) <= most)
        for point in grid(n, next(fitting, 1)):
            self.value = point
            yield

    def explain(self) -> None:
        super().explain()
        total, self._sum = self._sum, 1.0
        if abs(total - 1) > 1e-9 and not self.problem:
            note = f"These sum to {total:.4g}: read as a rounded {text.chances(self.value)}."
            self.message.value = text.message("hint", note)

    def _read(self, typed: str) -> tuple[float, ...]:
        n = len(self.value)
        # With two outcomes, "0,7" is one number with a decimal comma.
        lone = n == 2 and re.fullmatch(r"\s*\d+,\d+\s*%?\s*", typed)
        numbers = read_numbers(f"{typed};" if lone else typed)
        if n == 2 and len(numbers) == 1:
            if not 0 <= numbers[0] <= 1:
                raise InputError(f"{numbers[0]:g} is not a probability. Write 70% or 0.7.")
            numbers.append(round(1 - numbers[0], 15))
        self._sum = sum(numbers)  # for the note that follows, if they had to be rescaled
        return as_point(numbers, n, self._noun)
