// The lit surface of a mesh or a plant. Define VAT_BLEND for one that is see-through, and VAT_MAPS where vertex() has
// VAT_PLACE_MAPS. Without that, every map lies over the first UV set.

#include "wingbeat_maps.gdshaderinc"

uniform sampler2D normal_texture : hint_normal, filter_linear_mipmap, repeat_enable;
uniform float normal_scale = 1.0;
uniform float metallic : hint_range(0.0, 1.0) = 0.0;
uniform float roughness : hint_range(0.0, 1.0) = 0.6;
uniform sampler2D roughness_texture : hint_default_white, filter_linear_mipmap, repeat_enable; // And metal, in blue.
uniform sampler2D ao_texture : hint_default_white, filter_linear_mipmap, repeat_enable;
uniform float ao_strength = 1.0;
uniform sampler2D emission_texture : source_color, hint_default_white, filter_linear_mipmap, repeat_enable;
uniform vec3 emission = vec3(0.0); // Linear.
uniform bool unlit = false;

void fragment() {
#ifdef VAT_MAPS
    vec4 first = base_and_metal_uv;
    vec4 second = normal_and_occlusion_uv;
    vec2 last = emission_uv;
#else
    vec4 first = UV.xyxy;
    vec4 second = first;
    vec2 last = UV;
#endif
    vec4 colour = albedo_color * VAT_READ(albedo_texture, VAT_BASE, first.xy);
    colour *= vec4(wingbeat_from_linear(COLOR.rgb), COLOR.a);
    vec4 metal = VAT_READ(roughness_texture, VAT_METAL, first.zw);
    NORMAL_MAP = VAT_READ(normal_texture, VAT_NORMAL, second.xy).rgb;
    AO = mix(1.0, VAT_READ(ao_texture, VAT_OCCLUSION, second.zw).r, ao_strength);
    EMISSION = unlit ? colour.rgb : wingbeat_from_linear(emission) * VAT_READ(emission_texture, VAT_EMISSION, last).rgb;
    ALBEDO = unlit ? vec3(0.0) : colour.rgb;
    SPECULAR = unlit ? 0.0 : 0.5;
    METALLIC = unlit ? 0.0 : metallic * metal.b;
    ROUGHNESS = roughness * metal.g;
    NORMAL_MAP_DEPTH = normal_scale;
#ifdef VAT_BLEND
    // See-through copies hide nothing, so the smear is their plain mean.
    ALPHA = colour.a * (1.0 - vat_tier.z) / max(vat_tier.y, 1.0);
    bool draws = true;
#else
    bool draws = vat_resolved ? wingbeat_owns(FRAGCOORD.xy, vat_tier) : wingbeat_keeps(FRAGCOORD.xy, vat_tier);
#endif
    if (colour.a < alpha_cutoff || !draws || (one_sided && !FRONT_FACING && !IN_SHADOW_PASS)) {
        discard;
    }
}
