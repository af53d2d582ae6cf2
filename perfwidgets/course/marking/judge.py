"""One process that judges answers. It gets them as data, and never runs them."""

import json
import os
import signal
import traceback
from collections.abc import Sequence
from functools import cache
from multiprocessing.connection import Connection
from typing import NamedTuple

from ...answers.place import ALOOF
from ...answers.records import Seen
from ...answers.values import LONGEST
from ...core.errors import InputError
from .asked import Source


class Task(NamedTuple):
    """An answer to an exercise with the numbers of a `seed`. It and what was `seen` are JSON."""

    name: str
    seed: str
    seen: str
    answer: str


class Verdict(NamedTuple):
    """Whether an answer is right and what the judge said, or the `trouble` in judging it.

    It was judged against this `question`. The `change` is "numbers" if that has the numbers that
    the student saw but would no longer be given, and "other numbers" if it could not have them.
    """

    right: bool = False
    message: str = ""
    question: str = ""
    change: str = ""
    trouble: str = ""


def serve(pipe: Connection, sources: Sequence[Source]) -> None:
    """Send the notebooks' questions, or a message on why not; then a verdict for each task."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command stops its judges itself
    os.environ.update({ALOOF: "1", "MPLBACKEND": "agg"})
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    from ...exercises.checker import Exercise
    from ...exercises.feedback import Judge
    from . import questions

    try:
        found = [(x.title, questions.find(x.path, x.asks)) for x in sources]
    except InputError as error:
        pipe.send(str(error))
        return
    except Exception:  # a bug, and this process has no screen
        pipe.send(f"The notebooks could not be run:\n{traceback.format_exc()}")
        return
    exercises = {k: x for _, each in found for k, x in each.items() if isinstance(x, Exercise)}
    pipe.send([questions.describe(x, title) for title, each in found for x in each.values()])

    @cache
    def as_set(name: str, seed: str, stored: str) -> tuple[Judge, str, str]:
        seen = Seen(**json.loads(stored)) if stored else None
        used, judge = exercises[name].as_set(seed, seen)
        if seen and seen.numbers != used.numbers:
            return judge, used.question, "other numbers"
        redrawn = seen and exercises[name].as_set(seed, None)[0].numbers != used.numbers
        return judge, used.question, "numbers" if redrawn else ""

    while True:
        name, seed, seen, answer = pipe.recv()
        try:
            judge, question, change = as_set(name, seed, seen)
            if len(answer) > LONGEST:
                raise InputError("it is too long")
            feedback = exercises[name].verdict_on(json.loads(answer), judge)
            pipe.send(Verdict(feedback.correct, feedback.message, question, change))
        except Exception as error:
            pipe.send(Verdict(trouble=f"could not be judged ({error!r:.100})"))
