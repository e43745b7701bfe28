// A glTF material's colour, and how each of its maps is read. wingbeat_surface.gd sets these.

#include "wingbeat_instance.gdshaderinc"

uniform vec4 albedo_color : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, hint_default_white, filter_linear_mipmap, repeat_enable;
uniform float alpha_cutoff : hint_range(0.0, 1.0) = 0.0;
uniform bool one_sided = false;
// Two for each map: the rows of its transform. Their w is its UV set; and its wraps and whether it is unfiltered.
uniform vec4 maps[10];
uniform bool has_maps = false;

#define VAT_BASE 0
#define VAT_METAL 1
#define VAT_NORMAL 2
#define VAT_OCCLUSION 3
#define VAT_EMISSION 4

// Each map's place, which vertex() finds with VAT_PLACE_MAPS.
varying vec4 base_and_metal_uv;
varying vec4 normal_and_occlusion_uv;
varying vec2 emission_uv;

vec2 wingbeat_map_uv(int map, vec4 uvs, vec4 custom0, vec4 custom1) {
    vec3 uv = vec3(wingbeat_uv_set(int(maps[2 * map].w), uvs, custom0, custom1), 1.0);
    return has_maps ? vec2(dot(maps[2 * map].xyz, uv), dot(maps[2 * map + 1].xyz, uv)) : uv.xy;
}

#define VAT_UV(map) wingbeat_map_uv(map, vec4(UV, UV2), CUSTOM0, CUSTOM1)
#define VAT_PLACE_MAPS base_and_metal_uv = vec4(VAT_UV(0), VAT_UV(1)); normal_and_occlusion_uv = vec4(VAT_UV(2), VAT_UV(3)); emission_uv = VAT_UV(4)

// A shader's samplers are fixed when it is compiled, so clamping, mirroring and nearest texels are done here.
vec2 wingbeat_wrapped(int map, vec2 uv, ivec2 size, vec2 pixel) {
    int how = int(maps[2 * map + 1].w);
    ivec2 wraps = ivec2(how % 3, how / 3 % 3);
    // Far enough in that the mipmap in use does not reach round to the other side.
    vec2 edge = clamp(vec2(max(pixel.x, pixel.y)), 0.5 / vec2(size), vec2(0.5));
    vec2 at = mix(uv, 1.0 - abs(1.0 - mod(uv, 2.0)), equal(wraps, ivec2(2)));
    at = mix(clamp(at, edge, 1.0 - edge), at, equal(wraps, ivec2(0)));
    return how >= 9 ? (floor(at * vec2(size)) + 0.5) / vec2(size) : at;
}

#define VAT_READ(picture, map, uv) textureGrad(picture, wingbeat_wrapped(map, uv, textureSize(picture, 0), fwidth(uv)), dFdx(uv), dFdy(uv))
