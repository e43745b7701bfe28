"""Paints single flight feathers, and the small overlapping feathers of a body."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .maths import floats, length, smoothstep, unit
from .model import Floats
from .paint import mix, shade, texel_centres
from .shapes import hull_points


def vane_width(along: Floats, tip_share: float) -> Floats:
    """A feather's relative width from root (0) to tip (1), rounded off over the last `tip_share`."""
    tip = np.clip((along - 1.0) / tip_share + 1.0, 0.0, 1.0)
    return floats((0.45 + 0.55 * smoothstep(0.0, 0.5, along)) * np.sqrt(1.0 - tip * tip))


def vane_shading(along: Floats, across: Floats, barbs: float) -> Floats:
    """Brightness of a vane, with slanting barbs and a pale shaft. `across` is -1 and 1 at the edges."""
    ripple = np.sin(2.0 * np.pi * (barbs * along - 2.5 * np.abs(across)))
    shaft = smoothstep(0.13, 0.03, np.abs(across)) * smoothstep(1.0, 0.7, along)
    return floats(1.0 + 0.035 * ripple + 0.2 * shaft - 0.07 * across)


def plumage(sections: ArrayLike, size: int, spacing: Callable[[float], float],
            colour_at: Callable[[Floats, float, float], Floats]) -> tuple[Floats, Floats]:
    """Covers a hull with overlapping feathers, and returns the colour and the normal's tilt.

    `spacing(along)` is a feather's width. `colour_at(position, along, side)` is its colour, where `side`
    is 0 on the back and 1 on the belly. Feathers are shaped in 3D, so the UV layout does not stretch them.
    """
    centres = texel_centres(size)
    points = hull_points(sections, centres, centres)
    along_steps, around_steps = np.gradient(points, axis=(0, 1))
    distance = np.cumsum(length(along_steps).mean(axis=1))
    random = np.random.default_rng(1)
    colour = np.tile(colour_at(points[0, 0], 0.0, 1.0), (size, size, 1))
    tilt = np.zeros((size, size, 2))

    row, stagger = 0, 0.0
    while row < size:  # Tail first, so that each row lies over the roots of the one before.
        width = spacing(centres[row])
        count = max(4, round(float(length(around_steps[row]).sum()) / width))
        near = slice(*np.searchsorted(distance, [distance[row] - 2.5 * width, distance[row] + 2.5 * width]))
        for around in (np.arange(count) + stagger + random.uniform(-0.12, 0.12, count)) / count % 1.0:
            column = int(around * size)
            reach = min(size // 2, 3 * size // (2 * count))
            patch = near, np.arange(column - reach, column + reach) % size
            offset = points[patch] - points[row, column]
            u = offset @ unit(around_steps[row, column]) / (0.68 * width)
            v = offset @ unit(along_steps[row, column]) / (random.uniform(0.9, 1.1) * width)
            radius = np.hypot(u, v)
            cover = smoothstep(1.0, 0.86, radius) * smoothstep(0.8, 0.3, v)

            base = colour_at(points[row, column], centres[row], abs(2.0 * around - 1.0))
            contrast = 1.0 - 0.8 * base.min() / 255.0  # Pale feathers are downy, with soft edges.
            glint = random.normal(0.0, 0.06) - 0.2 * v - 0.08
            shadow = 1.0 - 0.2 * contrast * smoothstep(1.25, 0.9, radius) * smoothstep(0.0, -0.5, v)
            colour[patch] = mix(shade(colour[patch], shadow), shade(base, 1.0 + contrast * glint), cover)
            lean = np.stack([0.2 * u, 0.16 * v + 0.06], axis=-1) + random.normal(0.0, 0.04, 2)
            tilt[patch] = mix(tilt[patch], contrast * lean, cover)
        row = max(row + 1, int(np.searchsorted(distance, distance[row] + 0.55 * width)))
        stagger = 0.5 - stagger
    return colour, tilt
