#version 450
// In place of mesh.vert, for vertices that are already posed. Each instance is an instant, in a tile of its own.
#include "draw.glsl"

layout(binding = 3) uniform samplerBuffer positions;
layout(binding = 4) uniform samplerBuffer tangent_frames;

layout(location = 1) in vec4 texture_uvs;
layout(location = 2) in vec4 colour;

layout(location = 0) out vec2 out_uv;
layout(location = 1) out vec4 out_texture_uvs;
layout(location = 2) out vec4 out_colour;
layout(location = 3) out vec3 out_normal;
layout(location = 4) out vec4 out_tangent;

void main() {
    int at = gl_InstanceIndex * instants.y + instants.z + gl_VertexIndex;
    gl_Position = to_clip * texelFetch(positions, at);
    out_uv = vec2(gl_InstanceIndex, 0.0);
    gl_Position.y = (gl_Position.y + float(2 * gl_InstanceIndex + 1 - instants.x) * gl_Position.w) / float(instants.x);
    vec4 frame = texelFetch(tangent_frames, at);
    out_texture_uvs = texture_uvs;
    out_colour = colour;
    out_normal = wb_rotate(frame, vec3(0.0, 0.0, 1.0));
    out_tangent = vec4(wb_rotate(frame, vec3(1.0, 0.0, 0.0)), sign(frame.w));
}
