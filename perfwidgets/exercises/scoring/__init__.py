"""Exercises on proper rules and fixed points."""

from .choosing import best_honest_score, prefer_the_high_one, why_not_the_middle
from .dishonesty import break_even_slope, knife_edge, what_almost_surely_means
from .moving_world import best_report, how_inaccurate, mislead, self_defeating, why_not_honest
from .proper_rules import costly_lie, expected_brier, tangent_pay, why_convex

__all__ = [
    "best_honest_score",
    "best_report",
    "break_even_slope",
    "costly_lie",
    "expected_brier",
    "how_inaccurate",
    "knife_edge",
    "mislead",
    "prefer_the_high_one",
    "self_defeating",
    "tangent_pay",
    "what_almost_surely_means",
    "why_convex",
    "why_not_honest",
    "why_not_the_middle",
]
