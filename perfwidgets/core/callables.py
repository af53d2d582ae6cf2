"""Calling a user's Python function on many reports, and saying where it went wrong."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .errors import InputError
from .inputs import show
from .simplex import Array


def name_of(fn: Callable[..., Any]) -> str:
    """Return a function's name for a label."""
    name = getattr(fn, "__name__", "<lambda>")
    return "Python function" if name == "<lambda>" else f"Python function {name}"


def call(
    fn: Callable[[Any], Any], arguments: Array, shape: tuple[int, ...], vectorized: bool
) -> Array:
    """Return one value of the given shape for each row of `arguments`.

    The function gets a copy, so one that works in place does no harm.
    """
    if not callable(fn):
        raise InputError(f"Expected a function, not {fn!r:.80}. For text, use from_formula.")
    if not len(arguments):
        return np.empty((0, *shape))
    with np.errstate(all="ignore"):
        if vectorized:
            return _call_once(fn, arguments, shape)
        values = np.empty((len(arguments), *shape))
        for i, argument in enumerate(arguments.copy()):
            try:
                value = np.asarray(fn(argument), dtype=float)
            except Exception as error:
                raise InputError(
                    f"The function fails at the report {show(arguments[i])}: {error!r}."
                ) from error
            if value.shape != shape:
                wanted = f"{shape[0]} probabilities" if shape else "one number"
                raise InputError(
                    f"At the report {show(arguments[i])} the function gives {show(value)}; "
                    f"it must give {wanted}."
                )
            values[i] = value
    return values


def _call_once(fn: Callable[[Any], Any], arguments: Array, shape: tuple[int, ...]) -> Array:
    advice = "If it takes one report at a time, leave out vectorized=True."
    try:
        values = np.asarray(fn(arguments.copy()), dtype=float)
    except Exception as error:
        raise InputError(
            f"The function fails on an array of shape {arguments.shape}: {error!r}. {advice}"
        ) from error
    if values.shape != (len(arguments), *shape):
        raise InputError(
            f"For reports of shape {arguments.shape}, the first being {show(arguments[0])}, the "
            f"function gives shape {values.shape}, not {(len(arguments), *shape)}. {advice}"
        )
    return values


def require_repeatable(evaluate: Callable[[Array], Array], points: Array, name: str) -> None:
    """Refuse a function that gives other values when it is asked again."""
    first, second = evaluate(points), evaluate(points)
    if (first == second).all():
        return
    same = np.isclose(first, second, rtol=1e-12, atol=0, equal_nan=True).reshape(len(points), -1)
    if not same.all():
        k = same.all(axis=1).argmin()
        raise InputError(
            f"{name} is noisy: at {show(points[k])} it gave {show(first[k], 8)} and then "
            f"{show(second[k], 8)}. Give it a fixed seed on every call, or use its mean."
        )
