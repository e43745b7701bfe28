"""Runs the Unreal plug-in's import, and compiles its Custom nodes and runs its actor, on stand-ins for Unreal."""

import importlib
import json
import os
import re
import struct
import subprocess
import sys
import unittest
from typing import Any
from unittest import mock

from adapters import SHIPPED, AdapterTest, glb_json, rewrite_glb
from build_kernels import HERE

PLUGIN = SHIPPED / "unreal"
sys.path[:0] = [str(HERE / "unreal"), str(PLUGIN)]
unreal, translate, importer = map(importlib.import_module, ["unreal", "translate", "wingbeat_import"])

MAPS = ("BaseColour", "MetallicRoughness", "Normal", "Occlusion", "Emission")
# What the import leaves at its default, for an actor.
UNSET = {"Clock", "Smear", "Crossfade", "FromPlay", *(f"From{i}" for i in range(6))}


def parameters_of(*wires: Any) -> set[str]:
    return {node.properties["parameter_name"] for node in translate.nodes_of(*wires)
            if "parameter_name" in node.properties}


def as_cpp(target: str, value: Any) -> str:
    """Statements that set `target` as the script did, by the names that the editor's Python stands for."""
    kind = type(value).__name__
    if kind == "list":
        return f"{target}.SetNum({len(value)});\n" + "".join(
            as_cpp(f"{target}[{index}]", item) for index, item in enumerate(value))
    if kind.startswith("Wingbeat"):
        return "".join(as_cpp(f"{target}.{name.title().replace('_', '')}", each)
                       for name, each in value.properties.items())
    if kind in ("Vector", "LinearColor"):
        return f"{target} = F{kind}{value.values};\n"
    made = {"StaticMesh": "new UStaticMesh", "MaterialInstanceConstant": "new UMaterialInterface"}
    return f"{target} = {made.get(kind) or json.dumps(value)};\n"


class Import(AdapterTest):
    def setUp(self) -> None:
        super().setUp()
        self.copy_bake(SHIPPED / "unreal-bake", "bake")
        unreal.assets.clear()
        unreal.warnings.clear()
        unreal.editor.has_plugin, unreal.editor.most_uv_sets = True, 8

    def run_import(self) -> None:
        importer.main([str(self.folder), "/Game/Bird"])

    def check_material(self, instance: Any, *unset: str) -> None:
        material = instance.properties["parent"]
        self.compile(translate.translate(material), "frag", "main", f"-I{PLUGIN}")
        self.assertLessEqual(parameters_of(*material.wires.values()) - set(instance.parameters), UNSET | set(unset))

    def asset(self, name: str) -> Any:
        return unreal.assets[f"/Game/Bird/{name}"]

    def test_import_makes_materials_whose_custom_nodes_compile(self) -> None:
        for tier in ("volume", "cards"):
            importer.main([str(self.folder), "/Game/Bird", "--tier", tier])
        for path in unreal.assets:
            self.assertRegex(path, r"^/Game/Bird/[\w-]+$")
        clip = self.bake["clips"][0]
        wing = clip["blur"][0]["meshes"][0]
        for name in (f"Mesh{wing}", "Clip0_Volume0", "Clip0_Cards0"):
            mesh = self.asset(f"SM_{name}").properties
            instance, held = mesh["material"], [clip] if "Clip" in name else self.bake["clips"]
            material = instance.properties["parent"]
            self.check_material(instance)
            self.assertEqual([list(instance.parameters[f"Clip{i}"].values) for i in range(6)],
                             clip["storage"][0]["parameters"])
            self.assertEqual(mesh["positive_bounds_extension"].values[0],
                             max(each["bounds"]["max"][0] for each in held) - 1)
            self.assertIn("PreviousFrameSwitch",
                          map(translate.kind_of, translate.nodes_of(material.wires["MP_WORLD_POSITION_OFFSET"])))
        mesh = self.asset(f"SM_Mesh{wing}")
        self.assertEqual([each["name"] for each in mesh.values[0]["meshes"]], [f"SM_Mesh{wing}"])
        self.assertTrue(mesh.properties["build 0"].properties["use_full_precision_u_vs"])
        self.assertFalse(mesh.properties["material"].parameters["Animation"].properties["srgb"])

    def test_imports_the_tier_that_a_bake_has_as_linear_bytes(self) -> None:
        part = self.bake["clips"][0]["blur"][0]
        for baked, missing, vector, number in (("volume", "cards", "Voxels", "steps"),
                                               ("cards", "volume", "Sheets", "columns")):
            unreal.assets.clear()
            self.bake["clips"][0]["blur"][0] = {**part, missing: None}
            self.save_manifest()
            importer.main([str(self.folder), "/Game/Bird", "--tier", missing])
            parameters = self.asset(f"MI_Clip0_{baked.title()}0").parameters
            self.assertEqual(parameters[vector].values[3], part[baked][number])
            wing = self.asset(f"MI_Clip0_Mesh{part['meshes'][0]}")
            self.assertEqual(wing.parameters["Tier"].values[2], part[baked]["handover"])
            self.assertEqual([parameters[name].properties["compression_settings"] for name in ("Atlas", "Anchor")],
                             ["TC_VECTOR_DISPLACEMENTMAP", "TC_HDR"])
            self.assertFalse(parameters["Atlas"].properties["srgb"])

    def test_imports_a_stored_blur_of_version_1_as_halves(self) -> None:
        self.copy_bake(HERE.parent / "compatibility/version-1/blur", "stored", engine="unreal")
        importer.main([str(self.folder), "/Game/Bird", "--tier", "cards"])
        parameters = self.asset("MI_Clip0_Cards0").parameters
        self.assertEqual(parameters["Atlas"].properties["compression_settings"], "TC_HDR")
        self.assertGreater(parameters["Sheets"].values[3], 0)

    def import_effect(self, name: str) -> tuple[Any, Any, dict[str, Any]]:
        """Imports one of bakes.toml's, and gives its last mesh, that one's material instance and the manifest."""
        bake = json.loads((SHIPPED / "bakes" / name / "bake.json").read_text(encoding="utf-8"))
        importer.main([str(SHIPPED / "bakes" / name), f"/Game/{name}"])
        index = bake["ribbons"]["meshes"][-1] if bake["ribbons"] else len(bake["meshes"]) - 1
        mesh = unreal.assets[f"/Game/{name}/SM_Mesh{index}"]
        instance = mesh.properties["material"]
        self.check_material(instance, "Wind", "Gusts", "DisableDistance", "Velocity")
        stem, own = ("Ribbons", bake["ribbons"]) if bake["ribbons"] else ("Foliage", bake["wind"])
        for number, four in enumerate(own["parameters"]):
            self.assertEqual(list(instance.parameters[f"{stem}{number}"].values), four)
        self.assertEqual(mesh.properties["positive_bounds_extension"].values[0],
                         max(0, *(clip["bounds"]["max"][0] - 1 for clip in bake["clips"])))
        return mesh, instance, bake

    def assert_colour_is_in_uvs(self, mesh: Any, first: int) -> None:
        document = mesh.values[0]
        attributes = document["meshes"][0]["primitives"][0]["attributes"]
        self.assertNotIn("COLOR_0", attributes)
        halves = [document["accessors"][attributes[f"TEXCOORD_{first + half}"]] for half in range(2)]
        self.assertEqual([half["byteOffset"] for half in halves], [0, 8])
        view = document["bufferViews"][halves[0]["bufferView"]]
        self.assertEqual((view["byteStride"], view["byteLength"]), (16, 16 * halves[0]["count"]))

    def test_plants_share_one_wind_and_colours_need_no_texture(self) -> None:
        for name in ("pivots", "sway", "colours"):
            mesh, instance, bake = self.import_effect(name)
            nodes = translate.nodes_of(instance.properties["parent"].wires["MP_WORLD_POSITION_OFFSET"])
            winds = [node.properties["collection"] for node in nodes if "collection" in node.properties]
            self.assertEqual(winds, 2 * [unreal.assets["/Game/Wingbeat/MPC_Wind"]])
            self.assertEqual("TextureObjectParameter" in map(translate.kind_of, nodes), name != "colours")
        self.assert_colour_is_in_uvs(mesh, bake["lookup_uv_set"])

    def test_ribbons_add_light_and_repeat_only_what_pans(self) -> None:
        mesh, instance, bake = self.import_effect("ribbons")
        self.assertEqual(instance.properties["parent"].properties["blend_mode"], "BLEND_ADDITIVE")
        self.assertEqual([instance.parameters[name].properties["address_x"] for name in ("Pattern", "Fade")],
                         ["TA_WRAP", "TA_CLAMP"])
        self.assert_colour_is_in_uvs(mesh, bake["lookup_uv_set"] + 1)

    def test_import_refuses_another_engines_bake(self) -> None:
        self.bake["engine"] = "gltf"
        self.save_manifest()
        with self.assertRaisesRegex(ValueError, "--engine unreal"):
            importer.main([str(self.folder), "/Game/Bird"])
        self.assertEqual(unreal.assets, {})

    def test_the_whole_material_is_kept(self) -> None:
        self.run_import()
        body, wing = self.asset("MI_Clip0_Mesh0"), self.asset("MI_Clip0_Mesh1")
        self.assertEqual({name: [round(each, 5) for each in body.parameters[name].values[:3]]
                          for name in ("Surface", "Strengths", "Emission")},
                         {"Surface": [0.9, 0.4, 0], "Strengths": [0.5, 0.7, 0], "Emission": [3, 1.5, 0]})
        maps = {name: body.parameters[f"{name}Map"].properties for name in MAPS}
        self.assertEqual([each["srgb"] for each in maps.values()], [True, False, False, False, True])
        self.assertIs(maps["Occlusion"], maps["MetallicRoughness"])
        self.assertEqual((maps["Emission"]["address_x"], maps["Emission"]["address_y"]), ("TA_CLAMP", "TA_MIRROR"))
        u, v, *wanted = map(float, (self.folder / "uvs.txt").read_text().split())
        for row, answer in zip("UV", wanted):
            a, b, c, _ = body.parameters[f"Emission{row}"].values
            self.assertAlmostEqual(a * u + b * v + c, answer, 5)
        self.assertEqual(body.parameters["EmissionU"].values[3], 1)
        self.assertEqual(wing.parameters["Strengths"].values[:3], (0, 1, 1))
        for instance, changes in ((body, {"two_sided", "blend_mode"}), (wing, {"shading_model"})):
            overrides = instance.properties["base_property_overrides"].properties
            self.assertEqual({key[9:] for key in overrides if key.startswith("override_") and overrides[key]}, changes)
        for output, name in (*zip(("OPACITY", "METALLIC", "NORMAL", "AMBIENT_OCCLUSION", "EMISSIVE_COLOR"), MAPS),
                             ("ROUGHNESS", "MetallicRoughness")):
            self.assertIn(f"{name}Map", parameters_of(body.properties["parent"].wires[f"MP_{output}"]))

    def test_a_ktx2_is_left_out_with_a_warning(self) -> None:
        document = glb_json(self.folder / "mesh.glb")
        texture = document["textures"][document["materials"][0]["normalTexture"]["index"]]
        texture["extensions"] = {"KHR_texture_basisu": {"source": texture.pop("source")}}
        rewrite_glb(self.folder / "mesh.glb", document)
        self.run_import()
        self.assertEqual(self.asset("MI_Clip0_Mesh0").parameters["Strengths"].values[0], 0)
        self.assertRegex("".join(unreal.warnings), "normalTexture is a KTX2")

    def test_the_weight_in_a_shadow_does_not_depend_on_the_view(self) -> None:
        self.run_import()
        (switch,) = [node for node in translate.nodes_of(self.asset("M_Mesh_UV2").wires["MP_OPACITY_MASK"])
                     if translate.kind_of(node) == "ShadowReplace"]
        for name, viewed in (("Default", True), ("Shadow", False)):
            nodes = translate.nodes_of(switch.wires[name])
            self.assertEqual("CameraPositionWS" in map(translate.kind_of, nodes), viewed)
            self.assertEqual(any("View." in node.properties.get("code", "") for node in nodes), viewed)

    def test_an_instance_picks_its_clip_from_a_table_of_floats(self) -> None:
        self.run_import()
        table = self.asset("MI_Clip0_Mesh1").parameters["Clips"]
        self.assertEqual(table.properties["compression_settings"], "TC_HDR_F32")
        picks = [node for node in translate.nodes_of(self.asset("M_Mesh_UV2").wires["MP_OPACITY_MASK"])
                 if "WingbeatPick" in node.properties.get("code", "")]
        self.assertEqual(len(picks), 9)
        for row in range(2):  # A line of the EXR is its number, its size, and then the planes A, B, G and R.
            number, _, *planes = struct.unpack_from("<ii36f", table.values[1], (row - 2) * 152)
            self.assertEqual(number, row)
            for pick in picks:
                column = int(re.findall(r"\d", pick.properties["code"])[0])
                (name,) = parameters_of(pick.wires["Own"])
                own = self.asset(f"MI_Clip{row}_Mesh1").parameters[name].values
                self.assertEqual(struct.pack("4f", *planes[column::9][::-1]), struct.pack("4f", *own))

    def test_importing_again_keeps_every_asset_and_adds_no_lods(self) -> None:
        self.run_import()
        first = dict(unreal.assets)
        self.run_import()
        self.assertEqual(unreal.assets, first)
        mesh = self.asset("SM_Mesh1").properties
        self.assertEqual([lod.values[0]["meshes"][0]["name"] for lod in mesh["lods"]],
                         ["SM_Mesh1_Level1", "SM_Mesh1_Level2"])
        self.assertNotIn("/Game/Bird/SM_Mesh1_Level1", first)
        self.assertTrue(mesh["build 2"].properties["use_full_precision_u_vs"])
        self.assertTrue(mesh["screen_sizes"][0] > mesh["screen_sizes"][1] > mesh["screen_sizes"][2] > 0)
        self.assertIs(self.asset("BP_Bird").properties["bake"], self.asset("DA_Bake"))

    def test_changed_texels_and_an_older_parent_are_warned_of(self) -> None:
        self.run_import()
        self.assertEqual(unreal.warnings, [])
        (self.folder / "animation-0.exr.halves").write_bytes(b"other")
        older = unreal.assets["/Game/Bird/M_Mesh_UV2"] = unreal.Material()
        self.run_import()
        self.assertIs(self.asset("MI_Clip0_Mesh0").properties["parent"], older)
        self.assertRegex("|".join(unreal.warnings), r"^[^|]*animation-0.exr[^|]*\|[^|]*M_Mesh_UV2[^|]*$")

    def test_an_editor_that_drops_uv_sets_is_refused(self) -> None:
        unreal.editor.most_uv_sets = 2
        with self.assertRaisesRegex(RuntimeError, "2 of SM_Mesh0's 3 UV sets"):
            self.run_import()

    def test_a_graph_that_cannot_be_built_is_not_left_for_the_next_import(self) -> None:
        with mock.patch.object(unreal.MaterialEditingLibrary, "connect_material_property", return_value=False):
            self.assertRaisesRegex(RuntimeError, "Cannot connect", self.run_import)
        self.assertNotIn("/Game/Bird/M_Mesh_UV2", unreal.assets)

    def test_without_the_plugin_the_shaders_are_in_the_engine_and_there_is_no_actor(self) -> None:
        for has_plugin, folder in ((True, "Plugin"), (False, "Engine/Private")):
            unreal.assets.clear()
            unreal.editor.has_plugin = has_plugin
            self.run_import()
            nodes = translate.nodes_of(*self.asset("M_Mesh_UV2").wires.values())
            self.assertEqual({path for node in nodes for path in node.properties.get("include_file_paths", [])},
                             {f"/{folder}/Wingbeat/Wingbeat.ush"})
            self.assertEqual("/Game/Bird/BP_Bird" in unreal.assets, has_plugin)

    def test_the_actor_compiles_and_plays_what_was_imported(self) -> None:
        self.run_import()
        descriptor = json.loads((PLUGIN / "Wingbeat.uplugin").read_text())
        self.assertEqual(descriptor["VersionName"], os.environ["VERSION"])
        self.assertEqual(sorted(each["Name"] for each in descriptor["Modules"]),
                         sorted(rules.parent.name for rules in PLUGIN.glob("Source/*/*.Build.cs")))
        sources, public = list(PLUGIN.glob("Source/*/Private/*.cpp")), PLUGIN / "Source/Wingbeat/Public"
        text = "".join(file.read_text() for file in [*sources, *public.iterdir()])
        for name in re.findall(r'#include "(.*\.h)"', text):
            if not (public / name).exists():
                (self.scratch / name).parent.mkdir(exist_ok=True)
                (self.scratch / name).write_text('#include "engine.h"\n')
        (self.scratch / "plugin.inc").write_text("".join(f'#include "{file}"\n' for file in sources))
        (self.scratch / "bake.inc").write_text(as_cpp("bake", self.asset("DA_Bake")))
        subprocess.run([os.environ["CXX"], "-std=c++20", "-Wall", "-Wshadow", "-Werror", "-D_GLIBCXX_ASSERTIONS", "-I.",
                        f"-I{public}", "-isystem", HERE / "unreal", HERE / "unreal/actor_checks.cpp", "-o", "checks"],
                       check=True, cwd=self.scratch)
        subprocess.run([self.scratch / "checks"], check=True, cwd=self.folder)

        drawing = (PLUGIN / "Source/Wingbeat/Private/WingbeatDrawing.cpp").read_text()
        self.assertLessEqual(set(re.findall(r'TEXT\("(\w+)"\)', drawing)),
                             parameters_of(*self.asset("M_Mesh_UV2").wires.values()) | {"Velocity"})


if __name__ == "__main__":
    unittest.main()
