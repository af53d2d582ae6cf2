"""Response maps made from a user's Python function."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..core.callables import call, name_of
from ..core.errors import InputError
from ..core.inputs import as_outcome_count, printable, show
from ..core.sampling import probe
from ..core.simplex import Array, binary, total
from .base import ResponseMap

_TOLERANCE = 1e-6  # wide enough for a model that works in single precision


def checked_beliefs(reports: Array, beliefs: Array) -> Array:
    """Return the beliefs if all are distributions; otherwise name a report where one is not."""
    miss = np.abs(total(beliefs) - 1)
    lowest = beliefs.min(initial=0)
    if lowest >= -_TOLERANCE and miss.max(initial=0) <= _TOLERANCE:
        return beliefs if lowest == 0 else beliefs.clip(0, 1)
    fault = np.nan_to_num(np.maximum(miss, -beliefs.min(axis=-1)), nan=np.inf)
    worst = np.unravel_index(fault.argmax(), fault.shape)
    p, q = reports[worst], beliefs[worst]
    if not np.isfinite(q).all():
        problem = "which is not a finite number" if len(q) == 2 else "which is not all finite"
    elif miss[worst] > _TOLERANCE:
        problem = f"which sums to {q.sum():.7g}"
    else:
        problem = "which leaves the simplex"
    raise InputError(
        f"At the report {show(p)} the map gives {show(q, 7)}, {problem}. "
        "It must give probabilities from 0 to 1 that sum to 1."
    )


@dataclass(frozen=True, repr=False)
class FunctionMap(ResponseMap):
    """See `ResponseMap.from_function`. Nothing is cached: the function may read a variable."""

    fn: Callable[[Any], Any]
    n: int = field(default=2)
    vectorized: bool = False

    def __post_init__(self) -> None:
        self._store(n=as_outcome_count(self.n))
        self.raw_belief(probe(self.n))

    @property
    def name(self) -> str:
        return name_of(self.fn)

    def __repr__(self) -> str:
        return printable(f"<map from a {self.name}, {self.n} outcomes>")

    def to_code(self) -> str:
        raise InputError(
            f"The map is a {self.name}, which cannot be written out. "
            "Share the cell that defines it, or type it as a formula."
        )

    def _values(self, reports: Array) -> Array:
        return call(self.fn, reports, (self.n,), self.vectorized)

    def raw_belief(self, p: Array) -> Array:
        reports = p.reshape(-1, self.n)
        return checked_beliefs(reports, self._values(reports)).reshape(p.shape)


class BinaryFunctionMap(FunctionMap):
    """See `ResponseMap.from_binary`."""

    def _values(self, reports: Array) -> Array:
        return binary(call(self.fn, reports[:, 0].clip(0, 1), (), self.vectorized))
