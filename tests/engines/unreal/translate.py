"""Turns a material that the stand-in recorded into HLSL, with each Custom node as a function as Unreal has it."""

from typing import Any

SOURCES = {"Time": 1, "PerInstanceCustomData": 1, "Constant": 1, "TwoSidedSign": 1, "SceneDepth": 1, "PixelDepth": 1,
           "TextureCoordinate": 2, "CameraPositionWS": 3, "WorldPosition": 3, "PreSkinnedPosition": 3,
           "PreSkinnedNormal": 3, "VertexColor": 3, "VectorParameter": 3, "TextureSampleParameter2D": 3,
           "ScalarParameter": 1, "Constant3Vector": 3, "CameraVectorWS": 3, "CollectionParameter": 4,
           "FunctionInput": 3}
OUTPUTS = {"MP_BASE_COLOR": 3, "MP_NORMAL": 3, "MP_WORLD_POSITION_OFFSET": 3, "MP_EMISSIVE_COLOR": 3}
PRELUDE = """#include "Wingbeat.ush"
struct FView { float4 ViewSizeAndInvSize; float4x4 ViewToClip; };
struct FParameters { float4 SvPosition; };
FView View;
"""
# It uses every node, so that no compiler drops one unread.
MAIN = """float4 Given[32];
Texture2D Picture;
SamplerState Sampler;
float4 main(float4 Place : SV_Position) : SV_Target {
FParameters Pixel = {Place};
float Sum = 0;
CALLS
return Sum;
}
"""


def kind_of(node: Any) -> str:
    return type(node).__name__.removeprefix("MaterialExpression")


def pins_of(call: Any, side: str) -> dict[str, Any]:
    """The nodes that are the inputs or the outputs of the Material Function that a node calls."""
    return {node.properties[f"{side}_name"]: node for node in call.properties["material_function"].properties["nodes"]
            if kind_of(node) == f"Function{side.title()}"}


def nodes_of(*wires: tuple[Any, str]) -> list[Any]:
    """All that feed some wires, through Material Functions too."""
    found: dict[Any, None] = {}
    waiting = list(wires)
    while waiting:
        node, output = waiting.pop()
        if kind_of(node) == "MaterialFunctionCall":
            waiting.append((pins_of(node, "output")[output], ""))
        if node not in found:
            found[node] = None
            waiting += node.wires.values()
    return list(found)


def size_of(node: Any, output: str) -> int:
    """In floats, or 0 for a texture."""
    kind = kind_of(node)
    if kind == "MaterialFunctionCall":
        assert {name: size_of(*wire) for name, wire in node.wires.items()} == dict.fromkeys(pins_of(node, "input"), 3)
        return size_of(pins_of(node, "output")[output], "")
    if kind == "Custom":
        named = {each.properties["output_name"]: each for each in node.properties["additional_outputs"]}
        return int((named[output] if output else node).properties["output_type"][-1])
    if output:
        assert output in ("R", "G", "B", "A") or (kind, output) == ("TextureSampleParameter2D", "RGBA")
        return len(output)
    if kind == "TextureObjectParameter":
        return 0
    sizes = [size_of(*wire) for wire in node.wires.values()]
    assert not kind.startswith("Transform") or sizes == [3]
    return SOURCES[kind] if not sizes or kind == "TextureSampleParameter2D" else (
        sum(sizes) if kind == "AppendVector" else max(sizes))


def translate(material: Any) -> str:
    for name, wire in material.wires.items():
        assert size_of(*wire) == OUTPUTS.get(name, 1), name
    text = PRELUDE
    calls = ""
    for number, node in enumerate(node for node in nodes_of(*material.wires.values()) if kind_of(node) == "Custom"):
        names = [each.properties["input_name"] for each in node.properties["inputs"]]
        assert names == list(node.wires)
        inputs = [(name, size_of(*node.wires[name])) for name in names]
        outputs = [each.properties["output_name"] for each in node.properties["additional_outputs"]]
        parameters = ["FParameters Parameters"]
        parameters += [f"{floats(size)} {name}" if size else f"Texture2D {name}, SamplerState {name}Sampler"
                       for name, size in inputs]
        parameters += [f"inout {floats(size_of(node, name))} {name}" for name in outputs]
        text += f"{floats(size_of(node, ''))} Custom{number}({', '.join(parameters)}) {{\n"
        text += node.properties["code"] + "\n}\n"
        arguments = [f"({floats(size)})Given[{place}]" if size else "Picture, Sampler"
                     for place, (_, size) in enumerate(inputs)]
        calls += "{ " + "".join(f"{floats(size_of(node, name))} {name} = 0; " for name in outputs)
        calls += f"Sum += Custom{number}({', '.join(['Pixel', *arguments, *outputs])}).x; }}\n"
    return text + MAIN.replace("CALLS", calls)


def floats(size: int) -> str:
    return "float" if size == 1 else f"float{size}"
