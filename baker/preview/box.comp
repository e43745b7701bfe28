#version 450
// Where one corner of a part's box is in the model's space.
#include "baker/gpu/kernel.glsl"
#include "runtime_shaders/wingbeat_volume.h"

layout(binding = 0) uniform Parameters {
    WbVolume volume;
    float progress;
};
layout(binding = 1) uniform sampler2D track;
layout(binding = 2) writeonly buffer Corners {
    vec4 corners[];
};

void run(uint corner) {
    vec3 point = mix(volume.box_min, volume.box_max, vec3(uvec3(corner) >> uvec3(0, 1, 2) & 1u));
    corners[corner] = vec4(wb_to_model(wb_anchor(track, textureSize(track, 0).x, progress), point), 1.0);
}
