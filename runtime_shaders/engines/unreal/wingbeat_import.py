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
from wingbeat_actor import clip_of, make_actor, part_of  # noqa: E402
from wingbeat_assets import LIBRARY, Assets, Json, has_plugin  # noqa: E402
from wingbeat_glb import Glb  # noqa: E402
from wingbeat_graph import EDIT, configure  # noqa: E402
from wingbeat_materials import blur_material, lit_material, ribbon_material  # noqa: E402
from wingbeat_meshes import add_lods, cover, import_cube, import_mesh  # noqa: E402
from wingbeat_motion import CLIP_VECTORS, mesh_function, plant_function, ribbon_function  # noqa: E402
from wingbeat_surface import Surfaces, Vectors  # noqa: E402

WEATHER = "/Game/Wingbeat/MPC_Wind"


class Look(NamedTuple):
    """How a mesh is drawn in every clip."""

    parent: Any
    vectors: Vectors
    textures: dict[str, Any]
    overrides: Json = {}
    colour_uv_set: int | None = None


def numbered(stem: str, rows: list[list[float]]) -> Vectors:
    return {f"{stem}{index}": four for index, four in enumerate(rows)}


def padded(numbers: Sequence[float]) -> list[float]:
    return [*numbers, 0][:4]


def tier_of(part: Json, wanted: str) -> str:
    """A part with only one of the volume and the cards draws that for either."""
    return next(tier for tier in (wanted, "volume", "cards") if part[tier])


def clip_vectors(clip: Json, page: int, part: Json | None, tier: str) -> Vectors:
    vectors = numbered("Clip", clip["storage"][page]["parameters"])
    vectors.update(BoundsMin=clip["bounds"]["min"], BoundsMax=clip["bounds"]["max"])
    # With no speed, a mesh never blurs.
    vectors["Tier"] = [part["speed"], part["sweep"], part[tier_of(part, tier)]["handover"]] if part else [0, 0, 1]
    return vectors


def part_vectors(part: Json, tier: str) -> Vectors:
    own, vectors = part[tier], {"Part": [part["period"], part["repeats"], part["anchor"]["width"]]}
    if tier == "cards":
        return {**vectors, "Sheets": [*own["direction_scale"], own.get("columns", own["texture"]["width"] / 10)]}
    return {**vectors, "BoxMin": own["box"]["min"], "BoxMax": own["box"]["max"],
            "Voxels": [*own["voxels"], own["steps"]], "Divide": own["divide"]}


class Importer:
    def __init__(self, folder: Path, destination: str, tier: str, include: str, scratch: Path) -> None:
        self.folder, self.tier = folder, tier
        self.assets = Assets(folder, destination, include, scratch)
        self.bake: Json = json.loads((folder / "bake.json").read_text(encoding="utf-8"))
        kind = self.bake.get("format"), self.bake.get("engine")
        if kind != ("wingbeat", "unreal") or self.bake.get("version") not in (1, 2):
            raise ValueError(f"{folder} is not a bake of version 1 or 2 made with --engine unreal.")
        if not hasattr(unreal.MaterialProperty, "MP_WORLD_POSITION_OFFSET"):
            raise RuntimeError("This editor's Python cannot reach World Position Offset. Use a later Unreal.")
        for_colour = 2 if self.bake["ribbons"] else 1 if self.bake["encoding"] == "colours" else 0
        if self.bake["lookup_uv_set"] + for_colour > 7:
            raise ValueError(f"{folder} needs more than Unreal's eight UV sets. Remove some from the model.")
        self.surfaces = Surfaces(self.assets, Glb(folder / "mesh.glb"))

    def instance(self, name: str, look: Look, clip: Json, vectors: Vectors) -> Any:
        instance = self.assets.existing(name)
        if not instance:
            instance = self.assets.create(name, unreal.MaterialInstanceConstant,
                                          unreal.MaterialInstanceConstantFactoryNew())
            vectors = {**vectors, "Play": [0, 1, 0 if clip["loop"] else 1, 1 / 60]}
        EDIT.set_material_instance_parent(instance, look.parent)
        if look.overrides:
            configure(instance, base_property_overrides=configure(
                instance.get_editor_property("base_property_overrides"), **look.overrides))
        for key, numbers in {**look.vectors, **vectors}.items():
            EDIT.set_material_instance_vector_parameter_value(instance, key, unreal.LinearColor(*padded(numbers)))
        for key, texture in look.textures.items():
            EDIT.set_material_instance_texture_parameter_value(instance, key, texture)
        EDIT.update_material_instance(instance)
        return instance

    def ribbon_pictures(self) -> dict[str, Any]:
        clamp, wrap = unreal.TextureAddress.TA_CLAMP, unreal.TextureAddress.TA_WRAP
        return {name.title(): configure(self.assets.file(self.folder / file, unreal.Texture2D), srgb=True,
                                        compression_settings=unreal.TextureCompressionSettings.TC_BC7,
                                        virtual_texture_streaming=False, address_y=clamp,
                                        address_x=wrap if name in ("wave", "pattern") else clamp)
                for name, file in self.bake["ribbons"]["textures"].items()}

    def weather(self) -> Any:
        """The one wind that every bake's plants share."""
        if LIBRARY.does_asset_exist(WEATHER):
            return unreal.load_asset(WEATHER)
        folder, name = WEATHER.rsplit("/", 1)
        collection = self.assets.tools.create_asset(name, folder, unreal.MaterialParameterCollection,
                                                    unreal.MaterialParameterCollectionFactoryNew())
        configure(collection, vector_parameters=[
            configure(unreal.CollectionVectorParameter(), parameter_name=key, default_value=unreal.LinearColor(*value))
            for key, value in (("Wind", (1, 0, 0, 0.6)), ("Gusts", (0.6, 1000, 500, 0)))])
        LIBRARY.save_directory(folder)
        return collection

    def look(self, index: int, clips: list[Vectors]) -> Look:
        """`clips` has the mesh's vectors in each."""
        assets, entry = self.assets, self.bake["meshes"][index]
        lookup, wind, ribbons = self.bake["lookup_uv_set"], self.bake["wind"], self.bake["ribbons"]
        animation = assets.data(self.bake["pages"][entry["page"]]["animation"])
        data = {"Animation": animation}
        if not wind:
            data["Clips"] = assets.table(f"T_Clips{index}", [[padded(clip[name]) for name in CLIP_VECTORS]
                                                             for clip in clips])
        if ribbons and index in ribbons["meshes"]:
            pictures = self.ribbon_pictures()
            motion = assets.function(f"MF_Ribbons_UV{lookup}",
                                     lambda graph: ribbon_function(graph, animation, data["Clips"], pictures, lookup))
            parent = assets.material(f"M_Ribbons_UV{lookup}", lambda graph: ribbon_material(graph, motion))
            return Look(parent, numbered("Ribbons", ribbons["parameters"]), {**pictures, **data},
                        colour_uv_set=lookup + 1)

        vectors, textures = self.surfaces.parameters(entry["material"])
        colours = self.bake["encoding"] == "colours"
        name = f"{'Colours' if colours else 'Plant' if wind else 'Mesh'}_UV{lookup}"
        if wind:
            vectors.update(numbered("Foliage", wind["parameters"]))
            motion = assets.function(f"MF_{name}", lambda graph: plant_function(
                graph, self.weather(), None if colours else animation, lookup))
        else:
            motion = assets.function(f"MF_{name}", lambda graph: mesh_function(graph, animation, data["Clips"], lookup))
        surface = self.surfaces.function()
        parent = assets.material(f"M_{name}", lambda graph: lit_material(graph, motion, surface))
        return Look(parent, vectors, {**textures, **data}, self.surfaces.overrides(entry["material"]),
                    lookup if colours else None)

    def import_mesh(self, index: int) -> tuple[Any, list[Any]]:
        """Gives it, and its material instance for each clip."""
        clips = self.bake["clips"]
        vectors = [clip_vectors(clip, self.bake["meshes"][index]["page"],
                                next((part for part in clip["blur"] if index in part["meshes"]), None), self.tier)
                   for clip in clips]
        look = self.look(index, vectors)
        instances = [self.instance(f"MI_Clip{number}_Mesh{index}", look, clip, vectors[number])
                     for number, clip in enumerate(clips)]
        mesh = import_mesh(self.assets, self.surfaces.glb, index, f"SM_Mesh{index}", look.colour_uv_set)
        mesh.set_material(0, instances[0])
        add_lods(self.assets, self.bake, index, mesh, look.colour_uv_set)
        cover(mesh, [clip["bounds"] for clip in clips])
        return mesh, instances

    def import_part(self, number: int, index: int) -> tuple[Json, str, Any]:
        """Gives one of a clip's parts, the tier that it has, and the mesh of that."""
        assets, clip = self.assets, self.bake["clips"][number]
        part = clip["blur"][index]
        tier = tier_of(part, self.tier)
        name = f"Clip{number}_{tier.title()}{index}"
        if tier == "cards":
            mesh = import_mesh(assets, Glb(self.folder / part["cards"]["mesh"]), 0, f"SM_{name}")
        else:
            mesh = import_cube(assets, f"SM_{name}")
        cover(mesh, [clip["bounds"]])
        anchor, atlas = assets.data(part["anchor"]), assets.data(part[tier]["texture"], filtered=True)
        parent = assets.material(f"M_{tier.title()}", lambda graph: blur_material(graph, tier, anchor, atlas))
        look = Look(parent, part_vectors(part, tier), {"Anchor": anchor, "Atlas": atlas})
        mesh.set_material(0, self.instance(f"MI_{name}", look, clip, clip_vectors(clip, 0, part, tier)))
        return part, tier, mesh

    def run(self) -> None:
        meshes = [self.import_mesh(index) for index in range(len(self.bake["meshes"]))]
        # The material alone moves a plant, so a forest costs no actors.
        with_actor, clips = has_plugin() and not self.bake["wind"], []
        for number, clip in enumerate(self.bake["clips"]):
            unreal.log(f"Wingbeat: clip {number} is {clip['name']!r}.")
            parts = [self.import_part(number, index) for index in range(len(clip["blur"]))]
            if with_actor:
                clips.append(clip_of(self.assets, self.bake, clip, [instances[number] for _, instances in meshes],
                                     [part_of(*part) for part in parts]))
        if with_actor:
            make_actor(self.assets, self.bake, [mesh for mesh, _ in meshes], clips)
        LIBRARY.save_directory(self.assets.destination)
        for name in sorted(self.assets.outdated):
            unreal.log_warning(f"Wingbeat: {name} is from an older import, and is kept. For all the maps and for the "
                               "actor, delete it and import again.")


def main(words: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description="Imports a Wingbeat bake.")
    parser.add_argument("bake", type=Path, help="the folder that holds bake.json")
    parser.add_argument("destination", help="a content folder for this bake alone, such as /Game/Hummingbird")
    parser.add_argument("--tier", choices=["volume", "cards"], default="volume", help="the blur to import")
    parser.add_argument("--include", help="the adapter's virtual path",
                        default=f"/{'Plugin' if has_plugin() else 'Engine/Private'}/Wingbeat/Wingbeat.ush")
    options = parser.parse_args(words)
    with tempfile.TemporaryDirectory() as scratch:
        Importer(options.bake.resolve(), options.destination, options.tier, options.include, Path(scratch)).run()


if __name__ == "__main__":
    main(sys.argv[1:])
