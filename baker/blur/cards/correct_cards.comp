#version 450
// Corrects one texel of the cards, in colour and in every direction, by what the views say of the rays through it.
// This is expectation maximisation (Shepp and Vardi): each unknown is scaled by the mean correction that it met.
#include "baker/blur/reference/views.glsl"
#include "baker/gpu/halves.glsl"
#include "baker/gpu/kernel.glsl"
#include "runtime_shaders/wingbeat_cards.h"

layout(constant_id = 0) const uint job = 0;
const uint start = 0u, correct = 1u, smooth_and_store = 2u;
const uint direction_count = 63u;

layout(binding = 0) uniform Parameters {
    WbCards cards;
    uint first_view, end_view, texel_count;
    float stiffness;
};
layout(binding = 1) uniform samplerBuffer cameras;
layout(binding = 2) uniform samplerBuffer texels; // CardTexel
layout(binding = 3) uniform sampler2D front;
layout(binding = 4) uniform sampler2D behind;
// For each direction and texel: the optical depth, this round's sums of correction and of weight, and the depth
// before smoothing. Then the colours.
layout(binding = 5) buffer Unknowns {
    vec4 unknowns[];
};
layout(binding = 6) writeonly buffer Halves {
    uvec2 halves[];
};

// Numbers the directions at a sheet's corners, so that neighbouring sheets, and opposite directions, share them.
uvec4 directions_of(uint sheet) {
    uvec4 along = sheet % 4u + uvec4(0, 1, 0, 1), across = sheet / 4u % 4u + uvec4(0, 0, 1, 1);
    uvec3 strides = sheet < 16u ? uvec3(1, 5, 25) : (sheet < 32u ? uvec3(5, 25, 1) : uvec3(25, 1, 5));
    uvec4 point = 4u * strides.x + along * strides.y + across * strides.z;
    return min(point, 124u - point);
}

void store(uint texel, uint sheet, vec4 value) {
    uint width = uint(cards.columns);
    halves[(sheet / 10u * texel_count + texel / width * width) * 10u + sheet % 10u * width + texel % width] =
        pack_texel(value);
}

void correct_texel(uint texel, vec3 point, vec4 normal, float softness) {
    vec4 corrections = vec4(1e-9), weights = vec4(1e-9);
    for (uint index = per_thread(first_view); index < end_view; ++index) {
        View view = view_at(cameras, index);
        float facing = dot(normal.xyz, view.direction);
        float turned_away = normal.w > 0.0 ? 0.5 : step(0.0, facing);
        vec4 seen = sample_view(front, index, project(view, point));
        seen.a = mix(seen.a, sample_view(behind, index, project(view, point)).a, turned_away);
        float weight = abs(facing) * wb_cards_weight(softness, 0.0, facing, whole_cycle);
        WbLobes lobes = wb_cards_lobes(cards, view.direction);
        uvec4 at = directions_of(uint(lobes.sheet)) * texel_count + texel;
        float depth = 0.0;
        for (int corner = 0; corner < 4; ++corner) {
            vec4 unknown = unknowns[at[corner]];
            depth += lobes.weights[corner] * unknown.x;
            unknowns[at[corner]].yz = unknown.yz + weight * lobes.weights[corner] * vec2(seen.a, 1.0);
        }
        // A texel's colour matters as much as it shows.
        vec4 shown = weight * vec4(vec3(min(depth, 1.0) * (1.0 - turned_away)), 1.0);
        weights += shown;
        corrections += shown * seen;
    }

    vec4 mean = corrections / weights;
    for (uint at = texel; at < direction_count * texel_count; at += texel_count) {
        // A direction that few views saw follows the texel's mean.
        vec4 unknown = unknowns[at];
        float change = (unknown.y + stiffness * mean.a) / (unknown.z + stiffness);
        // Over-relaxed, which saves rounds.
        unknowns[at] = vec4(0.0, 0.0, 0.0, unknown.x * change * sqrt(clamp(change, 0.5, 2.0)));
    }
    // Colours are slow to part, so their steps are doubled.
    uint at = direction_count * texel_count + texel;
    unknowns[at].rgb = min(unknowns[at].rgb * mean.rgb * min(mean.rgb, 1.5), 1.0);
}

// The views cannot see a strip thinner than their pixels, and unsmoothed it would become a bright line.
void store_texel(uint texel, float fade, vec4 wing, float softness) {
    uint width = uint(cards.columns), column = texel % width;
    uint left = column > 0u ? 1u : 0u, right = column + 1u < width ? 1u : 0u;
    for (uint at = texel; at < direction_count * texel_count; at += texel_count)
        unknowns[at].x = min(0.5 * unknowns[at].w + 0.25 * (unknowns[at - left].w + unknowns[at + right].w),
                             (3.0 - 1.8 * softness) * fade * fade);
    for (uint sheet = 0u; sheet < 48u; ++sheet) {
        uvec4 at = directions_of(sheet) * texel_count + texel;
        store(texel, sheet, vec4(unknowns[at.x].x, unknowns[at.y].x, unknowns[at.z].x, unknowns[at.w].x));
    }
    store(texel, 48u, vec4(unknowns[direction_count * texel_count + texel].rgb, softness));
    store(texel, 49u, wing);
}

void run(uint texel) {
    vec4 point = texelFetch(texels, int(4u * texel));
    float softness = texelFetch(texels, int(4u * texel + 3u)).x;
    if (job == start)
        for (uint i = 0u; i <= direction_count; ++i)
            unknowns[i * texel_count + texel] = i < direction_count ? vec4(0.0, 0.0, 0.0, 0.03 * point.w) : vec4(0.3);
    else if (job == correct)
        correct_texel(texel, point.xyz, texelFetch(texels, int(4u * texel + 1u)), softness);
    else
        store_texel(texel, point.w, texelFetch(texels, int(4u * texel + 2u)), softness);
}
