#version 450
#include "draw.glsl"

layout(location = 0) in vec4 position;
layout(location = 1) in vec4 normal;
layout(location = 2) in vec4 uvs;

layout(location = 0) out vec3 out_normal;
layout(location = 1) out vec4 out_uvs;
layout(location = 2) flat out vec4 anchor_rotation;

void main() {
    WbAnchor anchor = anchor_at(time);
    gl_Position = to_clip * vec4(wb_to_model(anchor, position.xyz), 1.0);
    out_normal = normal.xyz;
    out_uvs = uvs;
    anchor_rotation = anchor.rotation;
}
