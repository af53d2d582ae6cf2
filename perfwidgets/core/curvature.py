"""Second derivatives on the tangent space, where one direction may curve 10²⁰ times another."""

import numpy as np

from .simplex import Array, on_tangent


def tangent_inverse(hessians: Array) -> Array:
    """Invert (..., n, n) matrices on the tangent space; NaN where one is singular or not finite.

    Moves are written as trades with the entry that curves least, and scaled to curve alike.
    """
    n = hessians.shape[-1]
    softest = np.diagonal(hessians, axis1=-2, axis2=-1).argmin(axis=-1)
    trades = np.array([np.delete(np.eye(n) - corner, k, 0) for k, corner in enumerate(np.eye(n))])[
        softest
    ]
    with np.errstate(all="ignore"):
        bends = trades @ hessians @ trades.swapaxes(-1, -2)
        roots = np.sqrt(np.diagonal(bends, axis1=-2, axis2=-1))[..., None]
        bends, trades = bends / roots / roots.swapaxes(-1, -2), trades / roots
        usable = np.isfinite(bends).all(axis=(-1, -2), keepdims=True)
        sizes, directions = np.linalg.eigh(np.where(usable, bends, 0))
        moves = directions.swapaxes(-1, -2) @ trades
        moves = moves / np.sqrt(np.where(sizes > 1e-14, sizes, np.nan))[..., None]
        return moves.swapaxes(-1, -2) @ moves


def least_curvature(hessians: Array) -> Array:
    """Return the smallest eigenvalue of finite matrices on the tangent space, and at least 0."""
    sizes = np.linalg.eigvalsh(on_tangent(hessians))
    least = np.array(np.maximum(sizes[..., 0], 0))
    swamped = least < 1e-6 * sizes[..., -1]
    if swamped.any():
        inverses = np.nan_to_num(tangent_inverse(hessians[swamped]), nan=0, posinf=0, neginf=0)
        softness = np.linalg.eigvalsh(inverses)[..., -1]
        least[swamped] = np.divide(
            1, softness, out=np.zeros_like(softness), where=softness > 1e-300
        )
    return least
