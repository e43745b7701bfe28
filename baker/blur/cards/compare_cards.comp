#version 450
// How far off the reference one pixel of the cards is, in colour and alpha, from either end of its ray.
#include "baker/blur/reference/views.glsl"
#include "baker/gpu/halves.glsl"
#include "baker/gpu/kernel.glsl"

layout(binding = 0) uniform Parameters {
    vec4 cards;
    uint first_view, end_view, texel_count;
    float stiffness;
    uvec2 layer_ends;
    float opacity;
};
layout(binding = 1) readonly buffer Masks {
    uvec4 masks[];
};
layout(binding = 2) uniform samplerBuffer colours;
layout(binding = 3) readonly buffer Sums {
    uvec4 sums[];
};
layout(binding = 4) writeonly buffer Front {
    uvec2 front[];
};
layout(binding = 5) writeonly buffer Behind {
    uvec2 behind[];
};
layout(binding = 6) readonly buffer Opacities {
    float opacities[];
};

void run(uint thread) {
    uint pixel = first_view * view_pixels + thread;
    uint texel = view_texel(pixel / view_pixels, pixel % view_pixels);
    float alpha = opacities[pixel] * covered_share(masks[pixel], whole_cycle);
    // The layers are blended in the order of the mesh's triangles.
    vec4 drawn = vec4(0.0);
    for (uint layer = 0u; layer < 3u; ++layer) {
        vec4 sum = vec4(sums[4u * thread + layer]);
        drawn = mix(sum / max(sum.a, 1.0), drawn, exp(-sum.a / 65536.0));
    }
    vec3 change = drawn.a > 0.0 ? tint(texelFetch(colours, int(pixel)), drawn.rgb / drawn.a) : vec3(1.0);
    front[texel] = pack_texel(vec4(change, correction(alpha, drawn.a, opacity)));
    behind[texel] =
        pack_texel(vec4(vec3(1.0), correction(alpha, 1.0 - exp(-float(sums[4u * thread + 3u].a) / 65536.0), opacity)));
}
