"""Events and people with nothing to score, and the treatments of an absent forecast."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..core.errors import InputError
from ..core.names import quoted
from ..core.simplex import Indices
from .record import Forecasts, require_room, stored

MISSING = ("absent", "refuse", "skip", "half")
Places = Callable[[Indices], str]
"""Writes where some events are in the file."""


def _runs(lengths: Indices, chosen: Indices) -> Indices:
    """Return the indices of the chosen runs, in an array that is cut into runs of these lengths."""
    kept = lengths[chosen]
    shifts = (np.cumsum(lengths) - lengths)[chosen] - (np.cumsum(kept) - kept)
    return np.repeat(shifts, kept) + np.arange(kept.sum())


def select(found: Forecasts, events: Indices) -> Forecasts:
    """Return some of the events, in the order given."""
    who, chances = found.who, found.chances
    if found.counts[events].sum() < len(who) or (np.diff(events) < 0).any():
        who = who[_runs(found.counts, events)]
        chances = chances[_runs(found.counts * stored(found.sizes), events)]
    return replace(
        found,
        events=tuple(map(found.events.__getitem__, events.tolist())),
        options=tuple(map(found.options.__getitem__, events.tolist())),
        happened=found.happened[events],
        counts=found.counts[events],
        who=who,
        chances=chances,
    )


def _without_idle(found: Forecasts, notes: list[str]) -> Forecasts:
    active = np.zeros(len(found.forecasters), dtype=bool)
    active[found.who] = True
    if active.all():
        return found
    names = np.array(found.forecasters, dtype=object)
    notes.append(f"Left out, with no forecast to score: {quoted(list(names[~active]))}.")
    who = (np.cumsum(active, dtype=np.int32) - 1)[found.who]
    return replace(found, forecasters=tuple(names[active]), who=who)


def _filled(found: Forecasts, notes: list[str]) -> Forecasts:
    shape = len(found.events), len(found.forecasters)
    require_room(shape[0] * shape[1], "missing='half'", "Leave the argument out.")
    if not found.binary:
        raise InputError("missing='half' is for events with two options. Leave the argument out.")
    reports = np.full(shape, 0.5)
    reports[np.repeat(np.arange(shape[0]), found.counts), found.who] = found.chances
    if invented := reports.size - len(found.who):
        notes.append(f"Filled in 0.5 for {invented:,} of the {reports.size:,} forecasts.")
    who = np.tile(np.arange(shape[1], dtype=np.int32), shape[0])
    return replace(found, counts=np.full(shape[0], shape[1]), who=who, chances=reports.ravel())


def finish(
    found: Forecasts, events: Indices, missing: str, places: Places, notes: list[str]
) -> Forecasts:
    """Return those of the `events` that can be scored, treating absences as `missing` says."""
    short = events[found.counts[events] < len(found.forecasters)]
    if missing == "refuse" and len(short):
        present = found.who[_runs(found.counts, short[:1])]
        name = found.forecasters[np.setdiff1d(np.arange(len(found.forecasters)), present)[0]]
        raise InputError(
            f"{places(short[:1]).capitalize()}: {name!r} has no forecast for "
            f"{found.events[short[0]]!r}. Fill it in, or leave out missing='refuse'."
        )
    needed = {"skip": max(len(found.forecasters), 1), "half": 0}.get(missing, 1)
    enough = found.counts[events] >= needed
    if not enough.all():
        why = "with an empty forecast" if missing == "skip" else "that no one forecast"
        notes.append(f"Left out {(~enough).sum():,} {why}: {places(events[~enough])}.")
    if not enough.any() or not found.forecasters:
        raise InputError(" ".join(["No event has both forecasts and an outcome.", *notes]))
    found = select(found, events[enough])
    found = _filled(found, notes) if missing == "half" else _without_idle(found, notes)
    return replace(found, notes=tuple(notes))
