"""Painting on arrays of sRGB values from 0 to 255, and encoding them as PNG."""

import io

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from .maths import floats, smoothstep, unit
from .model import Floats
from .shapes import sphere_points


def texel_centres(count: int) -> Floats:
    return floats((np.arange(count) + 0.5) / count)


def mix(under: ArrayLike, over: ArrayLike, share: ArrayLike) -> Floats:
    return floats(floats(under) + (floats(over) - floats(under)) * floats(share)[..., None])


def shade(colour: ArrayLike, brightness: ArrayLike) -> Floats:
    return floats(colour) * floats(brightness)[..., None]


def png(image: Floats, step: int = 2) -> bytes:
    """Rounds to multiples of `step`: too fine to see, but the file is far smaller."""
    levels = np.clip(np.round(image / step) * step, 0, 255).astype(np.uint8)
    file = io.BytesIO()
    Image.fromarray(levels).save(file, "PNG", optimize=True)
    return file.getvalue()


def flat_png(colour: ArrayLike) -> bytes:
    return png(np.tile(floats(colour), (4, 4, 1)))


def normal_png(tilt: Floats) -> bytes:
    """A normal map from how far each texel's normal leans along U and V."""
    normals = unit(np.stack([tilt[..., 0], -tilt[..., 1], np.ones(tilt.shape[:2])], axis=-1))
    return png(127.5 + 127.5 * normals, step=4)


def eye_png(iris: ArrayLike) -> bytes:
    """Both eyes of a bird, for an ellipsoid. The highlight is painted so that it shows in any light."""
    directions = sphere_points(texel_centres(64), texel_centres(128))
    directions[..., 0] = np.abs(directions[..., 0])
    image = mix(iris, (10, 8, 10), smoothstep(0.86, 0.89, directions @ unit((1.0, 0.1, 0.25))))
    return png(mix(image, (255, 255, 255), smoothstep(0.97, 0.984, directions @ unit((0.78, 0.45, 0.45)))))
