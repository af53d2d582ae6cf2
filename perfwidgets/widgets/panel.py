"""What `Lab` and `Explorer` share: the layout, and fading while the controls say something else."""

from collections.abc import Sequence
from typing import Any, TypeVar, Unpack

import ipywidgets as w

from .base import text
from .base.component import Html, Options, box
from .base.input import Input, inputs_in
from .base.state import Stateful
from .charts.pictured import Pictured

S = TypeVar("S")


class Panel(Stateful[S], Pictured):
    """Controls beside the plots, or above them where there is no room; then words and numbers.

    `sentence` says what is on show. A message goes just above the plots, where the eye is.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        super().__init__("panel", **options)
        self.view_box, self.sentence = box([], "row", "views"), ""
        self._sentence = Html().add_class("pw-sentence")
        self._entries: list[Input[Any]] = []
        self.adopt(self.view_box, self._sentence)

    def lay_out(
        self,
        controls: Sequence[w.Widget],
        buttons: Sequence[w.Widget],
        readouts: Sequence[w.Widget],
        *,
        above: Sequence[w.Widget] = (),
        below: Sequence[w.Widget] = (),
        status: Sequence[w.Widget] = (),
        stepper: w.Widget | None = None,
        roomy: bool = False,
    ) -> None:
        """Arrange the parts around `view_box`. A `stepper` goes on top, beside the sentence.

        The readouts go below the plots or, if the controls' column is `roomy`, in that column.
        """
        beside, readouts = (readouts, ()) if roomy else ((), readouts)
        steps = [] if stepper is None else [box([stepper, self._sentence], "row", "steps")]
        words = box(readouts if steps else [self._sentence, *readouts], "row", "words")
        side = box([*controls, box(buttons, "buttons"), *beside], "row", "controls", "side")
        main = box([self.message, *status, self.view_box, words], "main")
        self.arrange(*above, *steps, box([side, main], "row", "body"), *below)

    def say(self, sentence: str) -> None:
        """Set the sentence."""
        self.sentence, self._sentence.value = sentence, text.block("plain", sentence)

    def watch_for_refusals(self, controls: Sequence[w.Widget]) -> None:
        """Fade the pictures whenever one of these controls holds an entry that it refused."""
        self._entries = inputs_in(controls)
        for entry in self._entries:
            self.follow(entry, lambda _: self.explain(), "problem")

    def why_stale(self) -> tuple[str, str] | None:
        """Return the kind and words of a message on why the state is not what the controls say."""
        if any(entry.problem for entry in self._entries):
            return "error", "Your entry was not accepted."
        return None

    def stale_settings(self) -> list[str]:
        """Return, in words, those of the state's inputs that the controls no longer show."""
        refused = (entry.at_fault() for entry in self._entries if entry.problem)
        return [f"{x.label}: {text.brief(x.value)}" for x in refused if x.label]

    @property
    def stale(self) -> bool:
        """Whether the pictures are faded, being for other inputs than the controls show."""
        return self.why_stale() is not None

    def explain(self) -> None:
        if (why := self.why_stale()) is None:
            self.message.value = ""
            self.remove_class("pw-stale")
            return
        kind, reason = why
        settings = "; ".join(self.stale_settings())
        faded = "The faded pictures are for the earlier settings"
        words = f"{faded} ({settings})." if settings else f"{faded}."
        self.message.value = text.message(kind, f"{reason} {words}")
        self.add_class("pw-stale")
