"""Takes a bake's .glb apart, so that each mesh and picture is imported alone, under a name that the script chose."""

import copy
import json
import struct
from pathlib import Path
from typing import Any


def move_colour(document: dict[str, Any], attributes: dict[str, int], uv_set: int) -> None:
    """Moves COLOR_0's four floats to a UV set and the next, since Unreal keeps one set of colours, as bytes."""
    colour = document["accessors"][attributes.pop("COLOR_0")]
    document["bufferViews"].append({**document["bufferViews"][colour["bufferView"]], "byteStride": 16})
    for half in range(2):
        attributes[f"TEXCOORD_{uv_set + half}"] = len(document["accessors"])
        document["accessors"].append({"bufferView": len(document["bufferViews"]) - 1, "byteOffset": 8 * half,
                                      "componentType": colour["componentType"], "count": colour["count"],
                                      "type": "VEC2"})
    if "COLOR_1" in attributes:
        attributes["COLOR_0"] = attributes.pop("COLOR_1")


class Glb:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        (size,) = struct.unpack_from("<I", data, 12)
        self.json: dict[str, Any] = json.loads(data[20:20 + size])
        self.chunk = data[20 + size:]  # The binary one, with its header.

    def write_mesh(self, index: int, path: Path, colour_uv_set: int | None = None) -> Path:
        """With no material, and named as the file is. See move_colour() for `colour_uv_set`."""
        primitive = copy.deepcopy(self.json["meshes"][index]["primitives"][0])
        del primitive["material"]
        document = {key: copy.copy(self.json[key]) for key in ("asset", "accessors", "bufferViews", "buffers")}
        if colour_uv_set is not None:
            move_colour(document, primitive["attributes"], colour_uv_set)
        document.update(meshes=[{"name": path.stem, "primitives": [primitive]}], nodes=[{"name": path.stem, "mesh": 0}],
                        scenes=[{"nodes": [0]}], scene=0)
        text = json.dumps(document).encode()
        text += b" " * (-len(text) % 4)
        header = struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(self.chunk), len(text), b"JSON")
        path.write_bytes(header + text + self.chunk)
        return path

    def write_picture(self, texture: int, stem: Path) -> Path:
        image = self.json["images"][self.json["textures"][texture]["source"]]
        view = self.json["bufferViews"][image["bufferView"]]
        start = 8 + view["byteOffset"]
        path = stem.with_suffix(".png" if image["mimeType"] == "image/png" else ".jpg")
        path.write_bytes(self.chunk[start:start + view["byteLength"]])
        return path
