"""Three-outcome rules with a better guarantee than Brier's. These results are ours."""

import math

import numpy as np

from ..core.errors import InputError
from ..core.inputs import as_number
from ..core.simplex import grid
from ..rules import Brier, ScoringRule, Triangular
from ..rules.base import as_rule
from ..solver.bounds import worst_case_ratio
from .isolines import INRADIUS

FLOOR = INRADIUS
"""No twice-differentiable three-outcome rule has its largest ‖g‖/γ below this."""
_LOWEST = 0.43
_DESIGNS = np.array(
    [
        (0.01, 0.5, 0),
        (2, 0.486, 0.095),
        (3, 0.592, 0.19),
        (4, 0.608, 0.755),
        (6, 0.785, 0.732),
        (8, 0.942, 0.603),
        (12, 1.073, 0.841),
        (16, 1.126, 1.141),
        (20, 1.149, 1.424),
        (25, 1.162, 1.725),
        (30, 1.168, 1.97),
    ]
)
"""K, bend and flare. The first is nearly Brier; the others minimise the guarantee for their K."""


def _design(place: float) -> Triangular:
    rows = np.arange(len(_DESIGNS))
    return Triangular(*(round(float(np.interp(place, rows, x)), 4) for x in _DESIGNS.T))


def three_outcome_rule(ratio: float) -> ScoringRule:
    """Return a three-outcome rule whose optima have inaccuracy at most ratio·L, for ratio ≥ 0.43.

    It is Brier if that will do. Otherwise it is a `Triangular` rule that only just meets the ratio,
    as `worst_case_ratio` measures it, since a lower ratio makes the stakes more uneven.

    >>> round(worst_case_ratio(three_outcome_rule(0.5), 3).value, 2)
    0.5
    """
    ratio = as_number(ratio, "The ratio")
    if ratio < FLOOR:
        raise InputError(
            f"No twice-differentiable rule has a ratio below {FLOOR:.4f}, the radius of the "
            f"largest circle in the triangle, so {ratio:g} is out of reach. Ask for {_LOWEST} or "
            "more."
        )
    if ratio < _LOWEST:
        raise InputError(
            f"A ratio of {ratio:g} is too near the floor of {FLOOR:.4f}. At {_LOWEST} our rule's "
            f"stakes already differ by a factor of 10⁸. Ask for {_LOWEST} or more."
        )
    if ratio >= math.sqrt(2 / 3):
        return Brier()
    short, enough = 0.0, len(_DESIGNS) - 1.0
    while enough - short > 0.005:
        middle = (short + enough) / 2
        if worst_case_ratio(_design(middle), 3).value <= ratio * (1 - 1e-6):
            enough = middle
        else:
            short = middle
    return _design(enough)


def unevenness(rule: ScoringRule) -> float:
    """Return a three-outcome rule's largest curvature γ over its smallest, on a grid of 1/120.

    That is how much more the cheapest small lie costs at one belief than at another.
    """
    curvatures = as_rule(rule, 3).curvature(grid(3, 120))
    least = float(curvatures.min())
    return float(curvatures.max()) / least if least > 0 else math.inf
