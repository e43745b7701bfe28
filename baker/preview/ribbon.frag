#version 450
#include "draw.glsl"

layout(binding = 4) uniform sampler2D wave;
layout(binding = 5) uniform sampler2D pattern;
layout(binding = 6) uniform sampler2D fade;
layout(binding = 7) uniform sampler2D bloom;

layout(location = 0) in vec4 panned;
layout(location = 1) in vec2 fade_uv;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec3 normal;

layout(location = 0) out vec4 result;

void main() {
    vec3 n = normalize(normal + 1e-9);
    WbGlow glow = wb_ribbon_glow(wb_ribbons(ribbon_numbers[0], ribbon_numbers[1]), texture(wave, panned.xy),
                                 texture(pattern, panned.zw), texture(fade, fade_uv), texture(bloom, fade_uv), colour,
                                 dot(n, ray_through(gl_FragCoord.xy)));
    // With no alpha, blending adds it.
    result = vec4(glow.light + glow.bloom, 0.0);
    if (show == show_normal)
        result = vec4(0.5 + 0.5 * n, 1.0);
    if (count_fragments)
        result = one_fragment;
}
