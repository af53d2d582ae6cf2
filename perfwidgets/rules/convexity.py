"""A sampled check that a user's G is convex."""

from functools import cache

import numpy as np

from ..core.differences import Field, towards_corners
from ..core.errors import InputError
from ..core.inputs import show
from ..core.sampling import probe
from ..core.simplex import Array, Mask, binary, frozen, on_tangent, tangent_basis


@cache
def _chords(n: int) -> Array:
    """Return the two ends of long chords and of short ones, shaped (2, m, n)."""
    rng = np.random.default_rng(n)
    known = probe(n)
    long = known[rng.integers(len(known), size=(2, 200))]
    if n == 2:
        x = np.linspace(0, 1, 513)
        short = np.stack([binary(x[:-2]), binary(x[2:])])
    else:
        start, target = rng.dirichlet([0.7] * n, (2, 1000))
        short = np.stack([start, start + 0.06 * (target - start)])
    ends = np.concatenate([long, short], axis=1)
    return frozen(ends[:, np.abs(ends[0] - ends[1]).max(axis=-1) > 1e-3])


def _through(points: Array, directions: Array) -> Array:
    """Return chords, (2, m, n), of several lengths through each point, short of the faces."""
    with np.errstate(divide="ignore", invalid="ignore"):
        room = np.nan_to_num(points / np.abs(directions), nan=np.inf).min(axis=-1, keepdims=True)
    halves = np.minimum(0.999 * room, np.array([1, 0.03, 1e-3, 1e-5])[:, None, None]) * directions
    return np.array([points - halves, points + halves]).clip(0).reshape(2, -1, points.shape[-1])


def softest_chords(hessian: Field, n: int, count: int) -> Array:
    """Return chords along which G curves least, near every corner and face, and inside.

    With many outcomes, random chords all but never follow the one direction that bends wrongly.
    """
    inside = [(1 - margin) * probe(n)[: 2 * n + 1] + margin / n for margin in (3e-3, 1e-4)]
    points = np.vstack([*inside, _chords(n).mean(axis=0)[::-1][:: len(_chords(n)[0]) // count]])
    with np.errstate(all="ignore"):
        bends = on_tangent(hessian(points))
    bends = np.where(np.isfinite(bends).all(axis=(1, 2), keepdims=True), bends, 0)
    return _through(points, np.linalg.eigh(bends)[1][..., 0] @ tangent_basis(n).T)


def chords_across(places: Array) -> Array:
    """Return chords through places where G may have a kink or a jump."""
    n = places.shape[-1]
    directions = towards_corners(places, 1.0) - places[:, None]
    return _through(np.repeat(places, n, axis=0), directions.reshape(-1, n))


def _sags(G: Field, chords: Array) -> tuple[Array, Array]:
    """Return how far G lies below each chord's middle, and the size of its values there."""
    points = np.concatenate([*chords, chords.mean(axis=0)])
    values = G(points)
    if not np.isfinite(values).all():
        worst = np.isfinite(values).argmin()
        raise InputError(
            f"G is {values[worst]} at {show(points[worst])}; it must be finite on the whole "
            "simplex. For p·ln p in Python, use scipy.special.xlogy(p, p), which is 0 at 0."
        )
    left, right, middle = values.reshape(3, -1)
    return (left + right) / 2 - middle, np.maximum(np.abs(left), np.abs(right))


def require_convex(G: Field, chords: Array, typical: float = 0) -> Mask:
    """Refuse a G that is not finite, or lies above a chord; return which it lies clearly below."""
    sag, size = _sags(G, chords)
    blur = np.maximum(size, typical or np.median(size))
    above = sag < -1e-12 * blur
    if above.any():
        if not typical and (sag <= 1e-12 * size).all():
            raise InputError("G is concave, but it must be convex: change the sign.")
        worst = np.where(above, sag, 0).argmin()
        a, b = chords[:, worst]
        raise InputError(
            f"G is not convex: halfway between {show(a, 6)} and {show(b, 6)} "
            f"it lies {-sag[worst]:.3g} above the straight line that joins its values there."
        )
    return (sag > 2e-15 * blur) | (sag > 1e-6 * size)


def check_convex(G: Field, n: int, *suspects: Array) -> Array:
    """Refuse a G that is found not convex, on a thousand chords and on the `suspects`.

    Return those of the thousand along which it seems straight: none, if it is strictly convex.
    """
    _, sizes = _sags(G, np.array([probe(n)] * 2))
    curved = require_convex(G, _chords(n))
    for chords in suspects:
        require_convex(G, chords, float(np.median(sizes)) or 1e-300)
    return _chords(n)[:, ~curved]
