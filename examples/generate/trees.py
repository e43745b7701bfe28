"""Two trees with no rig: tubes for the trunk, branches and twigs, and a card for each spray of leaves."""

from dataclasses import dataclass

import numpy as np

from .maths import Y, floats, length, rotation, smoothstep, spline, unit
from .model import Floats, Material, Mesh, Model, Surface, Vec3
from .paint import mix, png, shade, texel_centres
from .shapes import grid, merge, tube

_UP = floats((0, 1, 0))
_GOLDEN_ANGLE = 137.5


@dataclass(frozen=True)
class _Species:
    name: str
    height: float
    radius: float  # Of the trunk, at the ground.
    bare: float  # The share of the trunk below the first branch.
    branches: int
    spread: float  # The longest branch's length.
    rise: float  # The slope of the lowest branch.
    spray: float  # The length of a card of leaves.
    bark: Vec3
    scars: Vec3
    shaded_leaf: Vec3
    sunlit_leaf: Vec3


def _limb(start: Floats, reach: Floats, radius: float, curl: float, random: np.random.Generator) -> Floats:
    """Rows of (x, y, z, radius). It tapers, wanders a little, and its tip rises by `curl` lengths."""
    t = np.linspace(0, 1, 5)[:, None]
    wander = np.cumsum(random.normal(0, 0.014, (5, 3)), axis=0) * (t > 0)
    return floats(np.hstack([start + t * reach + length(reach) * (wander + curl * t * t * _UP),
                             radius * (1 - 0.82 * t)]))


def _fork(limb: Floats, share: float, degrees: float) -> tuple[Floats, float, Floats, Floats]:
    """A point on a limb's axis, the radius there, the way along the limb, and a way out of it."""
    behind, here, ahead = spline(limb, [share - 0.01, share, share + 0.01])
    along = unit((ahead - behind)[:3])
    side = unit(np.cross(along, _UP + (0.01, 0, 0)))
    angle = np.radians(degrees)
    return here[:3], float(here[3]), along, np.cos(angle) * side + np.sin(angle) * np.cross(side, along)


def _spray(base: Floats, reach: Floats, random: np.random.Generator) -> Surface:
    """A card that widens from the middle of its base, in one of the texture's two shades."""
    side = length(reach) * unit(np.cross(reach, _UP + random.normal(0, 0.6, 3)))
    across = floats([[-0.1, 0.1], [-0.5, 0.5]])
    points = floats(base + floats([0, 1])[:, None, None] * reach + across[..., None] * side)
    u = 0.25 + 0.5 * (across + random.integers(2))
    return grid(points, np.stack([u, floats([[1, 1], [0, 0]])], axis=-1))


def _leaves_png(species: _Species) -> bytes:
    """Two sprays side by side, each with its stalk at the bottom."""
    random = np.random.default_rng(2)
    x, y = np.meshgrid(texel_centres(128) - 0.5, 1 - texel_centres(128))
    halves = []
    for light in (0.15, 0.6):
        colour = np.tile(mix(species.shaded_leaf, species.sunlit_leaf, light), (128, 128, 1))
        alpha = floats((np.abs(x) < 0.008) & (y < 0.7))
        for height, degrees, size in ((0.12, 14, 0.24), (0.27, -24, 0.28), (0.38, 38, 0.3), (0.5, -48, 0.34),
                                      (0.6, 52, 0.38), (0.66, -38, 0.38), (0.66, 8, 0.33)):
            sine, cosine = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
            along = (x * sine + (y - height) * cosine) / size
            across = (x * cosine - (y - height) * sine) / size
            inside = np.abs(across) < 0.33 * np.sin(np.pi * np.clip(along, 0, 1) ** 0.8) - 1e-3
            blade = mix(species.shaded_leaf, species.sunlit_leaf, light + 0.4 * random.random())
            colour = mix(colour, shade(blade, np.where(across > 0, 1.0, 0.9)), inside)
            alpha = np.maximum(alpha, inside)
        halves.append(np.dstack([colour, 255 * alpha]))
    return png(np.hstack(halves))


def _bark_png(species: _Species) -> bytes:
    scarred = smoothstep(0.8, 1.0, np.random.default_rng(4).random((96, 8)))
    return png(mix(species.bark, species.scars, scarred), step=4)


def _tree(species: _Species) -> Model:
    random = np.random.default_rng(7)
    trunk = _limb(floats((0, 0, 0)), species.height * _UP, species.radius, 0, random)
    wood, leaves = [tube(trunk, 12, 8)], []
    for number, up in enumerate(np.linspace(0, 1, species.branches)):
        start, radius, _, _ = _fork(trunk, species.bare + (0.96 - species.bare) * up, 0)
        heading = rotation(Y, _GOLDEN_ANGLE * number) @ unit((1, species.rise + 1.3 * up ** 2, 0))
        size = species.spread * (0.35 + 0.65 * np.sin(np.pi * (0.3 + 0.66 * up))) * random.uniform(0.85, 1.1)
        branch = _limb(start, size * heading, 0.45 * radius, 0.15, random)
        wood.append(tube(branch, 6, 5))
        for place, out in enumerate(np.linspace(0.35, 0.95, 5)):
            start, radius, along, away = _fork(branch, out, 180 * place + random.uniform(-50, 50))
            twig = _limb(start, (0.3 + 0.28 * size) * unit(out * along + (1.2 - out) * away), 0.6 * radius, 0.1, random)
            wood.append(tube(twig, 3, 3))
            for leaf, share in enumerate(np.linspace(0.3, 0.98, 9)):
                start, _, along, away = _fork(twig, share, _GOLDEN_ANGLE * leaf)
                size_of_spray = species.spray * random.uniform(0.8, 1.2)
                leaves.append(_spray(start, size_of_spray * unit(0.7 * along + away - 0.2 * _UP), random))
    return Model(species.name, [], [
        Mesh("Wood", merge(wood), Material("Bark", _bark_png(species), roughness=0.9)),
        Mesh("Leaves", merge(leaves), Material("Leaves", _leaves_png(species), cutout=True))], [])


def aspen() -> Model:
    return _tree(_Species("Aspen", height=7.0, radius=0.14, bare=0.3, branches=21, spread=1.5, rise=0.45, spray=0.6,
                          bark=(214, 212, 196), scars=(70, 66, 60), shaded_leaf=(70, 116, 40),
                          sunlit_leaf=(160, 190, 70)))


def maple() -> Model:
    return _tree(_Species("Maple", height=4.8, radius=0.19, bare=0.36, branches=19, spread=2.2, rise=0.15, spray=0.68,
                          bark=(104, 84, 66), scars=(66, 52, 42), shaded_leaf=(186, 78, 30),
                          sunlit_leaf=(240, 178, 56)))
