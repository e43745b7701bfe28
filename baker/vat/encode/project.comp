#version 450
// Adds a batch of rows to one vertex's four shapes of one term.
#include "baker/gpu/kernel.glsl"

layout(binding = 0) uniform Parameters {
    uint vertex_count, first_row, row_count, position_terms, all_terms;
};
layout(binding = 1) uniform samplerBuffer offsets;
layout(binding = 2) uniform samplerBuffer turns;
layout(binding = 3) uniform samplerBuffer weights;
layout(binding = 4) buffer Shapes {
    mat4 shapes[];
};

void run(uint thread) {
    uint term = thread / vertex_count, vertex = thread % vertex_count;
    mat4 sum = shapes[thread];
    for (uint row = per_thread(0u); row < row_count; ++row) {
        int at = int(row * vertex_count + vertex);
        vec4 signal = term < position_terms ? texelFetch(offsets, at) : texelFetch(turns, at);
        sum += outerProduct(signal, texelFetch(weights, int((first_row + row) * all_terms + term)));
    }
    shapes[thread] = sum;
}
