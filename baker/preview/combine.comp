#version 450
// Sums and layers premultiplied pictures in full floats; hundreds of sub-steps would be lost in halves.
#include "baker/gpu/kernel.glsl"

layout(constant_id = 0) const uint operation = 0;
const uint add_drawn = 0u, add_other = 1u, lay_other_over = 2u, lay_drawn_between = 3u;

layout(binding = 0) uniform Parameters {
    int size;
    float weight;
};
layout(binding = 1) uniform sampler2D drawn;
layout(binding = 2) uniform samplerBuffer other;
layout(binding = 3) buffer Sum {
    vec4 sum[];
};

// `sum` is a whole picture, and `other` what of it lies in front of the see-through surfaces in `drawn`. They dim
// the rest.
vec4 between(uint pixel) {
    vec4 see_through = texelFetch(drawn, ivec2(int(pixel) % size, int(pixel) / size), 0);
    vec4 in_front = texelFetch(other, int(pixel));
    return mix(sum[pixel], in_front, see_through.a) + see_through * (1.0 - in_front.a);
}

void run(uint pixel) {
    if (operation == lay_drawn_between) {
        sum[pixel] = between(pixel);
        return;
    }
    vec4 source = operation == add_drawn ? texelFetch(drawn, ivec2(int(pixel) % size, int(pixel) / size), 0)
                                         : texelFetch(other, int(pixel));
    sum[pixel] = weight * source + sum[pixel] * (operation == lay_other_over ? 1.0 - source.a : 1.0);
}
