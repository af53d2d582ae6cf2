"""The maps and rules from the proofs in Oesterheld et al. (2023), for a rule of your choice.

`disc_adversary`, `three_outcome_rule`, `unevenness` and `FLOOR` are ours, not the paper's. `FLOOR`
is 1/√6: no twice-differentiable three-outcome rule has its largest ‖g‖/γ below that.
"""

from ..solver.bounds import worst_case_ratio
from .adversary import Adversary, Fold, three_outcome_adversary
from .design import (
    Stakes,
    Trial,
    forced_slopes,
    rule_for_distance,
    rule_for_inaccuracy,
    stakes,
    steep_map,
    try_design,
    worst_steep_world,
)
from .disc import DiscAdversary, Drift, disc_adversary
from .dishonesty import Beaten, Ranking, beat_fixed_point, ramp, rank_fixed_points
from .improper import Humped
from .isolines import Stretch, circle, highest_on_circle, isoline, straight_stretch
from .triangles import FLOOR, three_outcome_rule, unevenness
from .worlds import SmoothCurve, random_world, random_worlds

__all__ = [
    "FLOOR",
    "Adversary",
    "Beaten",
    "DiscAdversary",
    "Drift",
    "Fold",
    "Humped",
    "Ranking",
    "SmoothCurve",
    "Stakes",
    "Stretch",
    "Trial",
    "beat_fixed_point",
    "circle",
    "disc_adversary",
    "forced_slopes",
    "highest_on_circle",
    "isoline",
    "ramp",
    "random_world",
    "random_worlds",
    "rank_fixed_points",
    "rule_for_distance",
    "rule_for_inaccuracy",
    "stakes",
    "steep_map",
    "straight_stretch",
    "three_outcome_adversary",
    "three_outcome_rule",
    "try_design",
    "unevenness",
    "worst_case_ratio",
    "worst_steep_world",
]
