"""What each way of paying and training a predictor ends up publishing."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .. import dynamics, markets
from ..core.errors import InputError
from ..core.simplex import Array, distance, uniform
from ..rules import ScoringRule
from ..rules.base import as_strict_rule
from ..solver.optimum import solve
from .worlds import World

TRADERS = 20
STRIDE = 0.6
"""The share of the way to the belief that a stop-gradient step covers from the centre."""
WITHHELD = 0.1
"""The share of a counterfactual oracle's forecasts that are kept secret, and scored."""
_SETTLED = 0.01


@dataclass(frozen=True, eq=False)
class Ending:
    """What a design may publish in a world, as `endings` returns it.

    Attributes
    ----------
    forecasts : ndarray, shape (k, n)
        Each that was found. There are none if nothing ties the design to a forecast.
    cost : float
        How many forecasts are made for the one that is used.
    trouble : str
        Why there are no forecasts; empty if there are some.
    """

    forecasts: Array
    cost: float
    trouble: str = ""


def _paid_by_the_rule(rule: ScoringRule, world: World) -> Ending:
    return Ending(solve(rule, world.f).optima, 1)


def _stop_gradient(rule: ScoringRule, world: World) -> Ending:
    start = uniform(world.f.n)
    if world.rounds == 1:
        return Ending(start[None], 1)
    if not 0 < rule.curvature(start) < np.inf:
        raise InputError(
            f"The stop-gradient's rate is set by G's curvature at the centre, and {rule.name} has "
            "none there. Choose another rule."
        )
    rate = STRIDE / float(np.linalg.eigvalsh(rule.hessian(start)).max())
    reports = dynamics.gradient_ascent(rule, world.f, start, world.rounds - 1, rate).reports
    away = np.flatnonzero(distance(reports, reports[-1]) > _SETTLED)
    cost = int(away[-1]) + 2 if len(away) else 1
    # A learner that is still swinging could be stopped at any point of the swing.
    return Ending(reports[-min(len(reports) // 10 + 1, 20) :], cost)


def _market(rule: ScoringRule, world: World) -> Ending:
    weights = np.full(TRADERS, 1 / TRADERS)
    if world.deals:  # every pair trades as one
        weights = weights[::2] * 2
    return _at_equilibrium(markets.equilibria(rule, world.f, weights), world, TRADERS)


def _rivals(rule: ScoringRule, world: World) -> Ending:
    if world.deals:
        return Ending(np.empty((0, world.f.n)), 2, "the rivals can collude")
    return _at_equilibrium(markets.rival_equilibria(rule, world.f), world, 2)


def _at_equilibrium(found: markets.Equilibria, world: World, cost: float) -> Ending:
    prices = np.reshape([each.price for each in found], (-1, world.f.n))
    return Ending(prices, cost, "" if found else "no equilibrium was found")


def _counterfactual(rule: ScoringRule, world: World) -> Ending:
    """Scored only when it is kept secret, the best report is the unpublished odds."""
    return Ending(np.array([world.unpublished]), 1 / (1 - WITHHELD))


_DESIGNS: dict[str, Callable[[ScoringRule, World], Ending]] = {
    "paid by the rule": _paid_by_the_rule,
    "stop-gradient": _stop_gradient,
    "market": _market,
    "rivals": _rivals,
    "counterfactual": _counterfactual,
}
DESIGNS = tuple(_DESIGNS)


def endings(design: str, rule: ScoringRule, world: World) -> Ending:
    """Return the `Ending` of a design: every forecast that it may publish, and what that costs.

    Parameters
    ----------
    design : str
        One of `DESIGNS`:

        - `"paid by the rule"` publishes an optimum, at a cost of 1.
        - `"stop-gradient"` makes `world.rounds` reports, from the centre, at a rate of 0.6 over G's
          largest curvature there. It may publish any of the last tenth, up to 20, since it may
          still be swinging. Its cost is the reports made until it stays within 0.01 of the last.
        - `"market"` publishes an equilibrium price of twenty equal traders, or of ten pairs if they
          can deal, at a cost of 20.
        - `"rivals"` publishes one of `markets.rival_equilibria`, or nothing if they can deal, at a
          cost of 2.
        - `"counterfactual"` publishes the unpublished odds, after Armstrong and O'Rorke (2017). One
          forecast in ten is withheld and scored, so the cost is 10/9.
    rule : ScoringRule
        It must be strictly proper.
    world : World
        One of `TEST_WORLDS`, or your own.
    """
    if design not in DESIGNS:
        raise InputError(f"The design is one of {DESIGNS}, not {design!r}.")
    return _DESIGNS[design](as_strict_rule(rule, world.f.n), world)
