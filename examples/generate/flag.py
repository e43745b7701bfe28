"""A swallow-tailed flag on a pole, and the cloth simulation that moves it, as a point cache."""

import struct
from functools import cache

import numpy as np

from .maths import X, Y, Z, floats, length, smoothstep, unit
from .model import Floats, Material, Mesh, Model
from .paint import flat_png, mix, png, texel_centres
from .shapes import ellipsoid, grid, merge, tube

_ROWS, _COLUMNS = 15, 23
_FPS, _FRAMES, _STEPS = 24, 49, 40
_SETTLING_FRAMES = 96


def _flat() -> Floats:
    down, along = np.meshgrid(np.linspace(0, 1, _ROWS), np.linspace(0, 1, _COLUMNS), indexing="ij")
    tails = 1.0 - 0.2 * (1.0 - np.abs(2.0 * down - 1.0))
    return floats(np.stack([0.03 + 1.4 * along * tails, 2.4 - 0.8 * down, 0.0 * down], axis=-1))


def _keep_lengths(points: Floats, flat: Floats) -> None:
    """Pulls neighbours to their distance in the flat cloth: firmly along the weave, gently across folds."""
    for rows, columns, firmness in ((0, 1, 0.45), (1, 0, 0.45), (1, 1, 0.15), (0, 2, 0.04), (2, 0, 0.04)):
        near, far = np.s_[:_ROWS - rows, :_COLUMNS - columns], np.s_[rows:, columns:]
        apart = points[far] - points[near]
        pull = firmness * (1.0 - length(flat[far] - flat[near]) / length(apart))[..., None] * apart
        points[near] += pull
        points[far] -= pull
    points[:, 0] = flat[:, 0]


@cache
def _simulate() -> Floats:
    """Verlet steps, in a wind whose eddies repeat with the clip, so that it nearly loops."""
    flat, step = _flat(), 1.0 / (_FPS * _STEPS)
    points, velocity, frames = flat.copy(), np.zeros_like(flat), []
    for tick in range((_SETTLING_FRAMES + _FRAMES) * _STEPS):
        if tick % _STEPS == 0:
            frames.append(points)
        phase = 2.0 * np.pi * tick / (_STEPS * (_FRAMES - 1))
        wind = np.zeros_like(flat)
        wind[..., X] = 6.0 + np.sin(phase)
        wind[..., Z] = 1.6 * np.sin(3.0 * phase - 6.0 * flat[..., X] + 2.5 * flat[..., Y])
        normals = unit(np.cross(np.gradient(points, axis=0), np.gradient(points, axis=1)))
        air = wind - velocity
        force = 30.0 * np.sum(air * normals, axis=-1, keepdims=True) * normals + 4.0 * air + floats((0, -9.8, 0))
        moved = points + step * (velocity + step * force)
        for _ in range(3):
            _keep_lengths(moved, flat)
        points, velocity = moved, (moved - points) / step
    return floats(frames[_SETTLING_FRAMES:])


def flag() -> Model:
    u, v = np.meshgrid(texel_centres(256), texel_centres(128))
    cross = np.minimum(np.abs(u - 0.3) * 1.6, np.abs(v - 0.5))
    image = mix((24, 96, 140), (244, 240, 228), smoothstep(0.125, 0.115, cross))
    image = mix(image, (236, 150, 32), smoothstep(0.065, 0.055, cross))
    pole = merge([tube([(0, 0, 0, 0.03), (0, 1.2, 0, 0.028), (0, 2.45, 0, 0.024)], 4, 10),
                  ellipsoid((0, 2.49, 0), (0.05, 0.05, 0.05))])
    return Model("flag", [], [Mesh("flag", grid(_simulate()[0]), Material("Cloth", png(image))),
                              Mesh("pole", pole, Material("Pole", flat_png((150, 152, 158)), roughness=0.4))], [])


def flag_cache() -> bytes:
    """The cloth's points at each frame, as a .pc2."""
    header = struct.pack("<12siiffi", b"POINTCACHE2", 1, _ROWS * _COLUMNS, 0.0, 1.0, _FRAMES)
    return header + _simulate().astype("<f4").tobytes()
