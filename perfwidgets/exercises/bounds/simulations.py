"""The paper's experiments."""

import math

from ... import maps
from ...widgets.base.text import number
from ...widgets.inputs.map_editor import MapEditor
from ..calculating import Calculation
from ..checker import Exercise
from ..variants import span, varied


@varied(slope=span(0.55, 0.95, 0.01))
def worst_at_a_steep_slope(slope: float = 0.7) -> Calculation:
    gap, root = (1 - slope) / 2, math.sqrt(2)
    return Calculation(
        f"With two outcomes and slope {slope}, what is the largest inaccuracy of a Brier optimum?",
        root * gap,
        mistakes={
            slope / root: "That is the bound, which is tight only up to slope ½.",
            gap: "That is the gap in p₁. Multiply by √2.",
            1 / root: "That is the distance to the fixed point.",
            2 * gap: "Check the factor: the optimum goes to the nearer end, at most ½ away.",
        },
        hints=[
            "Above slope ½ the optimum is the end nearer to the fixed point.",
            "The worst fixed point is ½.",
        ],
        solution=(
            f"With the fixed point at ½, the report is 1 and the belief is {number(1 - gap)}. The "
            f"inaccuracy is √2 × {number(gap)} = {number(root * gap)}."
        ),
    )


def stretch() -> Exercise:
    return Exercise(
        "Find a linear map on three outcomes with L above 1.",
        MapEditor(
            maps.Linear(maps.Affine((0.5, 0.3, 0.2), 0.3).array),
            ("A", "B", "C"),
            families=["Matrix"],
        ),
        lambda f: (
            f.lipschitz > 1 + 1e-9
            or f"L is {number(f.lipschitz)}. Send two corners to one corner, and the third to "
            "another."
        ),
        [
            "Make every column certain of one outcome.",
            "Make two columns alike. Then compare the forecast that splits evenly between those "
            "two with the one that is sure of the third.",
        ],
        "So a linear map can stretch a distance, though a random one rarely does.",
        name="stretch",
    )


def why_we_differ() -> Exercise:
    return Exercise.choice(
        "Our mean inaccuracy is 0.110. The paper's is 0.100, from 948 maps; its solver did not "
        "finish on 52 others. A mean of 948 maps varies by about 0.003. What can we fairly "
        "conclude?",
        {
            "more_than_chance": (
                "More than chance is at work, but these figures cannot tell us what.",
                "The 52 might matter, but nothing published shows that they do.",
            ),
        },
        {
            "luck": (
                "The difference is small enough to be the luck of the paper's draw.",
                "It is over three times the noise.",
            ),
            "unfinished_maps": (
                "The 52 unfinished maps must have been the most inaccurate ones.",
                "They might have been, but we know nothing about them.",
            ),
            "broken_bound": (
                "One of the two studies must have maps that break Theorem 3's bound.",
                "Both means are far below the bound.",
            ),
        },
        [
            "How many times the noise is the difference? And what would you need to know about "
            "the 52?"
        ],
        name="why_we_differ",
    )
