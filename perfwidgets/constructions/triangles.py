"""Three-outcome rules with a better guarantee than Brier's. These results are ours."""

import math

import numpy as np

from ..core.errors import InputError
from ..core.inputs import as_number, as_outcome_count
from ..core.sampling import sample
from ..core.simplex import grid
from ..rules import Brier, ScoringRule, Triangular
from ..rules.base import as_rule
from ..solver.bounds import worst_case_ratio
from .isolines import INRADIUS

FLOOR = INRADIUS
"""No twice-differentiable three-outcome rule has its largest ‖g‖/γ below this."""
_LOWEST = 0.43
_DESIGNS = {
    0.82: (0.01, 0.5, 0),
    0.7: (0.6519, 0.1601, 0.0348),
    0.6: (1.1445, 0.2957, 0.0815),
    0.55: (1.3905, 0.408, 0.098),
    0.53: (1.7621, 0.4793, 0),
    0.52: (1.9937, 0.5031, 0.0447),
    0.51: (2.4208, 0.535, 0.1319),
    0.5: (3.1303, 0.6077, 0.1905),
    0.49: (4.0851, 0.6878, 0.3374),
    0.48: (4.756, 0.6993, 0.6552),
    0.47: (5.3368, 0.6952, 0.9466),
    0.465: (6.769, 0.8652, 0.5988),
    0.46: (8.0386, 0.9438, 0.6036),
    0.455: (9.4678, 1.0048, 0.6685),
    0.45: (11.1515, 1.0543, 0.7773),
    0.445: (13.1782, 1.0935, 0.9257),
    0.44: (15.6873, 1.1232, 1.1168),
    0.435: (19.0759, 1.1455, 1.3601),
    _LOWEST: (25.0367, 1.1626, 1.7246),
}
"""K, bend and flare for some ratios. The first is nearly Brier. The others have the least
unevenness that SLSQP found among the rules that meet their ratio."""


def _design(ratio: float) -> Triangular:
    """Return the settings for a ratio, on a straight line between those of its neighbours."""
    ratios, settings = zip(*sorted(_DESIGNS.items()), strict=True)
    return Triangular(
        *(round(float(np.interp(ratio, ratios, x)), 4) for x in np.transpose(settings))
    )


def three_outcome_rule(ratio: float) -> ScoringRule:
    """Return a three-outcome rule whose optima have inaccuracy at most ratio·L, by Theorem 3.

    It is Brier if that will do. Otherwise it is a `rules.Triangular` that only just meets the
    ratio, since a lower ratio makes the stakes more uneven. That it does is found by the search of
    `worst_case_ratio`, and is not proved.

    Parameters
    ----------
    ratio : float
        The most that ‖g‖/γ may be, 0.43 or more. Brier's is 0.8165.

    Examples
    --------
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
    enough = max(known for known in _DESIGNS if known <= ratio)
    short = min(known for known in _DESIGNS if known > ratio)
    for _ in range(7 if enough < ratio else 0):
        middle = (short + enough) / 2
        if worst_case_ratio(_design(middle), 3).value <= ratio * (1 - 1e-6):
            enough = middle
        else:
            short = middle
    return _design(enough)


def unevenness(rule: ScoringRule, n: int | None = None) -> float:
    """Estimate a rule's largest curvature γ over its smallest, from a sample of reports.

    That is how much more the cheapest small lie costs at one belief than at another. It is 1 for
    Brier, and ∞ if γ is 0 or infinite on the sample, which includes faces.

    Parameters
    ----------
    n : int, optional
        The number of outcomes. By default it is the rule's own, or 3 for a rule that fits any
        number. With three, the sample is a grid of 1/120.
    """
    n = as_outcome_count(n or as_rule(rule).n or 3)
    curvatures = as_rule(rule, n).curvature(grid(3, 120) if n == 3 else sample(n).points)
    least = float(curvatures.min())
    return float(curvatures.max()) / least if least > 0 else math.inf
