"""Calculations whose numbers are drawn from a seed, so that each student can have their own."""

import hashlib
import inspect
import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import update_wrapper
from itertools import combinations, cycle, islice, product
from typing import Any

import numpy as np

from ..answers.records import Seen
from ..answers.values import as_data, from_data
from ..core.errors import InputError
from ..core.names import folded
from .calculating import Calculation, Drill

_MOST = 100_000
_APART = 2.5
"""The answer and its named mistakes must be this many tolerances apart, to be told apart."""


def span(low: float, high: float, step: float) -> list[float]:
    """Return the numbers from `low` to `high`, both included, without rounding's dust.

    Parameters
    ----------
    low, high, step : float
        The ends, which should lie a whole number of steps apart, and the gap between neighbours.

    Examples
    --------
    >>> span(0.1, 0.3, 0.1)
    [0.1, 0.2, 0.3]
    """
    return [round(low + k * step, 10) for k in range(round((high - low) / step) + 1)]


def _is_fair(calculation: Calculation, public: float) -> bool:
    """Return whether the answer stands apart from the `public` one, and from the mistakes."""
    pairs = [
        (calculation.answer, public),
        *combinations([calculation.answer, *calculation.mistakes], 2),
    ]
    return all(abs(a - b) > _APART * calculation.tolerance + 1e-9 for a, b in pairs)


class Variants:
    """A calculation and its variants. Calling it makes the exercise; see `varied`."""

    def __init__(
        self, pose: Callable[..., Calculation | None], choices: Mapping[str, Iterable[Any]]
    ) -> None:
        self.name, self._pose = pose.__name__, pose
        self._choices = {name: np.asarray(list(x)).tolist() for name, x in choices.items()}
        defaults = {k: x.default for k, x in inspect.signature(pose).parameters.items()}
        if not choices.keys() <= defaults.keys() or inspect.Parameter.empty in defaults.values():
            raise InputError(
                f"Each varied number must be a parameter of {self.name}, with a default."
            )
        if not 0 < math.prod(map(len, self._choices.values())) <= _MOST:
            raise InputError(f"{self.name} must have from 1 to {_MOST:,} choices of numbers.")
        self._standard = {name: defaults[name] for name in choices}
        update_wrapper(self, pose, ("__module__", "__name__", "__doc__"), ())
        del self.__dict__["__wrapped__"]  # help() should show the signature of a call

    def __call__(self, seed: str | int | None = None) -> Drill:
        """Return the exercise: with the numbers of a `seed`, or else those of the course folder."""
        return Drill(self.name, self.drawn, None if seed is None else str(seed))

    def variants(self, seed: str = "") -> Iterator[Calculation]:
        """Yield each fair variant, in an order that the seed sets.

        The order is that of a hash, so it is the same on every machine and in every Python.
        """
        start = f"{folded(seed)}\n{self.name}\n"
        public = self.drawn("").answer
        every = product(*self._choices.values())
        for values in sorted(every, key=lambda x: hashlib.sha256(f"{start}{x}".encode()).digest()):
            numbers = dict(zip(self._choices, values, strict=True))
            if (found := self._posed(seed, numbers)) and _is_fair(found, public):
                yield found

    def drawn(self, seed: str, turn: int = 0, seen: Seen | None = None) -> Calculation:
        """Return a seed's own calculation or, on later turns, others. No seed has the standard.

        Numbers that were `seen` under this seed stay, for as long as the function takes them.
        """
        if seen and seen.numbers and seen.seal == self._seal(seed, seen.numbers):
            with suppress(TypeError, ValueError, ArithmeticError):
                if found := self._posed(seed, {k: from_data(x) for k, x in seen.numbers.items()}):
                    return found
        variants = self.variants(seed)
        found = next(variants, None) if seed else self._posed(seed, self._standard)
        if turn:  # never the student's own numbers again, on which practice would be free tries
            found = next(islice(cycle(variants), turn - 1, None), None)
        if found is None:
            raise InputError(f"{self.name} has no fair numbers. Offer more choices.")
        return found

    def _posed(self, seed: str, numbers: Mapping[str, Any]) -> Calculation | None:
        found = self._pose(**numbers)
        with suppress(InputError):  # values that cannot be stored are drawn again each time
            stored = {name: as_data(value) for name, value in numbers.items()}
            return found and replace(found, numbers=stored, seal=self._seal(seed, stored))
        return found

    def _seal(self, seed: str, numbers: Mapping[str, Any]) -> str:
        content = json.dumps([folded(seed), self.name, numbers], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:12]


def varied(**choices: Iterable[Any]) -> Callable[[Callable[..., Calculation | None]], Variants]:
    """Turn a function from numbers to a `Calculation` into an exercise that has variants.

    The function's defaults are the standard numbers, and its name is the exercise's. It returns
    None for numbers that do not suit. Those under which a named mistake or the standard answer
    would pass are skipped too. Calling the result makes the exercise, with the numbers of a `seed`
    if you give one, and else those of the course folder's student.

    Parameters
    ----------
    **choices : iterable
        For each parameter that varies, the values that it may take; at most 100,000 combinations.
        Changing them changes a student's numbers, unless they have begun the exercise.

    Examples
    --------
    >>> @varied(side=range(3, 30))
    ... def area(side=5):
    ...     return Calculation(f"What is the area of a square of side {side}?", side**2)
    >>> area().check(25), area(seed="Ann").question == area(seed="ann").question
    (Right., True)
    """
    return lambda pose: Variants(pose, choices)
