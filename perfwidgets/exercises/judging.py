"""What the questions of several lessons share."""

import numpy as np

from .. import maps, rules
from ..core.simplex import binary
from ..maps import ResponseMap
from ..rules import ScoringRule
from ..solver.optimum import Solution, solve
from ..widgets.base.text import apart, number

BRIER = rules.Brier()


def too_steep(f: ResponseMap, limit: float) -> str:
    """Return a complaint if a map's L is above the limit, and otherwise an empty string."""
    if f.lipschitz <= limit + 1e-7:
        return ""
    return f"L is {apart(f.lipschitz, limit)}. It must be at most {limit:g}."


def is_symmetric(rule: ScoringRule) -> bool:
    """Return whether a two-outcome rule's G is the same at p and at 1 − p."""
    heights = rule.centred.potential(binary(np.linspace(0, 1, 201)))
    return bool(np.abs(heights - heights[::-1]).max() <= 1e-9 * np.ptp(heights))


def inner_optimum(fixed: float, slope: float) -> Solution | None:
    """Return the Brier optimum of a straight-line world, if it is well away from both ends."""
    s = solve(BRIER, maps.Affine((fixed, 1 - fixed), slope))
    return s if s.report.min() > 0.02 else None


def line(fixed: float, slope: float) -> str:
    """Write a straight-line world."""
    return f"f(p) = {fixed} {'−' if slope < 0 else '+'} {abs(slope)}(p − {fixed})"


def pulls(fixed: float, slope: float) -> str:
    """Write the sum of Brier's two pulls in that world: 4(f − p) + slope × (4p − 2)."""
    return f"{number(4 * fixed * (1 - slope) - 2 * slope)} − {number(4 - 8 * slope)}p"


def raised(letter: str, power: int) -> str:
    """Write a letter to a power from 1 to 4."""
    return letter + ("", "²", "³", "⁴")[power - 1]
