"""An exercise whose answer is a number, and which can ask again with other numbers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from ..answers.place import answer_file
from ..answers.records import Data, Record, Seen, practice_name
from ..widgets.base import text
from ..widgets.base.button import Button
from ..widgets.base.component import Html, set_visible
from .checker import Exercise, number_box
from .feedback import Judge
from .numbers import judge_number, with_precision


@dataclass(frozen=True)
class Calculation:
    """A question about one set of numbers, as a function under `varied` returns it.

    Attributes
    ----------
    question : str
        With its numbers written in.
    answer : float
        The number that is right.
    tolerance : float
        The largest absolute error that passes.
    mistakes : dict from float to str
        A sentence for each likely wrong number.
    hints : sequence of str
        Shown one at a time, on request.
    solution : str
        The worked solution, in plain text. It is folded below a practice question or a student's
        own numbers; in homework, only once they are solved.
    numbers : dict
        The values that `varied` gave the function. It fills this in, and `seal`, itself.
    seal : str
        A digest that ties those numbers to the student who was given them.
    """

    question: str
    answer: float
    tolerance: float = 0.001
    mistakes: Mapping[float, str] = field(default_factory=dict)
    hints: Sequence[str] = ()
    solution: str = ""
    numbers: Mapping[str, Data] = field(default_factory=dict, kw_only=True)
    seal: str = field(default="", kw_only=True)

    @property
    def asked(self) -> str:
        """The question, with the precision that it needs."""
        return with_precision(self.question, self.tolerance)

    @property
    def seen(self) -> Seen:
        """What is stored of the question, with a student's first try."""
        return Seen(self.asked, self.numbers, self.seal)

    @property
    def judge(self) -> Judge:
        """The judge of its answers."""
        return partial(judge_number, [float(self.answer)], self.tolerance, self.mistakes)


class Drill(Exercise):
    """The calculation that `draw(seed, 0, seen)` sets, with "Another like this" for later turns.

    With no `seed` it is the course folder's student's. Practice is kept apart, and earns no mark.
    In homework, a worked solution shows only once its own question is solved.
    """

    def __init__(
        self, name: str, draw: Callable[[str, int, Seen | None], Calculation], seed: str | None
    ) -> None:
        file = answer_file()
        self._draw, self._personal = draw, seed is None
        self.seed = seed if seed is not None else file.read_or_blank().header.seed if file else ""
        self.turn = self._last_turn = 0
        self.calculation, self._worked = draw(self.seed, 0, None), Html()
        self.another_button = Button("Another like this")
        self.back_button = Button("Back to the first", layout={"display": "none"})
        self.another_button.on_click(lambda _: self.another())
        self.back_button.on_click(lambda _: self._show_turn(0))
        self._more_buttons = self.another_button, self.back_button
        self._more_lines = (self._worked,)
        first, kept = self.calculation, name if seed is None else f"{name}, seed {seed}"
        super().__init__(first.asked, number_box(), first.judge, first.hints, name=kept)

    def as_set(self, student: str, seen: Seen | None) -> tuple[Seen, Judge]:
        calculation = self._draw(student if self._personal else self.seed, 0, seen)
        return calculation.seen, calculation.judge

    def another(self) -> None:
        """Ask again, with numbers that have not been solved yet."""
        while True:
            self._last_turn += 1
            self._show_turn(self._last_turn)
            if not self._keeper.record.solved:
                return

    def _show_turn(self, turn: int) -> None:
        self.turn = turn
        set_visible(self.back_button, bool(turn))
        self._keeper.load(practice_name(self.name, turn) if turn else self.name)

    def _seen(self) -> Seen:
        return self.calculation.seen

    def _judge_again(self, record: Record) -> Record:
        """Work that has begun keeps its numbers, even if the exercise now draws others."""
        self.calculation = new = self._draw(self.seed, self.turn, record.seen)
        self.pose(f"Practice {self.turn}. " * bool(self.turn) + new.asked, new.judge, new.hints)
        return super()._judge_again(record)

    def _show_standing(self) -> None:
        super()._show_standing()
        own = bool(self.turn or self.seed)  # for the standard numbers, the lesson has a copy
        shown = self._keeper.record.solved if self._keeper.header.homework else own
        worked = text.block("reason", self.calculation.solution) if shown else ""
        summary = "<summary>Worked solution for these numbers</summary>"
        self._worked.value = worked and f"<details>{summary}{worked}</details>"
