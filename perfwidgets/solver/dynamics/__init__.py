"""Learning, games and regret: appendix D of Oesterheld et al. (2023)."""

from .game import Position, best_response_play, oracle_game
from .learning import (
    Basins,
    LocalConvergence,
    basins,
    gradient_ascent,
    local_convergence,
    online_learning,
    repeated_risk_minimisation,
)
from .path import Path
from .regret import Regret, regret, run_agent

__all__ = [
    "Basins",
    "LocalConvergence",
    "Path",
    "Position",
    "Regret",
    "basins",
    "best_response_play",
    "gradient_ascent",
    "local_convergence",
    "online_learning",
    "oracle_game",
    "regret",
    "repeated_risk_minimisation",
    "run_agent",
]
