"""Response maps made from a user's Python function."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self

from ..core.callables import call, name_of, require_repeatable
from ..core.errors import InputError
from ..core.inputs import as_outcome_count, printable
from ..core.sampling import probe
from ..core.simplex import Array, binary
from ..core.snapshots import snapshot
from .base import ResponseMap, checked_beliefs


@dataclass(frozen=True, repr=False)
class FunctionMap(ResponseMap):
    """See `ResponseMap.from_function`. Nothing is cached: the function may read a variable."""

    fn: Callable[[Any], Any]
    n: int = field(default=2)
    vectorized: bool = False
    _as_it_was = None

    def __post_init__(self) -> None:
        self._store(n=as_outcome_count(self.n))
        require_repeatable(self.raw_belief, probe(self.n), "The map")

    def snapshot(self) -> Self:
        return self._twin(_as_it_was=snapshot(self.fn))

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
        return call(self._as_it_was or self.fn, reports, (self.n,), self.vectorized)

    def raw_belief(self, p: Array) -> Array:
        reports = p.reshape(-1, self.n)
        return checked_beliefs(reports, self._values(reports)).reshape(p.shape)


class BinaryFunctionMap(FunctionMap):
    """See `ResponseMap.from_binary`."""

    def _values(self, reports: Array) -> Array:
        return binary(
            call(self._as_it_was or self.fn, reports[:, 0].clip(0, 1), (), self.vectorized)
        )
