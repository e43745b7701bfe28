#version 450
// Corrects one voxel by what some views say of the rays through it.
//
// This is ordered-subsets expectation maximisation (Hudson and Larkin), with a tensor for the unknown. The density
// along d is sqrt(d^T Q d), with Q = trace(S) S. With N the sum over the views of d d^T / density, and R the same
// weighted by each view's correction, the best fit has R = N. Q becomes M Q M^T with M = N^-1 R, which stays positive.
#include "atlas.glsl"
#include "baker/gpu/halves.glsl"
#include "baker/gpu/kernel.glsl"
#include "runtime_shaders/wingbeat_volume.h"
#include "views.glsl"

layout(constant_id = 0) const bool colours = false;

layout(binding = 0) uniform Parameters {
    WbVolume volume;
    uint first_view, end_view;
    float stroke_rate, colour_rate;
};
layout(binding = 1) uniform samplerBuffer cameras;
layout(binding = 2) uniform samplerBuffer windows;
layout(binding = 3) uniform sampler2D corrections;
layout(binding = 4) readonly buffer Filled {
    uint filled[];
}; // The texels to correct: colours, or strokes' first layers.
layout(binding = 5) buffer Floats {
    vec4 floats[];
};
layout(binding = 6) writeonly buffer Halves {
    uvec2 halves[];
};

float trace(mat3 m) {
    return m[0][0] + m[1][1] + m[2][2];
}

void correct_colour(uint texel, vec3 point) {
    vec3 change = vec3(0.0);
    for (uint index = first_view; index < end_view; ++index)
        change += sample_view(corrections, index, project(view_at(cameras, index), point)).rgb;
    // Half of the views say nothing of colour, so the rest count double.
    change = max(1.0 + 2.0 * colour_rate * (change / float(end_view - first_view) - 1.0), 0.3);
    vec4 colour = floats[texel];
    colour.rgb = min(colour.rgb * change, colour.a);
    floats[texel] = colour;
    halves[texel] = pack_texel(colour);
}

void correct_stroke(uint texel, uint cell_count, vec3 point) {
    vec4 diagonal = floats[texel], mixed = floats[texel + cell_count];
    float area = diagonal.x + diagonal.y + diagonal.z;
    vec2 timing = wb_volume_timing(diagonal, mixed);

    mat3 weights = mat3(0.0), corrected = mat3(0.0);
    for (uint index = first_view; index < end_view; ++index) {
        View view = view_at(cameras, index);
        float exposure = wb_exposure(window_at(windows, index), timing.x, min(timing.y + 0.02, 0.5));
        mat3 term = outerProduct(view.direction, view.direction) *
                    (exposure / (wb_volume_density(diagonal, mixed, view.direction).w / area + 0.15));
        weights += term;
        corrected += term * sample_view(corrections, index, project(view, point)).a;
    }

    // Directions that few views saw follow the mean correction.
    float prior = 0.05 * trace(weights);
    mat3 change = inverse(weights + mat3(prior)) * (corrected + mat3(0.05 * trace(corrected)));
    change = mat3(1.0 - stroke_rate) + stroke_rate * change;
    mat3 s = change * mat3(diagonal.x, mixed.x, mixed.y, mixed.x, diagonal.y, mixed.z, mixed.y, mixed.z, diagonal.z) *
             transpose(change);
    float growth = sqrt(max(trace(s) / area, 1e-6));
    s /= growth;
    diagonal = vec4(s[0][0], s[1][1], s[2][2], diagonal.w * growth);
    mixed = vec4(s[0][1], s[0][2], s[1][2], mixed.w * growth);
    if (trace(s) > 1e-9) {
        floats[texel] = diagonal;
        floats[texel + cell_count] = mixed;
        halves[texel] = pack_texel(diagonal);
        halves[texel + cell_count] = pack_texel(mixed);
    }
}

void run(uint thread) {
    ivec3 voxels = ivec3(volume.voxels);
    uint cell_count = uint(voxels.x * voxels.y * voxels.z), texel = filled[thread];
    vec3 point =
        mix(volume.box_min, volume.box_max, (vec3(voxel_of(texel % cell_count, voxels)) + 0.5) / volume.voxels);
    if (colours)
        correct_colour(texel, point);
    else
        correct_stroke(texel, cell_count, point);
}
