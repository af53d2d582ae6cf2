"""The lessons' panels. Each function returns a new `Lab`."""

from .performative.affine_worlds import slope_map, worst_cases
from .performative.choosing import choose_a_fixed_point
from .performative.designing import design, stakes, tune_k
from .performative.dishonesty import beat_the_fixed_point, random_worlds
from .performative.error_bounds import error_ratio, hunt, ramp
from .performative.linear_worlds import random_maps
from .performative.moving_world import bend_the_map, two_pulls, world
from .performative.no_regret import agents, steady_report
from .performative.proper_rules import tangent, try_to_lie
from .performative.races import race
from .performative.stability import basins, local_convergence, oracle_game
from .performative.three_outcomes import adversary
from .performative.traders import many_traders, market
from .selfish.adversary_game import be_the_adversary
from .selfish.lower_bounds import attacks
from .selfish.majority import hidden_markov, rounds
from .selfish.open_problems import guarantees, shares, three_way_report
from .selfish.own_forecasts import your_forecasts
from .selfish.ratings import pollster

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
