"""What `Lab` and `Explorer` share: pictures that fade while the controls say something else."""

from collections.abc import Sequence
from typing import Any, TypeVar, Unpack

import ipywidgets as w

from .base import text
from .base.component import Options, box
from .base.input import Input, inputs_in
from .base.state import Stateful
from .charts.pictured import Pictured

S = TypeVar("S")


class Panel(Stateful[S], Pictured):
    """Controls above a row of views, with a message between them, where the eye passes."""

    def __init__(self, **options: Unpack[Options]) -> None:
        super().__init__("panel", **options)
        self.view_box = box([], "row", "views")
        self._entries: list[Input[Any]] = []

    def mind(self, controls: Sequence[w.Widget]) -> None:
        """Fade the pictures whenever one of these controls holds an entry that it refused."""
        self._entries = inputs_in(controls)
        for entry in self._entries:
            self.follow(entry, lambda _: self.explain(), "problem")

    def lag(self) -> tuple[str, str] | None:
        """Return the kind and words of a message on why the state is not what the controls say."""
        if any(entry.problem for entry in self._entries):
            return "error", "The entry above was not accepted."
        return None

    def left_behind(self) -> list[str]:
        """Return, in words, those of the state's inputs that the controls no longer show."""
        return [f"{x.label}: {text.brief(x.value)}" for x in self._entries if x.problem]

    @property
    def stale(self) -> bool:
        """Whether the pictures are faded, being for other inputs than the controls show."""
        return self.lag() is not None

    def explain(self) -> None:
        if (lag := self.lag()) is None:
            self.message.value = ""
            self.view_box.remove_class("pw-stale")
            return
        kind, reason = lag
        settings = "; ".join(self.left_behind())
        faded = "The faded pictures are for the earlier settings"
        words = f"{faded} ({settings})." if settings else f"{faded}."
        self.message.value = text.message(kind, f"{reason} {words}")
        self.view_box.add_class("pw-stale")
