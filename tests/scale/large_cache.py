"""Bakes a cloth of 200,000 vertices by 1,000 frames from a .pc2, and checks its memory and one pose.

Usage: large_cache.py WINGBEAT [FLAG...]. It needs 6 GB of disk in the temporary folder.
"""

import resource
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy.spatial import KDTree

ROWS, COLUMNS, FRAMES, FPS = 400, 500, 1000, 24
Y, X = (axis.ravel() for axis in np.meshgrid(np.linspace(0, 1.6, ROWS), np.linspace(0, 2, COLUMNS), indexing="ij"))


def cloth(frame: int) -> np.ndarray:
    """Waves whose rates share no period."""
    time = frame / FPS
    waves = sum(np.sin(k * X + (3 - k) * Y - np.sqrt(2 + k) * time) / k for k in (2, 3, 5, 9))
    return np.stack([X - 0.02 * waves ** 2 * X, Y, 0.15 * X * waves], axis=-1).astype("<f4")


def write_inputs(folder: Path) -> None:
    with (folder / "cloth.obj").open("w") as obj:
        np.savetxt(obj, cloth(0), "v %.7f %.7f %.7f")
        np.savetxt(obj, np.stack([X / 2, Y / 1.6], axis=-1), "vt %.6f %.6f")
        firsts = np.arange(ROWS * COLUMNS).reshape(ROWS, COLUMNS)[:-1, :-1].reshape(-1, 1)
        np.savetxt(obj, np.repeat(firsts + [1, 2, COLUMNS + 2, COLUMNS + 1], 2, axis=1), "f" + " %d/%d" * 4)
    with (folder / "cloth.pc2").open("wb") as cache:
        cache.write(struct.pack("<12siiffi", b"POINTCACHE2", 1, ROWS * COLUMNS, 0, 1, FRAMES))
        for frame in range(FRAMES):
            cache.write(cloth(frame).tobytes())


def main() -> None:
    wingbeat = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_inputs(folder)
        subprocess.run([wingbeat, "bake", "cloth.obj", "--cache", "cloth.pc2", "-o", "out", *sys.argv[2:]], cwd=folder,
                       check=True)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        subprocess.run([wingbeat, "pose", "out", "--time", str(777 / FPS), "-o", "pose.obj"], cwd=folder, check=True)
        lines = (folder / "pose.obj").read_text().splitlines()
    played = np.array([line.split()[1:] for line in lines if line.startswith("v ")], float)
    true = cloth(777)
    error = max(KDTree(true).query(played)[0].max(), KDTree(played).query(true)[0].max())
    error /= np.linalg.norm(np.ptp(true, axis=0))
    print(f"Peak memory {peak:.0f} MiB; frame 777 is {error:.3%} off.")
    sys.exit(0 if peak < 2048 and error < 0.002 else 1)


if __name__ == "__main__":
    main()
