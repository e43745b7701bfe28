#version 450
// Turns half a row of pixels in 32 poses, a word for each pose, into a word of each pixel's mask.
#include "baker/gpu/kernel.glsl"
#include "views.glsl"

layout(binding = 0) uniform Parameters {
    uint run_index, run_count;
};
layout(binding = 1) readonly buffer Rows {
    uvec4 rows[]; // Of four poses each.
};
layout(binding = 2) writeonly buffer Masks {
    uint masks[];
};

void run(uint thread) {
    const uint half_row = view_side / 2u;
    uvec4 poses[8];
    for (uint four = 0u; four < 8u; ++four)
        poses[four] = rows[8u * thread + four];
    uint in_run = thread / 4u * half_row;
    uint first = (in_run / view_pixels * run_count + run_index) * view_pixels + in_run % view_pixels;
    for (uint pixel = per_thread(0u); pixel < half_row; ++pixel) {
        uvec4 bits = uvec4(0u);
        for (uint four = 0u; four < 8u; ++four)
            bits |= (poses[four] >> pixel & 1u) << 4u * four;
        masks[4u * (first + pixel) + thread % 4u] = bits.x | bits.y << 1 | bits.z << 2 | bits.w << 3;
    }
}
