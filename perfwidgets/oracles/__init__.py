"""Five ways to build a predictor, and an audit of each. The audit and its worlds are ours."""

from .auditing import LIMITS, Report, audit
from .designs import DESIGNS, Ending, endings
from .worlds import TEST_WORLDS, World

__all__ = ["DESIGNS", "LIMITS", "TEST_WORLDS", "Ending", "Report", "World", "audit", "endings"]
