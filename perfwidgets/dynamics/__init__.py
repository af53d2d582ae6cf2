"""Learning, games and regret: appendix D of Oesterheld et al. (2023).

`METHODS` holds the names of the learners that `basins` runs, and `AGENTS` those of the agents that
`scripted_reports` plays.
"""

from .agents import AGENTS, scripted_reports
from .game import Position, best_response_play, gradient_play, leader_game, oracle_game
from .hindsight import Regret, Steady, regret, run_agent, steady_regret
from .learning import (
    METHODS,
    Basins,
    LocalConvergence,
    basins,
    gradient_ascent,
    local_convergence,
    online_learning,
    repeated_risk_minimisation,
)
from .path import Path
from .tuning import Tuning, tune

__all__ = [
    "AGENTS",
    "METHODS",
    "Basins",
    "LocalConvergence",
    "Path",
    "Position",
    "Regret",
    "Steady",
    "Tuning",
    "basins",
    "best_response_play",
    "gradient_ascent",
    "gradient_play",
    "leader_game",
    "local_convergence",
    "online_learning",
    "oracle_game",
    "regret",
    "repeated_risk_minimisation",
    "run_agent",
    "scripted_reports",
    "steady_regret",
    "tune",
]
