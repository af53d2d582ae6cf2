"""Searching for the reports at which f(p) = p, with two outcomes."""

from typing import NamedTuple

import numpy as np

from ..core.differences import Field
from ..core.rounding import denoised, snapped
from ..core.sampling import sample, true_runs
from ..core.simplex import Array, binary
from ..intervals.algebra import reports
from ..intervals.program import Program
from ..maps import ResponseMap
from ..maps.typed import FormulaMap
from .space_roots import truly_fixed

_ZERO, _FAINT = 1e-15, 1e-13
"""A gap f − p below the first is rounding. A stretch of them ends where they pass the second."""
_ONE_POINT = 0.05
"""Where f only fades into the diagonal and out again, a stretch this short is one flat root."""


class Root(NamedTuple):
    """One point, or both ends of an interval. If `blurred`, rounding hides which are fixed."""

    corners: Array
    blurred: bool = False


def line_roots(f: ResponseMap) -> list[Root]:
    """Return the fixed points in ascending order."""

    def gap(x: Array) -> Array:
        return f.raw_belief(binary(x))[..., 0] - x

    edge = np.geomspace(1e-9, 3e-4, 12)
    x = np.concatenate([f.landmarks[:, 0], sample(2).points[:, 0], edge, 1 - edge])
    x = x[np.unique(x.round(13), return_index=True)[1]]
    if isinstance(f, FormulaMap):
        x = np.union1d(x, _excursions(f, gap, x))
    gaps = gap(x)
    size, sign, roots = np.abs(gaps), np.sign(gaps), []
    for first, last in true_runs(size <= _FAINT):
        if size[first : last + 1].min() <= _ZERO:
            sign[first : last + 1] = 0
            roots += _on_stretch(f, gap, x, first, last)
    crossing = np.flatnonzero(sign[:-1] * sign[1:] < 0)
    low, high = x[crossing], x[crossing + 1]
    # Where the gap shrinks and grows again without changing sign, f may touch the diagonal
    # between grid points, or cross it twice.
    same = (sign[:-2] == sign[1:-1]) & (sign[2:] == sign[1:-1]) & (sign[1:-1] != 0)
    dip = 1 + np.flatnonzero(same & (size[1:-1] < size[:-2]) & (size[1:-1] <= size[2:]))
    dip = dip[2 * size[dip] <= np.maximum(size[dip - 1], size[dip + 1])]
    bottom = _lowest(lambda t: sign[dip, None] * gap(t), x[dip - 1], x[dip + 1])
    depth = sign[dip] * gap(bottom)
    through, touches = depth < -_ZERO, (depth >= -_ZERO) & (depth <= _FAINT)
    low = np.concatenate([low, x[dip - 1][through], bottom[through]])
    high = np.concatenate([high, bottom[through], x[dip + 1][through]])
    crossings = _lowest(lambda t: np.abs(gap(t)), low, high)
    roots += _points(f, np.concatenate([crossings, bottom[touches]]))
    return sorted(roots, key=lambda root: root.corners[0, 0])


def _excursions(f: FormulaMap, gap: Field, x: Array) -> Array:
    """Return reports at which f has crossed the diagonal, between two at which it has not."""
    p = reports(2)
    target = f.expressions(p)[0] - p[0]
    program, sides, found = Program([target]), np.sign(denoised(gap(x), 1)), [np.empty(0)]
    same = (sides[:-1] == sides[1:]) & (sides[1:] != 0)
    cells, side = np.array([x[:-1], x[1:]])[:, same], sides[1:][same]
    for _ in range(8):
        low, high = program.run(np.stack([cells, 1 - cells[::-1]], axis=1)).of(target)[:, 0]
        reach = np.where(side > 0, -low, high)
        doubtful = np.argsort(-reach, kind="stable")[: min(int((reach > _FAINT).sum()), 64)]
        if not len(doubtful):
            break
        cuts, side = np.linspace(cells[0, doubtful], cells[1, doubtful], 17), side[doubtful]
        depths = side * gap(cuts)
        crossed = depths.min(axis=0) < -_FAINT
        found.append(cuts[depths.argmin(axis=0), np.arange(len(side))][crossed])
        cells = np.array([cuts[:-1], cuts[1:]])[..., ~crossed].reshape(2, -1)
        side = np.tile(side[~crossed], 16)
    return np.concatenate(found)


def _points(f: ResponseMap, x: Array) -> list[Root]:
    return [Root(point[None]) for point in truly_fixed(f, binary(x))]


def _lowest(function: Field, low: Array, high: Array) -> Array:
    """Return where the function is lowest in each bracket."""
    share, rows, best = np.linspace(0, 1, 17), np.arange(len(low)), low
    for _ in range(15 if len(low) else 0):
        t = low[:, None] + share * (high - low)[:, None]
        k = function(t).argmin(axis=1)
        low, best, high = (t[rows, (k + shift).clip(0, 16)] for shift in (-1, 0, 1))
    return best


def _on_stretch(f: ResponseMap, gap: Field, x: Array, first: int, last: int) -> list[Root]:
    """Tell an interval of fixed points, which f leaves abruptly, from a root where it is flat."""
    if first == last:
        return _points(f, x[[first]])
    ends, outside = x[[first, last]], x[[max(first - 1, 0), min(last + 1, len(x) - 1)]]
    for _ in range(40):
        middle = (ends + outside) / 2
        faint = np.abs(gap(middle)) <= _FAINT
        ends, outside = np.where(faint, middle, ends), np.where(faint, outside, middle)
    width, inner = ends[1] - ends[0], np.array([first > 0, last < len(x) - 1])
    beyond = (ends + min(width, 0.01) * np.array([-1, 1])).clip(0, 1)
    fades = (inner & (np.abs(gap(beyond)) < 1e-9)).any()
    if (found := _by_drift(f, x[max(first - 1, 0) : last + 2])) is not None:
        return [Root(point[None]) for point in binary(found)]
    if width < (_ONE_POINT if fades else 1e-6):
        centre = ends.mean() if inner.all() else float(inner[0])
        return _points(f, snapped(binary([centre]), width / 1000)[:, 0])
    return [Root(snapped(binary(ends), 1e-10), bool(fades))]


def _by_drift(f: ResponseMap, x: Array) -> Array | None:
    """Return the roots among these reports, if f − p has digits of its own and they are few."""

    def size(t: Array) -> Array:
        return np.abs(np.asarray(f.raw_drift(binary(t)))[..., 0])

    if f.raw_drift(binary(x[:1])) is None or ((sizes := size(x)) == 0).sum() > 2:
        return None
    padded = np.pad(sizes, 1, constant_values=np.inf)
    dips = np.flatnonzero((sizes < padded[:-2]) & (sizes <= padded[2:]))
    before, after = np.maximum(dips - 1, 0), np.minimum(dips + 1, len(x) - 1)
    bottoms = np.where(sizes[dips] == 0, x[dips], _lowest(size, x[before], x[after]))
    roots = bottoms[size(bottoms) <= 1e-9 * np.maximum(sizes[before], sizes[after])]
    return truly_fixed(f, binary(roots))[:, 0] if len(dips) <= 8 else None
