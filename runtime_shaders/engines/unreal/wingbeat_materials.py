"""The materials of a bake's meshes, plants, ribbons, cards and volume, as Custom nodes over Wingbeat.ush."""

from typing import Any

import unreal
from wingbeat_graph import Graph, Pin, configure


def clock_inputs(graph: Graph) -> dict[str, Pin]:
    frames_ago = graph.node("PreviousFrameSwitch", {"Current Frame": graph.node("Constant", r=0.0),
                                                    "Previous Frame": graph.node("Constant", r=1.0)})
    return {"GameTime": graph.node("Time"), "Clock": graph.vector4("Clock"), "FramesAgo": frames_ago}


def seconds(graph: Graph, clock: dict[str, Pin]) -> Pin:
    return graph.custom("Seconds", 2, "return WingbeatClock(GameTime, Clock, FramesAgo);", {}, **clock)


def clip_and_time(graph: Graph, clock: dict[str, Pin]) -> tuple[dict[str, Pin], Pin]:
    """The inputs that give a node its clip and time, and how the instance plays."""
    clip = graph.vectors("Clip", 6)
    play = graph.custom(
        "Play", 4, "return float4(Play.x + Phase, Play.y * Speed, Play.zw);",
        Play=graph.vector4("Play", (0, 1, 0, 1 / 60)),
        Phase=graph.node("PerInstanceCustomData", data_index=0, const_default_value=0.0),
        Speed=graph.node("PerInstanceCustomData", data_index=1, const_default_value=1.0))
    time = graph.custom("Time", 1, "return WingbeatTime(WINGBEAT_CLIP, Play, GameTime, Clock, FramesAgo);", {}, **clip,
                        Play=play, **clock)
    return {**clip, "Time": time}, play


def playback(graph: Graph) -> tuple[dict[str, Pin], Pin, Pin, Pin]:
    """The inputs that give a node its clip and time; and the shutter, the eye and the blur's weight."""
    now, play = clip_and_time(graph, clock_inputs(graph))
    shutter = graph.custom("Shutter", 1, "return WingbeatShutter(WINGBEAT_CLIP, Play, Time);", {}, **now, Play=play)
    eye = graph.position_from_world(graph.node("CameraPositionWS"))
    weight = graph.custom(
        "Weight", 1,
        "float Zoom = 0.5 * View.ViewSizeAndInvSize.y * View.ViewToClip[1][1];\n"
        "return WingbeatWeight(Tier, Shutter, Zoom, Eye, BoundsMin, BoundsMax);",
        Tier=graph.vector4("Tier", (0, 0, 1, 0)), Shutter=shutter, Eye=eye,
        BoundsMin=graph.vector3("BoundsMin"), BoundsMax=graph.vector3("BoundsMax"))
    return now, shutter, eye, weight


def rest_inputs(graph: Graph) -> dict[str, Pin]:
    return {"Position": graph.node("PreSkinnedPosition"), "MeshNormal": graph.node("PreSkinnedNormal")}


def lit_surface(graph: Graph, offset: Pin, weight: Pin) -> Any:
    """`offset` has a second output, Normal. `weight` is the blur's."""
    configure(graph.material, blend_mode=unreal.BlendMode.BLEND_MASKED, two_sided=True, tangent_space_normal=False,
              used_with_instanced_static_meshes=True)
    graph.output("WORLD_POSITION_OFFSET", graph.vector_to_world(offset))
    normal = graph.interpolated(graph.vector_to_world(offset["Normal"]))
    graph.output("NORMAL", graph.node("Multiply", {"A": normal, "B": graph.node("TwoSidedSign")}))

    picture = graph.node("TextureSampleParameter2D", parameter_name="BaseColourMap",
                         texture=unreal.load_asset("/Engine/EngineResources/WhiteSquareTexture"))
    # It is linear: Interchange's glTF importer undoes in advance the sRGB encoding that a mesh's build applies.
    paint = graph.node("VertexColor")
    factor = graph.vector4("BaseColour", (1, 1, 1, 1))
    surface = graph.vector3("Surface", (0, 0.6, 0, 0))  # Metallic, roughness and the alpha cutoff.
    graph.output("BASE_COLOR", graph.custom("Colour", 3, "return Picture * Paint * Factor.rgb;",
                                            Picture=picture, Paint=paint, Factor=factor))
    graph.output("OPACITY_MASK", graph.custom(
        "Mask", 1, "return Picture * Paint * Factor.a < Cutoff ? 0.0 : WingbeatMask(Parameters.SvPosition.xy, Weight);",
        Picture=picture["A"], Paint=paint["A"], Factor=factor, Cutoff=surface["B"], Weight=weight))
    graph.output("METALLIC", surface["R"])
    graph.output("ROUGHNESS", surface["G"])
    return graph.finish()


def mesh_material(graph: Graph, animation: Any, lookup_uv_set: int) -> Any:
    now, _, _, weight = playback(graph)
    offset = graph.custom(
        "Vertex", 3,
        "float3 Tangent = float3(1, 0, 0);\nNormal = MeshNormal;\n"
        "return WingbeatOffset(Animation, WINGBEAT_CLIP, Position, Lookup, Time, Normal, Tangent);",
        {"Normal": 3}, **now, **rest_inputs(graph), Animation=graph.data("Animation", animation),
        Lookup=graph.uv(lookup_uv_set))
    return lit_surface(graph, offset, weight)


def plant_material(graph: Graph, weather: Any, animation: Any | None, uv_set: int) -> Any:
    """`uv_set` is the lookup's, or with no `animation` the first of the two that hold the wind's colour."""
    if animation:
        call = "WingbeatWind(Animation, WINGBEAT_CLIP, WINGBEAT_FOLIAGE, Breeze, Position, Lookup, Seconds, Normal)"
        own = {**graph.vectors("Clip", 6), "Animation": graph.data("Animation", animation), "Lookup": graph.uv(uv_set)}
    else:
        call = "WingbeatWindColours(WINGBEAT_FOLIAGE, Breeze, Position, Colour, Seconds, Normal)"
        own = {"Colour": graph.colour_in_uvs(uv_set)}
    for name in ("Wind", "Gusts"):
        own[name] = graph.node("CollectionParameter", collection=weather, parameter_name=name)
    for name, axis in (("X", (1, 0, 0)), ("Y", (0, 1, 0)), ("Z", (0, 0, 1))):
        own[name] = graph.vector_to_world(graph.constant3(*axis))
    offset = graph.custom(
        "Wind", 3,
        "WbBreeze Breeze = WingbeatBreeze(WINGBEAT_FOLIAGE, Wind, Gusts, Place, X, Y, Z, Eye, Disable);\n"
        f"Normal = MeshNormal;\nreturn {call};",
        {"Normal": 3}, **own, **rest_inputs(graph), **graph.vectors("Foliage", 5),
        Seconds=seconds(graph, clock_inputs(graph)), Place=graph.position_to_world(graph.constant3(0, 0, 0)),
        Eye=graph.node("CameraPositionWS"),
        Disable=graph.node("ScalarParameter", parameter_name="DisableDistance", default_value=0.0))
    return lit_surface(graph, offset, graph.node("Constant", r=0.0))


def ribbon_material(graph: Graph, animation: Any, pictures: dict[str, Any], lookup_uv_set: int) -> Any:
    """The two UV sets after the lookup hold the colour."""
    configure(graph.material, blend_mode=unreal.BlendMode.BLEND_ADDITIVE, two_sided=True,
              shading_model=unreal.MaterialShadingModel.MSM_UNLIT, used_with_instanced_static_meshes=True)
    clock, ribbons = clock_inputs(graph), graph.vectors("Ribbons", 2)
    now, _ = clip_and_time(graph, clock)
    own = {name: graph.node("PerInstanceCustomData", data_index=2 + index, const_default_value=0.0)
           for index, name in enumerate("XYZ")}
    velocity = graph.custom("Velocity", 3, "return Velocity + float3(X, Y, Z);", {}, **own,
                            Velocity=graph.vector3("Velocity"))
    offset = graph.custom(
        "Ribbon", 3,
        "Normal = MeshNormal;\nreturn WingbeatRibbon(Animation, WINGBEAT_CLIP, WINGBEAT_RIBBONS, Position, Lookup,\n"
        "    Freedom.x, Velocity, Time, Normal);",
        {"Normal": 3}, **now, **ribbons, **rest_inputs(graph), Animation=graph.data("Animation", animation),
        Lookup=graph.uv(lookup_uv_set), Freedom=graph.uv(2), Velocity=graph.vector_from_world(velocity))
    graph.output("WORLD_POSITION_OFFSET", graph.vector_to_world(offset))

    panned = graph.custom(
        "Pan", 2, "float4 Both = wb_ribbon_uvs(WINGBEAT_RIBBONS, UV, Seconds, 0.0);\n"
        "Pattern = Both.zw;\nreturn Both.xy;", {"Pattern": 2}, **ribbons, UV=graph.uv(0), Seconds=seconds(graph, clock))
    places = {"Wave": panned, "Pattern": panned["Pattern"], "Fade": graph.uv(1), "Bloom": graph.uv(1)}
    texels = {name: graph.node("TextureSampleParameter2D", {"UVs": place}, parameter_name=name,
                               texture=pictures[name])["RGBA"] for name, place in places.items()}
    graph.output("EMISSIVE_COLOR", graph.custom(
        "Glow", 3, "return WingbeatGlow(WINGBEAT_RIBBONS, Wave, Pattern, Fade, Bloom, Colour, Normal, ToEye);", {},
        **ribbons, **texels, Colour=graph.colour_in_uvs(lookup_uv_set + 1), ToEye=graph.node("CameraVectorWS"),
        Normal=graph.interpolated(graph.vector_to_world(offset["Normal"]))))
    return graph.finish()


ANCHOR = "WbAnchor Anchor = WingbeatAnchor(Track, WINGBEAT_CLIP, Part, Time);\n"


def blur_material(graph: Graph, tier: str, anchor: Any, atlas: Any) -> Any:
    """The volume's cube is two-sided, and only its back faces march."""
    volume = tier == "volume"
    configure(graph.material, blend_mode=unreal.BlendMode.BLEND_TRANSLUCENT, tangent_space_normal=False,
              translucency_lighting_mode=unreal.TranslucencyLightingMode.TLM_SURFACE_PER_PIXEL_LIGHTING,
              two_sided=volume, disable_depth_test=volume, used_with_instanced_static_meshes=True)
    now, shutter, eye, weight = playback(graph)
    part = {**now, "Track": graph.data("Anchor", anchor), "Part": graph.vector4("Part")}
    if volume:
        part.update(BoxMin=graph.vector3("BoxMin"), BoxMax=graph.vector3("BoxMax"))
        corner = "WingbeatCorner(Position, BoxMin, BoxMax)"
        call = ("WingbeatVolume(Atlas, AtlasSampler, Anchor, Part, BoxMin, BoxMax, Voxels, Divide, Time, Shutter,\n"
                "    Eye, Here, SceneDepth / PixelDepth, Normal)")
        unseen = "Weight <= 0.0 || Side > 0.0"
        own = {"Voxels": graph.vector4("Voxels"), "Divide": graph.vector4("Divide"), "Side": graph.node("TwoSidedSign"),
               "SceneDepth": graph.node("SceneDepth"), "PixelDepth": graph.node("PixelDepth")}
    else:
        corner = "Position"
        call = ("WingbeatCards(Atlas, AtlasSampler, Anchor, Part, Sheets, Time, Shutter,\n"
                "    Eye, Here, UV0, UV1, CardNormal, Normal)")
        unseen = "Weight <= 0.0"
        own = {"Sheets": graph.vector4("Sheets"), "CardNormal": graph.interpolated(graph.node("PreSkinnedNormal")),
               "UV0": graph.uv(0), "UV1": graph.uv(1)}

    offset = graph.custom("Place", 3, f"{ANCHOR}return wb_to_model(Anchor, {corner}) - Position;", {}, **part,
                          Position=graph.node("PreSkinnedPosition"))
    graph.output("WORLD_POSITION_OFFSET", graph.vector_to_world(offset))
    blur = graph.custom(
        "Blur", 3,
        f"Normal = float3(0, 0, 1);\nAlpha = 0.0;\nif ({unseen})\n    return float3(0, 0, 0);\n"
        f"{ANCHOR}float4 Blur = {call};\nAlpha = Blur.a * Weight;\nreturn Blur.rgb;",
        {"Alpha": 1, "Normal": 3}, **part, **own, Atlas=graph.data("Atlas", atlas), Shutter=shutter, Weight=weight,
        Eye=eye, Here=graph.position_from_world(graph.node("WorldPosition")))
    graph.output("BASE_COLOR", blur)
    graph.output("OPACITY", blur["Alpha"])
    graph.output("NORMAL", graph.vector_to_world(blur["Normal"]))
    graph.output("SPECULAR", graph.node("Constant", r=0.0))
    graph.output("ROUGHNESS", graph.node("Constant", r=1.0))
    return graph.finish()
