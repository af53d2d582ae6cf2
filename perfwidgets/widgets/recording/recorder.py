"""Taking a panel through every combination of its controls' stops.

The data that player.js plays have these keys. Widgets are given by their numbers on the `Tape`.

- `models`, `slots` and `root`: the widgets, as the tape wrote them, and the outermost one.
- `dials`: for each control, its `label` and lists with an entry for each stop: its `values`,
  numbered; the number that each moving part `shows`; those that are only `drawn`; whether it
  `needsButton` to be reached; and the stop that each of its `buttons` leads to.
- `handles`: each draggable mark, once for every dial that it moves; see `Handle`.
- `phases`, `notes`, `parts`, and any facts: see `Script`.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import ipywidgets as w

from ...core.errors import InputError
from ...core.progress import Progress, no_progress
from ..base.component import family
from ..base.input import OwnStops
from ..base.state import LOCK
from ..inputs.controls import Stepper
from ..inputs.steps import Track
from .dials import (
    Wanted,
    button_leads,
    choose_dials,
    combinations,
    find_handles,
    has_own_clicks,
    too_much,
)
from .stops import TRACKS, Dial, visible
from .tape import Tape, playable

STATES, MOST_BYTES = 5000, 200_000_000
_SAMPLE = 20
"""From so many settings on, a recording's size is foretold from those that have been made."""
_OUTPUTS = w.HTML | w.HTMLMath | w.Label | w.Image | w.FloatProgress | w.IntProgress
Traits = dict[Any, dict[str, Any]]


@dataclass(frozen=True)
class Script:
    """How to record one panel.

    `phases` brings the panel into line with its controls, and then yields in each state that the
    page needs for that setting. Whatever it yields but None is the setting's note. `parts` are the
    widgets that the page works by their roles, and `facts` is anything else that it needs. The
    controls are moved inside `quietly`. On the page, some widgets have other, `fixed` traits.
    """

    root: w.Widget
    controls: Mapping[str, Any]
    phases: Callable[[], Iterator[Any]]
    parts: Mapping[str, w.Widget]
    quietly: Callable[[], AbstractContextManager[Any]] = nullcontext
    facts: Mapping[str, Any] = field(default_factory=dict)
    fixed: Traits = field(default_factory=dict)


@dataclass(frozen=True)
class Recording:
    """The `data` that a page plays, the `dials` behind it, and sentences on its `limits`."""

    data: dict[str, Any]
    dials: dict[str, Dial]
    limits: list[str]

    def packed(self) -> str:
        """Return the data compressed, as text that is safe anywhere in a page."""
        written = json.dumps(self.data, separators=(",", ":")).encode()
        return b64encode(gzip.compress(written, 6, mtime=0)).decode()


def _take_frames(
    script: Script, dials: Mapping[str, Dial], tape: Tape, progress: Progress
) -> list[Any]:
    """Record every setting, and return their notes."""
    notes: list[Any] = []
    before: Sequence[Any] = [None] * len(dials)
    total = combinations(dials)
    for stops in product(*(dial.stops for dial in dials.values())):
        progress(len(notes) / total)
        with script.quietly():
            for dial, stop, last in zip(dials.values(), stops, before, strict=True):
                if stop is not last:
                    dial.go(stop)
        before, note = stops, None
        try:
            for said in script.phases():
                tape.take()
                note = note if said is None else said
        except Exception as error:
            where = ", ".join(f"{x}={dial.control.value!r:.60}" for x, dial in dials.items())
            error.__notes__ = [f"At {where}. Raise InputError there, or avoid it with stops=."]
            raise
        notes.append(note)
        if (size := tape.size * total / max(len(notes), min(_SAMPLE, total))) > MOST_BYTES:
            problem = (
                f"At this rate the recording would pass its limit of {MOST_BYTES / 1e6:.0f} MB."
            )
            counts = {name: len(dial.stops) for name, dial in dials.items()}
            raise too_much(problem, counts, size / MOST_BYTES)
    return notes


def _numbered(texts: Sequence[str]) -> list[int]:
    numbers: dict[str, int] = {}
    return [numbers.setdefault(text, len(numbers)) for text in texts]


def _moving(dial: Dial) -> dict[w.Widget, list[Any]]:
    """Return the number that each of a control's parts shows at each stop, if it ever moves."""
    parts = dict.fromkeys(part for stop in dial.stops for part in stop.shows)
    shows = {part: [stop.shows.get(part) for stop in dial.stops] for part in parts}
    return {part: numbers for part, numbers in shows.items() if len(set(numbers) - {None}) > 1}


def _adapted(dials: Sequence[Dial]) -> Traits:
    """Keep a plain slider from rounding its stops, and a story that skips steps from rushing."""
    traits: Traits = {}
    for dial in dials:
        for part in dial.seen:
            if isinstance(part, TRACKS) and not isinstance(part, Track):
                fine = 1 if isinstance(part.min, int) else (part.max - part.min) / 10_000
                traits[part] = {"step": fine}
        if isinstance(stepper := dial.control, Stepper):
            stride = (stepper.last - stepper.first + 1) / len(dial.stops)
            traits[stepper.play] = {"interval": round(stepper.play.interval * min(stride, 4))}
    return traits


def _takes_input(widget: Any) -> bool:
    if not playable(widget):
        return isinstance(widget, w.DOMWidget)
    return isinstance(widget, w.Button | w.ValueWidget) and not isinstance(widget, _OUTPUTS | w.Box)


def _limits(root: w.Widget, dials: Sequence[Dial], switched_off: bool) -> list[str]:
    own = (x.stops_note for dial in dials for x in dial.seen if isinstance(x, OwnStops))
    said = [
        "Here the controls stop only at some of their settings." * any(x.coarse for x in dials),
        *sorted(set(own)),
        "Anything greyed out needs Python." * switched_off,
        "Clicking on a picture needs Python." * has_own_clicks(root),
    ]
    return list(filter(None, said))


def record(
    script: Script,
    states: int = STATES,
    stops: Wanted | None = None,
    progress: Progress = no_progress,
) -> Recording:
    """Record about so many `states` at most. The controls are put back, even if this fails."""
    tape = Tape(script.root)
    with LOCK, tape.running():
        with script.quietly():
            named = choose_dials(script.controls, states, stops or {})
        dials = list(named.values())
        moving = list(map(_moving, dials))
        try:
            with script.quietly():
                buttons = list(map(button_leads, dials))
            handles = find_handles(script.root, dials)
            dragged = {k for handle in handles for k in handle.moves}
            for k, (name, dial) in enumerate(named.items()):
                if len(dial.stops) > 1 and not (moving[k] or buttons[k] or k in dragged):
                    raise InputError(
                        f"A page cannot move the control {name!r}. Use a menu instead."
                    )
            notes = _take_frames(script, named, tape, progress)
        finally:
            with script.quietly():
                for dial in dials:
                    dial.go_afresh(dial.stops[0])
        working = set(script.parts.values()).union(*moving, *buttons)
        idle = {x for x in family(script.root) if tape.has(x) and _takes_input(x)} - working
        fixed = {
            **script.fixed,
            **_adapted(dials),
            **{x: {"disabled": True} for x in idle},
            **{x.mark: {"enable_move": False} for x in handles if not x.moves},
        }
        number = tape.number
        data = {
            "root": number(script.root),
            "dials": [
                {
                    "values": _numbered([repr(stop.value) for stop in dial.stops]),
                    "drawn": [stop.drawn for stop in dial.stops],
                    "needsButton": [stop.needs_button for stop in dial.stops],
                    "label": getattr(dial.control, "label", ""),
                    "shows": {number(part): numbers for part, numbers in shows.items()},
                    "buttons": {number(button): places for button, places in leads.items()},
                }
                for dial, shows, leads in zip(dials, moving, buttons, strict=True)
            ],
            "handles": [
                {
                    "model": number(mark),
                    "clicks": clicks and number(clicks),
                    "dial": k,
                    "axes": list(axes),
                }
                for mark, clicks, moves in handles
                for k, axes in moves.items()
            ],
            "phases": tape.frames // len(notes),
            "notes": notes,
            "parts": {role: number(widget) for role, widget in script.parts.items()},
            **script.facts,
            **tape.written(fixed),
        }
    on_show = set(visible(script.root)).union(*(dial.seen for dial in dials))
    return Recording(data, named, _limits(script.root, dials, not idle.isdisjoint(on_show)))
