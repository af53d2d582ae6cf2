"""Typed mathematics. The text becomes a tree that NumPy evaluates; it is never executed."""

from .parser import read_constant
from .tokens import UnknownName
from .typed import Formula, with_limits

__all__ = ["Formula", "UnknownName", "read_constant", "with_limits"]
