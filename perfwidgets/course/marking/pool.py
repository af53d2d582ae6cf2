"""Several judges at once, each in a process that can be stopped if an answer is too slow."""

import multiprocessing
import os
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from multiprocessing.connection import wait
from typing import Any

from ...core.errors import InputError
from .asked import Question, Source
from .judge import Task, Verdict, serve

TIME_LIMIT = 10
"""Seconds for one answer. The course's slowest judge needs about a fifth of one."""
_MOST_JUDGES, _TASKS_EACH = 8, 200
_TOO_SLOW = Verdict(trouble="took too much time or memory to judge")


class _Process:
    def __init__(self, sources: Sequence[Source]) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=serve, args=(theirs, sources))
        self._process.start()
        theirs.close()
        self.ready, self.deadline = False, float("inf")
        self.task: Task | None = None

    def questions(self) -> list[Question]:
        try:
            found = self.pipe.recv()
        except EOFError:
            found = "Python stopped while it ran the notebooks."
        if isinstance(found, str):
            raise InputError(found)
        self.ready = True
        return found

    def give(self, task: Task) -> None:
        self.pipe.send(task)
        self.task, self.deadline = task, time.monotonic() + TIME_LIMIT

    def verdict(self) -> Verdict | None:
        """Return the verdict that has come; None if the process has died or is out of time."""
        self.task, self.deadline = None, float("inf")
        try:
            return self.pipe.recv() if self.pipe.poll() else None
        except (EOFError, OSError):
            return None

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


class JudgePool:
    """The judges of some notebooks, and those notebooks' `questions`. Use it in a `with` block."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._judges = [_Process(sources)]
        try:
            self.questions = self._judges[0].questions()
        except BaseException:
            self.__exit__()
            raise
        marked = {x.name for x in self.questions if not x.is_guess}
        self._sources = [
            replace(x, asks=x.asks and tuple(name for name in x.asks if name in marked))
            for x in sources
        ]

    def __enter__(self) -> "JudgePool":
        return self

    def __exit__(self, *_: object) -> None:
        for judge in self._judges:
            judge.stop()

    def verdicts(self, tasks: Sequence[Task]) -> Iterator[tuple[Task, Verdict]]:
        """Yield each task with its verdict, as they come."""
        left, judges = deque(tasks), self._judges
        count = min(os.cpu_count() or 1, _MOST_JUDGES, 2 + len(tasks) // _TASKS_EACH)
        judges += [_Process(self._sources) for _ in range(count - len(judges))]
        while left or any(judge.task for judge in judges):
            for judge in judges:
                if left and judge.ready and not judge.task:
                    judge.give(left.popleft())
            soonest = min(judge.deadline for judge in judges) - time.monotonic()
            pipes: list[Any] = [x.pipe for x in judges if x.task or not x.ready]
            heard = wait(pipes, min(max(soonest, 0), TIME_LIMIT))
            for k, judge in enumerate(judges):
                if judge.pipe in heard and not judge.ready:
                    judge.questions()
                elif (task := judge.task) and (
                    judge.pipe in heard or judge.deadline < time.monotonic()
                ):
                    if (verdict := judge.verdict()) is None:
                        judge.stop()
                        judges[k] = _Process(self._sources)
                    yield task, verdict or _TOO_SLOW
