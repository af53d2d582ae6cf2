"""A sampled check that a user's G is convex."""

from functools import cache

import numpy as np

from ..core.differences import Field
from ..core.errors import InputError
from ..core.inputs import show
from ..core.sampling import probe
from ..core.simplex import Array, binary, frozen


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


def check_convex(G: Field, n: int) -> bool:
    """Refuse a G that is found not finite or not convex; return whether it seems strictly convex.

    The test is that G lies below its chords, at about a thousand midpoints.
    """
    a, b = _chords(n)
    points = np.concatenate([a, b, (a + b) / 2, probe(n)])
    values = G(points)
    if not np.isfinite(values).all():
        worst = np.isfinite(values).argmin()
        raise InputError(
            f"G is {values[worst]} at {show(points[worst])}; it must be finite on the whole "
            "simplex. For p·ln p in Python, use scipy.special.xlogy(p, p), which is 0 at 0."
        )
    left, right, middle = values[: 3 * len(a)].reshape(3, -1)
    sag = (left + right) / 2 - middle
    size = np.maximum(np.abs(left), np.abs(right))
    above = sag < -1e-12 * np.maximum(size, np.median(size))
    if above.any():
        if (sag <= 1e-12 * size).all():
            raise InputError("G is concave, but it must be convex: change the sign.")
        worst = np.where(above, sag, 0).argmin()
        raise InputError(
            f"G is not convex: halfway between {show(a[worst])} and {show(b[worst])} "
            f"it lies {-sag[worst]:.3g} above the straight line that joins its values there."
        )
    return bool((sag > 4e-16 * np.maximum(size, np.minimum(np.median(size), 1))).all())
