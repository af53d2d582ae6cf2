"""Long work in the background, with a progress bar and a button that cancels it."""

import asyncio
import contextvars
import threading
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

import ipywidgets as w

from ...core.progress import Progress
from . import internals
from .component import set_visible
from .state import LOCK

R = TypeVar("R")
Status = Literal["idle", "slow", "cancelled"]
_PATIENCE = 0.3
"""Work that takes fewer seconds than this shows no bar."""
_TICK = 0.1


class _Cancelled(BaseException):
    """Not an `Exception`, so that the work's own error handling lets it through."""


@dataclass(eq=False)
class _Run(Generic[R]):
    """One piece of work. Its thread touches no widget: it leaves a fraction and an outcome here."""

    work: Callable[[Progress], R]
    finish: Callable[[Callable[[], R]], None]
    outcome: futures.Future[R] = field(default_factory=futures.Future)
    began: float = field(default_factory=time.monotonic)
    fraction: float = 0.0
    cancelled: bool = False

    def perform(self, tick: Callable[[], None] = lambda: None) -> None:
        def progress(done: float) -> None:
            self.fraction = done
            if self.cancelled:
                raise _Cancelled
            tick()

        try:
            progress(0)
            self.outcome.set_result(self.work(progress))
        except (Exception, _Cancelled) as error:
            self.outcome.set_exception(error)


class Job(w.HBox):
    """Runs one piece of work at a time. Starting another drops the one before.

    `on_status` is called when the work turns out to be `slow`, and when the user cancels it. The
    button then offers to call `again`.
    """

    def __init__(self, on_status: Callable[[], None], again: Callable[[], None]) -> None:
        self.bar, self.button = w.FloatProgress(max=1), w.Button(description="Cancel")
        super().__init__([self.bar, self.button], layout={"display": "none"})
        self.status: Status = "idle"
        self._on_status = on_status
        self._run: _Run[Any] | None = None
        self._thread: threading.Thread | None = None
        self.button.on_click(lambda _: self._clicked(again))

    def _clicked(self, again: Callable[[], None]) -> None:
        if self.status == "cancelled":
            again()
        else:
            self.cancel()

    def start(
        self, work: Callable[[Progress], R], finish: Callable[[Callable[[], R]], None]
    ) -> None:
        """Run `work(progress)`, then call `finish` with a function that returns or raises for it.

        Only a reaction to the browser leaves it running. In a cell or a script it is done before
        this returns, so that the next line sees its result, and its failure is that line's.
        """
        if self._run is not None:
            self._run.cancelled = True
        if self.status == "cancelled":
            self._show("idle")
        self._run = run = _Run(work, finish)
        if loop := browser_loop():
            arguments = (self._work_apart, run, self._thread, loop)
            # The kernel finds a thread's cell and shell through the context.
            target = contextvars.copy_context().run
            self._thread = threading.Thread(target=target, args=arguments, daemon=True)
            self._thread.start()
            loop.call_later(_PATIENCE, self._watch, run, loop)
        else:
            with self._interruptible():
                run.perform(lambda: self._tick(run))
            self._deliver(run)

    def wait(self) -> None:
        """Finish the work that is running, whichever thread or event loop started it."""
        while (run := self._run) is not None:
            with self._interruptible():
                while not futures.wait([run.outcome], _TICK).done and not run.cancelled:
                    self._tick(run)
            self._deliver(run)
        with LOCK:  # another thread may still be drawing the result
            return

    def drop(self) -> None:
        """Stop the work at its next report of progress, and forget it."""
        with LOCK:
            if self._run is not None:
                self._run.cancelled = True
            self._run = None
            self._show("idle")

    def cancel(self) -> None:
        """Stop the work, and offer to run it again."""
        if (run := self._run) is not None:
            run.cancelled = True  # before taking the lock, which work in a cell is holding
            self._deliver(run)

    @contextmanager
    def _interruptible(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.cancel()
            raise

    def _work_apart(
        self, run: _Run[Any], before: threading.Thread | None, loop: asyncio.AbstractEventLoop
    ) -> None:
        if before is not None:
            before.join()
        run.perform()
        if not run.cancelled:
            try:
                loop.call_soon_threadsafe(self._deliver, run)
            except RuntimeError:  # the loop has closed, as a subshell's may
                self._deliver(run)

    def _watch(self, run: _Run[Any], loop: asyncio.AbstractEventLoop) -> None:
        if run is self._run:
            self._tick(run)
            loop.call_later(_TICK, self._watch, run, loop)

    def _tick(self, run: _Run[Any]) -> None:
        with LOCK:
            if run is self._run and time.monotonic() - run.began >= _PATIENCE:
                self.bar.value = round(run.fraction, 2)
                if self.status != "slow":
                    self._show("slow")
                    self._on_status()

    def _deliver(self, run: _Run[Any]) -> None:
        """End a run, once, on whichever thread gets here first."""
        with LOCK:
            if run is not self._run:
                return
            self._run = None
            self._show("cancelled" if run.cancelled else "idle")
            if run.cancelled:
                self._on_status()
            else:
                run.finish(run.outcome.result)

    def _show(self, status: Status) -> None:
        self.status = status
        self.button.description = "Run again" if status == "cancelled" else "Cancel"
        set_visible(self.bar, status != "cancelled")
        set_visible(self, status != "idle")


def browser_loop() -> asyncio.AbstractEventLoop | None:
    """Return the event loop that is reacting to the browser, if that is what called."""
    try:
        return None if internals.running_a_cell() else asyncio.get_running_loop()
    except RuntimeError:
        return None
