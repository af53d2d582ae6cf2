"""The oracle game: one player reports p, and another models the world with q."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..core.inputs import as_count, as_number, as_point
from ..core.progress import no_progress
from ..core.rounding import denoised
from ..core.simplex import Array, distance, project
from ..maps import ResponseMap
from ..maps.base import as_map
from ..rules import ScoringRule
from ..rules.base import as_rule, as_strict_rule
from ..solver.gradient import accuracy_term
from ..solver.optimum import Solution
from .path import MAX_STEPS, Path, follow
from .rest import short_of_fixed_point


@dataclass(frozen=True, eq=False)
class Position:
    """A pair of moves in the oracle game. In each array, the reporter comes before the modeller.

    Attributes
    ----------
    moves : ndarray, shape (2, n)
        The report p and the model q.
    payoffs : ndarray, shape (2,)
        Their expected scores, S(p, q) and S(q, f(p)).
    best_responses : ndarray, shape (2, n)
        What each would do best to play instead.
    gains : ndarray, shape (2,)
        How much more that would earn, 0 or above.
    equilibrium : bool
        Whether neither has a reason to move, up to rounding.
    """

    moves: Array
    payoffs: Array
    best_responses: Array
    gains: Array
    equilibrium: bool


def oracle_game(rule: ScoringRule, f: ResponseMap, report: ArrayLike, model: ArrayLike) -> Position:
    """Judge a `Position` in which the reporter earns S(p, q), and the modeller earns S(q, f(p)).

    Both move at once, so their best responses are q and f(p). Under a strictly proper rule the
    equilibria are the fixed points (Proposition 6). `leader_game` lets the reporter move first.

    Parameters
    ----------
    report : array_like, shape (n,)
        The reporter's move p, which the world responds to.
    model : array_like, shape (n,)
        The modeller's move q, which the reporter is scored against.

    Examples
    --------
    >>> from perfwidgets import maps, rules
    >>> oracle_game(rules.Brier(), maps.BankRun(), (0.6, 0.4), (0.6, 0.4)).equilibrium
    True
    """
    as_rule(rule, as_map(f).n)
    moves = np.array(
        [as_point(f.as_report(report)), as_point(f.as_report(model, "model"), name="model")]
    )
    responses = np.array([moves[1], f(moves[0])])
    payoffs = rule.expected_score(moves, responses)
    honest = rule.centred.potential(responses)
    gains = np.maximum(denoised(honest - rule.centred.expected_score(moves, responses), honest), 0)
    settled = distance(moves, responses) < 1e-8 if rule.strict else gains <= 1e-9 * rule.span(f.n)
    return Position(moves, payoffs, responses, gains, bool(settled.all()))


def leader_game(solution: Solution, report: ArrayLike) -> Position:
    """Judge the `Position` in which the report is made first, and the modeller answers f(p).

    The reporter's best move is then the performative optimum, rather than a fixed point.

    Parameters
    ----------
    solution : Solution
        From `perfwidgets.solve`. It supplies the rule, the map and the optimum.
    report : array_like, shape (n,)
        The reporter's move p.
    """
    after = oracle_game(solution.rule, solution.f, report, solution.f(report))
    best, own = solution.rule.centred.expected_score(
        [solution.report, after.moves[0]], [solution.belief, after.moves[1]]
    )
    gain = max(float(denoised(best - own, best)), 0)
    responses = np.array([solution.report, after.moves[1]])
    return Position(after.moves, after.payoffs, responses, np.array([gain, 0]), gain == 0)


def best_response_play(
    rule: ScoringRule,
    f: ResponseMap,
    report: ArrayLike,
    model: ArrayLike,
    steps: int = 50,
    simultaneous: bool = True,
) -> tuple[Path, Path]:
    """Play the oracle game by best responses, p ← q and q ← f(p). Return the `Path` of p and of q.

    Parameters
    ----------
    rule : ScoringRule
        It must be strictly proper.
    report : array_like, shape (n,)
        The reporter's first move p.
    model : array_like, shape (n,)
        The modeller's first move q.
    steps : int
        How often each responds, from 1 to a million.
    simultaneous : bool
        Whether both answer the other's previous move. If not, the modeller responds first, and the
        reporter copies the new model.
    """
    as_strict_rule(rule, as_map(f).n)
    p, q = (
        [np.array(as_point(f.as_report(report)))],
        [np.array(as_point(f.as_report(model, "model"), name="model"))],
    )
    for _ in range(as_count(steps, "steps", 1, MAX_STEPS)):
        q.append(f.raw_belief(p[-1]))
        p.append(q[-2] if simultaneous else q[-1])
    pulled = short_of_fixed_point(f, np.array([p[-1], q[-1]])).tolist()
    return Path(np.array(p), pulled=pulled[0]), Path(np.array(q), pulled=pulled[1])


def gradient_play(
    rule: ScoringRule,
    f: ResponseMap,
    start: ArrayLike,
    steps: int = 50,
    rate: float = 0.1,
    catch_up: float = 1,
) -> tuple[Path, Path]:
    """Play the oracle game with a reporter who climbs S(p, q). Return the `Path` of p and of q.

    Parameters
    ----------
    start : array_like, shape (n,)
        The first move of both players.
    steps : int
        The number of updates, from 1 to a million.
    rate : float
        What the reporter's gradient is multiplied by, above 0.
    catch_up : float
        The share of the way to f(p) that the modeller covers before each step, from 0 to 1. At 1,
        the reporter's steps are the stop-gradient's (Proposition 7).
    """
    as_rule(rule, as_map(f).n)
    rate = as_number(rate, "The rate", 0, strict=True)
    catch_up = as_number(catch_up, "catch_up", 0, 1)
    models = [np.array(as_point(f.as_report(start)))]

    def update(t: int, p: Array) -> Array:
        models.append(models[-1] + catch_up * (f.raw_belief(p) - models[-1]))
        return project(p + rate * accuracy_term(rule, p, models[-1]))

    pulled = partial(short_of_fixed_point, f)
    reports = follow(update, pulled, models[0], steps, no_progress)
    models += models[-1:] * (len(reports.reports) - len(models))
    return reports, replace(reports, reports=np.array(models))
