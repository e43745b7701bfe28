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
// 1,024 bins of degrees and as many of distances. Neighbouring groups have copies of their own, so that they need not
// take turns at the same few bins.
const uint count_copies = 8u; // As in measure.cpp.
layout(binding = 13) buffer Counts {
    uint counts[];
};
layout(binding = 14) uniform samplerBuffer played_bones;

// From 2^-24 up, by a float's exponent and its next five bits.
int bin_of(float value) {
    return clamp((floatBitsToInt(value) >> 18) - 32 * 103, 0, 1023);
}

// The larger of the normal's angle and the tangent's, in degrees.
float angle_between(WbVertex played, vec4 frame) {
    float chord = max(distance(played.normal, wb_rotate(frame, vec3(0.0, 0.0, 1.0))),
                      distance(played.tangent.xyz, wb_rotate(frame, vec3(1.0, 0.0, 0.0))));
    return frame.w * played.tangent.w < 0.0 ? 180.0 : degrees(2.0 * atan(chord, sqrt(max(4.0 - chord * chord, 0.0))));
}

void run(uint vertex) {
    WbClip clip = PER_THREAD_CLIP(clip_numbers);
    RigVertex rigged = rig_vertex(vertex);
    WbVertex mesh = rest_vertex(rest, vertex);
    int slot = int(texelFetch(rest, int(3u * vertex)).w);
    vec2 lookup = vec2(slot % 1024, slot / 1024);
    BoneWeights weights = bone_weights(animation, clip, slot);
    if (bones_are_played)
        mesh = wb_bound(animation, clip, mesh, slot);
    int own_counts = 2048 * int(vertex / 64u % count_copies);
    vec4 lower = results[vertex][0], upper = results[vertex][1];
    int worst_pose = -1;
    uint pose = per_thread(first_pose);
    do {
        Sample posed = skin(rigged, pose);
        WbVertex played;
        if (bones_are_played) {
            played = wb_skinned(played_skin(played_bones, clip, weights, pose), mesh, clip.origin);
            played.position += clip.origin + played_travel(played_bones, clip, pose);
        } else if (detail == 0u) {
            played.position = wb_position(animation, clip, mesh.position, lookup, texelFetch(times, int(pose)).x);
        } else {
            played = wb_vertex(animation, clip, mesh, lookup, texelFetch(times, int(pose)).x);
        }
        if (detail > 0u)
            atomicAdd(counts[own_counts + bin_of(posed.vanished ? 0.0 : angle_between(played, posed.frame))], 1u);
        float error = distance(posed.position, played.position);
        // A NaN would lose every comparison, and pass for no error.
        error = isnan(error) ? 1e30 : error;
        if (detail == 2u)
            atomicAdd(counts[own_counts + 1024 + bin_of(error)], 1u);
        worst_pose = error > lower.w ? int(pose) : worst_pose;
        upper.xyz = max(upper.xyz, max(posed.position, played.position));
        lower = vec4(min(lower.xyz, min(posed.position, played.position)), max(error, lower.w));
    } while (++pose < end_pose);
    if (worst_pose >= 0)
        upper.w = texelFetch(times, worst_pose).x;
    results[vertex] = mat2x4(lower, upper);
}
