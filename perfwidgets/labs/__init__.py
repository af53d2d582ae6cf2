"""The lessons' panels. Each function returns a new `Lab`."""

from .adversary import adversary
from .attacks import attacks, be_the_adversary, guarantees
from .design import design, stakes, tune_k
from .dishonesty import beat_the_fixed_point, choose_a_fixed_point, ramp, random_worlds
from .forecasts import your_forecasts
from .learning import basins, local_convergence, oracle_game, race
from .majority import hidden_markov, rounds
from .markets import many_traders, market
from .pollster import pollster, shares, three_way_report
from .random_maps import random_maps
from .regret import agents, steady_report
from .scoring import tangent, try_to_lie
from .slopes import error_ratio, hunt, slope_map, worst_cases
from .world import bend_the_map, two_pulls, world

__all__ = [
    "adversary",
    "agents",
    "attacks",
    "basins",
    "be_the_adversary",
    "beat_the_fixed_point",
    "bend_the_map",
    "choose_a_fixed_point",
    "design",
    "error_ratio",
    "guarantees",
    "hidden_markov",
    "hunt",
    "local_convergence",
    "many_traders",
    "market",
    "oracle_game",
    "pollster",
    "race",
    "ramp",
    "random_maps",
    "random_worlds",
    "rounds",
    "shares",
    "slope_map",
    "stakes",
    "steady_report",
    "tangent",
    "three_way_report",
    "try_to_lie",
    "tune_k",
    "two_pulls",
    "world",
    "worst_cases",
    "your_forecasts",
]
