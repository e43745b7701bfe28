#version 450
// For one pose and every `lanes`th vertex: the bounds, and how far playback strays from the sample.
#include "baker/gpu/kernel.glsl"
#include "position_code.glsl"

layout(constant_id = 0) const uint variant = 0;
const bool quantised = (variant & 1u) != 0u;
const bool between_frames = (variant & 2u) != 0u;

layout(binding = 0) uniform Parameters {
    vec4 origin, step;
    uint vertex_count, lanes;
};
layout(binding = 1) uniform samplerBuffer positions;
// For each pose: the two poses that playback blends there, and the share of the second.
layout(binding = 2) uniform samplerBuffer blends;
// Seven maxima a pose: the negated lower corner, the upper corner, the error.
layout(binding = 3) buffer Results {
    uint results[];
};

// Unsigned integers in the order of the floats, so that atomicMax works on them.
uint ordered(float value) {
    uint bits = floatBitsToUint(value);
    return bits >= 0x80000000u ? ~bits : bits | 0x80000000u;
}

vec3 sample_at(uint index) {
    return texelFetch(positions, int(index)).xyz;
}

vec3 stored(vec3 position) {
    return quantised ? origin.xyz + step.xyz * position_code(position, origin.xyz, step.xyz) : position;
}

void run(uint thread) {
    uint pose = thread / lanes;
    vec4 blend = texelFetch(blends, int(pose));
    uvec2 rows = uvec2(blend.xy) * vertex_count;
    vec3 lower = vec3(3e38), upper = vec3(-3e38);
    float error = 0.0;
    for (uint vertex = thread % lanes; vertex < vertex_count; vertex += lanes) {
        vec3 position = sample_at(pose * vertex_count + vertex);
        lower = min(lower, position);
        upper = max(upper, position);
        vec3 played = stored(position);
        if (between_frames)
            played = mix(stored(sample_at(rows.x + vertex)), stored(sample_at(rows.y + vertex)), blend.z);
        error = max(error, distance(position, played));
    }
    for (uint axis = 0u; axis < 3u; ++axis) {
        atomicMax(results[7u * pose + axis], ordered(-lower[axis]));
        atomicMax(results[7u * pose + 3u + axis], ordered(upper[axis]));
    }
    atomicMax(results[7u * pose + 6u], ordered(error));
}
