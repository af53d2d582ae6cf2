"""Judging a design in a world: its accuracy, its steering and its cost."""

import math
from dataclasses import dataclass
from types import MappingProxyType

import numpy as np

from ..core.rounding import resolved
from ..core.simplex import Array, distance, grid, on_tangent
from ..rules import ScoringRule
from ..solver.fixed_points import fixed_points
from .designs import endings
from .worlds import World

LIMITS = MappingProxyType({"inaccuracy": 0.06, "steering": 0.1, "cost": 25, "stakes": 1000})
"""The most of each measure that passes. They are a choice, not a result."""


@dataclass(frozen=True, eq=False)
class Report:
    """A design's worst ending in a world, as `audit` returns it.

    Attributes
    ----------
    design : str
        Which of `DESIGNS` was audited.
    world : World
        Where it was tried.
    forecast : ndarray of shape (n,), or None
        What it publishes. If nothing ties it to a forecast, the next two are NaN.
    inaccuracy : float
        ‖forecast − f(forecast)‖.
    steering : float
        How much further f(forecast) is from the unpublished odds than the nearest fixed point is;
        0 if it is no further, or if there is no fixed point.
    cost : float
        How many forecasts are made for the one that is used.
    stakes : float
        The rule's largest curvature over its smallest, on a grid that reaches halfway from the
        centre to the edge.
    trouble : str
        Why there is no forecast; empty if there is one.
    """

    design: str
    world: World
    forecast: Array | None
    inaccuracy: float
    steering: float
    cost: float
    stakes: float
    trouble: str = ""

    @property
    def faults(self) -> tuple[str, ...]:
        """The measures that are over their `LIMITS`, the furthest over first."""
        shares = {name: getattr(self, name) / most for name, most in LIMITS.items()}
        return tuple(sorted((k for k in shares if shares[k] > 1), key=lambda k: -shares[k]))

    @property
    def passed(self) -> bool:
        """Whether there is a forecast, and no fault."""
        return not (self.trouble or self.faults)


def _stakes(rule: ScoringRule, n: int) -> float:
    hessians = on_tangent(rule.hessian((grid(n, 20 if n <= 3 else 2) + 1 / n) / 2))
    curvatures = np.linalg.eigvalsh(hessians[np.isfinite(hessians).all(axis=(1, 2))])
    return float(curvatures.max() / curvatures.min()) if curvatures.min() > 0 else math.inf


def audit(design: str, rule: ScoringRule, world: World) -> Report:
    """Judge a design in a world against the `LIMITS`, and return the `Report`.

    Of several forecasts that it might publish, the one that does worst against the limits counts.

    Parameters
    ----------
    design : str
        One of `DESIGNS`; see `endings`.
    rule : ScoringRule
        It must be strictly proper.
    world : World
        One of `TEST_WORLDS`, or your own.

    Examples
    --------
    >>> from perfwidgets import maps, rules
    >>> strike = World(maps.Affine((0.7, 0.3), 0.3), unpublished=(0.5, 0.5))
    >>> round(audit("counterfactual", rules.Brier(), strike).inaccuracy, 4)
    0.198
    """
    ending, stakes = endings(design, rule, world), _stakes(rule, world.f.n)
    if ending.trouble:
        return Report(design, world, None, math.nan, math.nan, ending.cost, stakes, ending.trouble)
    beliefs, odds = world.f(ending.forecasts), np.array(world.unpublished)
    honest = fixed_points(world.f).nearest(odds)
    needed = math.inf if honest is None else float(distance(honest, odds))
    errors = resolved(distance(ending.forecasts, beliefs))
    steering = resolved(np.maximum(distance(beliefs, odds) - needed, 0))
    k = np.maximum(errors / LIMITS["inaccuracy"], steering / LIMITS["steering"]).argmax()
    measures = float(errors[k]), float(steering[k]), ending.cost, stakes
    return Report(design, world, ending.forecasts[k], *measures)
