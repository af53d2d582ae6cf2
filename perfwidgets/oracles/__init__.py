"""Five ways to build a predictor, and an audit of each. The audit and its worlds are ours.

`DESIGNS` holds the five names, which `endings` explains. `TEST_WORLDS` holds five two-outcome
worlds to try them in: Harvest, Bypass, Ballot, Rumour and Currency. `LIMITS` has the most of each
measure that passes: an inaccuracy of 0.06, steering of 0.1, a cost of 25 and stakes of 1,000. The
limits are a choice, not a result.
"""

from .auditing import LIMITS, Report, audit
from .designs import DESIGNS, Ending, endings
from .worlds import TEST_WORLDS, World

__all__ = ["DESIGNS", "LIMITS", "TEST_WORLDS", "Ending", "Report", "World", "audit", "endings"]
