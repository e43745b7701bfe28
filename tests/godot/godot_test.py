"""Runs the Godot add-on in the real editor and player. Usage: godot_test.py WINGBEAT SCRATCH [--quick] [TEST...]"""

import shutil
import sys
import unittest
from pathlib import Path

import numpy as np
import swatches
from studio import CLOCK, HERE, difference, last_json, make_project, outline, photograph, render, run, silhouette

WINGBEAT, SCRATCH = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
# Each shader takes Forward+ and Mobile many seconds to compile, so a quick run draws only the creature with them.
QUICK = "--quick" in sys.argv
PROJECT = SCRATCH / "project"
EXAMPLES = HERE.parents[1] / "examples"
EDITOR = ["godot", "--path", PROJECT]
MACAW = ["bake", EXAMPLES / "macaw.glb", "--engine", "godot", "--lods", 2, "--flow", "off"]
FLAP, BEAT = 2 / 3, 1 / 3
OFF, VOLUME, CARDS = range(3)
SUN = np.array([0.35, 0.8, 0.5]) / np.linalg.norm([0.35, 0.8, 0.5])

BIRD = {"eye": [1.4, 1.3, 1.6], "target": [0, 0, -0.1], "height": 1.3}
FLAT = {"eye": [0, 0, 3], "target": [0, 0, 0], "height": 2.2}
TREE = {"eye": [0, 4, 30], "target": [0, 4, 0], "height": 12}
FLOCK = {"eye": [0, 5, 4], "target": [0, 0, 0], "height": 1.9}
BIRDS = [[-0.45, 0, -0.55, 0.0], [0.45, 0, -0.55, 0.125], [-0.45, 0, 0.55, 0.25], [0.45, 0, 0.55, 0.375]]
# From between the bird and a floor that faces the sun, so that only the shadow shows.
SHADOW = {"eye": (-0.7 * SUN).tolist(), "target": (-SUN).tolist(), "height": 1.3}


def bird(**properties: object) -> dict:
    return {"load": "res://macaw/bake.wingbeat", **BIRD, "set": {"phase": 0.1 / FLAP, "lod": 0, **properties}}


def scene(name: str, view: dict, **properties: object) -> dict:
    return {"load": f"res://{name}/bake.wingbeat", **view, "set": properties}


# Godot has mipmaps, an even sky and its own diffuse term, and Compatibility blends in sRGB.
# A wrong pose or tier is off by 0.6 or more.
LIMIT = 0.35
# Each is a shot, and the flags with which `wingbeat render` draws the same.
COMPARED = {
    "sharp": (bird(blur=OFF), ["--time", 0.1, "--tier", "sharp"]),
    "smear": (bird(shutter=0.03), ["--time", 0.1, "--shutter", 0.03, "--tier", "smear"]),
    "volume": ({**bird(beat_rate=60), "perspective": True}, ["--time", 0.1, "--shutter", BEAT]),
    "cards": (bird(speed=20, blur=CARDS), ["--time", 0.1, "--shutter", BEAT, "--tier", "auto-cards"]),
    "pivots": (scene("pivots", TREE), ["--time", CLOCK, "--wind", 1]),
    "colours": (scene("colours", TREE), ["--time", CLOCK, "--wind", 1]),
    "sway": (scene("sway", BIRD), ["--time", CLOCK, "--wind", 1]),
    "ribbons": (scene("ribbons", {**FLAT, "height": 3}, follow_time=True), ["--time", CLOCK]),
    "placed": (scene("placed", FLAT), []),
}
OTHERS = {
    "swarm": {"load": "res://macaw/bake.json", **FLOCK, "swarm": BIRDS},
    "shadow": {**bird(blur=OFF), **SHADOW, "shadows": True, "floor": (-SUN).tolist()},
    "version-1": {"load": "res://old/bake.json", **FLAT, "set": {"phase": 0.3}},
    "lod": bird(blur=OFF, lod=2),
    "mapped": scene("mapped", FLAT),
    "mapped-by-godot": {"load": "res://mapped/mesh.glb", **FLAT},
    # Half-way through a fade from one place in a clip to its start, with neither moving.
    "fade": {**scene("placed", FLAT, phase=0.5, speed=0), "play": "clip_0", "fade": 1},
}
truths = {}


def truth(name: str, bake: str, view: dict, *flags: object) -> np.ndarray:
    if name not in truths:
        truths[name] = render(WINGBEAT, PROJECT / bake, view, SCRATCH / f"{name}.png", *flags)
    return truths[name]


def setUpModule() -> None:
    make_project(WINGBEAT, PROJECT)
    # Kept between runs, where they are skipped if they are up to date.
    bakes = SCRATCH / "bakes"
    run(WINGBEAT, *MACAW, "-o", bakes / "macaw")
    run(WINGBEAT, "bake", HERE.parent / "engines/bakes.toml", "-o", bakes)
    for name, materials in (("placed", swatches.PLACED), ("mapped", swatches.MAPPED)):
        swatches.write(SCRATCH / f"{name}.gltf", materials)
        run(WINGBEAT, "bake", SCRATCH / f"{name}.gltf", "--socket", "Hand", "-o", bakes / name)
    shutil.copytree(bakes, PROJECT, dirs_exist_ok=True)
    shutil.copytree(HERE.parent / "compatibility/version-1/bone", PROJECT / "old")
    run(*EDITOR, "--headless", "--import")


class Pictures(unittest.TestCase):
    def within(self, name: str, error: float, limit: float = LIMIT) -> None:
        print(f"{name:<12}{error:.3f}", flush=True)
        with self.subTest(name):
            self.assertLess(error, limit)

    def compare(self, method: str, names: list[str], more: list[dict]) -> dict[str, np.ndarray]:
        shots = [{"name": name, **COMPARED[name][0]} for name in names]
        pictures = photograph(EDITOR, method, shots + more, SCRATCH / method)
        print(f"\n{method}")
        for name in names:
            shot, flags = COMPARED[name]
            self.within(name, difference(pictures[name], truth(name, shot["load"].split("/")[2], shot, *flags)))
        # The limit tells one tier from another.
        self.assertGreater(difference(pictures["sharp"], truths["volume"]), 0.6)
        return pictures

    def check(self, method: str, more: list[dict]) -> dict[str, np.ndarray]:
        if QUICK and method != "gl_compatibility":
            return self.compare(method, ["sharp", "smear", "volume", "cards"], more)
        pictures = self.compare(method, list(COMPARED), [{"name": name, **s} for name, s in OTHERS.items()] + more)
        alone = [truth(f"bird-{phase}", "macaw", {**FLOCK, "eye": np.subtract(FLOCK["eye"], place),
                                                  "target": np.negative(place)}, "--time", CLOCK + phase * FLAP)
                 for *place, phase in BIRDS]
        self.within("swarm", difference(pictures["swarm"], sum(alone) - 3 * alone[0][0, 0]))
        self.within("fade", difference(pictures["fade"], truth("fade", "placed", FLAT, "--time", 0.25)))
        self.within("mapped", difference(pictures["mapped"], pictures["mapped-by-godot"]), 0.02)
        self.assertTrue(0.01 < difference(pictures["lod"], pictures["sharp"]) < 0.5)
        outlined = (("shadow", "macaw", {**SHADOW, "eye": SUN}, 0.1), ("version-1", "old", FLAT, 0.3))
        for name, bake, view, time in outlined:
            wanted = silhouette(WINGBEAT, PROJECT / bake, view, SCRATCH / f"{name}.png", time)
            self.within(name, difference(outline(pictures[name]), wanted))
        self.assertGreater(difference(pictures["sharp"], truths["sway"]), 0.6)
        return pictures

    def test_forward_plus(self) -> None:
        # The squares slide at a metre a second.
        motions = {} if QUICK else {"scripted": False, "timed": True}
        self.check("forward_plus", [{"name": name, **scene("placed", FLAT, follow_time=follows), "step": 0.05}
                                    for name, follows in motions.items()])
        for name, follows in motions.items():
            longest = float((SCRATCH / f"forward_plus/{name}.txt").read_text())
            self.assertAlmostEqual(longest, follows * 0.05 / FLAT["height"], delta=1e-3)

    def test_mobile(self) -> None:
        self.check("mobile", [])

    def test_compatibility(self) -> None:
        pictures = self.check("gl_compatibility", [{**OTHERS[name], "name": f"{name}-shadowed", "shadows": True}
                                                   for name in ("mapped", "mapped-by-godot")])
        # It adds a light that casts shadows in sRGB, which brightens its own material just as much.
        self.within("shadowed", difference(pictures["mapped-shadowed"], pictures["mapped-by-godot-shadowed"]), 0.02)
        grey = np.s_[25:35, 5:15]
        plain, brightened = (pictures[name][grey].sum() for name in ("mapped-by-godot", "mapped-shadowed"))
        self.within("unshadowed", plain / brightened, 0.9)

    def test_an_exported_level_plays_without_the_project(self) -> None:
        game = SCRATCH / "game"
        game.mkdir(exist_ok=True)
        run(*EDITOR, "--headless", "--export-pack", "Linux", game / "game.pck")
        shot, flags = COMPARED["volume"]
        pictures = photograph(["godot-template-release"], "mobile", [{"name": "exported", **shot}], game)
        self.within("exported", difference(pictures["exported"], truth("volume", "macaw", shot, *flags)))


class Scripts(unittest.TestCase):
    def test_a_player_reports_its_ends_and_carries_a_rider(self) -> None:
        answers = last_json(run(*EDITOR, "--headless", "-s", "script_player.gd"))
        for sign in "+-":
            # Ten seconds of a clip of three.
            self.assertEqual([answers[f"{mode} {sign}1"] for mode in ("ONCE", "LOOP", "PING_PONG")],
                             [["glide"], 3 * ["glide"], 3 * ["glide"]])
        # At 1.5 beats a second, the hand slides a metre and makes a quarter turn in each.
        beats = 1.5 * 0.13 * np.arange(1, 9) % 1
        wanted = [[1 + beat, 2.5, 3, 0, np.sin(beat * np.pi / 4), 0, np.cos(beat * np.pi / 4)] for beat in beats]
        np.testing.assert_allclose(answers["rider"], wanted, atol=0.003)

    def test_the_editor_follows_a_rebake(self) -> None:
        copy = SCRATCH / "rebaked"
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(PROJECT, copy)
        command = [WINGBEAT, "bake", SCRATCH / "placed.gltf", "-o", copy / "macaw"]
        before, after = last_json(run("godot", "--path", copy, "--headless", "--editor", "--", *command))
        self.assertGreater(before, 1000)
        self.assertEqual(after, 2 * len(swatches.PLACED))


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *(word for word in sys.argv[3:] if word != "--quick")])
