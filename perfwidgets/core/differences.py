"""Numerical derivatives that never step outside the simplex.

Every difference runs along a line from p towards a corner. Those n lines stay inside the simplex
even when p is on a face, and their directions span the tangent space.
"""

from collections.abc import Callable

import numpy as np

from .simplex import Array, Mask, dot, norm, tangent_part

Field = Callable[[Array], Array]


def towards_corners(p: Array, steps: Array | float) -> Array:
    """Return (..., n, n) points whose row i is p + step·(e_i − p)."""
    t = np.broadcast_to(steps, p.shape)[..., None]
    return np.maximum((1 - t) * p[..., None, :] + t * np.eye(p.shape[-1]), 0)


def _rates(field: Field, p: Array, step: Array | float) -> Array:
    """Return the one-sided rate of change towards each corner (rows), to second order."""
    near, far = field(towards_corners(p, step)), field(towards_corners(p, 2 * step))
    here = field(p)[..., None, :]
    return (2 * (near - here) - (far - here) / 2) / np.broadcast_to(step, p.shape)[..., None]


def jacobian(field: Field, p: Array, step: Array | float = 4e-6) -> Array:
    """Return the derivative of a vector field on the tangent space, as (..., n, n)."""
    return tangent_part(_rates(field, p, step).swapaxes(-1, -2))


def differentiable(field: Field, p: Array, step: Array | float = 4e-6) -> Mask:
    """Estimate whether a vector field has a derivative at p: no kink, jump or vertical slope."""
    rates, wider = _rates(field, p, step), _rates(field, p, 3 * step)
    tolerance = 1e-3 * np.abs(rates).max(axis=(-1, -2)) + 1e-6
    # The directions, weighted by p, cancel; so do the rates if they are linear in the direction.
    bend = norm(np.einsum("...i,...ij->...j", p, rates))
    linear = bend <= tolerance * (1 - dot(p, p)) + 1e-9
    return linear & (np.abs(rates - wider).max(axis=(-1, -2)) <= tolerance)
