"""A glTF of squares that between them use all of a material, and that start their clip at rest.

Over one second they slide a metre along X, and a node called Hand makes a quarter turn about Y.
"""

import base64
import io
import json
from pathlib import Path

import numpy as np
from PIL import Image

CLAMP, MIRROR, NEAREST = 33071, 33648, 9728
ARROW = {"offset": [0.2, -0.3], "rotation": 0.5, "scale": [2, 1.5]}

# What `wingbeat render` draws: colour, placed in every way, and blending.
PLACED = [
    {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": ARROW}}}},
    {"pbrMetallicRoughness": {"baseColorTexture": {"index": 1, "texCoord": 1}}},
    {"pbrMetallicRoughness": {"baseColorTexture": {"index": 2, "texCoord": 1}}},
    {"pbrMetallicRoughness": {"baseColorFactor": [1, 0.2, 0.1, 0.5]}, "alphaMode": "BLEND"},
]
# What Godot's own material draws.
MAPPED = [
    {"pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}, "metallicFactor": 1}},
    {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, "emissiveTexture": {"index": 0},
     "emissiveFactor": [1, 1, 1]},
    {"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 0.5, 1]}, "occlusionTexture": {"index": 0}},
    {"pbrMetallicRoughness": {"baseColorFactor": [0.2, 0.6, 0.1, 0.5]}, "alphaMode": "BLEND"},
]


def write(path: Path, materials: list[dict]) -> None:
    def embedded(data: bytes, kind: str) -> str:
        return f"data:{kind};base64,{base64.b64encode(data).decode()}"

    def accessor(values: np.ndarray, kind: str) -> int:
        data = values.astype("f4").tobytes()
        gltf["buffers"].append({"uri": embedded(data, "application/octet-stream"), "byteLength": len(data)})
        gltf["bufferViews"].append({"buffer": len(gltf["buffers"]) - 1, "byteLength": len(data)})
        gltf["accessors"].append({"bufferView": len(gltf["buffers"]) - 1, "componentType": 5126, "type": kind,
                                  "count": len(values), "min": np.atleast_1d(values.min(0)).tolist(),
                                  "max": np.atleast_1d(values.max(0)).tolist()})
        return len(gltf["buffers"]) - 1

    quarters = np.array([[[230, 30, 20], [20, 200, 40]], [[30, 40, 240], [240, 230, 200]]], "u1")
    picture = io.BytesIO()
    Image.fromarray(quarters.repeat(32, 0).repeat(32, 1)).save(picture, "png")
    for material in materials:
        material["pbrMetallicRoughness"].setdefault("metallicFactor", 0)
    gltf = {"asset": {"version": "2.0"}, "extensionsUsed": ["KHR_texture_transform"], "buffers": [], "bufferViews": [],
            "accessors": [], "images": [{"uri": embedded(picture.getvalue(), "image/png")}], "materials": materials,
            "samplers": [{}, {"wrapS": CLAMP, "wrapT": MIRROR}, {"wrapS": MIRROR, "magFilter": NEAREST}],
            "textures": [{"source": 0, "sampler": index} for index in range(3)], "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0, "children": [1]}, {"name": "Hand", "translation": [0, 0.5, 0]}]}
    uvs = np.array([[0, 1], [1, 1], [1, 0], [0, 1], [1, 0], [0, 0]], float)
    gltf["meshes"] = [{"primitives": [{"material": index, "attributes": {
        "POSITION": accessor(np.c_[uvs * [0.9, -0.9] + [index % 2 - 0.95, 0.95 - index // 2], np.zeros(6)], "VEC3"),
        "TEXCOORD_0": accessor(uvs, "VEC2"), "TEXCOORD_1": accessor(3 * uvs - 1, "VEC2")}} for index in range(4)]}]
    times = accessor(np.array([0.0, 1.0]), "SCALAR")
    slide = accessor(np.array([[0, 0, 0], [1, 0, 0.0]]), "VEC3")
    turn = accessor(np.array([[0, 0, 0, 1], [0, 0.5 ** 0.5, 0, 0.5 ** 0.5]]), "VEC4")
    gltf["animations"] = [{"samplers": [{"input": times, "output": slide}, {"input": times, "output": turn}],
                           "channels": [{"sampler": index, "target": {"node": index, "path": path}}
                                        for index, path in enumerate(("translation", "rotation"))]}]
    path.write_text(json.dumps(gltf))
