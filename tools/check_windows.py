"""Compiles the product for Windows with MinGW, against Debian's headers, with warnings as errors.

It takes the sources, flags and generated headers of a finished Linux build. Nothing is linked, because Debian has no
Windows builds of the libraries.
"""
import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compile_commands import ROOT, Target, read_targets

# Only these are shown to MinGW, so that it cannot find a header that Windows lacks.
HEADERS = ("CLI", "assimp", "b64", "draco", "fmt", "glm", "libdeflate.h", "meshoptimizer.h", "nlohmann",
           "pugiconfig.hpp", "pugixml.hpp", "tiff.h", "tiffconf.h", "tiffio.h", "tiffvers.h", "tiny_gltf.h", "toml++",
           "vk_video", "volk.h", "vulkan", "webp", "xxhash.h")
FLAGS = ("-Werror", "-O0", "-Wa,-mbig-obj", "-DFMT_HEADER_ONLY", "-DNOMINMAX", "-DWIN32_LEAN_AND_MEAN")


def link_headers(folder: Path) -> list[str]:
    flags = []
    for system in [Path("/usr/include"), *Path("/usr/include").glob("*-linux-gnu")]:
        links = folder / system.name
        links.mkdir(parents=True, exist_ok=True)
        for name in HEADERS:
            if (system / name).exists() and not (links / name).exists():
                (links / name).symlink_to(system / name)
        flags += ["-isystem", str(links)]
    return flags


def compiles(target: Target, flags: list[str], output: Path) -> bool:
    """The sources are read as one, as in the presets, so that a macro of windows.h reaches all that it would there."""
    # The libraries' definitions describe their Linux builds.
    own = [flag for flag in target.flags if not flag.startswith("-D") or flag.startswith("-DWINGBEAT")]
    command = ["x86_64-w64-mingw32-g++-posix", *own, *FLAGS, *flags, "-c", "-o", str(output), "-x", "c++", "-"]
    unit = "".join(f'#include "{source}"\n' for source in target.sources)
    return subprocess.run(command, input=unit, text=True).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--all", action="store_true", help="every source, not only those that mention _WIN32")
    args = parser.parse_args()
    folder = args.build.resolve() / "windows"
    flags = link_headers(folder)
    targets = read_targets(args.build)
    for target in targets.values():
        target.sources = [source for source in target.sources if not Path(source).is_relative_to(ROOT / "tests")
                          and (args.all or "_WIN32" in Path(source).read_text())]
    names = [name for name, target in targets.items() if target.sources and name.startswith(("wingbeat", "benchmark"))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(lambda name: compiles(targets[name], flags, folder / f"{name}.o"), names))) else 1


if __name__ == "__main__":
    sys.exit(main())
