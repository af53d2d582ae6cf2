"""A copy of a user's function that goes on seeing its variables as they are now."""

from contextlib import suppress
from copy import copy
from types import CellType, CodeType, FunctionType
from typing import Any

import numpy as np

_MOST_COPIED = 100_000
"""A longer array, list or dict is shared and not copied."""


def _names(code: CodeType) -> set[str]:
    inner = (_names(part) for part in code.co_consts if isinstance(part, CodeType))
    return set(code.co_names).union(*inner)


def snapshot(fn: Any) -> Any:
    """Copy a function with the variables that it reads, and the helpers defined beside it.

    Objects with attributes stay shared, so a change inside one still shows through.
    """
    if not isinstance(fn, FunctionType):
        return fn
    home, done = fn.__globals__, dict[FunctionType, FunctionType]()

    def kept(value: Any) -> Any:
        if isinstance(value, FunctionType) and value.__globals__ is home:
            return done.get(value) or copied(value)
        if isinstance(value, np.ndarray | list | dict):
            size = value.size if isinstance(value, np.ndarray) else len(value)
            return copy(value) if size <= _MOST_COPIED else value
        return value

    def copied(old: FunctionType) -> FunctionType:
        scope: dict[str, Any] = {
            name: home[name] for name in ("__builtins__", "__name__", "__package__") if name in home
        }
        cells = tuple(CellType() for _ in old.__closure__ or ())
        new = done[old] = FunctionType(old.__code__, scope, old.__name__, None, cells)
        new.__defaults__ = old.__defaults__ and tuple(map(kept, old.__defaults__))
        new.__kwdefaults__ = old.__kwdefaults__
        vars(new).update(vars(old))
        scope.update({name: kept(home[name]) for name in _names(old.__code__) if name in home})
        for cell, source in zip(cells, old.__closure__ or (), strict=True):
            with suppress(ValueError):  # a variable that has no value yet
                cell.cell_contents = kept(source.cell_contents)
        return new

    return copied(fn)
