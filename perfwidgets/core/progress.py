"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called with the fraction done, from 0 to 1. It may raise to cancel the work."""


def no_progress(done: float) -> None:
    """Ignore a report of progress."""


def stage(progress: Progress, index: int, count: int) -> Progress:
    """Return the progress of one among `count` equal stages, counted from 0."""
    return lambda done: progress((index + done) / count)
