"""Typed rules and maps. The text becomes a tree that NumPy evaluates; it is never executed."""

from .typed import FormulaMap, FormulaRule

__all__ = ["FormulaMap", "FormulaRule"]
