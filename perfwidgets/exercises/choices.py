"""The control of a multiple choice, and its judge."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import ipywidgets as w

from ..core.errors import InputError
from ..widgets.base import maths
from .feedback import Feedback

Given = Mapping[str, str | tuple[str, str]]
"""Options as they are written down: a key for each wording and feedback, or no keys."""


class Option(NamedTuple):
    """One thing to choose. An answer is stored as its `key`, so that the `words` can change."""

    key: str
    words: str
    feedback: str


def options_from(given: Given) -> list[Option]:
    """Read options. One that has no key of its own goes by its words."""
    return [
        Option(key, key, rest) if isinstance(rest, str) else Option(key, *rest)
        for key, rest in given.items()
    ]


class Choices(w.RadioButtons):
    """Lettered options, of which the keys `right` pass. Its value is an option's words."""

    def __init__(self, options: Sequence[Option], right: Collection[str]) -> None:
        if any(len(set(part)) < len(options) for part in [*zip(*options, strict=True)][:2]):
            raise InputError("Each option needs a key and a wording of its own.")
        self._lettered = {chr(ord("A") + k): option for k, option in enumerate(options)}
        self._right = right
        pairs = [(f"{k}. {maths.plain(x.words)}", x.words) for k, x in self._lettered.items()]
        super().__init__(options=pairs, value=None)

    def _option(self, value: Any) -> Option:
        """Find an option by its words, or else by its letter."""
        worded = (x for x in self._lettered.values() if x.words == value)
        if found := next(worded, None) or self._lettered.get(str(value).strip().upper()):
            return found
        raise InputError(f"Choose one of {', '.join(self._lettered)}.")

    def judge(self, value: Any) -> Feedback:
        """Judge an option's words or letter."""
        option = self._option(value)
        return Feedback(option.key in self._right, option.feedback)

    def key_of(self, value: Any) -> str | None:
        """Return what is stored for an option's words or letter."""
        return None if value is None else self._option(value).key

    def words_of(self, stored: Any) -> Any:
        """Undo `key_of`. Anything but a key is left to be judged as it is."""
        return next((x.words for x in self._lettered.values() if x.key == stored), stored)
