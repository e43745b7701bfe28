"""A clump of grass: separate blades that stand on y = 0."""

import numpy as np

from .maths import Y, floats, rotation, smoothstep
from .model import Material, Mesh, Model, Surface
from .paint import mix, png, texel_centres
from .shapes import grid, merge, place

_BLADES = 72
_RADIUS = 0.62


def _blade(height: float, lean: float, dryness: float) -> Surface:
    """It curves toward +Z and ends in a point. Its U picks a shade from the texture."""
    t = floats([0, 0.4, 0.75, 1])[:, None]
    x = floats([0.016, 0.015, 0.01, 0])[:, None] * floats([-1, 1])
    points = np.stack(np.broadcast_arrays(x, height * t, height * lean * t * t), axis=-1)
    return grid(points, np.stack(np.broadcast_arrays(dryness + x, 0.97 - 0.94 * t), axis=-1))


def _blades_png() -> bytes:
    dryness, down = np.meshgrid(texel_centres(16), texel_centres(32))
    tips = mix((124, 168, 62), (206, 204, 112), dryness ** 2)
    return png(mix(tips, (62, 100, 38), smoothstep(0.05, 1.0, down)))


def grass() -> Model:
    random = np.random.default_rng(5)
    blades = []
    for number in range(_BLADES):
        root = rotation(Y, 137.5 * number) @ floats((_RADIUS * np.sqrt((number + 0.5) / _BLADES), 0, 0))
        blade = _blade(random.uniform(0.36, 0.66), random.uniform(0.05, 0.35), random.uniform(0.06, 0.94))
        blades.append(place(blade, root, rotation(Y, random.uniform(0, 360))))
    return Model("Grass", [], [Mesh("Blades", merge(blades), Material("Grass", _blades_png()))], [])
