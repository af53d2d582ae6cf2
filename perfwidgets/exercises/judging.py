"""What the judges of several lessons share."""

from .. import maps, rules
from ..maps import ResponseMap
from ..widgets.base.text import number

BRIER = rules.Brier()
STRIKE = maps.Affine((0.7, 0.3), 0.3)


def too_steep(f: ResponseMap, limit: float) -> str:
    """Return a complaint if a map's L is above the limit, and otherwise an empty string."""
    if f.lipschitz <= limit + 1e-7:
        return ""
    return f"L is {number(f.lipschitz)}. It must be at most {limit:g}."
