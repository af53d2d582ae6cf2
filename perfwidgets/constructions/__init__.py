"""The maps and rules from the proofs in Oesterheld et al. (2023), for a rule of your choice."""

from ..solver.bounds import worst_case_ratio
from .adversary import Adversary, Fold, three_outcome_adversary
from .design import (
    Stakes,
    Trial,
    rule_for_distance,
    rule_for_inaccuracy,
    stakes,
    steep_map,
    try_design,
    worst_steep_world,
)
from .dishonesty import Beaten, Ranking, beat_fixed_point, ramp, rank_fixed_points
from .improper import Humped
from .worlds import SmoothCurve, random_world, random_worlds

__all__ = [
    "Adversary",
    "Beaten",
    "Fold",
    "Humped",
    "Ranking",
    "SmoothCurve",
    "Stakes",
    "Trial",
    "beat_fixed_point",
    "ramp",
    "random_world",
    "random_worlds",
    "rank_fixed_points",
    "rule_for_distance",
    "rule_for_inaccuracy",
    "stakes",
    "steep_map",
    "three_outcome_adversary",
    "try_design",
    "worst_case_ratio",
    "worst_steep_world",
]
