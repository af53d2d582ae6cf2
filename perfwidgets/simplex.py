"""Geometry of the probability simplex. A point is the last axis of an array."""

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
