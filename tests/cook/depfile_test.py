"""Whatever a path holds, Make and Ninja notice a change to it. Usage: depfile_test.py WINGBEAT"""

import os
import shutil
import string
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

WINGBEAT = sys.argv[1]
ASSETS = Path(__file__).resolve().parents[2] / "examples/cooker/assets"
# The path comes through the environment, so that only the depfile has to spell it.
BAKE = f"'{WINGBEAT}' bake \"$$MODEL\" -o out --blur off --flow off --depfile bake.d"
BUILD_FILES = {"Makefile": f"out/bake.json:\n\t@{BAKE}\n-include bake.d\n",
               "build.ninja": f"rule bake\n  command = {BAKE}\n  depfile = bake.d\nbuild out/bake.json: bake\n"}
LETTERS = set(string.punctuation + " \té鳥") - {"/"}
FOLDERS = [*(f"v{letter}1" for letter in sorted(LETTERS)), "v[1]", "~", "~root", "v(1)", "v\\ 1", "$(v)", " v ", "-lv"]
# Those that both tools can be told of. Any other may be checked at every build instead, with a warning.
SPELLED = {f"v{letter}1" for letter in " #$()+,-._@!{}~é鳥"} | {"v(1)", "$(v)", " v ", "-lv"}


class Names(unittest.TestCase):
    def check(self, tool: str) -> None:
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, text in BUILD_FILES.items():
            (scratch / name).write_text(text)
        # What a wildcard would find instead.
        shutil.copytree(ASSETS, scratch / "v1")
        for folder in FOLDERS:
            def build(*flags: str) -> str:
                env = {**os.environ, "MODEL": f"./{folder}/pennant.gltf"}
                return subprocess.run([tool, *flags], cwd=scratch, env=env, check=True, text=True,
                                      stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout

            with self.subTest(folder):
                shutil.copytree(ASSETS, scratch / folder)
                (scratch / "bake.d").unlink(missing_ok=True)
                warned = "cannot name" in build(*(["-B"] if tool == "make" else []))
                self.assertEqual(warned, folder not in SPELLED)
                self.assertEqual("is up to date with" in build(), warned)
                time.sleep(0.02)
                (scratch / folder / "pennant.bin").touch()
                self.assertIn("is up to date with", build())

    def test_make(self) -> None:
        self.check("make")

    def test_ninja(self) -> None:
        self.check("ninja")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
