"""Whether a learner has arrived. A tiny rate or a flat rule makes its steps small long before."""

import numpy as np

from ..core.simplex import Array, Mask, norm, on_tangent, project, tangent_basis
from ..maps import ResponseMap
from ..rules import ScoringRule
from ..solver.gradient import accuracy_term, influence_term

_ARRIVED = 1e-3


def short_of_fixed_point(f: ResponseMap, p: Array) -> Mask:
    """Return which reports are not yet near a fixed point, by the length of a Newton step."""
    gap = (f.raw_belief(p) - p) @ tangent_basis(f.n)
    slopes = on_tangent(np.nan_to_num(f.raw_jacobian(p), posinf=0, neginf=0))
    step = np.linalg.pinv(np.eye(f.n - 1) - slopes, rcond=1e-9) @ gap[..., None]
    return (norm(gap) > 1e-14) & (np.maximum(norm(step[..., 0]), norm(gap)) > _ARRIVED)


def short_of_peak(rule: ScoringRule, f: ResponseMap, p: Array) -> Mask:
    """Return which reports the full gradient still pulls, measured against the rule's curvature."""
    gradient = accuracy_term(rule, p, f.raw_belief(p)) + influence_term(rule, p, f.raw_jacobian(p))
    gradient = np.nan_to_num(gradient)
    unit = np.maximum(np.maximum(rule.raw_curvature(p), norm(gradient)), 1e-300)
    return norm(project(p + gradient / unit[..., None]) - p) > _ARRIVED
