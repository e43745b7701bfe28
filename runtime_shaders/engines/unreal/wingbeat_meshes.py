"""Imports a bake's static meshes with their vertices unchanged, and gives them their bounds and LODs."""

import math
from typing import Any

import unreal
from wingbeat_assets import LIBRARY, Assets, Json
from wingbeat_glb import Glb
from wingbeat_graph import configure

LOD_SCREEN_LINES = 1080  # A LOD strays by under a pixel on a screen this tall.


def editor() -> Any:
    return unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)


def keep_vertices(mesh: Any, level: int) -> None:
    editor().set_lod_build_settings(mesh, level, configure(
        editor().get_lod_build_settings(mesh, level), use_full_precision_u_vs=True,
        use_high_precision_tangent_basis=True, generate_lightmap_u_vs=False, recompute_normals=False,
        recompute_tangents=False, remove_degenerates=False, distance_field_resolution_scale=0.0))


def import_mesh(assets: Assets, glb: Glb, index: int, name: str, colour_uv_set: int | None = None) -> Any:
    file = glb.write_mesh(index, assets.scratch / f"{name}.glb", colour_uv_set)
    mesh = assets.file(file, unreal.StaticMesh)
    editor().set_nanite_settings(mesh, configure(editor().get_nanite_settings(mesh), enabled=False), True)
    keep_vertices(mesh, 0)
    wanted = sum(key.startswith("TEXCOORD_") for key in Glb(file).json["meshes"][0]["primitives"][0]["attributes"])
    if (kept := editor().get_num_uv_channels(mesh, 0)) < wanted:
        raise RuntimeError(f"The glTF importer kept {kept} of {name}'s {wanted} UV sets. Use Unreal 5.6 or later.")
    return mesh


def import_cube(assets: Assets, name: str) -> Any:
    cube = assets.existing(name) or LIBRARY.duplicate_asset("/Engine/BasicShapes/Cube", f"{assets.destination}/{name}")
    editor().remove_collisions(cube)
    return cube


def cover(mesh: Any, boxes: list[Json]) -> None:
    """Grows the mesh's bounds to hold the boxes."""
    configure(mesh, negative_bounds_extension=unreal.Vector(), positive_bounds_extension=unreal.Vector())
    own = mesh.get_bounding_box()
    below = [max(0, *(getattr(own.min, axis) - box["min"][i] for box in boxes)) for i, axis in enumerate("xyz")]
    above = [max(0, *(box["max"][i] - getattr(own.max, axis) for box in boxes)) for i, axis in enumerate("xyz")]
    configure(mesh, negative_bounds_extension=unreal.Vector(*below), positive_bounds_extension=unreal.Vector(*above))


def screen_sizes(bake: Json) -> list[float]:
    """From which share of the screen's height down each level is drawn. Each must be less than the last."""
    boxes = [clip["bounds"] for clip in bake["clips"]]
    across = math.dist([min(box["min"][i] for box in boxes) for i in range(3)],
                       [max(box["max"][i] for box in boxes) for i in range(3)])
    sizes = [2.0]
    for lod in bake["lods"]:
        centimetres = max(100 * lod["error"], 1e-9)
        sizes.append(min(across / (centimetres * LOD_SCREEN_LINES), 0.9 * sizes[-1]))
    return sizes


def add_lods(assets: Assets, bake: Json, index: int, mesh: Any, colour_uv_set: int | None) -> None:
    """Each is imported as a mesh of its own, copied in and deleted."""
    if editor().get_lod_count(mesh) > 1:
        editor().remove_lods(mesh)
    # The engine takes eight levels, and the full mesh is one.
    for level, lod in enumerate(bake["lods"][:7], 1):
        simple = import_mesh(assets, Glb(assets.folder / lod["file"]), index, f"SM_Mesh{index}_Level{level}",
                             colour_uv_set)
        simple.set_material(0, mesh.get_material(0))  # So that it is given the same slot.
        if editor().set_lod_from_static_mesh(mesh, level, simple, 0, True) != level:
            raise RuntimeError(f"Cannot add level {level} to mesh {index}.")
        keep_vertices(mesh, level)
        LIBRARY.delete_loaded_asset(simple)
    if bake["lods"]:
        editor().set_lod_screen_sizes(mesh, screen_sizes(bake)[:8])
