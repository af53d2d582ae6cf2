"""Answering a guess."""

import math

PRAISE = "Well guessed."


def equal(guess: float, value: float) -> bool:
    """Return whether a guess is a value, but for rounding."""
    return math.isclose(guess, value, abs_tol=1e-6)


def compared(guess: float, truth: float, within: float, *, low: str, right: str, high: str) -> str:
    """Say if an estimate is too low, near enough or too high, and then the words for that case.

    Each case's words must be true of every guess that can get them.
    """
    if abs(guess - truth) <= within * (1 + 1e-9):
        return f"{PRAISE} {right}".strip()
    return (f"Too low. {low}" if guess < truth else f"Too high. {high}").strip()


def aimed(guess: float, best: float, near: float, *, low: str, right: str, high: str) -> str:
    """Like `compared`, where only the best choice will do. One that is `near` is told so."""
    if equal(guess, best):
        return f"{PRAISE} {right}"
    side, words = ("low", low) if guess < best else ("high", high)
    verdict = "Nearly, but a little too" if abs(guess - best) <= near * (1 + 1e-9) else "Too"
    return f"{verdict} {side}. {words}".strip()
