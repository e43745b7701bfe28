"""Checks Godot's scripts against its shaders and the table of tiers."""

import re
import shutil
import subprocess
import unittest

from adapters import SHIPPED, TIER_INPUTS, AdapterTest
from build_kernels import HERE


class Scripts(AdapterTest):
    def test_godot_scripts_set_only_uniforms_that_the_shaders_declare(self) -> None:
        def names(files: str, pattern: str) -> set[str]:
            return {name for file in (SHIPPED / "godot").glob(files) for name in re.findall(pattern, file.read_text())}
        self.assertEqual(names("*.gdshader*", r"uniform \w+ (vat_\w+)") ^ names("*.gd", r'"(vat_\w+)"'),
                         {"vat_custom_data", "vat_shimmer"})

    @unittest.skipUnless(shutil.which("godot"), "Godot 4 is not installed")
    def test_godot_picks_the_tiers_of_the_table(self) -> None:
        shutil.copy(SHIPPED / "godot/wingbeat_tiers.gd", self.scratch)
        shutil.copy(HERE / "godot/tiers.gd", self.scratch)
        (self.scratch / "project.godot").write_text("config_version=5\n")
        (self.scratch / "cases.txt").write_text(TIER_INPUTS)
        subprocess.run(["godot", "--headless", "--path", self.scratch, "-s", "tiers.gd"], check=True, timeout=60)
        self.check_tiers((self.scratch / "answers.txt").read_text().splitlines())


if __name__ == "__main__":
    unittest.main()
