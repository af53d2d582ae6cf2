"""The checker, and the lessons' exercises: each function in a topic returns a new `Exercise`."""

from . import bounds, learning, scoring, selfish
from .calculating import Calculation
from .checker import Exercise
from .feedback import Feedback
from .quotes import quoted
from .variants import span, varied

__all__ = [
    "Calculation",
    "Exercise",
    "Feedback",
    "bounds",
    "learning",
    "quoted",
    "scoring",
    "selfish",
    "span",
    "varied",
]
