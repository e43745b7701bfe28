#version 450
// How well one pair of vertices agree, over a batch of poses, in how their tangent frames turn from rest.
#include "baker/gpu/kernel.glsl"
#include "vertices.glsl"

layout(binding = 0) uniform Parameters {
    uint pair_count, pose_count;
};
layout(binding = 1) uniform samplerBuffer first_rest;
layout(binding = 2) uniform samplerBuffer first_frames;
layout(binding = 3) uniform samplerBuffer second_rest;
layout(binding = 4) uniform samplerBuffer second_frames;
layout(binding = 5) buffer Least {
    float least[];
};

void run(uint pair) {
    WbVertex first = rest_vertex(first_rest, pair), second = rest_vertex(second_rest, pair);
    vec4 first_from = tangent_frame_of(first), second_from = tangent_frame_of(second);
    float agreement = least[pair];
    for (uint pose = per_thread(0u); pose < pose_count; ++pose) {
        vec4 a = texelFetch(first_frames, int(pose * pair_count + pair));
        vec4 b = texelFetch(second_frames, int(pose * pair_count + pair));
        bool mirrored_alike = a.w * first.tangent.w * b.w * second.tangent.w > 0.0;
        agreement =
            min(agreement, mirrored_alike ? abs(dot(turn_between(first_from, a), turn_between(second_from, b))) : 0.0);
    }
    least[pair] = agreement;
}
