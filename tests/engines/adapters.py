"""What the tests of the engines' scripts share: the shipped files, the bakes, and each shader as one text."""

import json
import os
import re
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, Iterator, NamedTuple

from build_kernels import HERE, inlined

SHIPPED = Path(os.environ["SHIPPED"])
AWKWARD = '../"parameters": [[1]] \\ </script> é'
TIER_CASES = [line.split()[:11] for line in (HERE.parent / "shaders/tier_cases.txt").read_text().splitlines()
              if not line.startswith("#")]
TIER_INPUTS = "".join(" ".join(case[:8]) + "\n" for case in TIER_CASES)


class Pass(NamedTuple):
    name: str
    text: str
    vertex: str
    fragment: str
    keywords: list[list[str]]  # The choices of each pragma.


def unity_passes() -> Iterator[Pass]:
    for shader in sorted((SHIPPED / "unity").glob("*.shader")):
        for name, program in re.findall(r'Name "(\w+)".*?HLSLPROGRAM(.*?)ENDHLSL', shader.read_text(), re.S):
            include = re.findall(r'#include "(.*)"', program)[0]
            text = "".join(re.findall(r"#define .*\n", program)) + inlined(shader.parent / include)
            vertex, fragment = re.findall(r"#pragma (?:vertex|fragment) (\w+)", program)
            yield Pass(f"{shader.stem} {name}", text, vertex, fragment,
                       [line.split() for line in re.findall(r"(?:multi_compile|shader_feature)\w* _ (.*)", program)])


def glb_json(path: Path) -> Any:
    data = path.read_bytes()
    return json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])


def rewrite_glb(path: Path, document: Any) -> None:
    data, text = path.read_bytes(), json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    rest = data[20 + struct.unpack_from("<I", data, 12)[0]:]
    path.write_bytes(struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(rest), len(text), b"JSON") + text + rest)


class AdapterTest(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.scratch)

    def copy_bake(self, source: Path, to: str, **changes: Any) -> None:
        """Its first clip and its first two meshes get a name that is no safe path or code."""
        self.folder = Path(shutil.copytree(source, self.scratch / to))
        self.bake = {**json.loads((self.folder / "bake.json").read_text(encoding="utf-8")), **changes}
        for named in (self.bake["clips"][0], *self.bake["meshes"][:2]):
            named["name"] = AWKWARD
        self.save_manifest()

    def save_manifest(self) -> None:
        (self.folder / "bake.json").write_text(json.dumps(self.bake, indent=1))

    def compile(self, text: str, stage: str, entry: str, *flags: str) -> None:
        source = self.scratch / "shader.hlsl"
        source.write_text(text)
        # Without the optimiser, which would take most of the time.
        subprocess.run(["glslangValidator", "--quiet", "-D", "-V", "-Od", "--amb", "--aml", "-S", stage, "-e", entry,
                        *flags, "-o", self.scratch / "shader.spv", source], check=True)

    def check_tiers(self, lines: list[str]) -> None:
        for case, line in zip(TIER_CASES, lines, strict=True):
            for wanted, got in zip(case[8:], line.split(), strict=True):
                self.assertAlmostEqual(float(got), float(wanted), delta=1e-5, msg=case)
