"""Typed mathematics. The text becomes a tree that NumPy evaluates; it is never executed."""

from .numbers import read_typed_number
from .tokens import UnknownName
from .typed import Formula, with_limits

__all__ = ["Formula", "UnknownName", "read_typed_number", "with_limits"]
