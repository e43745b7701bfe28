#version 450
// Sums and layers premultiplied pictures in full floats; hundreds of sub-steps would be lost in halves.
#include "baker/gpu/kernel.glsl"

layout(constant_id = 0) const uint operation = 0;
const uint add_drawn = 0u, add_other = 1u, lay_other_over = 2u;

layout(binding = 0) uniform Parameters {
    int size;
    float weight;
};
layout(binding = 1) uniform sampler2D drawn;
layout(binding = 2) uniform samplerBuffer other;
layout(binding = 3) buffer Sum {
    vec4 sum[];
};

void run(uint pixel) {
    vec4 source = operation == add_drawn ? texelFetch(drawn, ivec2(int(pixel) % size, int(pixel) / size), 0)
                                         : texelFetch(other, int(pixel));
    sum[pixel] = weight * source + sum[pixel] * (operation == lay_other_over ? 1.0 - source.a : 1.0);
}
