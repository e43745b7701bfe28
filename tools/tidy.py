"""Runs clang-tidy on every source of a build.

Most of its time goes on library headers, so a target's sources are first read together, as one. Only if that finds
something, which may just be two programs' main functions, are they halved and read again.
"""
import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compile_commands import Target, read_targets


def is_clean(target: Target, sources: list[str]) -> bool:
    command = ["clang-tidy", "--quiet", sources[-1]]
    if len(sources) > 1:
        command += ["--checks=-bugprone-suspicious-include", "--extra-arg=-Wno-shadow"]
    command += ["--", *target.flags, *(f"-include{source}" for source in sources[:-1])]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode == 0:
        return True
    if len(sources) == 1:
        print(result.stdout + result.stderr, flush=True)
        return False
    half = len(sources) // 2
    return all([is_clean(target, sources[:half]), is_clean(target, sources[half:])])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("targets", nargs="*", help="all by default")
    args = parser.parse_args()
    targets = read_targets(args.build)
    chosen = sorted((targets[name] for name in args.targets or targets), key=lambda target: -len(target.sources))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(lambda target: is_clean(target, target.sources), chosen))) else 1


if __name__ == "__main__":
    sys.exit(main())
