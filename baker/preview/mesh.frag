#version 450
#include "draw.glsl"
#include "runtime_shaders/wingbeat_flow.h"

layout(constant_id = 0) const uint variant = 0;
const bool at_instants = variant == 16u; // After instants.vert. The U is then the tile.

layout(binding = 5) uniform sampler2D base_colour;
layout(binding = 6) uniform sampler2D normal_map;
layout(binding = 7) uniform sampler2D flowmap;
layout(binding = 8) uniform sampler2D dots;
layout(binding = 9) uniform sampler2D nearest_depth;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 texture_uvs;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec3 normal;
layout(location = 4) in vec4 tangent;

layout(location = 0) out vec4 result;

// Red and green are the stroke; blue holds dots that drift along it.
vec3 flow_colour() {
    const float dots_across = 24.0;
    vec2 stroke = wb_flow(flowmap, uv).stroke / top_speed;
    float drifting = wb_advect(dots, uv * dots_across, 4.0 * stroke, time, 0.5).x;
    return vec3(0.5 + 0.5 * stroke, 0.5 + 0.5 * drifting);
}

bool in_layer(float alpha) {
    if (layer == solid_layer || alpha >= solid_alpha)
        return layer == solid_layer && alpha >= solid_alpha;
    if (layer == nearest_depth_layer)
        return true;
    const float rounding = 3e-7;
    bool farther = gl_FragCoord.z > texelFetch(nearest_depth, ivec2(gl_FragCoord.xy), 0).x + rounding;
    return farther == (layer == farther_layers);
}

void main() {
    vec4 surface = colour * textureLod(base_colour, texture_uvs.xy, 0.0);
    vec2 pixel = gl_FragCoord.xy - vec2(0.0, at_instants ? round(uv.x) * picture_size : 0.0);
    bool hidden = at_instants ? pixel.y < 0.0 || pixel.y > picture_size : gl_FragCoord.z > scene_depth_at(pixel);
    if (surface.a < least_alpha || !in_layer(surface.a) || hidden)
        discard;

    vec3 bump = 2.0 * textureLod(normal_map, texture_uvs.zw, 0.0).xyz - 1.0;
    vec3 n = normalize(normal);
    n = normalize(bump.z * n + normal_scale * (bump.x * tangent.xyz + bump.y * tangent.w * cross(n, tangent.xyz)));
    // Both sides of a sheet are lit, whichever way its triangles wind.
    vec3 facing = dot(normal, ray_through(pixel)) > 0.0 ? -n : n;

    vec3 shown = lit(surface.rgb, facing);
    int showing = at_instants ? show_colour : show;
    if (showing == show_flow)
        shown = flow_colour();
    else if (showing == show_velocity)
        shown = colour.rgb;
    else if (showing == show_normal)
        shown = 0.5 + 0.5 * n;
    else if (showing == show_parts)
        shown = part_colour.rgb * (0.5 + 0.5 * abs(dot(n, ray_through(pixel))));
    result = count_fragments ? one_fragment : vec4(shown, 1.0) * (layer == solid_layer ? 1.0 : surface.a);
}
