#version 450
// Plays one bone at one time with the runtime shaders, so that each of its vertices need not.
#include "baker/gpu/kernel.glsl"
#include "runtime_shaders/wingbeat_vat.h"

layout(binding = 0) uniform Parameters {
    vec4 clip_numbers[6];
};
layout(binding = 1) uniform sampler2D animation;
layout(binding = 2) uniform samplerBuffer times;
// For each time, the rows of each bone, and then the travel.
layout(binding = 3) writeonly buffer Played {
    mat3x4 played[];
};

void run(uint thread) {
    WbClip clip = PER_THREAD_CLIP(clip_numbers);
    int bone_count = clip.track_width / clip.turn_terms, bone = int(thread) % (bone_count + 1);
    float time = texelFetch(times, int(thread) / (bone_count + 1)).x;
    WbSkin skin = wb_bone(animation, clip, wb_frame_rows(clip, time), min(bone, bone_count - 1));
    played[thread] = mat3x4(bone < bone_count ? skin.x : vec4(wb_travel(animation, clip, time), 0.0), skin.y, skin.z);
}
