"""Arithmetic on ranges, rounded outwards, so that the true value is never lost.

A range is an array whose first axis holds the lowest and the highest value. Ends may be infinite,
and 0 times ∞ is 0. Each result is widened by more than its rounding error.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from ..core.simplex import Array
from .algebra import Rational

EPSILON = 2.0**-52
LIBRARY = 32 * EPSILON
"""The relative error allowed for exp, ln and the like, which are good to a few units."""
_TINY, _HUGE = 1e-300, 1e308
"""Below the first a result may have underflowed, and above the second overflowed."""
EVERYTHING = np.array([[-np.inf], [np.inf]])


def outward(x: Array, error: float = EPSILON, size: Array | None = None) -> Array:
    """Widen a new range in place, by `error` times its ends or times `size`."""
    slack = (np.abs(x) if size is None else size) * error
    slack += _TINY
    low, high = x
    if not math.isfinite(slack.sum()):
        np.minimum(low, _HUGE, out=low, where=low == np.inf)
        np.maximum(high, -_HUGE, out=high, where=high == -np.inf)
        if size is None:
            slack = np.abs(x) * error + _TINY
        np.fmax(low - slack[0], -np.inf, out=low)
        np.fmin(high + slack[1], np.inf, out=high)
        return x
    low -= slack[0]
    high += slack[1]
    return x


def of_number(c: Rational) -> Array:
    """Return the range of an exact number."""
    size = max(c, -c)
    if not size or _TINY < size < _HUGE:
        x = np.full((2, 1), float(c))
        return x if float(c) == c else outward(x)
    ends = np.array([[0], [_TINY]] if size < 1 else [[_HUGE], [np.inf]])
    return ends if c > 0 else -ends[::-1]


def add(a: Array, b: Array) -> Array:
    """Return a + b."""
    return outward(a + b)


def subtract(a: Array, b: Array) -> Array:
    """Return a − b."""
    return outward(a - b[::-1])


def summed(parts: Array) -> Array:
    """Return the sum along the second axis."""
    return outward(parts.sum(axis=1), parts.shape[1] * EPSILON, np.abs(parts).sum(axis=1))


def multiply(a: Array, b: Array) -> Array:
    """Return a × b."""
    same, crossed = a * b, a * b[::-1]
    low, high = np.fmin(same, crossed), np.fmax(same, crossed)
    np.fmin(low[0], low[1], out=same[0])
    np.fmax(high[0], high[1], out=same[1])
    return outward(same)


def weighted(constant: float, weights: Sequence[float], parts: Sequence[Array]) -> Array:
    """Return constant + Σ weight × part, where each float may be half a unit from its number."""
    result, size = constant, abs(constant)
    for weight, part in zip(weights, parts, strict=True):
        term = part if weight == 1 else weight * (part if weight > 0 else part[::-1])
        result, size = result + term, size + np.abs(term)  # type: ignore[assignment]
    return outward(np.asarray(result), (len(parts) + 2) * EPSILON, np.asarray(size))


def rising(function: Callable[[Array], Array], x: Array, error: float = LIBRARY) -> Array:
    """Apply an increasing function."""
    return outward(function(x), error)


def magnitude(x: Array) -> Array:
    """Return |x|."""
    return np.array([np.maximum(np.maximum(x[0], -x[1]), 0), np.maximum(-x[0], x[1])])


def power(x: Array, e: Rational, nonnegative: bool) -> Array:
    """Return x^e. A fractional power counts a negative x as 0."""
    odd = e.denominator == 1 and e % 2 == 1
    if e.denominator > 1 or nonnegative:
        x = np.maximum(x, 0) + 0.0
    elif not odd:
        x = magnitude(x) + 0.0
    exponent = float(e)
    # An error in the exponent is magnified by ln x, which is at most 745.
    error = LIBRARY + (0 if exponent == e else 745 * EPSILON * abs(exponent))
    result = outward((x if e > 0 else x[::-1]) ** exponent, error)
    if odd and e < 0 and not nonnegative:
        return np.where((x[0] <= 0) & (x[1] >= 0), EVERYTHING, result)
    return result


def logarithm(x: Array) -> Array:
    """Return ln x, counting a negative x as 0."""
    return rising(np.log, np.maximum(x, 0))


def power_times_logarithm(x: Array, e: Rational) -> Array:
    """Return x^e·ln x for e > 0. It falls from 0 to −1/(e·exp(1)), and then rises."""
    x, k = np.maximum(x, 0), float(e)
    ends = np.where(x > 0, x**k * np.log(x), 0)
    bottom = math.exp(-1 / k)
    passes = (x[0] <= bottom * (1 + 1e-9) + _TINY) & (x[1] >= bottom * (1 - 1e-9))
    low = np.where(passes, -1 / (k * math.e), ends.min(axis=0))
    return outward(np.array([low, ends.max(axis=0)]), 2 * LIBRARY + 745 * EPSILON * k)


def wave(function: Callable[[Array], Array], x: Array, crest: float) -> Array:
    """Return a sine or a cosine, which has a crest at `crest`."""
    ends = function(x)
    turns = outward((x - crest) / (2 * np.pi), 4 * EPSILON, np.abs(x) + 1)
    high = np.where(np.floor(turns[1]) >= turns[0], 1, ends.max(axis=0))
    low = np.where(np.floor(turns[1] - 0.5) >= turns[0] - 0.5, -1, ends.min(axis=0))
    return outward(np.array([low, high]), LIBRARY)


def softmax(xs: Sequence[Array]) -> Array:
    """Return every share, as (2, count, m). Each rises with its own x and falls with the rest."""
    x = np.stack(np.broadcast_arrays(*xs), axis=1)
    count = x.shape[1]
    others = (np.arange(count)[:, None] + np.arange(1, count)) % count
    odds = rising(np.exp, subtract(x[:, others], x[:, :, None]))
    rivals = np.maximum(odds, 0).sum(axis=2)
    return outward(1 / (1 + rivals[::-1]), (count + 2) * EPSILON).clip(0, 1)
