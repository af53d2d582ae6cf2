"""Checks on what people pass in, each with a message that names the value and the cure."""

import math
import sys
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError
from .simplex import Array, Indices, total

MAX_OUTCOMES = 30
_MAX_ROUNDING = 0.025


def show(point: ArrayLike, digits: int = 4) -> str:
    """Write a vector as (0.7, 0.3)."""
    return "(" + ", ".join(f"{x:.{digits}g}" for x in np.ravel(point) + 0.0) + ")"


def as_number(
    value: Any, name: str, low: float = -math.inf, high: float = math.inf, *, strict: bool = False
) -> float:
    """Return a finite float from `low` to `high`; `strict` leaves out `low` itself."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if not isinstance(value, Real) or not math.isfinite(value):
        raise InputError(f"{name} must be a finite number, not {value!r}.")
    number = float(value)
    if number < low or (strict and number == low):
        limit = "above" if strict else "at least"
        raise InputError(f"{name} must be {limit} {low:g}, not {number:g}.")
    if number > high:
        raise InputError(f"{name} must be at most {high:g}, not {number:g}.")
    return number


def as_count(value: Any, name: str, low: int, high: int) -> int:
    """Return a whole number from `low` to `high`."""
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}.")
    return int(value)


def as_outcome_count(n: Any, most: int = MAX_OUTCOMES) -> int:
    """Return a number of outcomes within the solver's limit, or within a smaller one."""
    return as_count(n, "The number of outcomes", 2, most)


def as_array(values: Any, name: str) -> Array:
    """Return a float array."""
    try:
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        raise InputError(f"The {name} must hold numbers only, not {values!r:.80}.") from None


def as_probabilities(values: ArrayLike, name: str) -> Array:
    """Return numbers from 0 to 1, or name the first that is not."""
    p = as_array(values, name)
    if p.size and not (p.min() >= 0 and p.max() <= 1):
        at = np.argwhere(~((p >= 0) & (p <= 1)))[0]
        where = f" at index {at.tolist()}" if p.ndim else ""
        raise InputError(f"The {name} must lie from 0 to 1, but there is {p[tuple(at)]:g}{where}.")
    return p


def as_outcomes(outcome: ArrayLike, n: int) -> Indices:
    """Return outcome indices, which count from 0."""
    index = np.asarray(outcome)
    valid = np.isin(index, np.arange(n)) if index.dtype.kind in "biuf" else np.array(False)
    if not valid.all():
        bad = index[~valid].tolist()[0]
        raise InputError(f"With {n} outcomes, an outcome is 0 to {n - 1}, not {bad!r}.")
    return index.astype(np.intp)


def as_distribution(values: ArrayLike, n: int | None = None, name: str = "report") -> Array:
    """Return distributions along the last axis, as floats.

    A sum that misses 1 by no more than rounding explains, as in (0.33, 0.33, 0.33), is rescaled.
    Anything else is refused.
    """
    p = as_array(values, name)
    if p.ndim == 0:
        raise InputError(f"The {name} needs one probability per outcome, such as (0.7, 0.3).")
    if n is not None and p.shape[-1] != n:
        raise InputError(f"The {name} has {p.shape[-1]} entries, but there are {n} outcomes.")
    as_outcome_count(p.shape[-1])
    valid = (p >= -1e-12) & (p < np.inf)
    if not valid.all():
        raise InputError(
            f"The {name} has the entry {p[~valid][0]:g}; a probability lies from 0 to 1."
        )
    p = np.maximum(p, 0)
    sums = total(p)
    miss = np.abs(sums - 1)
    if (miss <= 1e-14).all():
        return p
    wrong = miss > _rounding_slack(p)
    if wrong.any():
        point = p[wrong][0]
        percent = " Write 70% as 0.7." if abs(point.sum() - 100) < 2 else ""
        raise InputError(
            f"The {name} {show(point)} sums to {point.sum():.6g}; it must sum to 1.{percent}"
        )
    return p / sums[..., None]


def as_point(values: ArrayLike, n: int | None = None, name: str = "report") -> tuple[float, ...]:
    """Return one distribution as a tuple, which is hashable and safe to link."""
    p = as_distribution(values, n, name)
    if p.ndim != 1:
        raise InputError(f"The {name} must be one distribution, not an array of shape {p.shape}.")
    return tuple(p.tolist())


def _rounding_slack(p: Array) -> Array:
    """Return how far from 1 a sum can be, given the decimals (two or more) its entries show."""
    slack = np.zeros_like(p)
    for decimals in range(6, 1, -1):
        slack[np.abs(p - p.round(decimals)) < 1e-12] = 0.499 * 10.0**-decimals
    return np.clip(total(slack), 1e-6, _MAX_ROUNDING)


def printable(words: str) -> str:
    """Escape what the console cannot print. For a result that quotes its user; ours is ASCII."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return words.encode(encoding, "backslashreplace").decode(encoding)
