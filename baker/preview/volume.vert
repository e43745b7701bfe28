#version 450
#include "draw.glsl"

layout(location = 0) in vec4 corner;

layout(location = 0) flat out vec3 anchor_position;
layout(location = 1) flat out vec4 anchor_rotation;

void main() {
    WbAnchor anchor = anchor_at(time);
    gl_Position = to_clip * vec4(wb_to_model(anchor, mix(volume.box_min, volume.box_max, corner.xyz)), 1.0);
    anchor_position = anchor.position;
    anchor_rotation = anchor.rotation;
}
