"""Plane geometry of the triangle: the first outcome on top, the second left, the third right."""

from functools import cache

import contourpy
import numpy as np

from ...core.simplex import Array, Indices, Mask, frozen

HEIGHT = 3**0.5 / 2
CORNERS = frozen([[0.5, HEIGHT], [0.0, 0.0], [1.0, 0.0]])
PIXELS = (208, 240)


def to_plane(points: Array) -> Array:
    """Return the (x, y) of barycentric points."""
    return points @ CORNERS


def from_plane(x: Array | float, y: Array | float) -> Array:
    """Return the barycentric coordinates of (x, y); some are negative outside the triangle."""
    top = np.asarray(y) / HEIGHT
    return np.stack([top, 1 - x - top / 2, x - top / 2], axis=-1)


def clip(path: Array) -> Array:
    """Cut a barycentric path, in which NaN lifts the pen, to the triangle."""
    if not (path < -1e-9).any():
        return path
    start, step = path[:-1], np.diff(path, axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):
        meets = -(start + 1e-9) / step
    enter = np.where(step > 0, meets, 0).max(axis=1, keepdims=True).clip(min=0)
    leave = np.where(step < 0, meets, 1).min(axis=1, keepdims=True).clip(max=1)
    kept = (enter < leave)[:, 0] & ~((step == 0) & (start < -1e-9)).any(axis=1)
    pieces = np.stack([start + enter * step, start + leave * step, start * np.nan], axis=1)
    return pieces[kept].reshape(-1, 3)


def arrows(tails: Array, tips: Array, head: float = 0.016) -> Array:
    """Return one path in the plane that draws an arrow from each tail to its tip."""
    shaft = tips - tails
    length = np.linalg.norm(shaft, axis=-1, keepdims=True)
    back = -shaft / np.maximum(length, 1e-12) * np.minimum(head, 0.6 * length)
    side = 0.5 * back[:, ::-1] * [1, -1]
    gap = np.full_like(tips, np.nan)
    strokes = [tails, tips, gap, tips + back + side, tips, tips + back - side, gap]
    return np.stack(strokes, axis=1)[length[:, 0] > 2e-3].reshape(-1, 2)


@cache
def lattice(steps: int) -> tuple[Array, Mask]:
    """Return barycentric points on a square array, and which half of it is the triangle."""
    i, j = np.indices((steps + 1, steps + 1))
    return frozen(np.stack([i, j, steps - i - j], axis=-1) / steps), i + j <= steps


@cache
def inner_points(steps: int) -> tuple[Array, Mask]:
    """Return the lattice's points in the triangle, and which are well away from its edges."""
    points, inside = lattice(steps)
    return frozen(points[inside]), points[inside].min(axis=1) > 0.04


@cache
def _plane(steps: int) -> Array:
    return frozen(np.moveaxis(to_plane(lattice(steps)[0]), -1, 0).copy())


@cache
def _pixel_weights(steps: int) -> tuple[Indices, Array, Mask]:
    """Return the three lattice points around each pixel, their weights, and the pixels inside."""
    y, x = ((np.arange(count) + 0.5) / count for count in PIXELS)
    raw = from_plane(*np.meshgrid(x, y * HEIGHT))
    inside, p = raw.min(axis=-1) >= -1e-3, raw.clip(1e-9)
    at = steps * p[..., :2] / p.sum(axis=-1, keepdims=True)
    cell = np.floor(at).astype(np.intp)
    (i, j), (u, v) = np.moveaxis(cell, -1, 0), np.moveaxis(at - cell, -1, 0)
    far = u + v > 1
    rows, columns = np.stack([i + far, i + 1, i]), np.stack([j + far, j, j + 1])
    weights = np.stack([np.abs(1 - u - v), np.where(far, 1 - v, u), np.where(far, 1 - u, v)])
    return rows * (steps + 1) + columns, weights.astype(np.float32), inside


def to_pixels(field: Array) -> tuple[Array, Mask]:
    """Interpolate a lattice's shades onto the image; outside pixels continue the nearest edge."""
    index, weights, inside = _pixel_weights(len(field) - 1)
    return np.einsum("kij,kij->ij", field.astype(np.float32).take(index), weights), inside


def contours(field: Array, levels: Array) -> Array:
    """Return one path in the plane along the given levels of a lattice's values."""
    x, y = _plane(len(field) - 1)
    tracer = contourpy.contour_generator(
        x, y, np.ma.masked_invalid(field), line_type="ChunkCombinedNan"
    )
    paths = [np.empty((0, 2))]
    for level in levels:
        (path,) = tracer.lines(level)[0]
        if path is not None:
            paths += [path, np.full((1, 2), np.nan)]
    return np.vstack(paths)


def ring(corners: Array) -> Array:
    """Return the closed path around barycentric points that are in convex position."""
    if not len(corners):
        return corners
    x, y = (to_plane(corners) - to_plane(corners).mean(axis=0)).T
    around = corners[np.argsort(np.arctan2(y, x))]
    return np.vstack([around, around[:1]])
