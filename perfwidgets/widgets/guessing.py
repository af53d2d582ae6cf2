"""The parts of a panel that ask for a guess, and then answer it."""

from .base import text
from .base.button import Button
from .base.component import Html, set_visible

_INVITATION = "Make your guess, then lock it in. The answer and the reason for it open here."


class GuessParts:
    """The button that locks a guess in, the reply beside it, and the explanation below."""

    def __init__(self, asked: bool) -> None:
        self.button = Button("Lock in and reveal", button_style="primary")
        self.reply, self.reason = Html(), Html()
        set_visible(self.button, asked)

    def invite(self, explained: bool) -> None:
        """Show no reply, and hold the explanation's place if there will be one."""
        self.reply.value = ""
        self.reason.value = text.block("closed", _INVITATION if explained else "")

    def hold_back(self, held: bool) -> None:
        """Say, or stop saying, why a click on the button would do nothing."""
        self.reply.value = text.message("hint", "Correct your entry before you lock in." * held)

    def answer(self, guess: str | None, reply: str, explanation: str) -> None:
        """Show the explanation, and the reply to a guess, which is given in words."""
        locked = "" if guess is None else text.block("done", f"Locked in. {guess}")
        self.reply.value = locked + text.message("reply", reply)
        self.reason.value = text.block("reason", explanation)
