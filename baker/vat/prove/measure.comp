#version 450
// Plays one vertex with the runtime shaders through a run of poses, and compares it with its samples.
#include "baker/sample/skin_counts.glsl"

layout(binding = 0) uniform Parameters {
    SKIN_COUNTS;
    vec4 clip_numbers[6];
};
#define WB_ENCODING int(own_variant & 3u)
const uint detail = own_variant >> 2 & 3u;
const bool bones_are_played = own_variant >> 4 != 0u;

#include "baker/sample/skin.glsl"
#include "baker/vat/study/vertices.glsl"
#include "played_bones.glsl"

layout(binding = 9) uniform sampler2D animation;
layout(binding = 10) uniform samplerBuffer rest;
layout(binding = 11) uniform samplerBuffer times;
// The lower corner and the worst error; the upper corner and that error's time.
layout(binding = 12) buffer Results {
    mat2x4 results[];
};
layout(binding = 13) buffer Counts {
    uint degree_counts[1024];
    uint distance_counts[1024];
};
layout(binding = 14) uniform samplerBuffer played_bones;

// From 2^-24 up, by a float's exponent and its next five bits.
int bin_of(float value) {
    return clamp((floatBitsToInt(value) >> 18) - 32 * 103, 0, 1023);
}

void run(uint vertex) {
    WbClip clip = WB_CLIP(clip_numbers, 0);
    RigVertex rigged = rig_vertex(vertex);
    WbVertex mesh = rest_vertex(rest, vertex);
    int slot = int(texelFetch(rest, int(3u * vertex)).w);
    vec2 lookup = vec2(slot % 1024, slot / 1024);
    BoneWeights weights = bone_weights(animation, clip, slot);
    vec4 lower = results[vertex][0], upper = results[vertex][1];
    for (uint pose = first_pose; pose < end_pose; ++pose) {
        float time = texelFetch(times, int(pose)).x;
        Sample posed = skin(rigged, pose);
        vec3 source = posed.position;
        vec3 position;
        if (bones_are_played) {
            position = played_position(played_bones, clip, weights, mesh.position, pose);
        } else if (detail == 0u) {
            position = wb_position(animation, clip, mesh.position, lookup, time);
        } else {
            WbVertex played = wb_vertex(animation, clip, mesh, lookup, time);
            position = played.position;
            vec4 frame = posed.frame;
            float chord = max(distance(played.normal, wb_rotate(frame, vec3(0.0, 0.0, 1.0))),
                              distance(played.tangent.xyz, wb_rotate(frame, vec3(1.0, 0.0, 0.0))));
            float angle = frame.w * played.tangent.w < 0.0
                              ? 180.0
                              : degrees(2.0 * atan(chord, sqrt(max(4.0 - chord * chord, 0.0))));
            atomicAdd(degree_counts[bin_of(posed.vanished ? 0.0 : angle)], 1u);
        }
        float error = distance(source, position);
        // A NaN would lose every comparison, and pass for no error.
        error = isnan(error) ? 1e30 : error;
        if (detail == 2u)
            atomicAdd(distance_counts[bin_of(error)], 1u);
        upper = vec4(max(upper.xyz, max(source, position)), error > lower.w ? time : upper.w);
        lower = vec4(min(lower.xyz, min(source, position)), max(error, lower.w));
    }
    results[vertex] = mat2x4(lower, upper);
}
