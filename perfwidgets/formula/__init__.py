"""Typed mathematics. The text becomes a tree that NumPy evaluates; it is never executed."""

from .tokens import UnknownName
from .typed import Formula, with_limits

__all__ = ["Formula", "UnknownName", "with_limits"]
