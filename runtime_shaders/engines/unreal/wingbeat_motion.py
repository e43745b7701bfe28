"""The Material Functions that move a bake's meshes, plants and ribbons, as Custom nodes over Wingbeat.ush."""

from typing import Any, NamedTuple

from wingbeat_graph import Graph, Pin

# The columns of a mesh's table of clips.
CLIP_VECTORS = [*(f"Clip{index}" for index in range(6)), "Tier", "BoundsMin", "BoundsMax"]
# What each of an instance's custom data holds. The velocity takes three.
PHASE, SPEED, VELOCITY, CLIP = 0, 1, 2, 5


class Playback(NamedTuple):
    clock: dict[str, Pin]
    vectors: dict[str, Pin]  # By CLIP_VECTORS.
    play: Pin
    now: dict[str, Pin]  # The inputs that give a node its clip and time.


def clock_inputs(graph: Graph) -> dict[str, Pin]:
    frames_ago = graph.node("PreviousFrameSwitch", {"Current Frame": graph.constant(0.0),
                                                    "Previous Frame": graph.constant(1.0)})
    return {"GameTime": graph.node("Time"), "Clock": graph.vector4("Clock"), "FramesAgo": frames_ago}


def world_clock(graph: Graph) -> dict[str, Pin]:
    """For the ribbons' panning. An actor holds its clock at 0, and that goes on by the game's time."""
    clock = clock_inputs(graph)
    return {**clock, "Clock": graph.custom("Running", 4, "return Smear.w > 0.5 ? float4(0, 0, 0, 0) : Clock;",
                                           Clock=clock["Clock"], Smear=graph.vector4("Smear"))}


def seconds(graph: Graph, clock: dict[str, Pin]) -> Pin:
    return graph.custom("Seconds", 2, "return WingbeatClock(GameTime, Clock, FramesAgo);", {}, **clock)


def playback(graph: Graph, table: Any | None = None) -> Playback:
    """With a table of clips, each instance can pick its own."""
    vectors = {name: graph.vector4(name, (0, 0, int(name == "Tier"), 0)) for name in CLIP_VECTORS}
    if table:
        clips, row = graph.data("Clips", table), graph.instance_data(CLIP)
        vectors = {name: graph.custom(name, 4, f"return WingbeatPick(Clips, Row, {column}, Own);", Clips=clips, Row=row,
                                      Own=own) for column, (name, own) in enumerate(vectors.items())}
    clock, clip = clock_inputs(graph), {name: vectors[name] for name in CLIP_VECTORS[:6]}
    play = graph.custom("Play", 4, "return float4(Play.x + Phase, Play.y * Speed, Play.zw);",
                        Play=graph.vector4("Play", (0, 1, 0, 1 / 60)), Phase=graph.instance_data(PHASE),
                        Speed=graph.instance_data(SPEED, 1.0))
    time = graph.custom("Time", 1, "return WingbeatTime(WINGBEAT_CLIP, Play, GameTime, Clock, FramesAgo);", {}, **clip,
                        Play=play, **clock)
    return Playback(clock, vectors, play, {**clip, "Time": time})


def tiers(graph: Graph, playing: Playback) -> tuple[Pin, Pin, Pin]:
    """The shutter, the eye, and the smear: the copy, the copies and the blur's weight, which an actor may have set."""
    shutter = graph.custom("Shutter", 1, "return WingbeatShutter(WINGBEAT_CLIP, Play, Time);", {}, **playing.now,
                           Play=playing.play)
    eye = graph.position_from_world(graph.node("CameraPositionWS"))
    seen = graph.custom(
        "Weight", 1,
        "float Zoom = 0.5 * View.ViewSizeAndInvSize.y * View.ViewToClip[1][1];\n"
        "return WingbeatWeight(Tier, Shutter, Zoom, Eye, BoundsMin.xyz, BoundsMax.xyz);", {},
        **{name: playing.vectors[name] for name in CLIP_VECTORS[6:]}, Shutter=shutter, Eye=eye)
    cast = graph.custom("ShadowWeight", 1, "return WingbeatShadowWeight(Tier, Shutter);", Tier=playing.vectors["Tier"],
                        Shutter=shutter)
    return shutter, eye, graph.custom("Smear", 3, "return Given.w > 0.5 ? Given.xyz : float3(0, 1, Weight);",
                                      Given=graph.vector4("Smear"),
                                      Weight=graph.node("ShadowReplace", {"Default": seen, "Shadow": cast}))


def rest_inputs(graph: Graph) -> dict[str, Pin]:
    return {"Position": graph.node("PreSkinnedPosition"), "MeshNormal": graph.node("PreSkinnedNormal")}


def crossfaded(graph: Graph, playing: Playback, animation: Any, lookup_uv_set: int) -> Pin:
    """The offset, with a second output, Normal."""
    return graph.custom(
        "Vertex", 3,
        "Normal = MeshNormal;\nfloat FromTime = WingbeatTime(WINGBEAT_FROM, FromPlay, GameTime, Clock, FramesAgo);\n"
        "return WingbeatCrossfade(Animation, WINGBEAT_CLIP, Time, WINGBEAT_FROM, FromTime,\n"
        "    FramesAgo > 0.5 ? Crossfade.y : Crossfade.x, Position, Lookup, Normal);",
        {"Normal": 3}, **playing.now, **playing.clock, **rest_inputs(graph), **graph.vectors("From", 6),
        FromPlay=graph.vector4("FromPlay"), Crossfade=graph.vector3("Crossfade"),
        Animation=graph.data("Animation", animation), Lookup=graph.uv(lookup_uv_set))


def output_vertex(graph: Graph, offset: Pin, mask: Pin) -> None:
    graph.output("Offset", graph.vector_to_world(offset))
    graph.output("Normal", graph.interpolated(graph.vector_to_world(offset["Normal"])))
    graph.output("Mask", mask)


def mesh_function(graph: Graph, animation: Any, table: Any, lookup_uv_set: int) -> None:
    playing = playback(graph, table)
    _, _, smear = tiers(graph, playing)
    output_vertex(graph, crossfaded(graph, playing, animation, lookup_uv_set), graph.custom(
        "Mask", 1, "return WingbeatSmear(Parameters.SvPosition.xy, Smear);", Smear=graph.interpolated(smear)))


def plant_function(graph: Graph, weather: Any, animation: Any | None, uv_set: int) -> None:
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
    output_vertex(graph, offset, graph.constant(1.0))


def ribbon_function(graph: Graph, animation: Any, table: Any, pictures: dict[str, Any], lookup_uv_set: int) -> None:
    """The two UV sets after the lookup hold the colour."""
    ribbons = graph.vectors("Ribbons", 2)
    offset = crossfaded(graph, playback(graph, table), animation, lookup_uv_set)
    own = {name: graph.instance_data(VELOCITY + index) for index, name in enumerate("XYZ")}
    velocity = graph.custom("Velocity", 3, "return Velocity + float3(X, Y, Z);", {}, **own,
                            Velocity=graph.vector3("Velocity"))
    graph.output("Offset", graph.vector_to_world(graph.custom(
        "Lag", 3, "return Offset + wb_ribbon_lag(WINGBEAT_RIBBONS, Freedom.x, Velocity);", {}, **ribbons, Offset=offset,
        Freedom=graph.uv(2), Velocity=graph.vector_from_world(velocity))))

    panned = graph.custom(
        "Pan", 2, "float4 Both = wb_ribbon_uvs(WINGBEAT_RIBBONS, UV, Seconds, 0.0);\n"
        "Pattern = Both.zw;\nreturn Both.xy;", {"Pattern": 2}, **ribbons, UV=graph.uv(0),
        Seconds=seconds(graph, world_clock(graph)))
    places = {"Wave": panned, "Pattern": panned["Pattern"], "Fade": graph.uv(1), "Bloom": graph.uv(1)}
    texels = {name: graph.node("TextureSampleParameter2D", {"UVs": place}, parameter_name=name,
                               texture=pictures[name])["RGBA"] for name, place in places.items()}
    graph.output("Emission", graph.custom(
        "Glow", 3, "return WingbeatGlow(WINGBEAT_RIBBONS, Wave, Pattern, Fade, Bloom, Colour, Normal, ToEye);", {},
        **ribbons, **texels, Colour=graph.colour_in_uvs(lookup_uv_set + 1), ToEye=graph.node("CameraVectorWS"),
        Normal=graph.interpolated(graph.vector_to_world(offset["Normal"]))))
