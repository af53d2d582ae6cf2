"""Answering a guess."""


def compared(guess: float, truth: float, within: float, *, low: str, right: str, high: str) -> str:
    """Say whether a guess is too low, near enough or too high, and then the words for that case."""
    if abs(guess - truth) <= within * (1 + 1e-9):
        return f"Well guessed. {right}"
    return f"Too low. {low}" if guess < truth else f"Too high. {high}"
