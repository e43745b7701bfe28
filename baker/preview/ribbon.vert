#version 450
layout(constant_id = 0) const uint variant = 0;
#define WB_ENCODING int(variant)
#include "draw.glsl"

layout(binding = 3) uniform sampler2D animation;

layout(location = 0) in vec4 lookup_and_uv;
layout(location = 1) in vec4 fade_uv_and_freedom;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec4 position;
layout(location = 4) in vec4 normal;

layout(location = 0) out vec4 out_panned;
layout(location = 1) out vec2 out_fade_uv;
layout(location = 2) out vec4 out_colour;
layout(location = 3) out vec3 out_normal;

void main() {
    WbClip clip = WB_CLIP(clip_numbers, 0);
    WbRibbons ribbons = wb_ribbons(ribbon_numbers[0], ribbon_numbers[1]);
    vec4 unused_tangent = vec4(1.0, 0.0, 0.0, 1.0);
    WbVertex vertex =
        wb_vertex(animation, clip, WbVertex(position.xyz, normal.xyz, unused_tangent), lookup_and_uv.xy, mesh_time);
    vertex.position += wb_ribbon_lag(ribbons, fade_uv_and_freedom.z, instance_velocity.xyz);
    gl_Position = to_clip * vec4(vertex.position, 1.0);
    // The textures loop with the clip, so that a recording of it does.
    vec2 pan_clock = vec2(0.0, mesh_time);
    out_panned = wb_ribbon_uvs(ribbons, lookup_and_uv.zw, pan_clock, clip.loop != 0 ? clip.duration : 0.0);
    out_fade_uv = fade_uv_and_freedom.xy;
    out_colour = colour;
    out_normal = vertex.normal;
}
