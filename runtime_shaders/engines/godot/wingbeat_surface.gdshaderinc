// The lit surface of a mesh or a plant.

#include "wingbeat_instance.gdshaderinc"

uniform vec4 albedo_color : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, hint_default_white, filter_linear_mipmap, repeat_enable;
uniform float alpha_cutoff : hint_range(0.0, 1.0) = 0.0;
uniform sampler2D normal_texture : hint_normal, filter_linear_mipmap, repeat_enable;
uniform float normal_scale = 1.0;
uniform float metallic : hint_range(0.0, 1.0) = 0.0;
uniform float roughness : hint_range(0.0, 1.0) = 0.6;

void fragment() {
    vec4 colour = COLOR * albedo_color * texture(albedo_texture, UV);
    bool draws = vat_resolved ? wingbeat_owns(FRAGCOORD.xy, vat_tier) : wingbeat_keeps(FRAGCOORD.xy, vat_tier);
    if (colour.a < alpha_cutoff || !draws) {
        discard;
    }
    ALBEDO = colour.rgb;
    METALLIC = metallic;
    ROUGHNESS = roughness;
    NORMAL_MAP = texture(normal_texture, UV).rgb;
    NORMAL_MAP_DEPTH = normal_scale;
}
