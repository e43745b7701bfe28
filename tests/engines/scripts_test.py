"""Compiles Unity's passes and scripts, and runs Unreal's import script, on stand-ins for the engines."""

import importlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from build_kernels import HERE, inlined

SHIPPED = Path(os.environ["SHIPPED"])
sys.path[:0] = [str(HERE / "unreal"), str(SHIPPED / "unreal")]
unreal, translate, importer = map(importlib.import_module, ["unreal", "translate", "wingbeat_import"])

AWKWARD = '../"parameters": [[1]] \\ </script> é'
TIER_CASES = [line.split()[:11] for line in (HERE.parent / "shaders/tier_cases.txt").read_text().splitlines()
              if not line.startswith("#")]
TIER_INPUTS = "".join(" ".join(case[:8]) + "\n" for case in TIER_CASES)


class Scripts(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.scratch)
        self.folder = shutil.copytree(SHIPPED / "bake", self.scratch / "bake")
        self.bake = json.loads((self.folder / "bake.json").read_text(encoding="utf-8"))
        self.bake["clips"][0]["name"] = self.bake["meshes"][0]["name"] = AWKWARD
        self.save_manifest()
        unreal.assets.clear()

    def save_manifest(self) -> None:
        (self.folder / "bake.json").write_text(json.dumps(self.bake, indent=1))

    def compile(self, text: str, stage: str, entry: str, *flags: str) -> None:
        source = self.scratch / "shader.hlsl"
        source.write_text(text)
        # Without the optimiser, which would take most of the time.
        subprocess.run(["glslangValidator", "-D", "-V", "-Od", "--amb", "--aml", "-S", stage, "-e", entry, *flags,
                        "-o", self.scratch / "shader.spv", source], check=True)

    def test_every_unity_pass_compiles_with_and_without_its_keywords(self) -> None:
        passes = 0
        for shader in (SHIPPED / "unity").glob("*.shader"):
            for program in re.findall(r"HLSLPROGRAM(.*?)ENDHLSL", shader.read_text(), re.S):
                include = re.findall(r'#include "(.*)"', program)[0]
                text = "".join(re.findall(r"#define .*\n", program)) + inlined(shader.parent / include)
                keywords = [f"-D{word}" for line in re.findall(r"multi_compile\w* _ (.*)", program)
                            for word in line.split()]
                self.compile(text, "vert", re.findall(r"#pragma vertex (\w+)", program)[0])
                self.compile(text, "frag", re.findall(r"#pragma fragment (\w+)", program)[0], *keywords)
                passes += 1
        self.assertEqual(passes, 9)
        graph = inlined(HERE / "unity/urp.hlsl") + inlined(SHIPPED / "unity/WingbeatGraph.hlsl")
        self.compile(graph + "float4 main() : SV_Position { return 0; }", "vert", "main")

    def test_unity_scripts_set_only_properties_that_the_shaders_declare(self) -> None:
        def names(files: str, pattern: str) -> set[str]:
            return {name for file in (SHIPPED / "unity").rglob(files) for name in re.findall(pattern, file.read_text())}
        properties = names("*.shader", r'(_\w+) \("')
        self.assertEqual(names("*.cs", r'"(_[A-Z][a-z]\w+)"') - properties,
                         {f"_Wingbeat{name}" for name in ("Clock", "Wind", "Gusts", "WindBefore", "GustsBefore")})
        self.assertEqual(properties - names("*.hlsl", r"\b_\w+"), {"_Cull"})

    def test_godot_scripts_set_only_uniforms_that_the_shaders_declare(self) -> None:
        def names(files: str, pattern: str) -> set[str]:
            return {name for file in (SHIPPED / "godot").glob(files) for name in re.findall(pattern, file.read_text())}
        self.assertEqual(names("*.gdshader*", r"uniform \w+ (vat_\w+)") ^ names("*.gd", r'"(vat_\w+)"'),
                         {"vat_custom_data", "vat_shimmer"})

    def check_tiers(self, lines: list[str]) -> None:
        for case, line in zip(TIER_CASES, lines, strict=True):
            for wanted, got in zip(case[8:], line.split(), strict=True):
                self.assertAlmostEqual(float(got), float(wanted), delta=1e-5, msg=case)

    @unittest.skipUnless(shutil.which("godot"), "Godot 4 is not installed")
    def test_godot_picks_the_tiers_of_the_table(self) -> None:
        shutil.copy(SHIPPED / "godot/wingbeat_tiers.gd", self.scratch)
        shutil.copy(HERE / "godot/tiers.gd", self.scratch)
        (self.scratch / "project.godot").write_text("config_version=5\n")
        (self.scratch / "cases.txt").write_text(TIER_INPUTS)
        subprocess.run(["godot", "--headless", "--path", self.scratch, "-s", "tiers.gd"], check=True, timeout=60)
        self.check_tiers((self.scratch / "answers.txt").read_text().splitlines())

    @unittest.skipUnless(shutil.which("mcs"), "Mono is not installed")
    def test_unity_scripts_compile_choose_tiers_and_read_the_manifest(self) -> None:
        program = self.scratch / "checks.exe"
        subprocess.run(["mcs", "-warnaserror", f"-out:{program}", *(HERE / "unity").glob("*.cs"),
                        *(SHIPPED / "unity").rglob("*.cs")], check=True)
        lines = subprocess.check_output(["mono", program, self.folder / "bake.json"], input=TIER_INPUTS,
                                        text=True).split("\n", len(TIER_CASES))
        self.check_tiers(lines[:-1])
        storage = self.bake["clips"][0]["storage"][0]
        storage["parameters"] = sum(storage["parameters"], [])
        self.assertEqual(json.loads(lines[-1]), self.bake)

    def asset(self, name: str) -> Any:
        return unreal.assets[f"/Game/Bird/{name}"]

    def test_unreal_import_makes_materials_whose_custom_nodes_compile(self) -> None:
        for tier in ("volume", "cards"):
            importer.main([str(self.folder), "/Game/Bird", "--tier", tier])
        for path in unreal.assets:
            self.assertRegex(path, r"^/Game/Bird/[\w-]+$")
        clip = self.bake["clips"][0]
        wing = clip["blur"][0]["meshes"][0]
        for name in (f"Mesh{wing}", "Clip0_Volume0", "Clip0_Cards0"):
            mesh = self.asset(f"SM_{name}").properties
            instance = mesh["material"]
            material = instance.properties["parent"]
            self.compile(translate.translate(material), "frag", "main", f"-I{SHIPPED / 'unreal'}")
            declared = {node.properties.get("parameter_name") for node in translate.nodes_of(material)}
            self.assertLessEqual(declared - set(instance.parameters), {None, "Clock", "BaseColourMap"})
            self.assertEqual([list(instance.parameters[f"Clip{i}"].values) for i in range(6)],
                             clip["storage"][0]["parameters"])
            self.assertEqual(mesh["positive_bounds_extension"].values[0], clip["bounds"]["max"][0] - 1)
            self.assertIn("PreviousFrameSwitch",
                          map(translate.kind_of, translate.nodes_of(material.wires["MP_WORLD_POSITION_OFFSET"][0])))
        mesh = self.asset(f"SM_Mesh{wing}")
        self.assertEqual([each["name"] for each in mesh.values[0]["meshes"]], [f"SM_Mesh{wing}"])
        self.assertTrue(mesh.properties["use_full_precision_u_vs"])
        self.assertFalse(mesh.properties["material"].parameters["Animation"].properties["srgb"])

    def test_unreal_imports_the_tier_that_a_bake_has_as_linear_bytes(self) -> None:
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

    def test_unreal_imports_a_stored_blur_of_version_1_as_halves(self) -> None:
        self.folder = shutil.copytree(HERE.parent / "compatibility/version-1/blur", self.scratch / "stored")
        self.bake = {**json.loads((self.folder / "bake.json").read_text(encoding="utf-8")), "engine": "unreal"}
        self.save_manifest()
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
        material = instance.properties["parent"]
        self.compile(translate.translate(material), "frag", "main", f"-I{SHIPPED / 'unreal'}")
        declared = {node.properties.get("parameter_name") for node in translate.nodes_of(material)}
        self.assertLessEqual(declared - set(instance.parameters),
                             {None, "Clock", "BaseColourMap", "Wind", "Gusts", "DisableDistance", "Velocity"})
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

    def test_unreal_plants_share_one_wind_and_colours_need_no_texture(self) -> None:
        for name in ("pivots", "sway", "colours"):
            mesh, instance, bake = self.import_effect(name)
            nodes = translate.nodes_of(instance.properties["parent"].wires["MP_WORLD_POSITION_OFFSET"][0])
            winds = [node.properties["collection"] for node in nodes if "collection" in node.properties]
            self.assertEqual(winds, 2 * [unreal.assets["/Game/Wingbeat/MPC_Wind"]])
            self.assertEqual("TextureObjectParameter" in map(translate.kind_of, nodes), name != "colours")
        self.assert_colour_is_in_uvs(mesh, bake["lookup_uv_set"])

    def test_unreal_ribbons_add_light_and_repeat_only_what_pans(self) -> None:
        mesh, instance, bake = self.import_effect("ribbons")
        self.assertEqual(instance.properties["parent"].properties["blend_mode"], "BLEND_ADDITIVE")
        self.assertEqual([instance.parameters[name].properties["address_x"] for name in ("Pattern", "Fade")],
                         ["TA_WRAP", "TA_CLAMP"])
        self.assert_colour_is_in_uvs(mesh, bake["lookup_uv_set"] + 1)

    def test_unreal_import_refuses_another_engines_bake(self) -> None:
        self.bake["engine"] = "gltf"
        self.save_manifest()
        with self.assertRaisesRegex(ValueError, "--engine unreal"):
            importer.main([str(self.folder), "/Game/Bird"])
        self.assertEqual(unreal.assets, {})


if __name__ == "__main__":
    unittest.main()
