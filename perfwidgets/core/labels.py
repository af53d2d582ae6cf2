"""Reading a Series, a DataFrame or a dict by the names of the outcomes, not by position."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .errors import InputError
from .names import folded, listed


def labels_of(values: Any) -> tuple[str, ...]:
    """Return the labels along the last axis; none for plain numbers, or pandas' 0, 1, 2, …"""
    keys = list(values.keys()) if hasattr(values, "keys") else []
    return () if keys == list(range(len(keys))) else tuple(map(str, keys))


def order_of(labels: Sequence[str], outcomes: Sequence[str]) -> list[int] | None:
    """Return where each outcome is among the labels; None if they have no name in common."""
    have, wanted = ([folded(name) for name in names] for names in (labels, outcomes))
    if not set(have) & set(wanted):
        return None
    if any(have.count(name) != 1 for name in wanted):
        raise InputError(
            f"The labels are {listed(labels)}, but the outcomes are {listed(outcomes)}. "
            "Label each outcome once."
        )
    return [have.index(name) for name in wanted]


def by_name(values: Any, outcomes: Sequence[str] = ()) -> Any:
    """Put labelled values in the order of the outcomes. Others come back as they are."""
    order = order_of(labels_of(values), outcomes)
    if isinstance(values, Mapping):
        values = list(values.values())
    return values if order is None else np.asarray(values)[..., order]
