"""Random linear maps (section 7.2). No draw is dropped."""

import numpy as np
import pandas as pd

from ..core.inputs import as_count, as_outcome_count
from ..core.progress import Progress, no_progress
from ..core.simplex import Array, Seed, dot, on_tangent
from ..maps import Linear
from ..rules import Brier, ScoringRule
from ..rules.base import as_rule
from ..solver import quadratic
from ..solver.bounds import error_ratio, worst_case_ratio
from ..solver.optimum import solve

MAX_DRAWS = 10_000_000
_COLUMNS = (
    "operator_norm",
    "inaccuracy",
    "distance_to_fixed_point",
    "fixed_point_to_uniform",
    "report_to_uniform",
    "score",
    "local_bound",
    "inaccuracy_bound",
    "distance_bound",
)


def random_matrices(n: int = 5, draws: int = 1000, seed: Seed = 0) -> Array:
    """Draw (draws, n, n) matrices with columns uniform on the simplex.

    For the same seed, matrix k is the map of row k in `random_linear_maps`.
    """
    shape = (as_count(draws, "draws", 1, MAX_DRAWS), as_outcome_count(n), n)
    weights = np.random.default_rng(seed).standard_exponential(shape)
    return weights / np.einsum("mij->mj", weights)[:, None]


def random_linear_maps(
    n: int = 5,
    draws: int = 1000,
    seed: Seed = 0,
    rule: ScoringRule | None = None,
    progress: Progress = no_progress,
) -> pd.DataFrame:
    """Solve random maps p ↦ Ap under a rule (Brier by default); return one row for each.

    `local_bound` is Theorem 3 at the report. `inaccuracy_bound` is L times the rule's worst ratio,
    which may be ∞, and `distance_bound` is that over 1 − L, or NaN if L ≥ 1. `attrs["exact"]` says
    whether the optima are exact, as they are for Brier with up to 14 outcomes.
    """
    rule = as_rule(Brier() if rule is None else rule, as_outcome_count(n))
    exact = type(rule) is Brier and n <= quadratic.MAX_EXACT_OUTCOMES
    table = np.empty((len(_COLUMNS), as_count(draws, "draws", 1, MAX_DRAWS)))
    rng, ratio = np.random.default_rng(seed), worst_case_ratio(rule, n).value
    chunk = max(50_000 // 2**n, 1) if exact else 4
    for start in range(0, draws, chunk):
        progress(start / draws)
        matrices = random_matrices(n, min(chunk, draws - start), rng)
        if exact:
            reports = quadratic.best_reports(matrices)
        else:
            reports = np.array([solve(rule, Linear(matrix)).report for matrix in matrices])
        table[:, start : start + chunk] = _measure(rule, matrices, reports, ratio)
    frame = pd.DataFrame(table.T, columns=list(_COLUMNS), copy=False)
    frame.attrs["exact"] = exact
    return frame.rename_axis("draw")


def _measure(rule: ScoringRule, matrices: Array, reports: Array, ratio: float) -> list[Array]:
    n = matrices.shape[-1]
    beliefs = np.einsum("mij,mj->mi", matrices, reports)
    # Every entry is positive, so the fixed point is the one solution of (I − A + 11ᵀ)p = 1.
    fixed = np.linalg.solve(np.eye(n) + 1 - matrices, np.ones((1, n, 1)))[..., 0]
    slopes = on_tangent(matrices)
    norm = np.sqrt(np.linalg.eigvalsh(slopes.swapaxes(1, 2) @ slopes)[:, -1])
    gaps = (reports - beliefs, reports - fixed, fixed - 1 / n, reports - 1 / n)
    lengths = [np.sqrt(dot(gap, gap)) for gap in gaps]
    local = lengths[-1] if type(rule) is Brier else error_ratio(rule, reports)
    score, room = rule.raw_expected_score(reports, beliefs), np.where(norm < 1, 1 - norm, np.nan)
    return [norm, *lengths, score, norm * local, norm * ratio, norm * ratio / room]
