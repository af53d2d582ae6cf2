"""Generated rules and maps for the property-based tests."""

import numpy as np
from hypothesis import strategies as st

from perfwidgets import constructions, maps, rules

SEEDS = st.integers(0, 10**6)


def rules_for(n):
    options = [
        st.sampled_from([rules.Brier(), rules.Log(), rules.Spherical()]),
        st.floats(1.3, 4).map(rules.Power),
    ]
    if n == 2:
        options += [st.floats(0.5, 30).map(rules.Exponential), st.floats(0.2, 3).map(rules.Beta)]
    if n == 3:
        options.append(
            st.builds(rules.Triangular, st.floats(0.5, 6), st.floats(0, 1), st.floats(0, 1))
        )
    return st.one_of(options)


@st.composite
def smooth_maps(draw, n):
    rng = np.random.default_rng(draw(SEEDS))
    return draw(
        st.sampled_from(
            [
                maps.Affine(rng.dirichlet(np.ones(n)), rng.uniform(0, 1)),
                maps.Linear(rng.dirichlet(np.ones(n), n).T),
                maps.Bandwagon(rng.normal(0, 0.5, n), rng.uniform(-4, 4)),
            ]
        )
    )


def binary_maps():
    heights = st.lists(st.integers(0, 100), min_size=2, max_size=6)
    curves = heights.map(
        lambda y: maps.PiecewiseLinear(np.linspace(0, 1, len(y)), np.divide(y, 100))
    )
    return smooth_maps(2) | curves | SEEDS.map(constructions.random_world)


@st.composite
def worlds(draw, counts=(2, 3, 4)):
    n = draw(st.sampled_from(counts))
    return draw(rules_for(n)), draw(binary_maps() if n == 2 else smooth_maps(n))
