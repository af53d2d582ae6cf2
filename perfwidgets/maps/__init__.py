"""Response maps: f(p) is the distribution of outcomes once the report p is public."""

from .base import ResponseMap
from .builtin import Affine, Bandwagon, BankRun, Linear, PiecewiseLinear

__all__ = ["Affine", "Bandwagon", "BankRun", "Linear", "PiecewiseLinear", "ResponseMap"]
