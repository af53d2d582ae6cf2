"""Proper scoring rules, each defined by its convex function G. Scores are rewards.

The expected score of report p under belief q is S(p, q) = G(p) + g(p)·(q − p), where g is the
gradient of G (Gneiting and Raftery; Theorem 1 in Oesterheld et al. 2023).

To make a rule of your own, see `perfwidgets.ScoringRule`, which also has the methods of these.
"""

from .base import ScoringRule
from .builtin import Beta, Brier, Exponential, Log, Power, Spherical
from .triangular import Triangular

__all__ = ["Beta", "Brier", "Exponential", "Log", "Power", "ScoringRule", "Spherical", "Triangular"]
