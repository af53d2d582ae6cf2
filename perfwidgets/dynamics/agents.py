"""Scripted agents in the bank run, which show what having no regret does and does not require."""

import numpy as np

from ..core.errors import InputError
from ..core.inputs import as_count
from ..core.simplex import Array, binary
from ..maps import BankRun
from ..rules import ScoringRule
from ..solver.optimum import solve
from .path import MAX_STEPS

AGENTS = (
    "converges",
    "alternates",
    "manipulates",
    "lies ever more rarely",
    "lies in doubling blocks",
)


def scripted_reports(agent: str, rule: ScoringRule, rounds: int) -> Array:
    """Return the reports, shaped (rounds, 2), of an agent in the bank run, for `regret` to judge.

    The agents show what having no regret does and does not require. The stable honest reports are
    p1 = 0.9 and 0.1.

    Parameters
    ----------
    agent : str
        One of `AGENTS`. In round t, counted from 1:

        - `"converges"` says 0.9 − 0.2/t^0.7.
        - `"alternates"` says 0.9 and 0.1 in turn.
        - `"manipulates"` always gives the rule's optimal report. No other agent uses the rule.
        - `"lies ever more rarely"` says 0.3 when t is a square, and otherwise 0.9.
        - `"lies in doubling blocks"` says 0.9 and 0.3 in turn, for 1, 2, 4, … rounds.
    rounds : int
        How many reports to make, from 1 to a million.
    """
    t = np.arange(1, as_count(rounds, "rounds", 1, MAX_STEPS) + 1)
    match agent:
        case "converges":
            return binary(0.9 - 0.2 / t**0.7)
        case "alternates":
            return binary(np.where(t % 2 == 0, 0.1, 0.9))
        case "manipulates":
            return np.tile(solve(rule, BankRun()).report, (rounds, 1))
        case "lies ever more rarely":
            return binary(np.where(np.sqrt(t) % 1 == 0, 0.3, 0.9))
        case "lies in doubling blocks":
            return binary(np.where(np.log2(t).astype(int) % 2 == 1, 0.3, 0.9))
    raise InputError(f"The agent is one of {AGENTS}, not {agent!r}.")
