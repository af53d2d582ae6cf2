"""Isolines of a three-outcome G, and the circles that they must enclose: Lemma 10."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..core.errors import InputError
from ..core.inputs import as_number, as_point
from ..core.simplex import Array, distance, norm, uniform
from ..rules import ScoringRule
from ..rules.base import as_strict_rule
from ..solver.search.golden import golden_maximum

INRADIUS = 1 / math.sqrt(6)
"""The distance from the centre of the triangle to an edge."""
RADIUS = INRADIUS / 2
"""The radius of Lemma 10's circle."""
_AXES = np.array([[-2, 1, 1], [0, math.sqrt(3), -math.sqrt(3)]]) / math.sqrt(6)
_ANGLES = np.linspace(0, 2 * np.pi, 241)


def _towards(angle: ArrayLike) -> Array:
    return np.stack([np.cos(angle), np.sin(angle)], axis=-1) @ _AXES


def _on_circle(radius: float, angle: ArrayLike) -> Array:
    return np.maximum(1 / 3 + radius * _towards(angle), 0)


def _as_radius(radius: float) -> float:
    return as_number(radius, "The radius", 0, INRADIUS, strict=True)


def circle(radius: float) -> Array:
    """Return a closed path of three-outcome reports around the centre, shaped (241, 3).

    Parameters
    ----------
    radius : float
        Above 0 and at most 1/√6, where the circle touches the edges of the triangle.
    """
    return _on_circle(_as_radius(radius), _ANGLES)


def _highest_angle(rule: ScoringRule, radius: float) -> float:
    """Return where G peaks on the circle; of tied places, the first."""

    def height(angle: Array) -> Array:
        return rule.raw_potential(_on_circle(radius, angle))

    angles = np.linspace(0, 2 * np.pi, 720, endpoint=False)
    values = height(angles)
    rough = 1e-14 * np.abs(values).max()
    first = int((values >= values.max() - rough).argmax())
    peaks = np.argsort(-values)[:8]
    tops, heights = golden_maximum(height, angles[peaks] - 0.01, angles[peaks] + 0.01)
    return float(tops[heights.argmax()] if heights.max() > values[first] + rough else angles[first])


def highest_on_circle(rule: ScoringRule, radius: float) -> Array:
    """Search a circle around the centre for the report of highest G. There ‖g‖/γ ≥ radius.

    Of tied reports, one is returned.

    Parameters
    ----------
    rule : ScoringRule
        It must be strictly proper, and take three outcomes.
    radius : float
        Above 0 and at most 1/√6, where the circle touches the edges of the triangle.
    """
    centred, radius = as_strict_rule(rule, 3).centred, _as_radius(radius)
    return _on_circle(radius, _highest_angle(centred, radius))


def _at_level(rule: ScoringRule, level: Array, above: Array, below: Array) -> Array:
    """Return where G crosses a level between each pair of points."""
    for _ in range(40):
        middle = (above + below) / 2
        higher = (rule.raw_potential(middle) > level)[:, None]
        above, below = np.where(higher, middle, above), np.where(higher, below, middle)
    return above


def whole_isolines(rule: ScoringRule, points: Array) -> Array:
    """Return the closed isolines through points, (k, 241, 3), going on beyond the triangle.

    This is for a G whose formula holds on the whole plane, and is lowest at the centre.
    """
    far, levels = np.tile(1 / 3 + 3 * _towards(_ANGLES), (len(points), 1)), rule.potential(points)
    with np.errstate(over="ignore"):
        paths = _at_level(rule, np.repeat(levels, len(_ANGLES)), far, np.full_like(far, 1 / 3))
    return paths.reshape(len(points), -1, 3)


def isoline(rule: ScoringRule, point: ArrayLike) -> list[Array]:
    """Trace the curve on which G has the same value as at a point.

    Parameters
    ----------
    rule : ScoringRule
        It must be strictly proper, and take three outcomes.
    point : array_like, shape (3,)
        A distribution at which G is higher than at the centre.

    Returns
    -------
    list of ndarray
        The pieces of the curve inside the triangle, each shaped (k, 3). Their points are 1.5° apart
        as seen from the centre.
    """
    centred, centre, rays = as_strict_rule(rule, 3).centred, uniform(3), _towards(_ANGLES)
    level = centred.raw_potential(np.array(as_point(point, 3, "point")))
    if level <= centred.raw_potential(centre):
        raise InputError("G must be higher at the point than at the centre of the triangle.")
    edge = np.maximum(centre - rays / (3 * rays.min(axis=1, keepdims=True)), 0)
    path = _at_level(centred, level, edge, np.broadcast_to(centre, edge.shape))
    inside = np.flatnonzero(centred.raw_potential(edge) >= level)
    return [path[run] for run in np.split(inside, 1 + np.flatnonzero(np.diff(inside) > 1))]


@dataclass(frozen=True, eq=False)
class Stretch:
    """A nearly straight piece of an isoline, as `straight_stretch` returns it.

    Attributes
    ----------
    arc : ndarray, shape (21, 3)
        Its points, starting where G is highest on the circle of radius √6/12 around the centre.
    sideways : ndarray, shape (3,)
        The unit vector along which it sets out.
    uphill : ndarray, shape (2, 3)
        The unit gradients of G at its two ends.
    turn : float
        The angle between those, in radians.
    limit : float
        Lemma 10's bound on the turn: twice the length over the radius.
    """

    arc: Array
    sideways: Array
    uphill: Array
    turn: float
    limit: float


def straight_stretch(rule: ScoringRule, length: float) -> Stretch:
    """Find Lemma 10's nearly straight `Stretch` of an isoline of G.

    Parameters
    ----------
    rule : ScoringRule
        It must be strictly proper, and take three outcomes.
    length : float
        The Euclidean length of the arc, above 0 and at most √6/12.
    """
    centred = as_strict_rule(rule, 3).centred
    length = as_number(length, "The length", 0, RADIUS, strict=True)
    angle = _highest_angle(centred, RADIUS)
    outwards, sideways = _towards([angle, angle + np.pi / 2])
    anchor = _on_circle(RADIUS, angle)

    def along(side: Array) -> Array:
        """The isoline lies between the circle and its tangent."""
        on_tangent = anchor + side[:, None] * sideways
        depth = RADIUS - np.sqrt(RADIUS**2 - side**2)
        on_circle = on_tangent - depth[:, None] * outwards
        return _at_level(centred, centred.raw_potential(anchor), on_tangent, on_circle)

    side = np.linspace(0, length, 201)
    line = along(side)
    travelled = np.append(0, np.cumsum(distance(line[1:], line[:-1])))
    arc = along(np.linspace(0, np.interp(length, travelled, side), 21))
    g = centred.gradient(arc[-1])
    turn = abs(math.atan2(g @ sideways, g @ outwards))
    return Stretch(arc, sideways, np.array([outwards, g / norm(g)]), turn, 2 * length / RADIUS)
