"""Long work in the background, with a progress bar and a button that cancels it."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

import ipywidgets as w

from ..solver.simplex import Progress
from .component import set_visible


class _Cancelled(Exception):
    pass


class Job(w.HBox):
    """Runs one piece of work at a time. Starting another cancels the one before."""

    def __init__(self, on_cancel: Callable[[], Any]) -> None:
        self.bar, self.button = w.FloatProgress(max=1), w.Button(description="Cancel")
        super().__init__([self.bar, self.button])
        set_visible(self, False)
        self.task: asyncio.Task[None] | None = None
        self._current = 0
        self.button.on_click(lambda _: self.cancel())
        self.button.on_click(lambda _: on_cancel())

    def cancel(self) -> None:
        """Stop the work at its next report of progress."""
        self._current += 1
        set_visible(self, False)

    def start(
        self, work: Callable[[Progress], Any], finish: Callable[[Callable[[], Any]], None]
    ) -> None:
        """Run `work(progress)`, then call `finish` with a function that returns or raises for it.

        Without an event loop, as in a script, the work is done before this returns.
        """
        self.cancel()
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            finish(lambda: work(lambda done: None))
            return
        self.task = loop.create_task(self._run(self._current, self.task, work, finish))

    async def _run(
        self,
        number: int,
        before: "asyncio.Task[None] | None",
        work: Callable[[Progress], Any],
        finish: Callable[[Callable[[], Any]], None],
    ) -> None:
        fraction = 0.0

        def progress(done: float) -> None:
            nonlocal fraction
            fraction = done
            if number != self._current:
                raise _Cancelled

        if before is not None:
            await asyncio.wait([before])
        if number != self._current:
            return
        # Only this coroutine touches widgets; the thread just leaves a number behind.
        began, future = time.monotonic(), asyncio.ensure_future(asyncio.to_thread(work, progress))
        while not (await asyncio.wait([future], timeout=0.1))[0]:
            if number == self._current and time.monotonic() - began > 0.3:
                self.bar.value = fraction
                set_visible(self, True)
        if not isinstance(future.exception(), _Cancelled) and number == self._current:
            set_visible(self, False)
            finish(future.result)
