"""Response maps: f(p) is the distribution of outcomes once the report p is public.

To make a map of your own, see `perfwidgets.ResponseMap`, which also has the methods of these.
"""

from .base import ResponseMap
from .builtin import Affine, Bandwagon, BankRun, Linear, PiecewiseLinear

__all__ = ["Affine", "Bandwagon", "BankRun", "Linear", "PiecewiseLinear", "ResponseMap"]
