#version 450
#include "draw.glsl"

// A software rasterizer would run both versions' code for every pixel.
layout(constant_id = 0) const bool version_1 = false;

layout(binding = 3) uniform sampler2D atlas;

layout(location = 0) in vec3 normal;
layout(location = 1) in vec4 uvs;
layout(location = 2) flat in vec4 anchor_rotation;

layout(location = 0) out vec4 result;

void main() {
    if (gl_FragCoord.z > scene_depth_at(gl_FragCoord.xy))
        discard;
    WbShimmer shimmer = wb_cards_shimmer(uvs.xy, clock, waves);
    vec2 place = wb_cards_place(cards, uvs.xy + shimmer.pan, uvs.zw);
    vec3 facing = normalize(normal + 1e-9), ray = wb_unrotate(anchor_rotation, ray_through(gl_FragCoord.xy));
    WbBlur blur = version_1 ? wb_cards_1(atlas, cards, place, facing, ray, open_shutter())
                            : wb_cards_2(atlas, cards, place, facing, ray, open_shutter());
    result = shade(blur, anchor_rotation) * min(blur.alpha * shimmer.gain, 1.0);
    if (count_fragments)
        result = one_fragment;
}
