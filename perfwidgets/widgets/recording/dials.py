"""Choosing each control's stops so that all combinations fit, and finding what else moves it."""

import math
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import ipywidgets as w
import numpy as np

from ...core.errors import InputError
from ...core.inputs import as_count
from ..base.component import family
from ..base.input import Listed
from ..base.state import same
from ..charts.canvas import CLICKS, Canvas
from ..inputs.controls import Stepper
from ..inputs.sliders import NumberInput
from .stops import MOST_STATES, Dial, dial_of, fewest_stops, has_own_stops, visible

Wanted = Mapping[str, int | Collection[Any]]
"""For a control's name, its values or about how many; for a slider's label, its values."""
_FEWEST = 3
_SETTING = ["value", "min", "max", "options"]


class Handle(NamedTuple):
    """A draggable `mark`, the layer that takes its chart's `clicks`, and what it `moves`.

    That has the index of each dial that it moves, and along which axes.
    """

    mark: Any
    clicks: Any
    moves: dict[int, str]


def combinations(dials: Mapping[str, Dial]) -> int:
    """Return how many settings some controls have together."""
    return math.prod(len(dial.stops) for dial in dials.values())


def too_much(problem: str, counts: Mapping[str, int], excess: float) -> InputError:
    """Return a refusal that names the largest controls, enough to save a factor of `excess`."""
    fixed: dict[str, int] = {}
    for name in sorted(counts, key=lambda name: -counts[name]):
        if math.prod(counts[x] for x in fixed) < excess:
            fixed[name] = 1
    name = next(iter(fixed))
    return InputError(
        f"{problem} The control {name!r} has most stops, with {counts[name]:,}. List the values "
        f"to keep, as in stops={{{name!r}: [...]}}, or hold still with stops={fixed}."
    )


def _require_few(counts: Mapping[str, int]) -> None:
    if (total := math.prod(counts.values())) > MOST_STATES:
        problem = f"That is {total:,} settings, and the limit is {MOST_STATES:,}."
        raise too_much(problem, counts, total / MOST_STATES)


def _checked(wanted: Wanted, controls: Mapping[str, Any]) -> dict[str, int | Sequence[Any]]:
    if not isinstance(wanted, Mapping):
        raise InputError(f"stops is a dict, by the controls' names, unlike {wanted!r:.60}.")
    lists = {name: x for name, x in wanted.items() if isinstance(x, Collection)}
    if unknown := wanted.keys() - lists.keys() - controls.keys():
        raise InputError(f"No control is named {min(unknown)!r}; see {sorted(controls)}.")
    counts = {
        name: as_count(x, f"The number of stops for {name!r}", 1, MOST_STATES)
        for name, x in wanted.items()
        if name not in lists
    }
    fewest = {name: fewest_stops(x) for name, x in controls.items() if counts.get(name) != 1}
    _require_few(fewest | {name: max(len(values), 1) for name, values in lists.items()})
    return {**{name: list(values) for name, values in lists.items()}, **counts}


def _alone(
    name: str, controls: Mapping[str, Any], wanted: float | Sequence[Any], listed: Listed
) -> Dial:
    """Return a control's stops, unless moving it changes another control."""
    others = {x: (key, x.value) for key, x in controls.items() if key != name}
    moved: list[Any] = []
    for other in others:
        other.observe(moved.append, _SETTING)
    try:
        dial = dial_of(controls[name], wanted, listed)
    finally:
        for other, (_, value) in others.items():
            other.unobserve(moved.append, _SETTING)
            if not same(other.value, value):
                other.value = value
    if moved:
        raise InputError(
            f"Moving {name!r} changes {others[moved[0].owner][0]!r}, but on a page each control "
            f"moves alone. Hold it still with stops={{{name!r}: 1}}, or let compute combine them."
        )
    return dial


def choose_dials(controls: Mapping[str, Any], states: int, wanted: Wanted) -> dict[str, Dial]:
    """Thin out the largest control, again and again, until all combinations are few enough."""
    given = _checked(wanted, controls)
    allowed = {name: float(states) for name in controls if name not in given}
    listed = {k: x for k, x in given.items() if k not in controls and isinstance(x, Sequence)}
    dials = {name: _alone(name, controls, given.get(name, states), listed) for name in controls}
    labels = {x.label for dial in dials.values() for x in dial.seen if isinstance(x, NumberInput)}
    if unknown := listed.keys() - labels:
        raise InputError(
            f"No control or slider is named {min(unknown)!r}; see {sorted({*controls, *labels})}."
        )

    def bulk(name: str) -> float:  # a story that skips steps loses more than a slider does
        return len(dials[name].stops) / (4 if isinstance(controls[name], Stepper) else 1)

    while combinations(dials) > states and (free := [x for x in allowed if allowed[x] > _FEWEST]):
        name = max(free, key=bulk)
        allowed[name] = max(0.7 * min(allowed[name], 8 * len(dials[name].stops)), _FEWEST)
        dials[name] = dial_of(controls[name], allowed[name], listed)
    _require_few({name: len(dial.stops) for name, dial in dials.items()})
    return dials


def button_leads(dial: Dial) -> dict[w.Button, list[int | None]]:
    """Return the stop that each of a control's own buttons leads to from each stop, if any.

    Only a control that lists its stops is tried, since any other's button might do anything.
    """
    parts = visible(dial.control) if has_own_stops(dial.control) else ()
    leads = {part: list[int | None]() for part in parts if isinstance(part, w.Button)}
    for button, places in leads.items():
        for stop in dial.stops:
            dial.go(stop)
            button.click()
            places.append(dial.find())
    dial.go(dial.stops[0])
    return leads


def _nudged(mark: Any, dials: Sequence[Dial]) -> dict[int, str]:
    """Return which controls follow a mark, and along which axes."""
    moves: dict[int, str] = {}
    for axis in "xy" if len(mark.x) else "":
        home, scale = getattr(mark, axis), mark.scales[axis]
        way = np.where(home < (scale.min + scale.max) / 2, 0.15, -0.15) * (scale.max - scale.min)
        with suppress(InputError):
            setattr(mark, axis, home + way)
        for k, dial in enumerate(dials):
            if not same(dial.control.value, dial.stops[0].value):
                moves[k] = moves.get(k, "") + axis
                dial.go(dial.stops[0])
        setattr(mark, axis, home)
    return moves


def has_own_clicks(root: w.Widget) -> bool:
    """Return whether a chart takes clicks for some other purpose than to place a draggable mark."""
    charts = (x for x in visible(root) if isinstance(x, Canvas) and CLICKS in x.marks)
    return not all(map(_draggable, charts))


def _draggable(chart: Canvas) -> list[Any]:
    return [mark for mark in chart.marks.values() if getattr(mark, "enable_move", False)]


def find_handles(root: w.Widget, dials: Sequence[Dial]) -> list[Handle]:
    """Return a panel's draggable marks. One in a form that is not open yet is that control's."""
    shown, handles = set(visible(root)), []
    for chart in (x for x in family(root) if isinstance(x, Canvas)):
        owners = {k: "xy" for k, dial in enumerate(dials) if chart in dial.seen}
        for mark in _draggable(chart):
            moves = _nudged(mark, dials) if chart in shown else {}
            handles.append(Handle(mark, chart.marks.get(CLICKS), moves or owners))
    return handles
