"""Writes the example models."""

import argparse
from pathlib import Path

from .fbx import encode_fbx
from .flag import flag, flag_cache
from .glb import encode_glb
from .grass import grass
from .helicopter import helicopter
from .hummingbird import hummingbird
from .macaw import macaw
from .trees import aspen, maple

_EXAMPLES = (("hummingbird.fbx", hummingbird, encode_fbx),
             ("macaw.glb", macaw, encode_glb),
             ("helicopter.glb", helicopter, encode_glb),
             ("aspen.glb", aspen, encode_glb),
             ("maple.glb", maple, encode_glb),
             ("grass.glb", grass, encode_glb),
             ("flag.glb", flag, encode_glb))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m examples.generate", description=__doc__)
    parser.add_argument("out_dir", metavar="OUT_DIR", nargs="?", type=Path, default=Path(__file__).parents[1],
                        help="the folder to write to (default: examples/)")
    folder: Path = parser.parse_args().out_dir
    try:
        folder.mkdir(parents=True, exist_ok=True)
        files = {name: encode(build()) for name, build, encode in _EXAMPLES} | {"flag.pc2": flag_cache()}
        for name, content in files.items():
            size = (folder / name).write_bytes(content)
            print(f"{folder / name}: {size / 1000:.0f} kB")
    except OSError as error:
        parser.exit(1, f"cannot write to {folder}: {error.strerror}\n")


if __name__ == "__main__":
    main()
