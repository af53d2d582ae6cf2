"""A sampled Lipschitz constant, for maps whose constant is not known."""

import math

import numpy as np

from ..core.differences import Field
from ..core.sampling import sample
from ..core.simplex import Array, distance, operator_norm

_CHORDS = 16


def estimate_lipschitz(
    belief: Field, jacobian: Field, n: int, landmarks: Array, hints: Array | None = None
) -> float:
    """Return the steepest slope found, or ∞ at a jump or a vertical slope.

    `hints` are reports where an exact `jacobian` may be steeper than anywhere on the sample.

    Only slopes that f really has are counted, so the estimate errs on the low side.
    """
    start = sample(n)
    points, values = start.points, belief(start.points)
    others = start.neighbours[:, :: max(start.neighbours.shape[1] // 6, 1) | 1]
    lengths = np.linalg.norm(points[others] - points[:, None], axis=-1)
    slopes = np.linalg.norm(values[others] - values[:, None], axis=-1) / np.maximum(lengths, 1e-9)
    steepest = np.argsort(-slopes.max(axis=1))[:_CHORDS]
    a, b = points[steepest], points[others[steepest, slopes[steepest].argmax(axis=1)]]
    a, b, coarse = _narrow(belief, a, b, rounds=4)
    _, _, fine = _narrow(belief, a, b, rounds=3)
    if (fine > 4 * coarse + 1e-3).any():
        return math.inf
    spread = points[:: max(len(points) // 200, 1)]
    steep = _climb_slope(jacobian, np.vstack([(a + b) / 2, spread]))
    if hints is not None and len(hints):
        steep = max(steep, _climb_from(jacobian, hints))
    near_landmarks = (1 - 1e-4) * landmarks[:, None] + 1e-4 * np.eye(n)
    chords = distance(belief(near_landmarks), belief(landmarks)[:, None])
    rises = chords / np.maximum(distance(near_landmarks, landmarks[:, None]), 1e-6)
    return round(float(max(coarse.max(), steep, rises.max(initial=0))), 7)


def _narrow(belief: Field, a: Array, b: Array, rounds: int) -> tuple[Array, Array, Array]:
    """Replace each chord by its steepest eighth, `rounds` times; also return the slopes."""
    share, rows = np.linspace(0, 1, 9)[:, None], np.arange(len(a))
    for _ in range(rounds):
        cuts = (1 - share) * a[:, None] + share * b[:, None]
        rises = np.linalg.norm(np.diff(belief(cuts), axis=1), axis=-1)
        best = rises.argmax(axis=1)
        a, b = cuts[rows, best], cuts[rows, best + 1]
    return a, b, rises[rows, best] / np.maximum(distance(a, b), 1e-300)


def _climb_slope(jacobian: Field, points: Array) -> float:
    """Return the largest ‖Df‖ near the steepest of the points; chords serve for two outcomes."""
    n = points.shape[-1]
    if n == 2:
        return 0.0
    rng, best = np.random.default_rng(0), 0.0
    for reach in 0.3 * 0.6 ** np.arange(12):
        # A numerical derivative across a kink overshoots, so a slope must also hold next door.
        nudged = (1 - 1e-4) * points + 1e-4 * rng.dirichlet(np.ones(n))
        both = np.nan_to_num(jacobian(np.stack([points, nudged])), posinf=0, neginf=0)
        norms = operator_norm(both).min(axis=0)
        best, centre = max(best, float(norms.max())), points[norms.argmax()]
        points = np.vstack([centre, (1 - reach) * centre + reach * rng.dirichlet([0.3] * n, 12)])
    return best


def _climb_from(jacobian: Field, points: Array) -> float:
    """Return the largest ‖Df‖ near the steepest of the points, looking at every scale in turn."""
    n, best = points.shape[-1], 0.0
    reaches = np.geomspace(1e-8, 0.1, 22)[:, None, None]
    for _ in range(7):
        norms = operator_norm(jacobian(points))
        best, centre = max(best, float(norms.max())), points[norms.argmax()]
        points = np.vstack([centre, *((1 - reaches) * centre + reaches * np.eye(n))])
    return best
