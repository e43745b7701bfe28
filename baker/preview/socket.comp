#version 450
#include "baker/gpu/kernel.glsl"
#include "runtime_shaders/wingbeat_clip.h"

layout(binding = 0) uniform Parameters {
    vec4 clip_numbers[6];
    float time;
};
layout(binding = 1) uniform sampler2D track;
layout(binding = 2) writeonly buffer Result {
    vec4 position, rotation;
};

void run(uint thread) {
    WbAnchor socket = wb_socket(track, PER_THREAD_CLIP(clip_numbers), time);
    position = vec4(socket.position, 1.0);
    rotation = socket.rotation;
}
