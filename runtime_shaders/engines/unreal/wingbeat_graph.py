"""Builds the node graph of a material or a Material Function in the Unreal editor."""

from dataclasses import dataclass
from typing import Any

import unreal

EDIT = unreal.MaterialEditingLibrary


@dataclass(frozen=True)
class Pin:
    """An output of a node. No name means its first."""

    node: Any
    name: str = ""

    def __getitem__(self, name: str) -> "Pin":
        return Pin(self.node, name)


def configure(target: Any, **properties: Any) -> Any:
    for name, value in properties.items():
        target.set_editor_property(name, value)
    return target


class Graph:
    def __init__(self, material: Any, include: str) -> None:
        self.material = material
        self.include = include
        self.is_function = isinstance(material, unreal.MaterialFunction)
        self.outputs = 0

    def node(self, kind: str, wires: dict[str, Pin] | None = None, **properties: Any) -> Pin:
        create = EDIT.create_material_expression_in_function if self.is_function else EDIT.create_material_expression
        node = create(self.material, getattr(unreal, "MaterialExpression" + kind))
        return self.wire(configure(node, **properties), wires)

    def wire(self, node: Any, wires: dict[str, Pin] | None) -> Pin:
        for name, pin in (wires or {}).items():
            if not EDIT.connect_material_expressions(pin.node, pin.name, node, name):
                raise RuntimeError(f"Cannot connect the input '{name}' of a {type(node).__name__}.")
        return Pin(node)

    def output(self, name: str, pin: Pin) -> None:
        if self.is_function:
            self.node("FunctionOutput", {"": pin}, output_name=name, sort_priority=self.outputs)
            self.outputs += 1
        elif not EDIT.connect_material_property(pin.node, pin.name, getattr(unreal.MaterialProperty, "MP_" + name)):
            raise RuntimeError(f"Cannot connect the material's {name}.")

    def input3(self, name: str) -> Pin:
        return self.node("FunctionInput", input_name=name, input_type=unreal.FunctionInputType.FUNCTION_INPUT_VECTOR3)

    def call(self, function: Any, **inputs: Pin) -> Pin:
        node = self.node("MaterialFunctionCall").node
        if not node.set_material_function(function):
            raise RuntimeError("Cannot call a Material Function.")
        return self.wire(node, inputs)

    def times(self, one: Pin, other: Pin) -> Pin:
        return self.node("Multiply", {"A": one, "B": other})

    def constant(self, value: float) -> Pin:
        return self.node("Constant", r=value)

    def instance_data(self, index: int, default: float = 0.0) -> Pin:
        return self.node("PerInstanceCustomData", data_index=index, const_default_value=default)

    def vector3(self, name: str, default: tuple[float, ...] = (0, 0, 0, 0)) -> Pin:
        return self.node("VectorParameter", parameter_name=name, default_value=unreal.LinearColor(*default))

    def vector4(self, name: str, default: tuple[float, ...] = (0, 0, 0, 0)) -> Pin:
        parameter = self.vector3(name, default)
        return self.node("AppendVector", {"A": parameter, "B": parameter["A"]})

    def vectors(self, stem: str, count: int) -> dict[str, Pin]:
        return {f"{stem}{index}": self.vector4(f"{stem}{index}") for index in range(count)}

    def constant3(self, x: float, y: float, z: float) -> Pin:
        return self.node("Constant3Vector", constant=unreal.LinearColor(x, y, z, 0))

    def uv(self, index: int) -> Pin:
        return self.node("TextureCoordinate", coordinate_index=index)

    def colour_in_uvs(self, first: int) -> Pin:
        return self.node("AppendVector", {"A": self.uv(first), "B": self.uv(first + 1)})

    def data(self, name: str, texture: Any) -> Pin:
        return self.node("TextureObjectParameter", parameter_name=name, texture=texture,
                         sampler_type=unreal.MaterialSamplerType.SAMPLERTYPE_LINEAR_COLOR)

    def custom(self, title: str, size: int, code: str, outputs: dict[str, int] | None = None, **inputs: Pin) -> Pin:
        """A Custom node that returns `size` floats. `outputs` has the sizes of its others."""
        def floats(count: int) -> Any:
            return getattr(unreal.CustomMaterialOutputType, f"CMOT_FLOAT{count}")

        return self.node(
            "Custom", inputs, description=title, code=code, output_type=floats(size), include_file_paths=[self.include],
            inputs=[configure(unreal.CustomInput(), input_name=name) for name in inputs],
            additional_outputs=[configure(unreal.CustomOutput(), output_name=name, output_type=floats(count))
                                for name, count in (outputs or {}).items()])

    def vector_to_world(self, vector: Pin) -> Pin:
        return self.node("Transform", {"": vector},
                         transform_source_type=unreal.MaterialVectorCoordTransformSource.TRANSFORMSOURCE_INSTANCE,
                         transform_type=unreal.MaterialVectorCoordTransform.TRANSFORM_WORLD)

    def vector_from_world(self, vector: Pin) -> Pin:
        return self.node("Transform", {"": vector},
                         transform_source_type=unreal.MaterialVectorCoordTransformSource.TRANSFORMSOURCE_WORLD,
                         transform_type=unreal.MaterialVectorCoordTransform.TRANSFORM_INSTANCE)

    def position_to_world(self, position: Pin) -> Pin:
        spaces = unreal.MaterialPositionTransformSource
        return self.node("TransformPosition", {"": position}, transform_source_type=spaces.TRANSFORMPOSSOURCE_INSTANCE,
                         transform_type=spaces.TRANSFORMPOSSOURCE_WORLD)

    def position_from_world(self, position: Pin) -> Pin:
        spaces = unreal.MaterialPositionTransformSource
        return self.node("TransformPosition", {"": position}, transform_source_type=spaces.TRANSFORMPOSSOURCE_WORLD,
                         transform_type=spaces.TRANSFORMPOSSOURCE_INSTANCE)

    def interpolated(self, pin: Pin) -> Pin:
        return self.node("VertexInterpolator", {"": pin})

    def finish(self) -> Any:
        if self.is_function:
            EDIT.layout_material_function_expressions(self.material)
            EDIT.update_material_function(self.material)
        else:
            EDIT.layout_material_expressions(self.material)
            EDIT.recompile_material(self.material)
        return self.material
