"""Events that are rows of one real event, such as the two candidates in a race."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ..core.simplex import Indices
from .notes import Notes
from .record import Forecasts, stored

_COMPARED = 8
"""So many of each event's forecasts are compared, to the nearest percentage."""


def _signatures(record: Forecasts) -> pd.DataFrame:
    """Return a hash of who erred by how much on each yes-or-no event on which people differ."""
    events, lengths = np.flatnonzero(record.sizes == 2), record.counts * stored(record.sizes)
    places = np.arange(min(record.counts.max(), _COMPARED))[:, None] % record.counts[events]
    said = record.chances[(np.cumsum(lengths) - lengths)[events] + places]
    who = record.who[(np.cumsum(record.counts) - record.counts)[events] + places]
    errors = (100 * np.abs(said - 1 + record.happened[events]) + 0.500001).astype(np.int64)
    hashes = pd.util.hash_array((errors + 101 * who).ravel()).reshape(who.shape).sum(axis=0)
    found = pd.DataFrame({"event": events, "hash": hashes, "happened": record.happened[events]})
    return found[(errors != errors[0]).any(axis=0)]


def _mirrored(record: Forecasts) -> Indices:
    """Return pairs (pairs, 2) in which the outcome and everyone's forecast are opposite.

    Coarse forecasts match by chance too, but then as often with the same outcome. So they count
    only if every event has its opposite, or opposites outnumber twins by two standard deviations.
    """
    events = _signatures(record)
    codes, distinct = pd.factorize(events["hash"])
    yes, no = (np.bincount(codes[events["happened"] == k], None, len(distinct)) for k in (0, 1))
    opposites, twins = yes @ no, (yes @ (yes - 1) + no @ (no - 1)) // 2
    by_chance = (yes != no).any() and opposites - twins < 2 * np.sqrt(opposites + twins)
    if by_chance or not opposites:
        return np.empty((0, 2), np.intp)
    events = events.assign(turn=events.groupby(["hash", "happened"]).cumcount())
    won, lost = (events[events["happened"] == k] for k in (0, 1))
    return won.merge(lost, on=["hash", "turn"])[["event_x", "event_y"]].to_numpy()


def find_groups(record: Forecasts, notes: Notes) -> Indices:
    """Join the `groups` that the owner named, where −1 is none, with the rows that are mirrored."""
    count, named = len(record.events), np.flatnonzero(record.groups >= 0)
    pairs = _mirrored(record)
    links = np.vstack([pairs, np.column_stack([named, count + record.groups[named]])])
    size = count + max(record.groups.max() + 1, 0)
    graph = coo_array((np.ones(len(links)), tuple(links.T)), (size, size))
    groups = pd.factorize(connected_components(graph, directed=False)[1][:count])[0]
    if len(pairs):
        first = " and ".join(repr(record.events[k][:60]) for k in sorted(pairs[0]))
        notes.append(f"{2 * len(pairs):,} events mirror each other in pairs, as {first} do.")
    if groups.max() + 1 < count:
        notes.append(f"Against luck, the {count:,} events count as {groups.max() + 1:,}.")
    return groups
