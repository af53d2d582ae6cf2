"""The rule and the maps that the lessons keep coming back to."""

from ... import maps, rules

BRIER, BANK = rules.Brier(), maps.BankRun()
STRIKE = maps.Affine((0.7, 0.3), 0.3)
CANDIDATES = ("A", "B", "C")


def affine(fixed_point: float, slope: float) -> maps.Affine:
    """Return the two-outcome affine map whose fixed point is given in p1."""
    return maps.Affine((fixed_point, 1 - fixed_point), slope)
