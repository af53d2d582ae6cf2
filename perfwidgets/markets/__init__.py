"""Prediction markets: section D.5 of Oesterheld et al. (2023).

Each trader k reports pₖ and holds a share wₖ of the capital. The world responds to the price
Σ wₖpₖ, and each trader is scored on their own report.

`rival_pay`, `challenge` and `rival_equilibria` are for another game, in which two forecasters are
each paid their own score less the other's. Zero-sum scoring is from Hudson (2024); this
version of it is ours.
"""

from .equilibrium import Equilibria, Equilibrium, equal_traders, equilibria
from .responses import best_response
from .rivals import Challenge, challenge, rival_equilibria, rival_pay

__all__ = [
    "Challenge",
    "Equilibria",
    "Equilibrium",
    "best_response",
    "challenge",
    "equal_traders",
    "equilibria",
    "rival_equilibria",
    "rival_pay",
]
