"""One process that judges answers. It gets them as data, and never runs them."""

import json
import os
import signal
from collections.abc import Sequence
from functools import cache
from multiprocessing.connection import Connection
from typing import NamedTuple

from ...answers.place import ALOOF
from ...core.errors import InputError
from .asked import Source


class Task(NamedTuple):
    """An answer, as JSON, to the exercise of this `name` with the numbers of this `seed`."""

    name: str
    seed: str
    answer: str


class Verdict(NamedTuple):
    """Whether an answer is right and what the judge said, or the `trouble` in judging it."""

    right: bool = False
    message: str = ""
    trouble: str = ""


def serve(pipe: Connection, sources: Sequence[Source]) -> None:
    """Send the notebooks' questions, or a message on why not; then a verdict for each task."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command stops its judges itself
    os.environ.update({ALOOF: "1", "MPLBACKEND": "agg"})
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    from ...answers.values import as_data
    from ...exercises.checker import Exercise, Judge, verdict_of
    from ...widgets.base.keeper import value_of
    from . import questions

    try:
        found = [(x.title, questions.find(x.path, x.asks)) for x in sources]
    except InputError as error:
        pipe.send(str(error))
        return
    exercises = {k: x for _, each in found for k, x in each.items() if isinstance(x, Exercise)}
    pipe.send([questions.describe(x, title) for title, each in found for x in each.values()])

    @cache
    def judge(name: str, seed: str) -> Judge:
        return exercises[name].judge_for(seed)

    while True:
        name, seed, answer = pipe.recv()
        try:
            value = value_of(exercises[name].control, json.loads(answer))
            if not isinstance(json.loads(answer), dict):
                as_data(value)  # refuses NaN, which slips through a careless comparison
            feedback = verdict_of(judge(name, seed), value)
            pipe.send(Verdict(feedback.correct, feedback.message))
        except Exception as error:
            pipe.send(Verdict(trouble=f"could not be judged ({error!r:.100})"))
