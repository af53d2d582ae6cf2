"""Fixed samples of the simplex with their neighbours, made once per number of outcomes."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from .simplex import Array, Indices, binary, frozen, grid, total, uniform

LINE_STEPS = 2048


@dataclass(frozen=True)
class Sample:
    """Points shaped (m, n), and for each the indices (m, k) of the points nearest to it."""

    points: Array
    neighbours: Indices

    def peaks(self, values: Array, most: int) -> Indices:
        """Return the highest of the points that no neighbour beats, best first."""
        index = np.flatnonzero(values > -np.inf)
        # Most points lose to one of their first few neighbours, so the list shrinks quickly.
        for column in self.neighbours.T:
            index = index[values[index] >= values[column[index]]]
        return index[np.argsort(-values[index], kind="stable")[:most]]


def _random_points(n: int, count: int) -> Array:
    """Draw points of the interior, of the faces, and between the two."""
    rng = np.random.default_rng(n)
    weights = rng.gamma(rng.choice([0.4, 1.0], (count, 1)), size=(count, n))
    kept = np.where(rng.random(count) < 0.35, rng.integers(min(3, n), n + 1, count), n)
    weights[rng.random((count, n)).argsort(axis=1) >= kept[:, None]] = 0
    return weights / total(weights)[:, None]


def _edge_points(n: int, steps: int) -> Array:
    first, second = np.triu_indices(n, 1)
    share = np.linspace(0, 1, steps + 1)[:, None, None]
    return (share * np.eye(n)[first] + (1 - share) * np.eye(n)[second]).reshape(-1, n)


@cache
def sample(n: int) -> Sample:
    """Return the points that a search starts from. They include every corner and the centre."""
    if n == 2:
        index = np.arange(LINE_STEPS + 1)
        beside = np.stack([index - 1, index + 1], axis=1).clip(0, LINE_STEPS)
        return Sample(frozen(binary(index / LINE_STEPS)), beside)
    from scipy.spatial import KDTree

    lattice_steps = {3: 72, 4: 36, 5: 22}
    if n in lattice_steps:
        points, count = grid(n, lattice_steps[n]), n * (n - 1)
    else:
        points, count = np.vstack([_random_points(n, 12_000), _edge_points(n, 8)]), 12
    points = np.unique(np.vstack([points, uniform(n)]), axis=0)
    # In many dimensions exact neighbours cost seconds, and near ones serve as well.
    _, nearest = KDTree(points).query(points, count + 1, eps=0 if n < 8 else 2)
    return Sample(frozen(points), np.asfortranarray(nearest[:, 1:]))


@cache
def probe(n: int) -> Array:
    """Return a few dozen points on which to try a user's function: the corners first."""
    inside = binary(np.linspace(0, 1, 33)[1:-1]) if n == 2 else _random_points(n, 32)
    return frozen(np.vstack([np.eye(n), uniform(n), (1 - np.eye(n)) / (n - 1), inside]))
