"""Runs wingbeat.exe under Wine, beside Linux's. Usage: wine_test.py WINGBEAT.EXE WINGBEAT DESKTOP.EXE [TEST...]"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

WINDOWS, LINUX, DESKTOP = ["wine", sys.argv[1]], [sys.argv[2]], ["wine", sys.argv[3]]
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
QUICK = ["bake", "art/pennant.gltf", "--blur", "off"]


def contents(folder: Path) -> dict[str, bytes]:
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


class OnWine(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(EXAMPLES / "cooker/assets", self.scratch / "art")

    def start(self, *words: object) -> subprocess.Popen:
        process = subprocess.Popen([str(word) for word in words], cwd=self.scratch, stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.addCleanup(lambda: process.returncode is None and (process.kill(), process.communicate()))
        return process

    def run_to(self, code: int, *words: object) -> str:
        process = self.start(*words)
        said = process.communicate(timeout=300)[0]
        self.assertEqual(process.returncode, code, said)
        return said

    def hold(self, file: str) -> subprocess.Popen:
        holder = self.start(*DESKTOP, "hold", file)
        self.assertEqual(holder.stdout.readline().strip(), "held")
        return holder

    def as_played(self, bake: str, *flags: object) -> tuple[np.ndarray, np.ndarray]:
        """By Linux's executable."""
        self.run_to(0, *LINUX, "pose", bake, "--time", "0,0.3", "-o", "pose.obj", *flags)
        self.run_to(0, *LINUX, "render", bake, "--time", 0.3, "--shutter", 1, "--size", 96, "--samples", 1,
                    "-o", "a.png")
        lines = (self.scratch / "pose.obj").read_text().splitlines()
        return (np.array([line.split()[1:] for line in lines if line.startswith("v ")], float),
                np.asarray(Image.open(self.scratch / "a.png"), float))

    def test_the_examples_bake_as_on_linux(self) -> None:
        shutil.copytree(EXAMPLES, self.scratch / "examples", ignore=shutil.ignore_patterns("three"))
        for command, model in (("bake", "hummingbird.fbx"), ("bake", "macaw.glb"), ("bake", "helicopter.glb"),
                               ("bake", "flag.glb"),
                               ("wind", "maple.glb"), ("ribbons", "angel.toml")):
            with self.subTest(model):
                played, cache = [], ["--cache", "examples/flag.pc2"] if model == "flag.glb" else []
                for name, program in (("windows", WINDOWS), ("linux", LINUX)):
                    self.run_to(0, *program, command, f"examples/{model}", "-o", f"{name}/{model}", "--lods", 1, *cache)
                    played.append(self.as_played(f"{name}/{model}", *(["--wind", 1] if command == "wind" else [])))
                (points, picture), (true_points, true_picture) = played
                ours, theirs = (contents(self.scratch / name / model) for name in ("windows", "linux"))
                self.assertEqual(ours.keys(), theirs.keys())
                apart = np.linalg.norm(points - true_points, axis=1).max() / np.linalg.norm(np.ptp(true_points, axis=0))
                unlike = abs(picture - true_picture).sum() / abs(true_picture - true_picture[0, 0]).sum()
                print(f"\n{model}: {sum(ours[file] == theirs[file] for file in ours)} of {len(ours)} files the same; "
                      f"vertices {apart:.5%} apart, pictures {unlike:.2%}", flush=True)
                # Each is within 0.1% of the model.
                self.assertLess(apart, 0.002)
                self.assertLess(unlike, 0.02)

    def test_names_that_are_not_ascii(self) -> None:
        art = self.scratch / "鳥 é"
        (self.scratch / "art").rename(art)
        model = (art / "pennant.gltf").read_text().replace("pennant.bin", "羽.bin").replace("pennant.png", "Ж.png")
        (art / "鳥.gltf").write_text(model)
        (art / "pennant.bin").rename(art / "羽.bin")
        (art / "pennant.png").rename(art / "Ж.png")
        bake = [*WINDOWS, "bake", "鳥 é\\鳥.gltf", "-o", "出\\力", "--blur", "off", "--export", "openvat", "--json"]
        said = self.run_to(0, *bake)
        report = json.loads(said[said.index("{"):])["assets"][0]
        self.assertEqual([warning for warning in report["warnings"] if "32-bit floats" not in warning], [])
        self.assertEqual(len(report["inputs"]), 3)
        self.assertTrue((self.scratch / "出/力/openvat/鳥_vat/鳥.fbx").exists())
        self.assertIn("up-to-date", self.run_to(0, *bake))
        self.run_to(0, *WINDOWS, "verify", "出/力", "鳥 é/鳥.gltf")
        self.run_to(0, *WINDOWS, "view", "出/力", "-o", "見.html", "--no-open")
        shutil.copy(EXAMPLES / "hummingbird.fbx", art / "蜂.fbx")
        self.assertIn("蜂", self.run_to(0, *WINDOWS, "bake", "鳥 é/蜂.fbx", "-o", "出/力", "--blur", "off", "--flow", "off"))
        self.assertFalse((self.scratch / "出/力/openvat").exists())

    def test_long_paths(self) -> None:
        deep = Path(*["a long folder name, as a studio's depot has" + letter for letter in "abcdefgh"])
        shutil.copytree(self.scratch / "art", self.scratch / deep)
        bake = [*WINDOWS, "bake", deep / "pennant.gltf", "-o", deep / "out", "--blur", "off", "--export", "png"]
        self.assertNotIn("warning", self.run_to(0, *bake))
        self.assertIn("up to date", self.run_to(0, *bake))
        self.run_to(0, *bake, "--scale", 2)
        self.run_to(0, *WINDOWS, "render", deep / "out", "-o", deep / "a.png", "--size", 16)

    def test_a_file_that_is_held_open_is_replaced_by_the_next_run(self) -> None:
        self.run_to(0, *WINDOWS, *QUICK, "-o", "later", "--scale", 2)
        self.run_to(0, *WINDOWS, *QUICK, "-o", "out", "--lods", 1)
        holder = self.hold("out/mesh.glb")
        self.assertIn("close any program", self.run_to(5, *WINDOWS, *QUICK, "-o", "out", "--scale", 2))
        np.testing.assert_array_equal(self.as_played("out")[0], self.as_played("later")[0])
        holder.communicate()
        self.run_to(0, *WINDOWS, *QUICK, "-o", "out", "--scale", 2)
        self.assertEqual(contents(self.scratch / "out"), contents(self.scratch / "later"))

    def test_a_bake_waits_for_the_lock_until_its_holder_is_killed(self) -> None:
        (self.scratch / "out").mkdir()
        holder = self.hold("out/.wingbeat-lock")
        bake = self.start(*WINDOWS, *QUICK, "-o", "out")
        self.assertRaises(subprocess.TimeoutExpired, bake.wait, 8)
        holder.kill()
        bake.communicate(timeout=120)
        self.assertEqual(bake.returncode, 0)
        self.assertFalse(list((self.scratch / "out").glob(".*")))

    def test_bakes_into_one_folder_take_turns(self) -> None:
        for bake in [self.start(*WINDOWS, *QUICK, "-o", "one", "--scale", scale) for scale in (1, 2, 3)]:
            said = bake.communicate(timeout=300)[0]
            self.assertEqual(bake.returncode, 0, said)
        scale = json.loads((self.scratch / "one/bake.json").read_text())["scale"]
        self.run_to(0, *WINDOWS, *QUICK, "-o", "alone", "--scale", scale)
        self.assertEqual(contents(self.scratch / "one"), contents(self.scratch / "alone"))

    def test_a_recipe_outlives_a_reader_that_crashes(self) -> None:
        (self.scratch / "art/endless.dae").write_text("""<?xml version="1.0"?>
            <COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
            <library_nodes><node id="a"><instance_node url="#a"/></node></library_nodes><library_visual_scenes>
            <visual_scene id="s"><node id="b"><instance_node url="#a"/></node></visual_scene></library_visual_scenes>
            <scene><instance_visual_scene url="#s"/></scene></COLLADA>""")
        (self.scratch / "art/both.toml").write_text(
            "blur = false\r\n[[asset]]\r\nmodel = 'endless.dae'\r\n[[asset]]\r\nmodel = '.\\pennant.gltf'\r\n")
        said = self.run_to(3, *WINDOWS, "bake", "art\\both.toml")
        self.assertTrue("crashed or hung" in said and "Baked pennant" in said, said)

    def test_a_dropped_model_is_baked_and_its_window_stays_open_on_an_error(self) -> None:
        shutil.copy(sys.argv[1], self.scratch / "wingbeat.exe")
        self.assertIn("open", self.run_to(0, *DESKTOP, "drop", "wingbeat.exe missing.fbx"))
        self.assertIn("closed", self.run_to(0, *DESKTOP, "drop", "wingbeat.exe bake missing.fbx -o out"))
        self.run_to(0, *WINDOWS, "art\\pennant.gltf")
        self.assertTrue((self.scratch / "art/pennant-bake/view.html").exists())

    def test_a_save_is_baked_again(self) -> None:
        watcher = self.start(*WINDOWS, *QUICK, "-o", "out", "--watch")
        lines = iter(watcher.stdout.readline, "")
        self.assertTrue(any("to follow it" in line for line in lines))
        mesh = (self.scratch / "out/mesh.glb").read_bytes()
        time.sleep(3)
        shutil.copy(self.scratch / "art/banner.png", self.scratch / "art/pennant.png")
        self.assertTrue(any(line.startswith("Baked") for line in lines))
        self.assertNotEqual((self.scratch / "out/mesh.glb").read_bytes(), mesh)

    def test_with_no_driver_it_says_what_windows_needs(self) -> None:
        said = self.run_to(4, "env", "VK_ICD_FILENAMES=/none.json", *WINDOWS, "devices")
        self.assertTrue("NVIDIA, AMD or Intel" in said and "apt" not in said, said)


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *sys.argv[4:]])
