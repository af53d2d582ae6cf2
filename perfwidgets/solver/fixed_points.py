"""Fixed points: the reports that come true, f(p) = p."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.inputs import as_point, show
from ..core.sampling import probe
from ..core.simplex import Array, distance, frozen, on_tangent, project, tangent_basis
from ..maps import Affine, PiecewiseLinear, ResponseMap
from ..maps.base import as_map, matrix_of
from .line_roots import Root, line_roots
from .search.problem import descending
from .space_roots import RESIDUAL, roots_from, space_roots
from .stability import Stability, stability

_SEARCHED = "This comes from a search, which may have missed some."


@dataclass(frozen=True, eq=False)
class FixedPoint:
    """A report that comes true, or a continuum of them.

    Attributes
    ----------
    point : ndarray, shape (n,)
        The fixed point; for a continuum, one member.
    stability : str
        What repeating p ← f(p) does after a small nudge. It returns if "stable", can leave if
        "unstable", and does neither if "neutral", as on a continuum. A "semi-stable" point attracts
        from one side only, as where a two-outcome map touches the diagonal.
    continuum : bool
        Whether this stands for infinitely many.
    corners : ndarray, shape (k, n)
        Every mixture of these rows is fixed. A single point has one row. With three or more
        outcomes, a continuum that was searched for may be listed as several entries of one row.
    blurred : bool
        Whether f is only within rounding of the diagonal between the corners, so that floating
        point cannot tell what is fixed.
    """

    point: Array
    stability: Stability
    continuum: bool
    corners: Array
    blurred: bool = False

    @property
    def stable(self) -> bool:
        """Whether repeating p ← f(p) returns here after any small nudge."""
        return self.stability == "stable"

    def __repr__(self) -> str:
        if len(self.corners) > 1:
            doubt = "perhaps " if self.blurred else ""
            return f"<{doubt}fixed points between {' and '.join(map(show, self.corners))}>"
        return f"<{self.stability} fixed point {show(self.point)}>"


@dataclass(frozen=True, eq=False, repr=False)
class FixedPoints(Sequence[FixedPoint]):
    """The fixed points of a map: a sequence of `FixedPoint`, in ascending order of p1.

    Attributes
    ----------
    found : tuple of FixedPoint
        The entries, which indexing and iterating also give.
    exact : bool
        True for an affine, linear or piecewise linear map. Any other list comes from a search that
        may have missed some, and says so when printed.
    """

    found: tuple[FixedPoint, ...]
    exact: bool
    f: ResponseMap

    def __len__(self) -> int:
        return len(self.found)

    def __getitem__(self, index: Any) -> Any:
        return self.found[index]

    def __iter__(self) -> Iterator[FixedPoint]:
        return iter(self.found)

    @property
    def points(self) -> Array:
        """One point for each entry, shaped (k, n)."""
        return np.array([entry.point for entry in self]).reshape(-1, self.f.n)

    @property
    def continuum(self) -> bool:
        """Whether there are infinitely many."""
        return any(entry.continuum for entry in self)

    @property
    def everywhere(self) -> bool:
        """Whether every report is a fixed point."""
        return len(self) == 1 and np.array_equal(self[0].corners.sum(axis=0), np.ones(self.f.n))

    def nearest(self, report: ArrayLike) -> Array | None:
        """Return the fixed point nearest to one report, or None if there is none.

        Parameters
        ----------
        report : array_like, shape (n,)
            One distribution. The answer may be any member of a continuum, listed or not.
        """
        p = np.array(as_point(self.f.as_report(report)))
        options = [nearest_mixture(entry.corners, p) for entry in self]
        if self.continuum and self.f.n > 2 and not self.exact:
            options.extend(roots_from(self.f, p[None]))
        return min(options, key=lambda point: float(distance(point, p)), default=None)

    def __str__(self) -> str:
        return self.summary() + ("" if self.exact or self.everywhere else f" {_SEARCHED}")

    __repr__ = __str__

    def summary(self) -> str:
        """Return in a sentence what was found, with no word on how."""
        if self.everywhere:
            return "Every report is a fixed point."
        if not self.found:
            return "No fixed point was found."
        if blurred := [entry.corners[:, 0] for entry in self if entry.blurred]:
            return (
                f"From p1 = {blurred[0][0]:.3g} to {blurred[0][1]:.3g}, f is so near the diagonal "
                "that rounding hides which reports are fixed."
            )
        if self.continuum:
            return "The fixed points form a continuum."
        if len(self) > 4:
            stable = sum(entry.stable for entry in self)
            return f"{len(self)} fixed points, {stable} of them stable."
        short = slice(1 if self.f.n == 2 else None)
        places = [show(entry.point[short].round(4)) for entry in self]
        places = [f"p1 = {place[1:-1]}" for place in places] if self.f.n == 2 else places
        listed = (f"{place} {entry.stability}" for place, entry in zip(places, self, strict=True))
        heading = "Fixed point" if len(self) == 1 else "Fixed points"
        return f"{heading}: {'; '.join(listed)}."


def fixed_points(f: ResponseMap) -> FixedPoints:
    """Return the reports that come true, f(p) = p, with their stability.

    They are exact for affine, linear and piecewise linear maps. Otherwise they are searched for,
    so some may be missed, and a report counts as fixed if ‖f(p) − p‖ is at most 1e-10.

    Returns
    -------
    FixedPoints
        In ascending order of p1. A map with a jump may have none.

    Examples
    --------
    >>> from perfwidgets import maps
    >>> print(fixed_points(maps.BankRun()).summary())
    Fixed points: p1 = 0.1 stable; p1 = 0.6 unstable; p1 = 0.9 stable.
    """
    matrix = matrix_of(as_map(f))
    if matrix is None:
        roots = line_roots(f) if f.n == 2 else _search(f)
    elif isinstance(f, Affine) and f.slope < 1:
        roots = [Root(np.array([f.fixed_point]))]
    else:
        roots = [Root(_stationary_distributions(matrix))]
    exact = matrix is not None or type(f) is PiecewiseLinear
    return FixedPoints(tuple(_entry(f, root, exact) for root in roots), exact, f.snapshot())


def _search(f: ResponseMap) -> list[Root]:
    def all_fixed(points: Array) -> bool:
        drift = f.raw_drift(points)
        return bool(
            distance(f.raw_belief(points), points).max() <= 1e-15
            if drift is None
            else not drift.any()
        )

    if all_fixed(probe(f.n)):
        trial = np.random.default_rng(0).dirichlet(np.ones(f.n), 2000)
        if all_fixed(np.vstack([trial, f.landmarks, f.steep_places])):
            return [Root(np.eye(f.n))]
    return [Root(point[None]) for point in descending(space_roots(f))[::-1]]


def _entry(f: ResponseMap, root: Root, exact: bool) -> FixedPoint:
    point = root.corners.mean(axis=0)
    many = len(root.corners) > 1 or (not exact and f.n > 2 and _has_fixed_neighbours(f, point))
    kind = "neutral" if many else stability(f, point)
    return FixedPoint(
        frozen(point), kind, many and not root.blurred, frozen(root.corners), root.blurred
    )


def _has_fixed_neighbours(f: ResponseMap, point: Array) -> bool:
    """Look for more fixed points along the direction, if any, that Df leaves unchanged."""
    slope = np.nan_to_num(f.raw_jacobian(point), posinf=0, neginf=0)
    _, sizes, directions = np.linalg.svd(on_tangent(slope) - np.eye(f.n - 1))
    if sizes[-1] > 1e-5:
        return False
    starts = project(point + np.array([[0.01], [-0.01]]) * (tangent_basis(f.n) @ directions[-1]))
    gaps = distance(roots_from(f, starts), point)
    return bool(((gaps > 0.003) & (gaps < 0.03)).any())


def _stationary_distributions(matrix: Array) -> Array:
    """Return the corners of the fixed set of p ↦ Ap: one for each closed class of outcomes."""
    n = len(matrix)
    reaches = np.linalg.matrix_power((matrix.T > 0) | np.eye(n, dtype=bool), n)
    closed = ~(reaches & ~reaches.T).any(axis=1)
    corners = []
    for members in np.unique(reaches[closed], axis=0)[::-1]:
        flows = matrix[np.ix_(members, members)].copy()
        np.fill_diagonal(flows, 0)
        flows -= np.diag(flows.sum(axis=0))  # A − I without cancellation on the diagonal
        flows[-1] = 1
        corner = np.zeros(n)
        corner[members] = np.linalg.solve(flows, np.eye(len(flows))[-1])
        corners.append(np.maximum(corner, 0))
    return np.array(corners)


def nearest_mixture(corners: Array, p: Array) -> Array:
    """Return the point of the corners' convex hull that is nearest to p."""
    if len(corners) == 1:
        return corners[0]
    from scipy.optimize import nnls

    # Rescaled to sum to 1, this least-squares solution is exactly the nearest mixture.
    system = np.vstack([(corners - p).T, np.ones(len(corners))])
    weights, _ = nnls(system, np.eye(len(system))[-1])
    nearest = weights @ corners / weights.sum()
    return p if distance(nearest, p) < RESIDUAL else nearest
