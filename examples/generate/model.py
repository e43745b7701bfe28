"""A model as plain data: metres, +Y up, and UVs whose origin is the image's top left corner."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Vec3 = tuple[float, float, float]


@dataclass(frozen=True)
class Surface:
    positions: Floats
    normals: Floats
    uvs: Floats
    triangles: Ints


@dataclass(frozen=True)
class Material:
    name: str
    colour_png: bytes
    normal_png: bytes | None = None  # Green points up the image.
    roughness: float = 0.7
    cutout: bool = False


@dataclass(frozen=True)
class Mesh:
    """A surface in model space, either skinned by `weights` or carried rigidly by the joint `parent`."""

    name: str
    surface: Surface
    material: Material
    weights: dict[str, Floats] = field(default_factory=dict)
    parent: str | None = None


@dataclass(frozen=True)
class Joint:
    """A pivot in model space. No joint is rotated at rest, so its bind matrix is a translation."""

    name: str
    parent: str | None
    position: Vec3


@dataclass(frozen=True)
class Clip:
    """Linear keys by joint name, one on each of the frames 0 to `frames` inclusive."""

    name: str
    fps: int
    frames: int
    rotations: dict[str, Floats]  # 3 x 3 matrices.
    offsets: dict[str, Floats] = field(default_factory=dict)  # From the rest position.


@dataclass(frozen=True)
class Model:
    name: str
    joints: list[Joint]  # Parents come first.
    meshes: list[Mesh]
    clips: list[Clip]


def local_positions(model: Model) -> dict[str, Floats]:
    """Each joint's rest position relative to its parent."""
    world = {joint.name: np.array(joint.position, dtype=np.float64) for joint in model.joints}
    return {joint.name: world[joint.name] - (world[joint.parent] if joint.parent else 0.0) for joint in model.joints}


def materials(model: Model) -> list[Material]:
    """The distinct materials, in order of first use."""
    return list(dict.fromkeys(mesh.material for mesh in model.meshes))
