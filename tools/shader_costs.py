"""Writes docs/costs.md from the compiled runtime shaders. With --check, compares its fetches instead."""
import argparse
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LIBRARY = ROOT / "runtime_shaders"
PAGE = ROOT / "docs/costs.md"

# The fields of WbClip that decide the work, as constants, so that the compiler leaves just what runs.
PLAIN = {"blend": 0, "travel_frames": 0}
BAKES = {
    "dense": {**PLAIN, "encoding": 0},
    "dense, cubic": {**PLAIN, "encoding": 0, "blend": 3},
    "dense, with travel": {**PLAIN, "encoding": 0, "travel_frames": 9},
    "basis, 8 + 4 shapes": {**PLAIN, "encoding": 1, "terms": 2, "turn_terms": 1},
    "bone, 1 influence": {**PLAIN, "encoding": 2, "cluster": 1, "terms": 1, "turn_terms": 2},
    "bone, 4 influences": {**PLAIN, "encoding": 2, "cluster": 1, "terms": 4, "turn_terms": 2},
    "bone, 4 and a `rest_step`": {**PLAIN, "encoding": 2, "cluster": -1 << 30, "terms": 4, "turn_terms": 2},
    "bone, 4 that stretch": {**PLAIN, "encoding": 2, "cluster": 1, "terms": 4, "turn_terms": 3},
}
# The number of turns is data, so the shader is told the most that it will meet.
WINDS = {
    "pivots, trunk alone": {**PLAIN, "encoding": 3, "WB_MOST_TURNS": 0},
    "pivots, 3 levels": {**PLAIN, "encoding": 3, "WB_MOST_TURNS": 2},
    "pivots, 4 levels": {**PLAIN, "encoding": 3},
    "a sway, dense": BAKES["dense"],
}
IN_EVERY_BAKE = ("wb_vertex", "wb_position")
IN_A_DENSE_BAKE = ("wb_offset", "wb_previous_position", "wb_hint_stroke")

# Reading the inputs, naming values and marking blocks are not work.
FREE = re.compile(r"Op(Label|Load|Store|AccessChain|Variable|Phi|\w+Merge|Branch|Return|Function\w*|Composite\w+|"
                  r"VectorShuffle|Image|Undef)$")

HEADING = """# Shader costs

This is what one call of each function of [the runtime shaders](shaders.md) costs, for budgeting a material. A *fetch*
is one texture read. Where the cost depends on how the animation is [encoded](size.md#encodings), there is a row for
each kind of bake.

`python3 tools/shader_costs.py` writes this page. It compiles each function alone with `glslc -O`, with its loops
unrolled, and counts the SPIR-V's texture reads and arithmetic; a vector operation counts once. The blur and the wind
are counted with `WB_NO_VERSION_1`. `WB_PNG` doubles every fetch of halves, and makes a filtered one eight.

| Function | Bake | Fetches | Instructions |
|---|---|---|---|
"""


def public_functions() -> list[str]:
    """Those that the manual's table of includes offers."""
    rows = re.findall(r"^\| `wingbeat_\w+\.h` \|(.*)", (ROOT / "docs/shaders.md").read_text(), re.MULTILINE)
    return re.findall(r"`(wb_\w+)`", " ".join(rows))


def caller(function: str, constants: dict[str, int]) -> str:
    """A compute shader that calls the function once, on inputs that it cannot foresee."""
    headers = sorted(header for header in LIBRARY.glob("*.h") if header.name != "wingbeat_png.h")
    text = "".join(header.read_text() for header in headers)
    found = re.search(rf"^(?:WB_SHARED )?(\w+) {function}\((.*?)\) {{", text, re.MULTILINE | re.DOTALL)
    if not found:
        sys.exit(f"docs/shaders.md offers {function}, which the library lacks")
    inputs, arguments = "", []
    for number, parameter in enumerate(found[2].split(",")):
        kind = parameter.split()[0]
        if kind.startswith("WB_"):
            arguments.append("data")
            continue
        inputs += f"{kind} input_{number}; "
        arguments.append(f"fixed_clip(input_{number})" if kind == "WbClip" else f"input_{number}")
    fixing = "".join(f"clip.{field} = {value}; " for field, value in constants.items() if field.islower())
    return "\n".join([
        "#version 450",
        "#extension GL_EXT_control_flow_attributes : require",
        "#define for [[unroll]] for",
        "#define WB_NO_VERSION_1",
        *(f"#define {name} {value}" for name, value in constants.items() if name.isupper()),
        *(f'#include "{header.name}"' for header in headers),
        "layout(binding = 0) uniform sampler2D data;",
        f"layout(binding = 1) buffer Block {{ {inputs}{found[1]} result; }};",
        f"WbClip fixed_clip(WbClip clip) {{ {fixing}return clip; }}",
        f"void main() {{ result = {function}({', '.join(arguments)}); }}",
    ])


def cost(function: str, constants: dict[str, int]) -> tuple[int, int]:
    def piped(*flags: str, given: bytes) -> bytes:
        return subprocess.run([*flags, "-", "-o", "-"], input=given, check=True, stdout=subprocess.PIPE).stdout

    module = piped("glslc", "-O", "-fshader-stage=compute", f"-I{LIBRARY}", given=caller(function, constants).encode())
    # Each pass unrolls one more level of the nested loops.
    assembly = piped("spirv-dis", given=piped("spirv-opt", "-O", "-O", "-O", given=module)).decode()
    operations = re.findall(r"\bOp\w+", assembly[assembly.index("= OpFunction "):])
    fetches = sum(name.startswith(("OpImageFetch", "OpImageSample")) for name in operations)
    return fetches, sum(not FREE.match(name) for name in operations) - fetches


def table() -> str:
    rows = ""
    for function in public_functions():
        bakes = list(BAKES) if function in IN_EVERY_BAKE else ["dense" if function in IN_A_DENSE_BAKE else ""]
        for bake in WINDS if function in ("wb_wind", "wb_wind_previous_position") else bakes:
            fetches, instructions = cost(function, (BAKES | WINDS).get(bake, PLAIN))
            rows += f"| `{function}` | {bake} | {fetches} | {instructions} |\n"
    return HEADING + rows


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    if not parser.parse_args().check:
        PAGE.write_text(table())
        return 0
    # The instructions vary with the compiler's version.
    measured, written = (re.sub(r"\d+ \|$", "", text, flags=re.MULTILINE) for text in (table(), PAGE.read_text()))
    if measured != written:
        sys.exit("docs/costs.md is out of date. Run tools/shader_costs.py.")
    return 0 if "| `wb_vertex` | dense | 4 |" in measured else 1


if __name__ == "__main__":
    sys.exit(main())
