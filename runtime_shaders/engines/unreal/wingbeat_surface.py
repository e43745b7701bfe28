"""A glTF material: the Material Function that shades it, and the parameters that an instance gives that."""

import math
from functools import cached_property
from typing import Any, Callable, Sequence

import unreal
from wingbeat_assets import Assets, Json
from wingbeat_glb import Glb
from wingbeat_graph import Graph, Pin, configure

Vectors = dict[str, Sequence[float]]

# Our name for each map, and glTF's.
MAPS = {"BaseColour": "baseColorTexture", "MetallicRoughness": "metallicRoughnessTexture", "Normal": "normalTexture",
        "Occlusion": "occlusionTexture", "Emission": "emissiveTexture"}
COLOUR_MAPS = ("BaseColour", "Emission")
NEAREST, CLAMP, MIRROR = 9728, 33071, 33648


def surface_function(graph: Graph, white: Callable[[str], Any]) -> None:
    """Its input is the played normal, in the world. `white` gives a map's default."""
    places: dict[str, Pin] = {}
    texels: dict[str, Pin] = {}
    for name in MAPS:
        places[name] = graph.custom("Place", 2, "return WingbeatMapPlace(UV0, UV1, U, V);", UV0=graph.uv(0),
                                    UV1=graph.uv(1), U=graph.vector4(f"{name}U", (1, 0, 0, 0)),
                                    V=graph.vector3(f"{name}V", (0, 1, 0, 0)))
        kinds, colour = unreal.MaterialSamplerType, name in COLOUR_MAPS
        texels[name] = graph.node(
            "TextureSampleParameter2D", {"UVs": places[name]}, parameter_name=f"{name}Map",
            texture=white(name), sampler_type=kinds.SAMPLERTYPE_COLOR if colour else kinds.SAMPLERTYPE_LINEAR_COLOR)
    # It is linear: Interchange's glTF importer undoes in advance the sRGB encoding that a mesh's build applies.
    paint = graph.node("VertexColor")
    factor = graph.vector4("BaseColour", (1, 1, 1, 1))
    surface = graph.vector3("Surface", (0, 0.6, 0, 0))  # Metallic, roughness and the alpha cutoff.
    strengths = graph.vector3("Strengths", (0, 1, 0, 0))  # Of the normal map and the occlusion; and 1 if unlit.

    base = graph.custom("Colour", 3, "return Picture * Paint * Factor.rgb;", Picture=texels["BaseColour"], Paint=paint,
                        Factor=factor)
    alpha = graph.custom("Alpha", 1, "return Picture * Paint * Factor.a;", Picture=texels["BaseColour"]["A"],
                         Paint=paint["A"], Factor=factor)
    graph.output("BaseColour", base)
    graph.output("Opacity", alpha)
    graph.output("Mask", graph.custom("Cut", 1, "return Alpha < Cutoff ? 0.0 : 1.0;", Alpha=alpha, Cutoff=surface["B"]))
    graph.output("Metallic", graph.times(surface["R"], texels["MetallicRoughness"]["B"]))
    graph.output("Roughness", graph.times(surface["G"], texels["MetallicRoughness"]["G"]))
    graph.output("Occlusion", graph.custom("Occlusion", 1, "return lerp(1.0, Picture, Strength);",
                                           Picture=texels["Occlusion"]["R"], Strength=strengths["G"]))
    graph.output("Emission", graph.custom("Emission", 3, "return Unlit > 0.5 ? Colour : Picture * Factor;",
                                          Unlit=strengths["B"], Colour=base, Picture=texels["Emission"],
                                          Factor=graph.vector3("Emission")))
    here = graph.node("WorldPosition",
                      world_position_shader_offset=unreal.WorldPositionIncludedOffsets.WPT_CAMERA_RELATIVE)
    graph.output("Normal", graph.custom(
        "Normal", 3, "return Side * WingbeatBump(Texel, Scale, Played, ddx(Here), ddy(Here), ddx(Place), ddy(Place));",
        Texel=texels["Normal"], Scale=strengths["R"], Played=graph.input3("Normal"), Here=here, Place=places["Normal"],
        Side=graph.node("TwoSidedSign")))


def placement(name: str, use: Json) -> Vectors:
    """The rows of KHR_texture_transform's matrix, and the UV set."""
    transform = use.get("extensions", {}).get("KHR_texture_transform", {})
    (left, top), (wide, tall) = transform.get("offset", (0, 0)), transform.get("scale", (1, 1))
    cos, sin = math.cos(transform.get("rotation", 0)), math.sin(transform.get("rotation", 0))
    return {f"{name}U": [cos * wide, sin * tall, left, use.get("texCoord", 0)],
            f"{name}V": [-sin * wide, cos * tall, top]}


class Surfaces:
    """The materials of a bake's mesh.glb."""

    def __init__(self, assets: Assets, glb: Glb) -> None:
        self.assets, self.glb = assets, glb
        self.pictures: dict[tuple[Any, ...], Any] = {}

    def function(self) -> Any:
        return self.assets.function("MF_Surface", lambda graph: surface_function(graph, self.white))

    def white(self, name: str) -> Any:
        if name in COLOUR_MAPS:
            return unreal.load_asset("/Engine/EngineResources/WhiteSquareTexture")
        return self.linear_white

    @cached_property
    def linear_white(self) -> Any:
        """The engine's is sRGB, which a linear sampler refuses."""
        return self.assets.table("T_White", [[[1, 1, 1, 1]]])

    def picture(self, name: str, material: int, use: Json) -> Any:
        """None for a KTX2, which the editor cannot import."""
        texture = self.glb.json["textures"][use["index"]]
        if "source" not in texture:
            unreal.log_warning(f"Wingbeat: material {material}'s {MAPS[name]} is a KTX2, and is left out.")
            return None
        sampler, colour = self.glb.json["samplers"][texture["sampler"]], name in COLOUR_MAPS
        key = (texture["source"], colour, *sampler.values())
        if key not in self.pictures:
            file = self.glb.write_picture(use["index"], self.assets.scratch / f"T_{name}{material}")
            wraps = {CLAMP: unreal.TextureAddress.TA_CLAMP, MIRROR: unreal.TextureAddress.TA_MIRROR}
            across, down = (wraps.get(sampler[way], unreal.TextureAddress.TA_WRAP) for way in ("wrapS", "wrapT"))
            filters, settings = unreal.TextureFilter, unreal.TextureCompressionSettings
            # The editor guesses which pictures are normal maps, and would pack and flip those in its own way.
            self.pictures[key] = configure(
                self.assets.file(file, unreal.Texture2D), virtual_texture_streaming=False, flip_green_channel=False,
                compression_settings=settings.TC_DEFAULT if colour else settings.TC_BC7, srgb=colour, address_x=across,
                address_y=down, filter=filters.TF_NEAREST if sampler["magFilter"] == NEAREST else filters.TF_DEFAULT)
        return self.pictures[key]

    def parameters(self, index: int) -> tuple[Vectors, dict[str, Any]]:
        """Its vectors and its textures."""
        material = self.glb.json["materials"][index]
        pbr, extensions = material["pbrMetallicRoughness"], material.get("extensions", {})
        uses = {name: {**material, **pbr}.get(key, {}) for name, key in MAPS.items()}
        vectors: Vectors = {}
        textures = {}
        for name, use in uses.items():
            vectors.update(placement(name, use))
            if use.get("texCoord", 0) > 1:
                unreal.log_warning(f"Wingbeat: material {index}'s {MAPS[name]} is on a UV set beyond the second.")
            if picture := use and self.picture(name, index, use):
                textures[f"{name}Map"] = picture
        glow = extensions.get("KHR_materials_emissive_strength", {}).get("emissiveStrength", 1)
        cutoff = material.get("alphaCutoff", 0.5) if material["alphaMode"] == "MASK" else 0
        vectors.update(
            BaseColour=pbr["baseColorFactor"], Surface=[pbr["metallicFactor"], pbr["roughnessFactor"], cutoff],
            Emission=[glow * each for each in material["emissiveFactor"]],
            Strengths=[uses["Normal"].get("scale", 1) if "NormalMap" in textures else 0,
                       uses["Occlusion"].get("strength", 1), int("KHR_materials_unlit" in extensions)])
        # An earlier import may have given it a map that it no longer has.
        return vectors, {f"{name}Map": self.white(name) for name in MAPS} | textures

    def overrides(self, index: int) -> Json:
        """What an instance changes of its masked, two-sided, lit parent."""
        material = self.glb.json["materials"][index]
        return {"override_two_sided": not material["doubleSided"], "two_sided": material["doubleSided"],
                "override_blend_mode": material["alphaMode"] == "BLEND",
                "blend_mode": unreal.BlendMode.BLEND_TRANSLUCENT,
                "override_shading_model": "KHR_materials_unlit" in material.get("extensions", {}),
                "shading_model": unreal.MaterialShadingModel.MSM_UNLIT}
