#version 450
// Turns one sample into its position texel and its tangent-frame texel.
#include "baker/gpu/halves.glsl"
#include "baker/gpu/kernel.glsl"
#include "position_code.glsl"

layout(binding = 0) uniform Parameters {
    vec4 origin, step;
};
layout(binding = 1) uniform samplerBuffer positions;
layout(binding = 2) uniform samplerBuffer tangent_frames;
layout(binding = 3) writeonly buffer PositionTexels {
    uvec2 position_texels[];
};
layout(binding = 4) writeonly buffer FrameTexels {
    uvec2 frame_texels[];
};

void run(uint thread) {
    uvec3 code = uvec3(position_code(texelFetch(positions, int(thread)).xyz, origin.xyz, step.xyz));
    uvec3 low = (code & 15u) << uvec3(0, 4, 8);
    // A half holds every whole number from -2048 to 2047.
    position_texels[thread] = pack_texel(vec4(code >> 4, low.x | low.y | low.z) - 2048.0);
    frame_texels[thread] = pack_texel(texelFetch(tangent_frames, int(thread)));
}
