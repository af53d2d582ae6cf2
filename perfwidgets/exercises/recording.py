"""Recording an exercise, so that a page can judge its answers with no Python."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import ipywidgets as w

from ..widgets.base import text
from ..widgets.recording.dials import Wanted
from ..widgets.recording.recorder import STATES, Recording, Script, record
from .checker import Exercise
from .numbers import edges_of

_UNREAD = "This page reads one plain number, such as 0.42 or 42%. Arithmetic needs the live lesson."


def _ranges(exercise: Exercise, edges: list[float]) -> dict[str, Any]:
    """Return the verdict between each two edges, and beyond both ends."""

    def verdict(typed: str) -> tuple[bool, str]:
        return exercise.rehearse(typed), exercise.feedback.value

    ends = [edges[0] - 1 - abs(edges[0]), *edges, edges[-1] + 1 + abs(edges[-1])]
    ranges = {
        "edges": edges,
        "verdicts": [verdict(repr((low + high) / 2)) for low, high in pairwise(ends)],
        "empty": verdict("")[1],
        "unread": text.message("hint", _UNREAD),
    }
    exercise.feedback.value = ""
    return ranges


def record_exercise(
    exercise: Exercise, states: int = STATES, stops: Wanted | None = None
) -> Recording:
    """Record an exercise. It has no result to draw, so it may have twice as many `states`."""
    parts, control = exercise.parts(), exercise.control
    facts: dict[str, Any] = {"hints": exercise.hint_pages(), "solved": text.block("done", "Solved")}
    verdicts: dict[str, tuple[bool, str]] = {}  # several stops may have one value

    def phases() -> Iterator[bool | None]:
        exercise.feedback.value = ""
        yield None
        if "ranges" not in facts:
            if (key := repr(control.value)) not in verdicts:
                verdicts[key] = exercise.rehearse(control.value), exercise.feedback.value
            right, exercise.feedback.value = verdicts[key]
            yield right

    if (edges := edges_of(exercise.judge)) and isinstance(control, w.Text):
        facts["ranges"] = _ranges(exercise, edges)
        plain = {control: {"placeholder": "a number, such as 0.42"}}
        script = Script(exercise, {}, phases, parts | {"box": control}, facts=facts, fixed=plain)
    else:
        script = Script(exercise, {"answer": control}, phases, parts, exercise.unwatched, facts)
    try:
        return record(script, 2 * states, stops)
    finally:
        exercise.feedback.value = ""


def can_be_solved(recording: Recording) -> bool:
    """Return whether a recorded exercise has a right answer among those that a page can give."""
    return "ranges" in recording.data or any(recording.data["notes"])
