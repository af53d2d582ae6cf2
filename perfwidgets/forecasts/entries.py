"""Forecasts on their way from a table's rows to a `Forecasts`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..core.simplex import Array, Indices, Mask
from .record import present


@dataclass(frozen=True)
class Entries:
    """Numbers as a table gives them: `counts` of them in each row, each by one of the `names`.

    `values` has a column for each option if the table has. `option` has a code for each entry if
    the table has a row for each option.
    """

    names: Sequence[str]
    counts: Indices
    who: NDArray[np.int32]
    values: Array
    option: Indices | None = None

    @classmethod
    def from_rows(cls, names: Sequence[str], reports: Array) -> "Entries":
        """Take the numbers that are not NaN from an array (rows, names)."""
        given, who = present(reports)
        values = reports if len(who) == reports.size else reports[given]  # spare a copy
        return cls(names, given.sum(axis=1), who, values.reshape(-1, 1))

    @property
    def rows(self) -> Indices:
        """The row of each entry, while they are in the table's order."""
        return np.repeat(np.arange(len(self.counts)), self.counts)

    def take(self, chosen: Indices | Mask, counts: Indices) -> "Entries":
        """Return some of the entries, in runs of new `counts`."""
        option = None if self.option is None else self.option[chosen]
        who, values = self.who[chosen], self.values[chosen]
        return replace(self, counts=counts, who=who, values=values, option=option)
