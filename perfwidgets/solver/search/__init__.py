"""Global maximisation of a vectorised function on the simplex.

The search evaluates a fixed sample, takes its local maxima, and refines them all at once. It is
deterministic. It can miss a peak that no sample point feels; `landmarks` name such places.
"""

from collections.abc import Callable

import numpy as np

from ...core.differences import Field
from ...core.simplex import Array
from .line import search_line
from .problem import Maxima, Problem
from .space import search_space

__all__ = ["Maxima", "maximise"]


def maximise(
    objective: Field,
    n: int,
    landmarks: Array | None = None,
    *,
    noise: float = 2e-16,
    steep: bool = False,
    size: Callable[[Array], float] | None = None,
    values: Array | None = None,
) -> Maxima:
    """Return the global maxima of `objective`, which takes (..., n) points and may give −∞.

    `noise` is the relative error of its values. `steep` says that it may fall to −∞ on a face, so
    that a maximum can lie extremely close to one. `size(point)` is that of the terms that add up to
    a value, if they may cancel. From three outcomes on, `values` stand in for scoring the sample.
    """
    known = [np.eye(n), np.full((1, n), 1 / n), *([] if landmarks is None else [landmarks])]
    problem = Problem(objective, n, np.vstack(known), noise, steep, size)
    return search_line(problem) if n == 2 else search_space(problem, values)
