"""The parent materials of a bake's meshes, plants, ribbons, cards and volume."""

from typing import Any

import unreal
from wingbeat_graph import Graph, configure
from wingbeat_motion import playback, tiers


def lit_material(graph: Graph, motion_function: Any, surface_function: Any) -> None:
    """It has an opacity as well as a mask, since an instance may blend."""
    configure(graph.material, blend_mode=unreal.BlendMode.BLEND_MASKED, two_sided=True, tangent_space_normal=False,
              translucency_lighting_mode=unreal.TranslucencyLightingMode.TLM_SURFACE_PER_PIXEL_LIGHTING,
              used_with_instanced_static_meshes=True)
    motion = graph.call(motion_function)
    surface = graph.call(surface_function, Normal=motion["Normal"])
    graph.output("WORLD_POSITION_OFFSET", motion["Offset"])
    graph.output("OPACITY_MASK", graph.times(motion["Mask"], surface["Mask"]))
    graph.output("OPACITY", graph.times(motion["Mask"], surface["Opacity"]))
    for name, output in (("BASE_COLOR", "BaseColour"), ("METALLIC", "Metallic"), ("ROUGHNESS", "Roughness"),
                         ("AMBIENT_OCCLUSION", "Occlusion"), ("EMISSIVE_COLOR", "Emission"), ("NORMAL", "Normal")):
        graph.output(name, surface[output])


def ribbon_material(graph: Graph, ribbon_function: Any) -> None:
    configure(graph.material, blend_mode=unreal.BlendMode.BLEND_ADDITIVE, two_sided=True,
              shading_model=unreal.MaterialShadingModel.MSM_UNLIT, used_with_instanced_static_meshes=True)
    ribbons = graph.call(ribbon_function)
    graph.output("WORLD_POSITION_OFFSET", ribbons["Offset"])
    graph.output("EMISSIVE_COLOR", ribbons["Emission"])


ANCHOR = "WbAnchor Anchor = WingbeatAnchor(Track, WINGBEAT_CLIP, Part, Time);\n"


def blur_material(graph: Graph, tier: str, anchor: Any, atlas: Any) -> None:
    """The volume's cube is two-sided, and only its back faces march."""
    volume = tier == "volume"
    configure(graph.material, blend_mode=unreal.BlendMode.BLEND_TRANSLUCENT, tangent_space_normal=False,
              translucency_lighting_mode=unreal.TranslucencyLightingMode.TLM_SURFACE_PER_PIXEL_LIGHTING,
              two_sided=volume, disable_depth_test=volume, used_with_instanced_static_meshes=True)
    playing = playback(graph)
    shutter, eye, smear = tiers(graph, playing)
    part = {**playing.now, "Track": graph.data("Anchor", anchor), "Part": graph.vector4("Part")}
    if volume:
        part.update(BoxMin=graph.vector3("BoxMin"), BoxMax=graph.vector3("BoxMax"))
        corner = "WingbeatCorner(Position, BoxMin, BoxMax)"
        call = ("WingbeatVolume(Atlas, AtlasSampler, Anchor, Part, BoxMin, BoxMax, Voxels, Divide, Time, Shutter,\n"
                "    Eye, Here, SceneDepth / PixelDepth, Normal)")
        unseen = "Smear.z <= 0.0 || Side > 0.0"
        own = {"Voxels": graph.vector4("Voxels"), "Divide": graph.vector4("Divide"), "Side": graph.node("TwoSidedSign"),
               "SceneDepth": graph.node("SceneDepth"), "PixelDepth": graph.node("PixelDepth")}
    else:
        corner = "Position"
        call = ("WingbeatCards(Atlas, AtlasSampler, Anchor, Part, Sheets, Time, Shutter,\n"
                "    Eye, Here, UV0, UV1, CardNormal, Normal)")
        unseen = "Smear.z <= 0.0"
        own = {"Sheets": graph.vector4("Sheets"), "CardNormal": graph.interpolated(graph.node("PreSkinnedNormal")),
               "UV0": graph.uv(0), "UV1": graph.uv(1)}

    offset = graph.custom("Place", 3, f"{ANCHOR}return wb_to_model(Anchor, {corner}) - Position;", {}, **part,
                          Position=graph.node("PreSkinnedPosition"))
    graph.output("WORLD_POSITION_OFFSET", graph.vector_to_world(offset))
    blur = graph.custom(
        "Blur", 3,
        f"Normal = float3(0, 0, 1);\nAlpha = 0.0;\nif ({unseen})\n    return float3(0, 0, 0);\n"
        f"{ANCHOR}float4 Blur = {call};\nAlpha = Blur.a * Smear.z;\nreturn Blur.rgb;",
        {"Alpha": 1, "Normal": 3}, **part, **own, Atlas=graph.data("Atlas", atlas), Shutter=shutter, Smear=smear,
        Eye=eye, Here=graph.position_from_world(graph.node("WorldPosition")))
    graph.output("BASE_COLOR", blur)
    graph.output("OPACITY", blur["Alpha"])
    graph.output("NORMAL", graph.vector_to_world(blur["Normal"]))
    graph.output("SPECULAR", graph.constant(0.0))
    graph.output("ROUGHNESS", graph.constant(1.0))
