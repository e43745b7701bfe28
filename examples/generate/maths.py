"""Curves, rotations and blending weights."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .model import Floats

X, Y, Z = 0, 1, 2


def floats(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=np.float64)


def length(vectors: ArrayLike) -> Floats:
    return floats(np.linalg.norm(floats(vectors), axis=-1))


def unit(vectors: ArrayLike) -> Floats:
    return floats(floats(vectors) / np.maximum(length(vectors), 1e-30)[..., None])


def smoothstep(start: float, end: float, x: ArrayLike) -> Floats:
    """0 at `start` and 1 at `end`, which may be the smaller."""
    t = np.clip((floats(x) - start) / (end - start), 0.0, 1.0)
    return floats(t * t * (3.0 - 2.0 * t))


def spline(points: ArrayLike, t: ArrayLike) -> Floats:
    """The Catmull-Rom curve through the rows of `points`, which lie at equal steps of `t` from 0 to 1."""
    rows = floats(points)
    slopes = np.gradient(rows, axis=0)
    along = floats(t) * (len(rows) - 1)
    i = np.clip(along.astype(np.int64), 0, len(rows) - 2)
    f = (along - i)[..., None]
    return floats((1 - f) ** 2 * ((1 + 2 * f) * rows[i] + f * slopes[i])
                  + f ** 2 * ((3 - 2 * f) * rows[i + 1] + (f - 1) * slopes[i + 1]))


def rotation(axis: int, degrees: ArrayLike) -> Floats:
    """One right-handed rotation matrix for each angle."""
    angle = np.radians(floats(degrees))
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrices = np.zeros(angle.shape + (3, 3))
    matrices[..., axis, axis] = 1.0
    matrices[..., a, a] = matrices[..., b, b] = np.cos(angle)
    matrices[..., b, a] = np.sin(angle)
    matrices[..., a, b] = -np.sin(angle)
    return matrices


def mirror_rotation(matrices: Floats) -> Floats:
    """The same motion on the other side of the plane x = 0."""
    flip = np.diag([-1.0, 1.0, 1.0])
    return floats(flip @ matrices @ flip)


def loop_phase(frames: int, cycles: int = 1) -> Floats:
    """Radians at each key. Wrapping in integers makes every cycle, and the last key, repeat exactly."""
    return floats(np.arange(frames + 1) * cycles % frames * (2.0 * np.pi / frames))


def chain_weights(joints: Sequence[str], handovers: Sequence[Floats]) -> dict[str, Floats]:
    """Skin weights that sum to one, given the share that each joint but the last passes down the chain."""
    weights = {}
    remaining = np.ones_like(handovers[0])
    for joint, share in zip(joints, handovers):
        weights[joint] = remaining * (1.0 - share)
        remaining = remaining * share
    weights[joints[-1]] = remaining
    return weights
