#version 450
// Turns the optical depths of one pixel in a run's poses into a mask, and the opacity that each of its bits stands for.
#include "baker/gpu/kernel.glsl"
#include "views.glsl"

layout(binding = 0) uniform Parameters {
    uint run_index, run_count;
};
layout(binding = 1) readonly buffer Depths {
    uvec4 depths[]; // Of four poses each.
};
layout(binding = 2) writeonly buffer Masks {
    uint masks[];
};
layout(binding = 3) writeonly buffer Opacities {
    float opacities[];
};

vec4 alphas_at(uint index) {
    vec4 depth = vec4(depths[index]) / depth_one;
    return max(1.0 - exp(-depth), step(opaque_depth, depth));
}

void run(uint thread) {
    float most = 0.0, sum = 0.0;
    for (uint four = 0u; four < 32u; ++four) {
        vec4 alphas = alphas_at(32u * thread + four);
        most = max(most, max(max(alphas.x, alphas.y), max(alphas.z, alphas.w)));
        sum += dot(alphas, vec4(1.0));
    }
    if (most <= 0.0)
        return;

    // Fainter poses share a bit. That keeps a whole cycle exact, and any shutter to within one pose.
    uint pixel = (thread / view_pixels * run_count + run_index) * view_pixels + thread % view_pixels;
    float owed = 0.5 * most;
    int bits = 0;
    for (uint word = 0u; word < 4u; ++word) {
        uint mask = 0u;
        for (uint four = 0u; four < 8u; ++four) {
            vec4 alphas = alphas_at(32u * thread + 8u * word + four);
            for (uint i = 0u; i < 4u; ++i) {
                owed += alphas[i];
                mask |= uint(owed >= most) << (4u * four + i);
                owed -= owed >= most ? most : 0.0;
            }
        }
        masks[4u * pixel + word] = mask;
        bits += bitCount(mask);
    }
    opacities[pixel] = sum / float(bits);
}
