"""Surfaces made from grids of points, and ways to combine them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .maths import floats, length, spline, unit
from .model import Floats, Surface


def grid(points: Floats, uvs: Floats | None = None) -> Surface:
    """A smooth sheet through `points[row, column]`. By default, U follows the columns and V the rows."""
    rows, columns = points.shape[:2]
    if uvs is None:
        uvs = np.stack(np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows)), axis=-1)
    positions = points.reshape(-1, 3)
    corners = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    triangles = (corners + np.array([0, columns, 1, 1, columns, columns + 1])).reshape(-1, 3)

    # Coincident points share a normal, which hides seams, and a pole's collapsed triangles are dropped.
    _, place = np.unique(np.round(positions * 1e7).astype(np.int64), axis=0, return_inverse=True)
    place = place.reshape(-1)
    triangles = triangles[(place[triangles] != np.roll(place[triangles], 1, axis=1)).all(axis=1)]
    a, b, c = positions[triangles.T]
    sums = np.zeros_like(positions)
    np.add.at(sums, place[triangles], np.cross(b - a, c - a)[:, None])
    used, compact = np.unique(triangles, return_inverse=True)
    return Surface(positions[used], unit(sums[place[used]]), uvs.reshape(-1, 2)[used], compact.reshape(-1, 3))


def hull_points(sections: ArrayLike, along: Floats, around: Floats) -> Floats:
    """Points on a body drawn from the side, as a grid with one row for each value of `along`.

    A section is (top z, top y, bottom z, bottom y, half width); they run from back to front.
    `around` goes from 0 underneath, through 0.5 on top, to 1 underneath again.
    """
    top_z, top_y, bottom_z, bottom_y, half_width = spline(sections, along).T[..., None]
    angle = 2.0 * np.pi * (around - 0.5)
    height = 0.5 + 0.5 * np.cos(angle)
    return np.stack([half_width * np.sin(angle), bottom_y + (top_y - bottom_y) * height,
                     bottom_z + (top_z - bottom_z) * height], axis=-1)


def hull(sections: ArrayLike, rings: int, sides: int) -> Surface:
    return grid(hull_points(sections, np.linspace(0, 1, rings), np.linspace(0, 1, sides + 1)))


def sphere_points(along: Floats, around: Floats) -> Floats:
    """Points on the unit sphere, laid out like a hull's."""
    longitude, latitude = np.meshgrid(2.0 * np.pi * (around - 0.5), np.pi * along)
    return np.stack([np.sin(latitude) * np.sin(longitude), np.sin(latitude) * np.cos(longitude),
                     -np.cos(latitude)], axis=-1)


def ellipsoid(centre: ArrayLike, radii: ArrayLike, rings: int = 9, sides: int = 12) -> Surface:
    return grid(floats(centre) + floats(radii) * sphere_points(np.linspace(0, 1, rings), np.linspace(0, 1, sides + 1)))


def tube(path: ArrayLike, rings: int, sides: int) -> Surface:
    """A closed tube along a curve through rows of (x, y, z, radius)."""
    samples = spline(path, np.linspace(0, 1, rings))
    tangents = unit(np.gradient(samples[:, :3], axis=0))
    angle = np.linspace(0, 2.0 * np.pi, sides + 1)[:, None]
    up = np.eye(3)[np.argmin(np.abs(tangents[0]))]
    loops = []
    for sample, tangent in zip(samples, tangents):
        up = unit(up - tangent * (up @ tangent))  # Carried from ring to ring, so the tube never twists.
        loops.append(sample[:3] + sample[3] * (np.cos(angle) * up + np.sin(angle) * np.cross(up, tangent)))
    start = samples[0, :3] - 0.5 * samples[0, 3] * tangents[0]
    end = samples[-1, :3] + 0.5 * samples[-1, 3] * tangents[-1]
    return grid(np.stack([np.tile(start, (sides + 1, 1)), *loops, np.tile(end, (sides + 1, 1))]))


def card(root: ArrayLike, tip: ArrayLike, up: ArrayLike, outline: Floats, droop: float = 0.0) -> Surface:
    """A ridged strip whose outline is rows of (share of the length, half width). Its tip sinks by `droop` lengths."""
    shaft = floats(tip) - floats(root)
    side = unit(np.cross(floats(up), shaft))
    normal = unit(np.cross(shaft, side))
    t, half_widths = outline.T[..., None, None]
    across = half_widths * floats([-1, 0, 1])[:, None]
    points = floats(root) + t * shaft + across * side - (0.12 * np.abs(across) + droop * length(shaft) * t * t) * normal
    u = 0.5 + 0.5 * across[..., 0] / half_widths.max()
    return grid(points, np.stack([u, np.broadcast_to(t[..., 0], u.shape)], axis=-1))


def merge(surfaces: Sequence[Surface]) -> Surface:
    starts = np.cumsum([0] + [len(surface.positions) for surface in surfaces])
    return Surface(np.concatenate([surface.positions for surface in surfaces]),
                   np.concatenate([surface.normals for surface in surfaces]),
                   np.concatenate([surface.uvs for surface in surfaces]),
                   np.concatenate([surface.triangles + start for surface, start in zip(surfaces, starts)]))


def place(surface: Surface, offset: ArrayLike = 0.0, turn: Floats = np.eye(3), scale: float = 1.0) -> Surface:
    """Scales and turns a surface about the origin, then moves it."""
    return replace(surface, positions=scale * surface.positions @ turn.T + floats(offset),
                   normals=surface.normals @ turn.T)


def mirror(surface: Surface) -> Surface:
    flip = floats([-1, 1, 1])
    return Surface(surface.positions * flip, surface.normals * flip, surface.uvs, surface.triangles[:, ::-1])


def both_sides(surface: Surface) -> Surface:
    return merge([surface, mirror(surface)])


def remap_uvs(surface: Surface, offset: ArrayLike, scale: ArrayLike) -> Surface:
    return replace(surface, uvs=surface.uvs * floats(scale) + floats(offset))
