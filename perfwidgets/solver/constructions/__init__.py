"""The maps and rules from the proofs in Oesterheld et al. (2023), for a rule of your choice."""

from ..bounds import worst_case_ratio
from .adversary import Adversary, Fold, three_outcome_adversary
from .design import Stakes, rule_for_distance, rule_for_inaccuracy, stakes, steep_map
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
    "worst_case_ratio",
]
