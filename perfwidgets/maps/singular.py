"""What a map does beside the places where its formula changes case or meets a root."""

import numpy as np

from ..core.differences import Field, towards_corners
from ..core.rounding import snapped
from ..core.simplex import Array, Mask, distance, norm, tangent_part, total


def around(places: Array, step: float) -> Array:
    """Return (k, 2n, n) reports a step towards each corner and away from it."""
    near = np.concatenate([towards_corners(places, step), towards_corners(places, -step)], axis=1)
    return near / total(near)[..., None]


def jumps(belief: Field, places: Array, step: float = 1e-12) -> Mask:
    """Return, for each report of `around`, whether the belief jumps on the way to it.

    A continuous change would shrink along with the step.
    """
    here = belief(places)[:, None]
    near, far = (distance(belief(around(places, k * step)), here) for k in (1, 1000))
    return (near > 1e-11) & (near > 0.3 * far)


def turns_vertical(jacobian: Field, places: Array) -> bool:
    """Return whether the slope keeps growing on the way to any of the places."""
    steps = np.array([around(places, step) for step in (1e-6, 1e-9, 1e-12)])
    slopes = tangent_part(jacobian(steps))
    first, second = norm(np.diff(slopes, axis=0).reshape(2, -1, slopes.shape[-1] ** 2))
    moved = distance(steps[2], places[:, None]).ravel() > 1e-13
    return bool((moved & (second > 0.999 * first) & (first > 1e-9) & (second > 1e-9)).any())


def onto_jumps(belief: Field, points: Array, landmarks: Array) -> tuple[Array, Mask]:
    """Move points that are within 1e-8 of a jump onto it; also return which those are.

    A search can only approach a jump from its better side, but what counts is the value on it.
    Its place is a landmark or a simple number nearby; failing that, the point stays.
    """
    near = np.asarray(jumps(belief, points, 1e-8).any(axis=1))
    places = snapped(points, 1e-8)
    if len(landmarks) and near.any():
        close = distance(points[:, None], landmarks) < 2e-8
        places = np.where(close.any(axis=1, keepdims=True), landmarks[close.argmax(axis=1)], places)
    return np.where(near[:, None], places, points), near
