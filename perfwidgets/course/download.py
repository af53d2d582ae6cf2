"""The end of every lesson: whether its answers are saved, and a copy of them to take away."""

import asyncio
from base64 import b64encode
from contextlib import suppress
from html import escape
from typing import Unpack

from ..answers.file import NAME, AnswerFile
from ..answers.formats import Answers, to_bytes
from ..core.errors import InputError
from ..widgets.base import text
from ..widgets.base.component import Component, Html, Options, box
from ..widgets.base.store import answer_store, not_saving

_GLANCE = 2.0
"""Seconds between looks at the file, which other lessons write to."""
_SAVED = (
    "Your answers are saved as you go, on the computer that runs this lesson. Binder deletes them "
    "when its session ends, so if you are there, download them before you leave or take a break. "
    "“Load answers”, in lesson 0, brings them back."
)
_TO_HAND_IN = (
    "This is {whose}homework. Your answers are saved as you go, on the computer that runs it. To "
    "hand them in, download them and send that file."
)
_NOT_KEPT = "Answers are not kept here. To keep them, start with: perfwidgets lab"


class MyAnswers(Component):
    """A button that downloads all of a course folder's answers, even those not yet saved.

    The link holds the file itself, so it still works when the server has gone.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        super().__init__("panel", **options)
        self._store, self._status, self._download = answer_store(), Html(), Html()
        self._shown: Answers | None = None
        self.adopt(self._download)
        if self._store.file is None:
            self._status.value = text.message("hint", _NOT_KEPT)
            self.arrange(self._status)
        else:
            self._file: AnswerFile = self._store.file
            self._lay_out()
            self._store.listeners.add(self)
            self._watch()

    def _lay_out(self) -> None:
        self.arrange(self._status, box([self._download], "buttons"))

    def _watch(self) -> None:
        if self.comm is not None:
            self._store.sync()
            with suppress(RuntimeError):  # a script has no event loop
                asyncio.get_running_loop().call_later(_GLANCE, self._watch)

    def refresh(self) -> None:
        """Show the answers as they are now."""
        answers = self._store.answers
        header = answers.header
        handout = _TO_HAND_IN.format(whose=header.student and f"{header.student}'s ")
        note = text.block("note", handout if header.homework else _SAVED)
        self._status.value = not_saving(self._store.trouble) or note
        if answers != self._shown:
            self._shown = answers
            with suppress(InputError):  # they are past the size limit, as the notice says
                self._show(answers)

    def _show(self, answers: Answers) -> None:
        student = answers.header.student
        address = f"data:application/json;base64,{b64encode(to_bytes(answers)).decode()}"
        name = escape(f"answers-{student}.json" if student else NAME)
        self._download.value = (
            f'<a class="pw-button pw-answers" download="{name}" href="{address}">'
            "Download answers</a>"
        )

    def describe(self) -> str:
        return "A button that downloads your answers."
