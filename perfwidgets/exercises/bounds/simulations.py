"""The paper's experiments."""

from ... import experiments, maps
from ...widgets.base.text import number
from ...widgets.inputs.map_editor import MapEditor
from ..checker import Exercise
from ..judging import BRIER


def worst_at_a_steep_slope() -> Exercise:
    row = experiments.worst_cases(BRIER, [0.7]).iloc[0]
    return Exercise.number(
        "With two outcomes and slope 0.7, what is the largest inaccuracy of a Brier optimum?",
        row.inaccuracy,
        mistakes={
            row.inaccuracy_bound: "That is the bound, which is tight only up to slope ½.",
            0.15: "That is the gap in p₁. Multiply by √2.",
            row.distance_to_fixed_point: "That is the distance to the fixed point.",
            0.3: "Check the factor: the optimum goes to the nearer end, at most ½ away.",
        },
        hints=[
            "Above slope ½ the optimum is the end nearer to the fixed point.",
            "The worst fixed point is ½.",
        ],
        name="worst_at_a_steep_slope",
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
            or f"L is {number(f.lipschitz)}. Send two corners to the same corner."
        ),
        [
            "Make every column certain of one outcome.",
            "Two columns alike, and the third different.",
        ],
        "So a linear map can stretch a distance, though a random one rarely does.",
        name="stretch",
    )


def why_we_differ() -> Exercise:
    return Exercise.choice(
        "Our mean inaccuracy is 0.110 and the paper's is 0.100. What can we fairly conclude?",
        {
            "The samples differ by more than chance, for a reason that we cannot see.": (
                "The paper's solver did not finish on some maps, but we cannot tell if it matters."
            )
        },
        {
            "It is sampling noise alone.": (
                "A sample of that size varies by about 0.003, so the gap is over three times the "
                "noise."
            ),
            "Our solver finds only local optima.": (
                "For these maps it tries every face, so it is exact."
            ),
            "It proves that the paper's theorems are wrong.": (
                "Every map obeys the bounds. Only sample statistics differ."
            ),
        },
        name="why_we_differ",
    )
