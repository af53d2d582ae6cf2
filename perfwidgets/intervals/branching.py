"""Branch and bound: split the boxes that might beat the best report, until none might."""

import heapq
from dataclasses import dataclass
from itertools import count
from typing import Literal

import numpy as np

from ..core.differences import Field
from ..core.progress import Progress, no_progress
from ..core.rounding import snapped
from ..core.simplex import Array
from .boxes import Boxes
from .ceiling import Ceiling

GLANCE, THOROUGH = 8_000_000, 1_500_000_000
"""Budgets, in operations on one box. They last about a tenth of a second and a quarter of a minute.
Work is counted and not timed, so that a result is the same on every machine."""
_ROUND = 600
"""A round of NumPy calls costs as much as this many more boxes."""
_MOST_NUMBERS = 25_000_000
"""The most that waiting boxes, or one round's ranges, may hold: 200 MB."""
Ending = Literal["closed", "budget", "rounding"]


@dataclass(frozen=True, eq=False)
class Enclosure:
    """No report's value is above `bound`. `leaders` are reports that came near it, best first."""

    bound: float
    leaders: Array
    ending: Ending


class _Queue:
    """Waiting boxes, in batches, the most hopeful first."""

    def __init__(self, batch: int) -> None:
        self.batch, self.numbers = batch, 0
        self._heap: list[tuple[float, int, Boxes]] = []
        self._serial = count()

    @property
    def bound(self) -> float:
        return -self._heap[0][0] if self._heap else -np.inf

    def push(self, boxes: Boxes) -> None:
        order = np.argsort(-boxes.bounds, kind="stable")
        for start in range(0, len(boxes), self.batch // 4):
            part = boxes[order[start : start + self.batch // 4]]
            heapq.heappush(self._heap, (-part.bounds[0], next(self._serial), part))
            self.numbers += 2 * part.ends.size + part.states.size

    def pop(self) -> Boxes:
        parts: list[Boxes] = []
        while self._heap and sum(map(len, parts)) < self.batch:
            parts.append(heapq.heappop(self._heap)[2])
            self.numbers -= 2 * parts[-1].ends.size + parts[-1].states.size
        return Boxes.joined(parts)


def branch_and_bound(
    ceiling: Ceiling,
    objective: Field,
    best: float,
    gap: float,
    budget: int = GLANCE,
    progress: Progress = no_progress,
    known: float = np.inf,
) -> Enclosure:
    """Bound the maximum to within `gap` of `best`, or of a better value that `objective` shows.

    `known` is a bound that holds already.
    """
    program, n = ceiling.program, ceiling.n
    cost, switches = program.cost + 5 * n * (n + 8), list(program.switches)
    queue = _Queue(int(np.clip(_MOST_NUMBERS // (16 * cost), 8, 1024)))
    few = queue.batch // 4  # fewer boxes than this cost no less
    boxes = Boxes.covering(n, len(switches), (8 if n == 2 else 2) * few)
    boxes.bounds[:] = known
    work, dropped, stuck = 0, -np.inf, -np.inf
    leaders, heights = np.empty((0, n)), np.empty(0)
    while True:
        boxes = boxes.cut_at_thresholds(switches) if switches else boxes
        work += cost * (len(boxes) + _ROUND)
        ceiling.tighten(boxes, best + gap)
        # A box that may tie is looked into too, in case it holds a twin of a narrow peak.
        tried = boxes[boxes.bounds > best - gap].centres()
        tried = np.vstack([tried, snapped(tried, 1e-14)]) if switches else tried
        if len(tried):
            leaders, heights = np.vstack([leaders, tried]), np.append(heights, objective(tried))
            best = max(best, float(heights.max()))
            top = np.argsort(-heights, kind="stable")[:256]
            leaders, heights = leaders[top], heights[top]
        hopeful, divisible = boxes.bounds > best + gap, boxes.divisible()
        dropped = boxes.bounds[~hopeful].max(initial=dropped)
        stuck = boxes.bounds[hopeful & ~divisible].max(initial=stuck)
        queue.push(boxes[hopeful & divisible])
        if queue.bound <= max(best + gap, stuck) or work > budget or queue.numbers > _MOST_NUMBERS:
            break
        progress(work / budget)
        boxes = queue.pop().split_into(few)
    bound = float(max(dropped, stuck, queue.bound))
    ending: Ending = "closed" if bound <= best + gap else "rounding" if bound == stuck else "budget"
    return Enclosure(bound, leaders[heights >= best - 4 * gap], ending)
