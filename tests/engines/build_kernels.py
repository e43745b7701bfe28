"""Has `wingbeat shaders` write each engine's files, and compiles the kernels that test_engines runs on them."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
BINDINGS = {"_WbAnimation": 1, "_WbAnchor": 1, "_WbAtlas": 2, "vat_animation": 1, "vat_anchor": 1, "vat_atlas": 2,
            "scene_depth": 3, "_WbWave": 2, "_WbPattern": 3, "_WbFade": 4, "_WbBloom": 5, "vat_wave": 2,
            "vat_pattern": 3, "vat_fade": 4, "vat_bloom": 5}
UNITY_PASSES = {"mesh": "WingbeatLitPasses.hlsl", "volume": "WingbeatBlurPasses.hlsl",
                "cards": "WingbeatBlurPasses.hlsl", "foliage": "WingbeatLitPasses.hlsl",
                "colours": "WingbeatLitPasses.hlsl", "ribbons": "WingbeatRibbonPass.hlsl"}


def inlined(path: Path, seen: set[Path] | None = None) -> str:
    """A file with its includes in place, and the stand-in in place of URP's."""
    seen = set() if seen is None else seen
    if path in seen:
        return ""
    seen.add(path)

    def include(match: re.Match[str]) -> str:
        return inlined(HERE / "unity/urp.hlsl" if match[1].startswith("Packages/") else path.parent / match[1], seen)
    return re.sub(r'^ *#include "(.*)"', include, path.read_text(), flags=re.M)


def with_clips_as_numbers(text: str) -> str:
    """The device has no float textures, so the table of clips comes from the kernel's parameters."""
    return re.sub(r"(?:WB_LOAD|texelFetch)\(clips, i\w+2\((\d), row\)(?:, 0)?\)", r"numbers[6 * row + \1]", text)


def unity_for_kernel(path: Path) -> str:
    """Uniforms become variables, which the kernel sets."""
    text = re.sub(r"^(float\d? _)", r"static \1", inlined(path), flags=re.M)
    return re.sub(r"^(?:Texture2D<float4> |SamplerState |TEXTURE2D\(|SAMPLER\()(?:sampler)?(\w+)\)?;",
                  lambda match: f"[[vk::binding({BINDINGS.get(match[1], 1)})]] {match[0]}", text, flags=re.M)


def godot_for_kernel(path: Path) -> str:
    """As GLSL. Uniforms and varyings become variables, and the declarations that only Godot has are dropped."""
    text = re.sub(r"^(shader_type|render_mode) .*", "", inlined(path), flags=re.M)
    text = re.sub(r"^uniform sampler2D (\w+).*",
                  lambda match: f"layout(binding = {BINDINGS.get(match[1], 1)}) uniform sampler2D {match[1]};",
                  text, flags=re.M)
    return re.sub(r"^(?:instance uniform|uniform|varying flat|varying) (\w+ \w+)(?: :[^=;]*)?", r"\1", text, flags=re.M)


def build(glslc: str, out: Path, engine: str, subject: str, source: str, adapter: str) -> None:
    (out / "adapter.inc").write_text(with_clips_as_numbers(adapter))
    subprocess.run([glslc, "--target-env=vulkan1.1", "-fshader-stage=comp", f"-D{subject.upper()}", "-I", out, "-I",
                    HERE.parent.parent, HERE / source, "-o", out / f"{engine}_{subject}.spv"], check=True)


def main(wingbeat: str, glslc: str, out: Path) -> None:
    for engine in ("unity", "unreal", "godot"):
        shutil.rmtree(out / engine, ignore_errors=True)
        subprocess.run([wingbeat, "shaders", "--engine", engine, "-o", out / engine], check=True,
                       stdout=subprocess.DEVNULL)
    for subject, passes in UNITY_PASSES.items():
        effect = subject in ("foliage", "colours", "ribbons")
        kernel = "effects" if effect else "kernel"
        for engine, source, adapter in (
                ("gltf", "effects_truth.comp" if effect else "truth.comp", ""),
                ("unity", f"unity/{kernel}.hlsl", unity_for_kernel(out / "unity" / passes)),
                ("unreal", f"unreal/{kernel}.hlsl", inlined(out / "unreal/Wingbeat.ush")),
                ("godot", f"godot/{kernel}.comp", godot_for_kernel(out / f"godot/wingbeat_{subject}.gdshader"))):
            build(glslc, out, engine, subject, source, adapter)
    build(glslc, out, "unity", "surface", "unity/surface.hlsl", unity_for_kernel(out / "unity/WingbeatLitPasses.hlsl"))
    build(glslc, out, "unreal", "surface", "unreal/surface.hlsl", inlined(out / "unreal/Wingbeat.ush"))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
