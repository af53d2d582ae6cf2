"""A sequence of reports, and how it ends."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..core.inputs import as_count, show
from ..core.progress import Progress
from ..core.simplex import Array, distance

MAX_STEPS = 1_000_000
Update = Callable[[int, Array], Array]
"""From the step number and the reports to the next reports; NaN where there is no next one."""


@dataclass(frozen=True, eq=False, repr=False)
class Path:
    """The `reports`, shaped (steps + 1, n) and starting with the first.

    `diverged` is true if an update was undefined, as when a step lands on a face where the
    gradient is infinite. The path then stays where it was.
    """

    reports: Array
    diverged: bool = False

    @property
    def last(self) -> Array:
        """The final report."""
        return self.reports[-1]

    @property
    def period(self) -> int | None:
        """After how many steps the end repeats to within 1e-6: 1 at rest, None if it does not."""
        gaps = distance(self.reports[-2:-66:-1], self.last)
        # A slowly dying oscillation also repeats after two steps, but is no cycle.
        repeats = np.flatnonzero((gaps < 1e-6) & ((gaps <= 1e-3 * gaps[:1]) | (gaps[:1] < 1e-6)))
        return int(repeats[0]) + 1 if len(repeats) and not self.diverged else None

    @property
    def ending(self) -> str:
        """One of "converged", "cycling", "diverged" and "still moving"."""
        if self.diverged:
            return "diverged"
        return {None: "still moving", 1: "converged"}.get(self.period, "cycling")

    def __repr__(self) -> str:
        return f"<{len(self.reports) - 1} steps, {self.ending}, ending at {show(self.last)}>"


def follow(update: Update, start: Array, steps: int, progress: Progress) -> Path:
    """Apply an update again and again."""
    reports = np.tile(start, (as_count(steps, "steps", 1, MAX_STEPS) + 1, 1))
    for t in range(steps):
        if t % 200 == 0:
            progress(t / steps)
        reports[t + 1] = update(t, reports[t])
        if np.isnan(reports[t + 1, 0]):
            reports[t + 1 :] = reports[t]
            return Path(reports, diverged=True)
    return Path(reports)
