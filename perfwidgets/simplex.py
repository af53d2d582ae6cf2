"""Geometry of the probability simplex. A point is the last axis of an array.

The tangent space holds the vectors whose entries sum to 0, which are the moves from one
distribution to another. These functions broadcast over leading axes unless they say otherwise, and
do not check their arguments. Where a parameter is an `ndarray`, a list or tuple will not do.
"""

from .core.simplex import (
    binary,
    distance,
    grid,
    norm,
    on_tangent,
    operator_norm,
    project,
    spectral_radius,
    tangent_basis,
    to_tangent,
    uniform,
    with_entry,
)

__all__ = [
    "binary",
    "distance",
    "grid",
    "norm",
    "on_tangent",
    "operator_norm",
    "project",
    "spectral_radius",
    "tangent_basis",
    "to_tangent",
    "uniform",
    "with_entry",
]
