#version 450
// Stores one vertex in a run of poses. Neighbouring threads take neighbouring vertices.
#include "skin_counts.glsl"

layout(binding = 0) uniform Parameters {
    SKIN_COUNTS;
    uint poses_per_thread;
};
#include "skin.glsl"

const bool with_frames = own_variant != 0u;

layout(binding = 9) writeonly buffer Positions {
    vec4 positions[];
};
layout(binding = 10) writeonly buffer TangentFrames {
    vec4 tangent_frames[];
};

void run(uint thread) {
    uint index = thread % vertex_count;
    uint first = first_pose + thread / vertex_count * poses_per_thread;
    RigVertex vertex = rig_vertex(index);
    for (uint pose = first; pose < min(first + poses_per_thread, end_pose); ++pose) {
        Sample posed = skin(vertex, pose);
        positions[pose * vertex_count + index] = vec4(posed.position, 1.0);
        if (with_frames)
            tangent_frames[pose * vertex_count + index] = posed.frame;
    }
}
