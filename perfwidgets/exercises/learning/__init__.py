"""Exercises on learning, regret and markets."""

from .no_regret import poor_but_regretless, regret_of_the_optimum, what_no_regret_gives
from .stability import make_it_cycle, one_step, why_training_is_honest
from .traders import ask_the_minnow, five_traders, why_small_traders_are_honest

__all__ = [
    "ask_the_minnow",
    "five_traders",
    "make_it_cycle",
    "one_step",
    "poor_but_regretless",
    "regret_of_the_optimum",
    "what_no_regret_gives",
    "why_small_traders_are_honest",
    "why_training_is_honest",
]
