"""The macaw's wings and tail: layers of cards, cut to shape by the alpha of one atlas."""

import numpy as np
from numpy.typing import ArrayLike

from .feathers import vane_shading, vane_width
from .maths import Y, floats, rotation, smoothstep, spline
from .model import Floats, Material, Surface
from .paint import mix, png, shade, texel_centres
from .shapes import card, merge, remap_uvs

SCARLET = (222, 32, 28)

# The atlas has a column for each: root colour, tip colour, where they meet, and the rounded share of the length.
_KINDS = {
    "primary": ((30, 104, 208), (24, 58, 164), 0.7, 0.3),
    "secondary": ((20, 84, 190), (36, 122, 222), 0.7, 0.2),
    "yellow": ((254, 200, 24), (52, 158, 110), 0.93, 0.3),
    "scarlet": ((190, 20, 24), (238, 44, 30), 0.55, 0.4),
    "tail": (SCARLET, (44, 96, 204), 0.86, 0.55),
    "rump": ((30, 110, 210), (88, 176, 238), 0.6, 0.45)}

# Root x, z and tip x, z of the left wing's flight feathers, from the body outwards.
_FLIGHT = [(0.035, 0.045, 0.035, -0.115), (0.095, 0.055, 0.115, -0.135), (0.155, 0.068, 0.200, -0.132),
           (0.210, 0.082, 0.295, -0.122), (0.245, 0.088, 0.400, -0.088), (0.270, 0.090, 0.490, -0.015),
           (0.280, 0.094, 0.505, 0.078)]
WING_HEIGHT = 0.028


def feather_material() -> Material:
    across, along = np.meshgrid(1.1 * (2.0 * texel_centres(48) - 1.0), 1.02 * texel_centres(192))
    columns = []
    for root, tip, change, tip_share in _KINDS.values():
        inside = vane_width(along, tip_share) - np.abs(across)
        colour = mix(root, tip, smoothstep(change - 0.12, change + 0.08, along + 0.05 * np.abs(across)))
        brightness = vane_shading(along, across, 28.0) * (0.74 + 0.26 * smoothstep(0.0, 0.3, inside))
        # Colour runs on past the cut, so that filtering leaves no fringe.
        columns.append(np.dstack([shade(colour, brightness), 256.0 * smoothstep(0.0, 0.08, inside)]))
    return Material("Feathers", png(np.hstack(columns), step=4), cutout=True)


def _feather(kind: str, root: Floats, tip: Floats, up: ArrayLike, half_width: float, rows: int) -> Surface:
    outline = np.stack([np.linspace(0, 1, rows), np.full(rows, half_width)], axis=-1)
    share = 1.0 / len(_KINDS)
    return remap_uvs(card(root, tip, up, outline, droop=0.05), (list(_KINDS).index(kind) * share, 0), (share, 1))


def left_wing() -> Surface:
    cards = []
    for kind, count, reach, height, half_width, rows in (
            ("flight", 22, 1.0, 0.0, 0.021, 6), ("yellow", 20, 0.6, 0.007, 0.017, 4),
            ("scarlet", 18, 0.38, 0.012, 0.016, 3), ("scarlet", 16, 0.22, 0.016, 0.015, 3),
            ("scarlet", 16, 0.52, -0.011, 0.022, 4)):
        for t in np.linspace(0, 1, count):
            root_x, root_z, tip_x, tip_z = spline(_FLIGHT, t)
            root = floats((root_x, WING_HEIGHT + 0.5 * height, root_z))
            tip = root + reach * floats((tip_x - root_x, 0.0, tip_z - root_z)) + floats((0.0, 0.5 * height, 0.0))
            colours = {"flight": "primary" if t > 0.55 else "secondary", "yellow": "secondary" if t > 0.76 else kind}
            # Each card is rolled a little, so that neighbours overlap like tiles instead of crossing.
            up = (0.14 * (root_z - tip_z), 0.2, 0.14 * (tip_x - root_x))
            cards.append(_feather(colours.get(kind, kind), root, tip, up, half_width, rows))
    return merge(cards)


def left_arm_path() -> Floats:
    """Rows of (x, y, z, radius) along the leading edge, where the feathers are rooted."""
    radii = (0.024, 0.016, 0.013, 0.012, 0.010, 0.007, 0.003)
    return floats([(x, WING_HEIGHT, z, radius) for (x, z, _, _), radius in zip(_FLIGHT, radii)])


def tail(root: Floats) -> Surface:
    cards = []
    for kind, ranks, longest, height, half_width, rows in (
            ("tail", 4, 0.5, 0.0, 0.02, 8), ("rump", 2, 0.16, 0.013, 0.017, 4), ("rump", 1, 0.13, -0.017, 0.018, 4)):
        for i in range(-ranks, ranks + 1):
            start = root + floats((0.004 * i, height - 0.002 * abs(i), 0.0))
            shaft = rotation(Y, -5.0 * i) @ floats((0.0, -0.04, -1.0)) * longest * (1.0 - 0.135 * abs(i))
            cards.append(_feather(kind, start, start + shaft, (0.06 * i, 1.0, 0.0), half_width, rows))
    return merge(cards)
