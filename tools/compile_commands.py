"""Reads each target's own C++ sources and flags from a build's compile_commands.json, with or without unity files."""
import json
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@dataclass
class Target:
    flags: list[str]
    sources: list[str]


def sources_in(file: Path) -> list[Path]:
    if file.suffix == ".cxx":
        return [Path(name) for name in re.findall(r'#include "(.*)"', file.read_text())]
    return [file] if file.suffix == ".cpp" else []


def read_targets(build: Path) -> dict[str, Target]:
    targets: dict[str, Target] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        name = re.findall(r"CMakeFiles/(\w+)\.dir", entry["command"])[0]
        for source in sources_in(Path(entry["file"])):
            if source.is_relative_to(ROOT) and not source.is_relative_to(build.resolve()):
                targets.setdefault(name, Target(words[1:words.index("-o")], [])).sources.append(str(source))
    return targets
