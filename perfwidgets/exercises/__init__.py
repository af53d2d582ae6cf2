"""The checker, and the lessons' exercises: each function in a topic returns a new `Exercise`."""

from . import bounds, learning, scoring, selfish
from .checker import Exercise, Feedback
from .quotes import quoted

__all__ = ["Exercise", "Feedback", "bounds", "learning", "quoted", "scoring", "selfish"]
