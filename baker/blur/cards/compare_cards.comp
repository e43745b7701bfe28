#version 450
// Draws one pixel of the cards with the runtime shader, from either end of its ray, and stores how far off the
// reference it is in colour and alpha.
#include "baker/blur/reference/views.glsl"
#include "baker/gpu/kernel.glsl"
#include "corrections.glsl"
#include "runtime_shaders/wingbeat_cards.h"

layout(binding = 0) uniform Parameters {
    WbCards cards;
    uint first_view, end_view, texel_count;
    float stiffness;
    uint first_pixel;
    float opacity;
};
layout(binding = 1) uniform samplerBuffer cameras;
layout(binding = 2) uniform samplerBuffer pixels; // As in card_fragments.h.
layout(binding = 3) uniform samplerBuffer fragments;
layout(binding = 4) uniform sampler2D atlas;
layout(binding = 5) readonly buffer Masks {
    uvec4 masks[];
};
layout(binding = 6) uniform samplerBuffer colours;
layout(binding = 7) readonly buffer Opacities {
    float opacities[];
};
layout(binding = 8) writeonly buffer Corrections {
    vec4 corrections[];
};

// The colour times the optical depth, and that depth.
vec4 shade(vec4 fragment, vec3 direction) {
    WbBlur blur = wb_cards_2(atlas, cards, fragment.xy, fragment.z * direction, direction, whole_cycle);
    return vec4(blur.colour, 1.0) * -log(max(1.0 - blur.alpha, 1e-4));
}

void run(uint thread) {
    ivec4 listed = ivec4(texelFetch(pixels, int(first_pixel + thread)));
    uint pixel = uint(listed.x);
    vec3 direction = view_at(cameras, pixel / view_pixels).direction;
    mat3x4 layers = mat3x4(0.0);
    int end = listed.y + listed.z;
    // An empty list reads some other fragment, with no weight: lavapipe would run a `for` loop once more.
    int at = listed.y, last = max(end + listed.w - 1, 0);
    do {
        vec4 fragment = texelFetch(fragments, min(at, last));
        layers += outerProduct(shade(fragment, direction), vec3(equal(fragment.www, vec3(0, 1, 2))) * float(at < end));
    } while (++at < end);
    float depth_behind = 0.0;
    at = end;
    do {
        depth_behind += shade(texelFetch(fragments, min(at, last)), direction).a * float(at < end + listed.w);
    } while (++at < end + listed.w);

    // The layers are blended in the order of the mesh's triangles.
    vec4 drawn = vec4(0.0);
    for (int layer = 0; layer < 3; ++layer) {
        vec4 sum = layers[layer].a < 1e-5 ? vec4(0.0) : layers[layer];
        drawn = mix(sum / max(sum.a, 1e-5), drawn, exp(-sum.a));
    }
    float alpha = opacities[pixel] * covered_share(masks[pixel], whole_cycle);
    vec3 change = drawn.a > 0.0 ? tint(texelFetch(colours, int(pixel)), drawn.rgb / drawn.a) : vec3(1.0);
    vec2 sides = vec2(correction(alpha, drawn.a, opacity), correction(alpha, 1.0 - exp(-depth_behind), opacity));
    corrections[pixel] = vec4(change, pack_corrections(sides));
}
