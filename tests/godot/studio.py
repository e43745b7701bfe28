"""A Godot project with the add-on and some bakes in it, and pictures from the engine and from `wingbeat render`."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).resolve().parent
SIZE = 160
BACKGROUND = "506070"
CLOCK = 0.75  # The shaders' TIME in the first pictures.
# Progress bars, and what is said of any project on a software driver or as root.
HARMLESS = re.compile(r"^\[ *\d+% \]|\[ DONE \]|^\W*0m$|V-Sync|lavapipe is not|Started the engine as")


def run(*command: object, cwd: Path | None = None) -> str:
    """Fails on any error that it prints, since Godot carries on after most."""
    result = subprocess.run([str(word) for word in command], cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                            text=True, timeout=420)
    said = "\n".join(line for line in result.stdout.splitlines() if not HARMLESS.search(line))
    if result.returncode or re.search("ERROR|WARNING", said):
        raise AssertionError(f"{command} exited with {result.returncode}\n{said[:4000]}")
    return result.stdout


def last_json(output: str) -> object:
    return json.loads(re.findall(r"^[\[{][^ ].*", output, re.M)[-1])


def make_project(wingbeat: Path, project: Path) -> None:
    shutil.rmtree(project, ignore_errors=True)
    shutil.copytree(HERE / "project", project)
    run(wingbeat, "shaders", "--engine", "godot", "-o", project / "addons/wingbeat")


def linear(path: Path) -> np.ndarray:
    """In blocks of 4 pixels, as the two rasterizers differ at edges."""
    encoded = np.asarray(Image.open(path).convert("RGB")) / 255
    light = np.where(encoded < 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)
    return light.reshape(SIZE // 4, 4, SIZE // 4, 4, 3).mean((1, 3))


def difference(picture: np.ndarray, truth: np.ndarray) -> float:
    """As a share of how far the truth is from its background."""
    return float(abs(picture - truth).sum() / abs(truth - truth[0, 0]).sum())


def photograph(player: list[object], method: str, shots: list[dict], folder: Path) -> dict[str, np.ndarray]:
    folder.mkdir(parents=True, exist_ok=True)
    job = folder / "job.json"
    job.write_text(json.dumps({"clock": CLOCK, "folder": str(folder), "shots": shots}))
    # Optimising the shaders would take far longer than drawing with them.
    run("env", "GALLIVM_PERF=nopt", "xvfb-run", "-a", *player, "--audio-driver", "Dummy", "--rendering-method", method,
        "--fixed-fps", 1, "--quit-after", 200, "--", job, cwd=folder)
    return {shot["name"]: linear(folder / f"{shot['name']}.png") for shot in shots}


def _render(wingbeat: Path, bake: Path, view: dict, picture: Path, *flags: object) -> None:
    def point(xyz: list[float]) -> str:
        return ",".join(map(str, xyz))
    lens = [] if view.get("perspective") else ["--ortho", view["height"]]
    run(wingbeat, "render", bake, "-o", picture, "--size", SIZE, "--samples", 1, *lens, f"--eye={point(view['eye'])}",
        f"--target={point(view['target'])}", *flags)


def render(wingbeat: Path, bake: Path, view: dict, picture: Path, *flags: object) -> np.ndarray:
    _render(wingbeat, bake, view, picture, "--background", BACKGROUND, *flags)
    return linear(picture)


def silhouette(wingbeat: Path, bake: Path, view: dict, picture: Path, time: float) -> np.ndarray:
    _render(wingbeat, bake, view, picture, "--background", "none", "--time", time)
    return np.asarray(Image.open(picture))[..., 3].reshape(SIZE // 4, 4, SIZE // 4, 4).mean((1, 3)) / 255


def outline(picture: np.ndarray) -> np.ndarray:
    """The silhouette of something of one shade on a plain background."""
    darker = picture[0, 0, 1] - picture[..., 1]
    return darker / darker.max()
