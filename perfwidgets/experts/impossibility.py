"""The cases of Theorems 14 and 18, from chapter 5 of Schrijvers's thesis (5.17 to 5.30).

Each builds a sequence on which the vote loses more than twice what the best expert does. Replay a
run with "randomised" for Corollary 19.
"""

import numpy as np

from ..core.errors import InputError
from ..core.inputs import as_number
from ..core.progress import Progress, no_progress
from .adversaries import Hedge, as_split
from .builtin import Standard
from .game import Game
from .run import Run
from .updates import Rule, UpdateRule, update_rule

_ALIKE = 1e-7
"""Losses that differ by less count as equal: a searched report is good to about 1e-8."""


def against_truthful(
    rule: Rule,
    rounds: int = 10_000,
    eta: float = 0.01,
    progress: Progress = no_progress,
    *,
    split: str = "simulation",
) -> Run:
    """Run Theorem 14's instance, on which a truthful vote loses over twice what the best does.

    If the two kinds of confident miss cost clearly different amounts, two experts who always
    believe 0 and 1 suffice. Otherwise a hedger joins them, and an update that pays no more for
    saying ½ than for guessing is refused.

    Parameters
    ----------
    rounds, eta, split
        As in `worst_case`. `split` matters only if there is a hedger, and the loss treats the two
        outcomes alike at the reports 0 and 1.

    Returns
    -------
    Run
    """
    return _between(Game(rule, rounds, eta, progress), 0, 1, as_split(split))


def against_untruthful(
    rule: Rule | None = None,
    rounds: int = 10_000,
    eta: float = 0.01,
    margin: float = 0.01,
    progress: Progress = no_progress,
    *,
    split: str = "simulation",
) -> Run:
    """Run Theorem 18's instance for an update under which it pays to misreport.

    Under rounding, beliefs near ½ look like certainty. Otherwise the case depends on the
    rationality function ρ: where it fails to rise, and on which belief it turns into ½. If that is
    ½ itself, the instance is Theorem 14's, on two beliefs whose reports mirror each other.

    Parameters
    ----------
    rule : ScoringRule or UpdateRule
        The default is `Standard()`.
    rounds, eta
        As in `worst_case`.
    margin : float
        Under rounding, how far those beliefs are from ½: above 0, and at most ½. The ratio is
        2/(½ + margin) under the standard update.
    split : str
        As in `against_truthful`, if that is the instance.

    Returns
    -------
    Run
    """
    game, split = Game(Standard() if rule is None else rule, rounds, eta, progress), as_split(split)
    low, high = 0.5 - as_number(margin, "margin", 0, 0.5, strict=True), 0.5 + margin
    if game.update.rationality([0, low, high, 1]).tolist() == [0, 0, 1, 1]:
        return game.run(lambda t: game.oppose((0, high) if game.vote((0, 1)) else (low, 1)))
    beliefs = np.linspace(0, 1, 1001)
    said = game.update.rationality(beliefs)
    widths = np.where(said[:, None] >= said, beliefs - beliefs[:, None], 0)
    if widths.max() > 0:
        first, second = beliefs[list(np.unravel_index(widths.argmax(), widths.shape))]
        return _hide(game, float(first), float(second))
    if said[0] >= 0.5 or said[-1] <= 0.5:  # the vote never changes, and one expert is perfect
        return game.run(lambda t: game.oppose((0, 1)))
    if said[len(said) // 2] != 0.5:  # a lone expert reports on the wrong side of ½
        misread = (_belief_behind(game.update, 0.5) + 0.5) / 2
        return game.run(lambda t: game.oppose((misread,)))
    if said[0] >= 1 - said[-1]:
        return _between(game, 0, _belief_behind(game.update, 1 - said[0]), split)
    return _between(game, _belief_behind(game.update, 1 - said[-1]), 1, split)


def against(
    rule: Rule, rounds: int = 10_000, eta: float = 0.01, progress: Progress = no_progress
) -> Run:
    """Run `against_truthful` or `against_untruthful`, whichever suits the update.

    Parameters
    ----------
    rounds, eta
        As in `worst_case`.

    Returns
    -------
    Run
        For Corollary 19, call its `replay("randomised")`.

    Examples
    --------
    >>> from perfwidgets import experts
    >>> round(experts.against(experts.Standard(), rounds=1000).ratio, 2)
    3.92
    """
    attack = against_truthful if update_rule(rule).truthful else against_untruthful
    return attack(rule, rounds, eta, progress=progress)


def against_level(
    rule: Rule,
    low: float,
    high: float,
    rounds: int = 10_000,
    eta: float = 0.01,
    progress: Progress = no_progress,
) -> Run:
    """Run Theorem 18's first case, on two beliefs of your choice whose reports do not rise.

    The ratio is at least 2 + high − low.

    Parameters
    ----------
    low, high : float
        Beliefs with 0 ≤ low < high ≤ 1. They are refused unless ρ(low) ≥ ρ(high), where ρ is the
        update's `rationality`.
    rounds, eta
        As in `worst_case`.

    Returns
    -------
    Run
    """
    game = Game(rule, rounds, eta, progress)
    high = as_number(high, "high", as_number(low, "low", 0, 1), 1, strict=True)
    first, second = game.update.rationality([low, high])
    if first < second:
        raise InputError(
            f"The beliefs {low:g} and {high:g} are reported as {first:.4g} and {second:.4g}. "
            "Choose two for which the report does not rise."
        )
    return _hide(game, low, high)


def _hide(game: Game, low: float, high: float) -> Run:
    """One expert's belief leans towards each outcome, and their report does not show it."""
    steady = 1 - (low + high) / 2
    return game.run(lambda t: game.oppose((steady, low if game.vote((steady, high)) else high)))


def _belief_behind(update: UpdateRule, report: float) -> float:
    """Invert a rising ρ."""
    low, high = 0.0, 1.0
    for _ in range(5):
        beliefs = np.linspace(low, high, 257)
        k = min(max(int((update.rationality(beliefs) < report).sum()), 1), 256)
        low, high = beliefs[k - 1 : k + 1].tolist()
    return high


def _between(game: Game, low: float, high: float, split: str) -> Run:
    """Run Theorem 14's cases on the losses of what experts believing `low` and `high` report."""
    reports = game.update.rationality([low, 0.5, high])
    (hit0, hedge0, miss0), (miss1, hedge1, hit1) = (game.update.loss(reports, r) for r in (0, 1))
    least, most = sorted([miss0 - hit0, miss1 - hit1])
    lead = (hit0 + miss0 + hit1 + miss1) / 2 - hedge0 - hedge1
    gap = round(float(lead / (least + most)), 10) if most > 0 else 0
    if most - least > max(gap * least, _ALIKE):  # this instance's ratio is 1 + most/least
        return game.run(lambda t: game.oppose((low, high)))
    if gap <= 0:
        raise InputError(
            f"{game.update.name} pays no more for saying ½ than for guessing, so it is not "
            "strictly truthful, and Theorem 14 does not cover it."
        )
    hedge = Hedge(game, low, high)
    semi_symmetric = max(abs(hit0 - hit1), abs(miss0 - miss1)) <= _ALIKE
    return hedge.planned(gap, split) if semi_symmetric else hedge.watching()
