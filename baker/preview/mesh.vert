#version 450
layout(constant_id = 0) const uint variant = 0;
const uint in_wind = 8; // Added to the encoding.
#define WB_ENCODING int(variant % in_wind)
#include "draw.glsl"

layout(binding = 3) uniform sampler2D animation;
layout(binding = 4) uniform sampler2D motions;

layout(location = 0) in vec4 lookup_and_uv;
layout(location = 1) in vec4 texture_uvs;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec4 position;
layout(location = 4) in vec4 normal;
layout(location = 5) in vec4 tangent;
layout(location = 6) in vec4 weights;

layout(location = 0) out vec2 out_uv;
layout(location = 1) out vec4 out_texture_uvs;
layout(location = 2) out vec4 out_colour;
layout(location = 3) out vec3 out_normal;
layout(location = 4) out vec4 out_tangent;

void main() {
    WbClip clip = WB_CLIP(clip_numbers, 0);
    WbVertex vertex = WbVertex(position.xyz, normal.xyz, tangent);
    if (variant >= in_wind) {
        WbFoliage foliage = WB_FOLIAGE(foliage_numbers);
        WbBreeze breeze = wb_breeze(foliage, wind, vec3(0), vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), 0.0);
        vertex = wb_wind(animation, clip, foliage, breeze, vertex, lookup_and_uv.xy, weights, wind_clock);
    } else {
        vertex = wb_vertex(animation, clip, vertex, lookup_and_uv.xy, mesh_time);
    }
    if (carried)
        vertex.position = wb_carry(anchor_at(mesh_time), anchor_at(time), vertex.position);
    gl_Position = to_clip * vec4(vertex.position, 1.0);
    out_uv = lookup_and_uv.zw;
    out_texture_uvs = texture_uvs;
    out_colour = colour;
    if (show == show_velocity)
        out_colour.rgb = 0.5 + 0.5 * wb_motion(motions, clip, lookup_and_uv.xy, mesh_time).velocity / top_speed;
    out_normal = vertex.normal;
    out_tangent = vertex.tangent;
}
