#version 450
#include "draw.glsl"

// A software rasterizer would run both versions' code for every pixel.
layout(constant_id = 0) const bool version_1 = false;

layout(binding = 3) uniform sampler2D atlas;

layout(location = 0) flat in vec3 anchor_position;
layout(location = 1) flat in vec4 anchor_rotation;

layout(location = 0) out vec4 result;

void main() {
    vec3 start = unproject(gl_FragCoord.xy, 0.0);
    float reach = distance(start, unproject(gl_FragCoord.xy, scene_depth_at(gl_FragCoord.xy)));
    vec3 origin = wb_to_part(WbAnchor(anchor_position, anchor_rotation), start);
    vec3 ray = wb_unrotate(anchor_rotation, ray_through(gl_FragCoord.xy));
    WbBlur blur = version_1 ? wb_volume_1(atlas, volume, origin, ray, reach, open_shutter(), jitter)
                            : wb_volume_2(atlas, volume, origin, ray, reach, open_shutter(), jitter);
    result = count_fragments ? one_fragment : shade(blur, anchor_rotation) * blur.alpha;
}
