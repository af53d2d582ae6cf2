"""Reports at which the pulls on every trader balance: the candidates for an equilibrium."""

from collections.abc import Iterator

import numpy as np

from ..core.simplex import Array, on_tangent, project, tangent_basis, tangent_part, total
from ..maps import ResponseMap
from ..maps.singular import around
from ..rules import ScoringRule
from ..solver.gradient import accuracy_term, influence_term

_SHARES = np.linspace(0, 1, 33)


def _local_step(
    rule: ScoringRule,
    f: ResponseMap,
    weights: Array,
    capital: Array,
    p: Array,
    slopes: Array | None,
) -> Array:
    """Move reports, shaped (starts, groups, n), to where accuracy and influence would balance."""
    price, basis = (capital @ p)[:, None], tangent_basis(f.n)
    jacobian = f.raw_jacobian(price) if slopes is None else slopes[:, None]
    influence = influence_term(rule, p, weights[:, None, None] * jacobian)
    gradient = np.nan_to_num(accuracy_term(rule, p, f.raw_belief(price)) + influence)
    with np.errstate(all="ignore"):
        hessian = on_tangent(rule.raw_hessian(p))
    unit = rule.span(f.n) or 1
    hessian = np.where(np.isfinite(hessian), hessian, 1e12 * unit)
    size = np.trace(hessian, axis1=-2, axis2=-1)[..., None]
    size = np.where(size > 1e-200 * unit, size, 1e-12 * unit)
    damped = hessian + 1e-12 * size[..., None] * np.eye(f.n - 1)
    newton = p + np.linalg.solve(damped, (gradient @ basis)[..., None])[..., 0] @ basis.T
    # On a face only a projected gradient step rests exactly where the trader would.
    return np.where(newton.min(axis=-1, keepdims=True) >= 0, newton, project(p + gradient / size))


def _mixed(targets: Array, gaps: Array) -> Array:
    """Return the mixture of past targets whose gaps cancel best; both are (starts, size, past)."""
    shares = np.linalg.pinv(np.diff(gaps), rcond=1e-10) @ gaps[..., -1:]
    return targets[..., -1] - (np.diff(targets) @ shares)[..., 0]


def balance(
    rule: ScoringRule,
    f: ResponseMap,
    weights: Array,
    capital: Array,
    starts: Array,
    slopes: Array | None = None,
) -> Array:
    """Seek reports that meet every first-order condition, for groups of traders that act alike.

    Returns (starts, groups, n). Anderson mixing of past steps reaches unstable solutions too, in
    time linear in the groups. `slopes` gives each start a Jacobian to use in place of f's.
    """
    reports = np.repeat(starts[:, None], len(weights), axis=1)
    active, floor = np.arange(len(starts)), 0 if rule.bounded(f.n) else 0.1
    past = np.empty((2, len(starts), reports[0].size, 0))
    for step in range(80):
        p = reports[active]
        target = _local_step(
            rule, f, weights, capital, p, None if slopes is None else slopes[active]
        )
        latest = np.reshape([target, target - p], (2, len(p), -1, 1))
        # Old steps mislead once a face has been met, so the memory is cleared now and then.
        past = np.concatenate([past[..., -5:], latest], axis=-1) if step % 12 else latest
        move = project(_mixed(*past).reshape(p.shape)) - p
        longest = np.abs(move).max(axis=(1, 2), keepdims=True)
        moved = np.maximum(p + move * 0.15 / np.maximum(longest, 0.15), floor * p.clip(1e-200))
        going = np.abs(target - p).max(axis=(1, 2)) >= max(1e-13, 100 * rule.noise)
        reports[active] = np.where(going[:, None, None], moved / total(moved)[..., None], target)
        active, past = active[going], past[:, going]
        if not len(active):
            break
    return reports


def balance_at_kink(
    rule: ScoringRule, f: ResponseMap, weights: Array, capital: Array, kink: Array
) -> Iterator[Array]:
    """Yield reports, shaped (groups, n), that hold the price on a kink of f, if there are any.

    No trader gains by moving if each acts on some slope between those of the kink's two sides. So
    the slopes are mixed, and the mixture is narrowed to where the price changes sides.
    """
    sides = tangent_part(f.raw_jacobian(around(kink[None], 1e-9)[0]))
    apart = np.abs(sides[:, None] - sides).sum(axis=(2, 3))
    one, other = sides[list(np.unravel_index(apart.argmax(), apart.shape))]
    low, high, starts = 0.0, 1.0, np.tile(kink, (len(_SHARES), 1))
    for _ in range(8):
        shares = low + (high - low) * _SHARES
        slopes = one + shares[:, None, None] * (other - one)
        reports = balance(rule, f, weights, capital, starts, slopes)
        here = tangent_part(f.raw_jacobian(capital @ reports))
        beyond = ((here - (one + other) / 2) * (other - one)).sum(axis=(1, 2)) > 0
        if not len(changes := np.flatnonzero(np.diff(beyond))):
            break
        k = changes[np.abs(capital @ reports - kink).sum(axis=1)[changes].argmin()]
        low, high, best = shares[k], shares[k + 1], reports[k]
    if high - low < 1:
        yield best
