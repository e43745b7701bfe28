"""Imports a bake into the Unreal editor. In the Output Log's Cmd box:

    py wingbeat_import.py BAKE_FOLDER /Game/Hummingbird
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple, Sequence

import unreal

sys.path.insert(0, str(Path(__file__).parent))
from wingbeat_glb import Glb  # noqa: E402
from wingbeat_graph import EDIT, Graph, configure  # noqa: E402
from wingbeat_materials import blur_material, mesh_material, plant_material, ribbon_material  # noqa: E402

ASSETS = unreal.EditorAssetLibrary
WEATHER = "/Game/Wingbeat/MPC_Wind"
Json = dict[str, Any]
Vectors = dict[str, Sequence[float]]


class Look(NamedTuple):
    """How a mesh is drawn in every clip."""

    parent: Any
    vectors: Vectors
    textures: dict[str, Any]
    colour_uv_set: int | None = None


def numbered(stem: str, rows: list[list[float]]) -> Vectors:
    return {f"{stem}{index}": four for index, four in enumerate(rows)}


def keep_vertices(mesh: Any) -> None:
    editor = unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)
    editor.set_nanite_settings(mesh, configure(editor.get_nanite_settings(mesh), enabled=False), True)
    editor.set_lod_build_settings(mesh, 0, configure(
        editor.get_lod_build_settings(mesh, 0), use_full_precision_u_vs=True, use_high_precision_tangent_basis=True,
        generate_lightmap_u_vs=False, recompute_normals=False, recompute_tangents=False, remove_degenerates=False,
        distance_field_resolution_scale=0.0))


def cover(mesh: Any, boxes: list[Json]) -> None:
    """Grows the mesh's bounds to hold the boxes."""
    configure(mesh, negative_bounds_extension=unreal.Vector(), positive_bounds_extension=unreal.Vector())
    own = mesh.get_bounding_box()
    below = [max(0, *(getattr(own.min, axis) - box["min"][i] for box in boxes)) for i, axis in enumerate("xyz")]
    above = [max(0, *(box["max"][i] - getattr(own.max, axis) for box in boxes)) for i, axis in enumerate("xyz")]
    configure(mesh, negative_bounds_extension=unreal.Vector(*below), positive_bounds_extension=unreal.Vector(*above))


def tier_of(part: Json, wanted: str) -> str:
    """A part with only one of the volume and the cards draws that for either."""
    return next(tier for tier in (wanted, "volume", "cards") if part[tier])


def clip_vectors(clip: Json, page: int, part: Json | None, tier: str) -> Vectors:
    vectors = numbered("Clip", clip["storage"][page]["parameters"])
    vectors.update(BoundsMin=clip["bounds"]["min"], BoundsMax=clip["bounds"]["max"])
    if part:
        vectors["Tier"] = [part["speed"], part["sweep"], part[tier_of(part, tier)]["handover"]]
    return vectors


def part_vectors(part: Json, tier: str) -> Vectors:
    own, vectors = part[tier], {"Part": [part["period"], part["repeats"], part["anchor"]["width"]]}
    if tier == "cards":
        return {**vectors, "Sheets": [*own["direction_scale"], own.get("columns", own["texture"]["width"] / 10)]}
    return {**vectors, "BoxMin": own["box"]["min"], "BoxMax": own["box"]["max"],
            "Voxels": [*own["voxels"], own["steps"]], "Divide": own["divide"]}


class Importer:
    """Assets are named by number, so no name in the bake becomes a path."""

    def __init__(self, folder: Path, destination: str, tier: str, include: str, scratch: Path) -> None:
        self.folder, self.destination, self.tier, self.include = folder, destination.rstrip("/"), tier, include
        self.scratch = scratch
        self.tools = unreal.AssetToolsHelpers.get_asset_tools()
        self.imported: dict[Path, Any] = {}
        self.bake: Json = json.loads((folder / "bake.json").read_text(encoding="utf-8"))
        kind = self.bake.get("format"), self.bake.get("engine")
        if kind != ("wingbeat", "unreal") or self.bake.get("version") not in (1, 2):
            raise ValueError(f"{folder} is not a bake of version 1 or 2 made with --engine unreal.")
        for_colour = 2 if self.bake["ribbons"] else 1 if self.bake["encoding"] == "colours" else 0
        if self.bake["lookup_uv_set"] + for_colour > 7:
            raise ValueError(f"{folder} needs more than Unreal's eight UV sets. Remove some from the model.")

    def file(self, path: Path, kind: Any) -> Any:
        if path not in self.imported:
            task = configure(unreal.AssetImportTask(), filename=str(path), destination_path=self.destination,
                             automated=True, replace_existing=True)
            self.tools.import_asset_tasks([task])
            found = [asset for asset in task.get_objects() if isinstance(asset, kind)]
            if len(found) != 1:
                raise RuntimeError(f"Importing {path} gave {len(found)} assets of the kind {kind.__name__}.")
            self.imported[path] = found[0]
        return self.imported[path]

    def data(self, entry: Json, filtered: bool = False) -> Any:
        """Data must reach the GPU bit for bit. These two settings are uncompressed RGBA, of bytes and of halves."""
        settings = unreal.TextureCompressionSettings
        exact = settings.TC_VECTOR_DISPLACEMENTMAP if entry["file"].endswith(".png") else settings.TC_HDR
        return configure(
            self.file(self.folder / entry["file"], unreal.Texture2D), srgb=False, compression_settings=exact,
            mip_gen_settings=unreal.TextureMipGenSettings.TMGS_NO_MIPMAPS, virtual_texture_streaming=False,
            never_stream=True, address_x=unreal.TextureAddress.TA_CLAMP, address_y=unreal.TextureAddress.TA_CLAMP,
            filter=unreal.TextureFilter.TF_BILINEAR if filtered else unreal.TextureFilter.TF_NEAREST)

    def mesh(self, glb: Glb, index: int, name: str, colour_uv_set: int | None = None) -> Any:
        mesh = self.file(glb.write_mesh(index, self.scratch / f"{name}.glb", colour_uv_set), unreal.StaticMesh)
        keep_vertices(mesh)
        return mesh

    def existing(self, name: str) -> Any:
        path = f"{self.destination}/{name}"
        return unreal.load_asset(path) if ASSETS.does_asset_exist(path) else None

    def material(self, name: str, build: Any, *arguments: Any) -> Any:
        """An earlier import's is kept, with whatever an artist has done to it."""
        return self.existing(name) or build(Graph(
            self.tools.create_asset(name, self.destination, unreal.Material, unreal.MaterialFactoryNew()),
            self.include), *arguments)

    def instance(self, name: str, parent: Any, clip: Json, vectors: Vectors, textures: dict[str, Any]) -> Any:
        instance = self.existing(name)
        if not instance:
            instance = self.tools.create_asset(name, self.destination, unreal.MaterialInstanceConstant,
                                               unreal.MaterialInstanceConstantFactoryNew())
            vectors = {**vectors, "Play": [0, 1, 0 if clip["loop"] else 1, 1 / 60]}
        EDIT.set_material_instance_parent(instance, parent)
        for key, numbers in vectors.items():
            EDIT.set_material_instance_vector_parameter_value(instance, key, unreal.LinearColor(*[*numbers, 0][:4]))
        for key, texture in textures.items():
            EDIT.set_material_instance_texture_parameter_value(instance, key, texture)
        EDIT.update_material_instance(instance)
        return instance

    def surface(self, glb: Glb, index: int) -> tuple[Vectors, dict[str, Any]]:
        material = glb.json["materials"][index]
        pbr = material["pbrMetallicRoughness"]
        cutoff = material.get("alphaCutoff", 0.5) if material["alphaMode"] == "MASK" else 0
        textures = {}
        if "baseColorTexture" in pbr:
            picture = glb.write_picture(pbr["baseColorTexture"]["index"], self.scratch / f"T_BaseColour{index}")
            textures["BaseColourMap"] = configure(self.file(picture, unreal.Texture2D), virtual_texture_streaming=False)
        return {"BaseColour": pbr["baseColorFactor"],
                "Surface": [pbr["metallicFactor"], pbr["roughnessFactor"], cutoff]}, textures

    def ribbon_pictures(self) -> dict[str, Any]:
        clamp, wrap = unreal.TextureAddress.TA_CLAMP, unreal.TextureAddress.TA_WRAP
        return {name.title(): configure(self.file(self.folder / file, unreal.Texture2D), srgb=True,
                                        compression_settings=unreal.TextureCompressionSettings.TC_BC7,
                                        virtual_texture_streaming=False, address_y=clamp,
                                        address_x=wrap if name in ("wave", "pattern") else clamp)
                for name, file in self.bake["ribbons"]["textures"].items()}

    def weather(self) -> Any:
        """The one wind that every bake's plants share."""
        if ASSETS.does_asset_exist(WEATHER):
            return unreal.load_asset(WEATHER)
        folder, name = WEATHER.rsplit("/", 1)
        collection = self.tools.create_asset(name, folder, unreal.MaterialParameterCollection,
                                             unreal.MaterialParameterCollectionFactoryNew())
        configure(collection, vector_parameters=[
            configure(unreal.CollectionVectorParameter(), parameter_name=key, default_value=unreal.LinearColor(*value))
            for key, value in (("Wind", (1, 0, 0, 0.6)), ("Gusts", (0.6, 1000, 500, 0)))])
        ASSETS.save_directory(folder)
        return collection

    def look(self, glb: Glb, index: int, animation: Any) -> Look:
        lookup, wind, ribbons = self.bake["lookup_uv_set"], self.bake["wind"], self.bake["ribbons"]
        if ribbons and index in ribbons["meshes"]:
            pictures = self.ribbon_pictures()
            parent = self.material(f"M_Ribbons_UV{lookup}", ribbon_material, animation, pictures, lookup)
            return Look(parent, numbered("Ribbons", ribbons["parameters"]), pictures, colour_uv_set=lookup + 1)
        vectors, textures = self.surface(glb, self.bake["meshes"][index]["material"])
        if not wind:
            return Look(self.material(f"M_Mesh_UV{lookup}", mesh_material, animation, lookup), vectors, textures)
        vectors.update(numbered("Foliage", wind["parameters"]))
        if self.bake["encoding"] == "colours":
            parent = self.material(f"M_Colours_UV{lookup}", plant_material, self.weather(), None, lookup)
            return Look(parent, vectors, textures, colour_uv_set=lookup)
        parent = self.material(f"M_Plant_UV{lookup}", plant_material, self.weather(), animation, lookup)
        return Look(parent, vectors, textures)

    def import_meshes(self) -> None:
        glb, clips = Glb(self.folder / "mesh.glb"), self.bake["clips"]
        pages = [self.data(page["animation"]) for page in self.bake["pages"]]
        for index, entry in enumerate(self.bake["meshes"]):
            look = self.look(glb, index, pages[0])
            mesh = self.mesh(glb, index, f"SM_Mesh{index}", look.colour_uv_set)
            cover(mesh, [clip["bounds"] for clip in clips])
            for number, clip in enumerate(clips):
                part = next((part for part in clip["blur"] if index in part["meshes"]), None)
                instance = self.instance(f"MI_Clip{number}_Mesh{index}", look.parent, clip,
                                         {**look.vectors, **clip_vectors(clip, entry["page"], part, self.tier)},
                                         {**look.textures, "Animation": pages[entry["page"]]})
                if number == 0:
                    mesh.set_material(0, instance)

    def import_part(self, clip: Json, part: Json, tier: str, name: str) -> None:
        if tier == "cards":
            mesh = self.mesh(Glb(self.folder / part["cards"]["mesh"]), 0, f"SM_{name}")
        else:
            mesh = self.existing(f"SM_{name}") or ASSETS.duplicate_asset("/Engine/BasicShapes/Cube",
                                                                         f"{self.destination}/SM_{name}")
            unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem).remove_collisions(mesh)
        cover(mesh, [clip["bounds"]])
        anchor, atlas = self.data(part["anchor"]), self.data(part[tier]["texture"], filtered=True)
        parent = self.material(f"M_{tier.title()}", blur_material, tier, anchor, atlas)
        mesh.set_material(0, self.instance(f"MI_{name}", parent, clip,
                                           {**clip_vectors(clip, 0, part, tier), **part_vectors(part, tier)},
                                           {"Anchor": anchor, "Atlas": atlas}))

    def run(self) -> None:
        self.import_meshes()
        for number, clip in enumerate(self.bake["clips"]):
            unreal.log(f"Wingbeat: clip {number} is {clip['name']!r}.")
            for index, part in enumerate(clip["blur"]):
                tier = tier_of(part, self.tier)
                self.import_part(clip, part, tier, f"Clip{number}_{tier.title()}{index}")
        ASSETS.save_directory(self.destination)


def main(words: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description="Imports a Wingbeat bake.")
    parser.add_argument("bake", type=Path, help="the folder that holds bake.json")
    parser.add_argument("destination", help="a content folder for this bake alone, such as /Game/Hummingbird")
    parser.add_argument("--tier", choices=["volume", "cards"], default="volume", help="the blur to import")
    parser.add_argument("--include", default="/Engine/Private/Wingbeat/Wingbeat.ush", help="the adapter's virtual path")
    options = parser.parse_args(words)
    with tempfile.TemporaryDirectory() as scratch:
        Importer(options.bake.resolve(), options.destination, options.tier, options.include, Path(scratch)).run()


if __name__ == "__main__":
    main(sys.argv[1:])
