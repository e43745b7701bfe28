"""Writes a model as binary glTF 2.0."""

import json
import struct
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .maths import floats
from .model import Clip, Floats, Material, Mesh, Model, local_positions, materials

_Json: TypeAlias = dict[str, Any]

_VERTICES, _INDICES = 34962, 34963
_COMPONENT_TYPES = {"uint8": 5121, "uint16": 5123, "uint32": 5125, "float32": 5126}
_ELEMENT_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


@dataclass
class _File:
    document: _Json
    buffer: bytearray = field(default_factory=bytearray)


def _add(file: _File, kind: str, item: _Json) -> int:
    file.document.setdefault(kind, []).append(item)
    return len(file.document[kind]) - 1


def _add_view(file: _File, data: bytes, target: int | None = None) -> int:
    view = {"buffer": 0, "byteOffset": len(file.buffer), "byteLength": len(data)}
    file.buffer += data + bytes(-len(data) % 4)
    return _add(file, "bufferViews", view | ({"target": target} if target else {}))


def _add_accessor(file: _File, values: NDArray[Any], target: int | None = None) -> int:
    rows = values.reshape(len(values), -1)
    if rows.dtype.kind == "f":
        rows = (np.round(rows, 7) + 0.0).astype("<f4")  # Rounding hides last-digit differences between machines.
    return _add(file, "accessors", {
        "bufferView": _add_view(file, rows.tobytes(), target), "componentType": _COMPONENT_TYPES[rows.dtype.name],
        "count": len(rows), "type": _ELEMENT_TYPES[rows.shape[1]],
        "min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()})


def _add_texture(file: _File, png: bytes) -> _Json:
    image = _add(file, "images", {"bufferView": _add_view(file, png), "mimeType": "image/png"})
    return {"index": _add(file, "textures", {"source": image})}


def _add_material(file: _File, material: Material) -> int:
    item: _Json = {"name": material.name, "doubleSided": True, "alphaMode": "MASK" if material.cutout else "OPAQUE",
                   "pbrMetallicRoughness": {"baseColorTexture": _add_texture(file, material.colour_png),
                                            "metallicFactor": 0.0, "roughnessFactor": material.roughness}}
    if material.normal_png:
        item["normalTexture"] = _add_texture(file, material.normal_png)
    return _add(file, "materials", item)


def _add_weights(file: _File, mesh: Mesh, nodes: dict[str, int]) -> _Json:
    table = np.zeros((len(mesh.surface.positions), max(4, len(nodes))))
    for joint, shares in mesh.weights.items():
        table[:, nodes[joint]] = np.round(shares, 4)
    strongest = np.argsort(-table, axis=1, kind="stable")[:, :4]
    weights = np.take_along_axis(table, strongest, axis=1)
    return {"JOINTS_0": _add_accessor(file, np.where(weights > 0, strongest, 0).astype(np.uint8), _VERTICES),
            "WEIGHTS_0": _add_accessor(file, weights / weights.sum(axis=1, keepdims=True), _VERTICES)}


def _add_mesh(file: _File, model: Model, mesh: Mesh, material: int, nodes: dict[str, int]) -> int:
    surface = mesh.surface
    origin = floats(model.joints[nodes[mesh.parent]].position if mesh.parent else 0.0)
    attributes = {name: _add_accessor(file, values, _VERTICES) for name, values in (
        ("POSITION", surface.positions - origin), ("NORMAL", surface.normals), ("TEXCOORD_0", surface.uvs))}
    if mesh.weights:
        attributes |= _add_weights(file, mesh, nodes)
    indices = surface.triangles.ravel().astype("<u2" if len(surface.positions) < 0xFFFF else "<u4")
    primitive = {"attributes": attributes, "indices": _add_accessor(file, indices, _INDICES), "material": material}
    return _add(file, "meshes", {"name": mesh.name, "primitives": [primitive]})


def _add_node(file: _File, node: _Json, parent: int | None) -> int:
    index = _add(file, "nodes", node)
    if parent is None:
        file.document["scenes"][0]["nodes"].append(index)
    else:
        file.document["nodes"][parent].setdefault("children", []).append(index)
    return index


def _quaternions(matrices: Floats) -> Floats:
    """Each is on the same side as the one before, so that blending takes the short way."""
    keys = [floats((0, 0, 0, 1))]
    for m in matrices:
        # Every row of this table is a multiple of the quaternion; the largest is the best conditioned.
        skew, trace = floats((m[2, 1] - m[1, 2], m[0, 2] - m[2, 0], m[1, 0] - m[0, 1])), np.trace(m)
        table = np.vstack([np.column_stack([m + m.T + (1.0 - trace) * np.eye(3), skew]), [*skew, 1.0 + trace]])
        row = table[np.argmax(np.diag(table))]
        keys.append(row / np.copysign(np.linalg.norm(row), row @ keys[-1]))
    return floats(keys[1:])


def _add_clip(file: _File, model: Model, clip: Clip, nodes: dict[str, int]) -> None:
    times = _add_accessor(file, np.arange(clip.frames + 1) / clip.fps)
    rest = local_positions(model)
    tracks = [(joint, "rotation", _quaternions(keys)) for joint, keys in clip.rotations.items()]
    tracks += [(joint, "translation", rest[joint] + keys) for joint, keys in clip.offsets.items()]
    _add(file, "animations", {
        "name": clip.name,
        "samplers": [{"input": times, "output": _add_accessor(file, keys)} for _, _, keys in tracks],
        "channels": [{"sampler": i, "target": {"node": nodes[joint], "path": path}}
                     for i, (joint, path, _) in enumerate(tracks)]})


def encode_glb(model: Model) -> bytes:
    file = _File({"asset": {"version": "2.0", "generator": "Wingbeat example generator"},
                  "scene": 0, "scenes": [{"name": model.name, "nodes": []}]})
    nodes: dict[str, int] = {}  # Joints are added first, so a joint's node is also its index in the skin.
    rest = local_positions(model)
    for joint in model.joints:
        nodes[joint.name] = _add_node(file, {"name": joint.name, "translation": np.round(rest[joint.name], 7).tolist()},
                                      nodes[joint.parent] if joint.parent else None)
    if any(mesh.weights for mesh in model.meshes):
        inverse_binds = np.tile(np.eye(4), (len(nodes), 1, 1))
        inverse_binds[:, 3, :3] = -floats([joint.position for joint in model.joints])
        _add(file, "skins", {"joints": list(nodes.values()), "inverseBindMatrices": _add_accessor(file, inverse_binds)})
    material_indices = {material: _add_material(file, material) for material in materials(model)}
    for mesh in model.meshes:
        node = {"name": mesh.name, "mesh": _add_mesh(file, model, mesh, material_indices[mesh.material], nodes)}
        _add_node(file, node | ({"skin": 0} if mesh.weights else {}), nodes[mesh.parent] if mesh.parent else None)
    for clip in model.clips:
        _add_clip(file, model, clip, nodes)
    _add(file, "buffers", {"byteLength": len(file.buffer)})

    text = json.dumps(file.document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(file.buffer), b"BIN")
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(file.buffer)) + chunks + file.buffer
