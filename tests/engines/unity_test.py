"""Compiles the Unity package's passes and assemblies, and runs its import and its player, on stand-ins for Unity."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from adapters import SHIPPED, TIER_INPUTS, AdapterTest, glb_json, rewrite_glb, unity_passes
from build_kernels import HERE, inlined

PACKAGE = SHIPPED / "unity"
RENDER_STATE = {"_Cull", "_SrcBlend", "_DstBlend", "_ZWrite"}


class Package(AdapterTest):
    def test_it_has_the_products_version_and_depends_on_what_it_includes(self) -> None:
        package = json.loads((PACKAGE / "package.json").read_text())
        self.assertEqual(package["version"], os.environ["VERSION"])
        included = re.findall(r'"Packages/([^/]+)/', "".join(file.read_text() for file in PACKAGE.glob("*.hlsl")))
        self.assertLess(set(included), set(package["dependencies"]))

    def test_every_pass_compiles_with_and_without_its_keywords(self) -> None:
        passes = list(unity_passes())
        self.assertEqual(len(passes), 9)
        for each in passes:
            self.compile(each.text, "vert", each.vertex)
            self.compile(each.text, "frag", each.fragment, "-DUNITY_INSTANCING_ENABLED",
                         *(f"-D{word}" for choices in each.keywords for word in choices))
        graph = inlined(HERE / "unity/urp.hlsl") + inlined(PACKAGE / "WingbeatGraph.hlsl")
        self.compile(graph + "float4 main() : SV_Position { return 0; }", "vert", "main")

    def test_each_material_buffer_is_the_shaders_properties_as_the_srp_batcher_needs(self) -> None:
        for each in unity_passes():
            shader = (PACKAGE / f"{each.name.split()[0]}.shader").read_text()
            numbers = set(re.findall(r'(_\w+) \(".*", (?!2D)\w+.*\) =', shader)) - RENDER_STATE
            tilings = {f"{name}_ST" for name in re.findall(r'^(?!.*NoScale).* (_\w+) \(".*", 2D\)', shader, re.M)}
            text = subprocess.check_output(["cpp", "-P", "-DCBUFFER_START(name)=name", "-DCBUFFER_END=End"], text=True,
                                           input=re.sub(r"#define CBUFFER_.*", "", each.text))
            (buffer,) = re.findall(r"UnityPerMaterial(.*?)\bEnd\b", text, re.S)
            self.assertEqual(set(re.findall(r"\b_\w+", buffer)), numbers | tilings, each.name)

    def test_scripts_set_only_properties_that_the_shaders_declare(self) -> None:
        def names(files: str, pattern: str) -> set[str]:
            return {name for file in PACKAGE.rglob(files) for name in re.findall(pattern, file.read_text())}
        properties = names("*.shader", r'(_\w+) \("')
        self.assertEqual(names("*.cs", r'"(_[A-Z][a-z]\w+)"') - properties,
                         {f"_Wingbeat{name}" for name in ("Clock", "Wind", "Gusts", "WindBefore", "GustsBefore")})
        self.assertEqual(properties - names("*.hlsl", r"\b_\w+"), RENDER_STATE)


@unittest.skipUnless(shutil.which("mcs"), "Mono is not installed")
class Scripts(AdapterTest):
    built: Path

    @classmethod
    def setUpClass(cls) -> None:
        """Each assembly apart, with only what its definition refers to, so that a game's needs no editor."""
        cls.built = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.built)

        def build(name: str, sources: list[Path], *references: str) -> None:
            subprocess.run(["mcs", "-warnaserror", f"-out:{name}", f"-t:{'exe' if 'exe' in name else 'library'}",
                            *(f"-r:{each}.dll" for each in references), *sources], check=True, cwd=cls.built)
        build("Engine.dll", list((HERE / "unity").glob("Engine*.cs")), "System.Numerics")
        build("Editor.dll", [HERE / "unity/Editor.cs"], "Engine")
        for file in (PACKAGE / "Wingbeat.asmdef", PACKAGE / "Editor/Wingbeat.Editor.asmdef"):
            definition = json.loads(file.read_text())
            build(f"{definition['name']}.dll", list(file.parent.glob("*.cs")), "Engine",
                  *definition.get("includePlatforms", []),
                  *(each for each in definition["references"] if not each.startswith("Unity.")))
        build("Checks.exe", [HERE / "unity/Checks.cs"], "Engine", "Editor", "Wingbeat", "Wingbeat.Editor")

    def check(self, name: str, source: str = "unity-bake", **changes: object) -> str:
        """Runs one of Checks.cs."""
        if not (self.scratch / "Assets").exists():
            self.copy_bake(SHIPPED / source, "Assets/Bird", **changes)
        return subprocess.check_output(["mono", self.built / "Checks.exe", name], input=TIER_INPUTS, text=True,
                                       cwd=self.scratch)

    def test_it_picks_the_tiers_of_the_table(self) -> None:
        self.check_tiers(self.check("Tiers").splitlines())

    def test_the_manifest_is_flattened_and_its_names_stay_text(self) -> None:
        flat = json.loads(self.check("Flatten"))
        for clip in self.bake["clips"]:
            for owner in clip["storage"] + clip["sockets"]:
                owner["parameters"] = sum(owner["parameters"], [])
        self.assertEqual(flat, self.bake)

    def test_a_bake_that_is_dropped_in_is_imported_and_plays(self) -> None:
        for name in ("Materials", "BeatRate", "ClipEnds", "CrossFade", "Sockets", "Lods", "ExactData"):
            with self.subTest(name):
                shutil.rmtree(self.scratch / "Assets", ignore_errors=True)
                self.check(name)

    def test_importing_again_keeps_references_and_edits_and_follows_the_bake(self) -> None:
        self.copy_bake(SHIPPED / "unity-bake", "Changed")
        self.bake["clips"][0]["blur"] = []
        self.save_manifest()
        document = glb_json(self.folder / "mesh.glb")
        document["materials"][0]["pbrMetallicRoughness"]["roughnessFactor"] = 0.75
        rewrite_glb(self.folder / "mesh.glb", document)
        self.check("ImportAgain")

    def test_another_engines_bake_is_refused(self) -> None:
        self.check("Refusal", engine="gltf")

    def test_a_plant_has_a_lod_group_even_of_levels_with_no_error(self) -> None:
        self.copy_bake(SHIPPED / "bakes/pivots", "Assets/Bird", engine="unity",
                       lods=[{"file": f"lod-{level}.glb", "error": 0} for level in (1, 2)])
        for lod in self.bake["lods"]:
            shutil.copy(self.folder / "mesh.glb", self.folder / lod["file"])
        self.check("Plant")

    def test_ribbons_get_the_players_velocity(self) -> None:
        self.check("Ribbons", "bakes/ribbons", engine="unity")


if __name__ == "__main__":
    unittest.main()
