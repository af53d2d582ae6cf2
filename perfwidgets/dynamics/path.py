"""A sequence of reports, and how it ends."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..core.inputs import as_count, show
from ..core.progress import Progress
from ..core.simplex import Array, Mask, distance

MAX_STEPS = 1_000_000
Update = Callable[[int, Array], Array]
"""From the step number and the reports to the next reports; NaN where there is no next one."""


@dataclass(frozen=True, eq=False, repr=False)
class Path:
    """A learner's reports, step by step, and how they end.

    Attributes
    ----------
    reports : ndarray, shape (steps + 1, n)
        The start, and then the report after each step.
    diverged : bool
        Whether an update was undefined, as when a step lands on a face where the gradient is
        infinite. The path then stays where it was.
    pulled : bool
        Whether the last report is more than about 0.001 from where the learner would rest. If so,
        the path has not converged, however small its steps are.
    random : bool
        Whether the steps were sampled. Such a path repeats now and then by luck, so `period` asks
        for 32 repeats in a row.
    """

    reports: Array
    diverged: bool = False
    pulled: bool = False
    random: bool = False

    @property
    def last(self) -> Array:
        """The final report."""
        return self.reports[-1]

    @property
    def period(self) -> int | None:
        """After how many steps, up to 64, the end repeats to within 1e-6; 1 at rest, or None."""
        end, checked = self.reports[:-130:-1], 32 if self.random else 1
        lags = np.arange(1, min(len(end) - checked, 64) + 1)
        if self.diverged or not len(lags):
            return None
        gaps = distance(end[lags[:, None] + np.arange(checked)], end[:checked]).max(axis=1)
        if gaps[0] < 1e-6:
            return None if self.pulled else 1
        # A dying oscillation also nearly repeats, but over the last quarter it has shrunk.
        for lag in lags[gaps < 1e-6 * np.minimum(1e3 * gaps[0], 1)]:
            earlier = len(self.reports) - 1 - max(len(self.reports) // (4 * lag), 1) * lag
            if distance(self.reports[earlier], self.last) < 1e-3 * gaps[0]:
                return int(lag)
        return None

    @property
    def ending(self) -> str:
        """One of "converged", "cycling", "diverged" and "still moving"."""
        if self.diverged:
            return "diverged"
        return {None: "still moving", 1: "converged"}.get(self.period, "cycling")

    def __repr__(self) -> str:
        return f"<{len(self.reports) - 1} steps, {self.ending}, ending at {show(self.last)}>"


def follow(
    update: Update,
    pulled: Callable[[Array], Mask],
    start: Array,
    steps: int,
    progress: Progress,
    random: bool = False,
) -> Path:
    """Apply an update again and again."""
    reports = np.tile(start, (as_count(steps, "steps", 1, MAX_STEPS) + 1, 1))
    for t in range(steps):
        if t % 200 == 0:
            progress(t / steps)
        reports[t + 1] = update(t, reports[t])
        if np.isnan(reports[t + 1, 0]):
            reports[t + 1 :] = reports[t]
            return Path(reports, diverged=True)
    return Path(reports, pulled=bool(pulled(reports[-1:])[0]), random=random)
