"""Compiles Unity's passes and Unreal's Custom nodes to Direct3D bytecode, with Wine's HLSL compiler."""

import shutil
import subprocess
import sys
import unittest

from adapters import SHIPPED, AdapterTest, unity_passes
from build_kernels import inlined
from unreal_test import PLUGIN, importer, translate, unreal


def has_compiler() -> bool:
    """Debian 12's is from before it read HLSL."""
    return bool(shutil.which("vkd3d-compiler")) and "hlsl" in subprocess.check_output(
        ["vkd3d-compiler", "--print-source-types"], text=True)


class Direct3D(AdapterTest):
    def to_bytecode(self, text: str, profile: str, entry: str) -> None:
        """It must have no warnings either."""
        done = subprocess.run(["vkd3d-compiler", "-x", "hlsl", "-b", "dxbc-tpf", "-p", profile, "-e", entry],
                              input=text.encode(), capture_output=True)
        self.assertEqual((done.returncode, done.stderr.decode(), done.stdout[:4]), (0, "", b"DXBC"), entry)

    def test_unitys_passes_fit_shader_model_4_as_their_target_asks(self) -> None:
        # The decoder takes seconds, and these two have all of it between them.
        vertices = {"WingbeatLit ShadowCaster": "#define _WB_WIND\n", "WingbeatRibbons UniversalForwardOnly": "",
                    "WingbeatVolume UniversalForwardOnly": ""}
        for each in unity_passes():
            with self.subTest(each.name):
                self.to_bytecode(each.text, "ps_4_0", each.fragment)
                if each.name in vertices:
                    self.to_bytecode(vertices.pop(each.name) + each.text, "vs_4_0", each.vertex)
        self.assertEqual(vertices, {})

    def test_unreals_custom_nodes(self) -> None:
        for bake, tier in (("unreal-bake", "volume"), ("unreal-bake", "cards"), ("bakes/colours", "volume")):
            importer.main([str(SHIPPED / bake), "/Game/All", "--tier", tier])
        materials = [path for path in unreal.assets if "/M_" in path]
        self.assertEqual(len(materials), 4)
        for path in materials:
            with self.subTest(path):
                text = translate.translate(unreal.assets[path])
                self.to_bytecode(text.replace('#include "Wingbeat.ush"', inlined(PLUGIN / "Wingbeat.ush")), "ps_5_0",
                                 "main")


if __name__ == "__main__":
    if not has_compiler():
        print("There is no vkd3d-compiler that reads HLSL on the path.")
        sys.exit(77)
    unittest.main()
