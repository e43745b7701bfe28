"""Stands in for the editor's `unreal` module. It records what the import script makes, and knows no real names."""

import json
import struct
import zlib
from pathlib import Path
from types import SimpleNamespace
from typing import Any

assets: dict[str, Any] = {}
warnings: list[str] = []
editor = SimpleNamespace(has_plugin=True, most_uv_sets=8)


class Object:
    def __init__(self, *values: Any) -> None:
        self.values = values
        self.properties: dict[str, Any] = {}
        self.wires: dict[str, tuple[Any, str]] = {}  # A node's inputs, or a material's.
        self.parameters: dict[str, Any] = {}

    def set_editor_property(self, name: str, value: Any) -> None:
        self.properties[name] = value

    def get_editor_property(self, name: str) -> Any:
        return self.properties.get(name, Object())


class Kind(type):
    """Any attribute of a class is an enumerator, whose value is its name."""

    def __getattr__(cls, name: str) -> str:
        return name


kinds: dict[str, Any] = {}


def __getattr__(name: str) -> Any:
    if name.startswith("__") or (name.startswith("Wingbeat") and not editor.has_plugin):
        raise AttributeError(name)
    return kinds.setdefault(name, Kind(name, (Object,), {}))


class StaticMesh(Object):
    def get_bounding_box(self) -> Any:
        return SimpleNamespace(min=SimpleNamespace(x=-1, y=-2, z=-3), max=SimpleNamespace(x=1, y=2, z=3))

    def set_material(self, slot: int, material: Object) -> None:
        self.properties["material"] = material

    def get_material(self, slot: int) -> Any:
        return self.properties["material"]


class MaterialExpressionMaterialFunctionCall(Object):
    def set_material_function(self, function: Object) -> bool:
        self.properties["material_function"] = function
        return True


class Blueprint(Object):
    def generated_class(self) -> Object:
        return self


class WingbeatBake(Object):
    @staticmethod
    def source_checksum(texture: Object) -> int:
        """Of the ".halves" beside its file. With none, the texels count as changed."""
        halves = Path(f"{texture.values[0]}.halves")
        return zlib.crc32(halves.read_bytes()) if halves.exists() else -1


class AssetImportTask(Object):
    def get_objects(self) -> list[Object]:
        path = Path(self.properties["filename"])
        data = path.read_bytes()
        if path.suffix != ".glb":
            asset = __getattr__("Texture2D")(path, data)
        else:
            length, size = struct.unpack_from("<II", data, 8)
            assert length == len(data) and data[24 + size:28 + size] == b"BIN\0"
            asset = StaticMesh(json.loads(data[20:20 + size]))
        return [assets.setdefault(f"{self.properties['destination_path']}/{path.stem}", asset)]


def create(path: str, asset: Object) -> Object:
    assert path not in assets
    assets[path] = asset
    return asset


def connect(source: Object, output: str, target: Object, name: str) -> bool:
    target.wires[name] = (source, output)
    return True


def connect_property(source: Object, output: str, name: str) -> bool:
    return connect(source, output, source.values[0], name)


def create_expression(owner: Object, kind: Any) -> Any:
    owner.properties.setdefault("nodes", []).append(kind(owner))
    return owner.properties["nodes"][-1]


def vector_names(material: Object) -> list[str]:
    nodes = [node.properties for node in material.properties.get("nodes", [])]
    called = [name for node in nodes if "material_function" in node for name in vector_names(node["material_function"])]
    return called + [node["parameter_name"] for node in nodes if "parameter_name" in node]


def delete(asset: Object) -> None:
    del assets[next(path for path in assets if assets[path] is asset)]


def set_parameter(instance: Object, name: str, value: Object) -> None:
    instance.parameters[name] = value


def ignore(*_: Any) -> None:
    pass


log = ignore
log_warning = warnings.append
load_asset = assets.get
BlueprintEditorLibrary = SimpleNamespace(compile_blueprint=ignore)
AssetToolsHelpers = SimpleNamespace(get_asset_tools=lambda: SimpleNamespace(
    import_asset_tasks=ignore, create_asset=lambda name, folder, kind, _: create(f"{folder}/{name}", kind())))
EditorAssetLibrary = SimpleNamespace(does_asset_exist=assets.__contains__, save_directory=ignore,
                                     save_loaded_asset=ignore, delete_loaded_asset=delete,
                                     duplicate_asset=lambda source, path: create(path, StaticMesh(source)))
MaterialEditingLibrary = SimpleNamespace(
    create_material_expression=create_expression, create_material_expression_in_function=create_expression,
    connect_material_expressions=connect, layout_material_function_expressions=ignore, update_material_function=ignore,
    get_vector_parameter_names=vector_names,
    connect_material_property=connect_property, layout_material_expressions=ignore, recompile_material=ignore,
    set_material_instance_parent=lambda instance, parent: instance.set_editor_property("parent", parent),
    set_material_instance_vector_parameter_value=set_parameter,
    set_material_instance_texture_parameter_value=set_parameter, update_material_instance=ignore)


def get_default_object(kind: Object) -> Object:
    return kind


def set_lod(mesh: Object, level: int, source: Object, *_: Any) -> int:
    mesh.properties.setdefault("lods", []).append(source)
    return len(mesh.properties["lods"])


def uv_sets(mesh: Object, level: int) -> int:
    attributes = mesh.values[0]["meshes"][0]["primitives"][0]["attributes"]
    return int(min(sum(name.startswith("TEXCOORD") for name in attributes), editor.most_uv_sets))


def get_editor_subsystem(_: Any) -> Any:
    return SimpleNamespace(
        get_nanite_settings=lambda mesh: Object(), get_lod_build_settings=lambda mesh, lod: Object(),
        set_nanite_settings=lambda mesh, settings, _: mesh.properties.update(settings.properties),
        set_lod_build_settings=lambda mesh, level, settings: mesh.properties.update({f"build {level}": settings}),
        get_lod_count=lambda mesh: 1 + len(mesh.properties.get("lods", [])), set_lod_from_static_mesh=set_lod,
        remove_lods=lambda mesh: mesh.properties.pop("lods"), get_num_uv_channels=uv_sets,
        set_lod_screen_sizes=lambda mesh, sizes: mesh.properties.update(screen_sizes=sizes), remove_collisions=ignore)
