#version 450
// Corrects one voxel by what some views say of the rays through it.
//
// This is ordered-subsets expectation maximisation (Hudson and Larkin), with a tensor for the unknown. The density
// along d is sqrt(d^T Q d), with Q = trace(S) S. With N the sum over the views of d d^T / density, and R the same
// weighted by each view's correction, the best fit has R = N. Q becomes M Q M^T with M = N^-1 R, which stays positive.
#include "atlas.glsl"
#include "baker/blur/reference/views.glsl"
#include "baker/gpu/halves.glsl"
#include "baker/gpu/kernel.glsl"
#include "runtime_shaders/wingbeat_volume.h"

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

// xx, yy and zz; then xy, xz and yz.
#define Symmetric mat2x3

float trace(Symmetric m) {
    return m[0].x + m[0].y + m[0].z;
}

mat3 expanded(Symmetric m) {
    return mat3(m[0].x, m[1].x, m[1].y, m[1].x, m[0].y, m[1].z, m[1].y, m[1].z, m[0].z);
}

mat3 widened(Symmetric m) {
    return expanded(Symmetric(m[0] + 0.05 * trace(m), m[1]));
}

void correct_colour(uint texel, vec3 point) {
    vec3 change = vec3(0.0);
    for (uint index = per_thread(first_view); index < end_view; ++index)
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

    Symmetric weights = Symmetric(0.0), corrected = Symmetric(0.0);
    for (uint index = per_thread(first_view); index < end_view; ++index) {
        View view = view_at(cameras, index);
        float exposure = wb_exposure(window_at(windows, index), timing.x, min(timing.y + 0.02, 0.5));
        vec3 d = view.direction;
        Symmetric term =
            Symmetric(d * d, d.xxy * d.yzz) * (exposure / (wb_volume_density(diagonal, mixed, d).w / area + 0.15));
        weights += term;
        corrected += term * sample_view(corrections, index, project(view, point)).a;
    }

    // Directions that few views saw follow the mean correction.
    mat3 n = widened(weights), r = widened(corrected);
    mat3 cofactors = mat3(cross(n[1], n[2]), cross(n[2], n[0]), cross(n[0], n[1]));
    mat3 change = mat3(1.0 - stroke_rate) + cofactors * r * (stroke_rate / dot(n[0], cofactors[0]));
    mat3 left = change * expanded(Symmetric(diagonal.xyz, mixed.xyz));
    Symmetric s = Symmetric(0.0);
    for (int i = 0; i < 3; ++i)
        s += Symmetric(left[i] * change[i], left[i].xxy * change[i].yzz);
    float growth = sqrt(max(trace(s) / area, 1e-6));
    s /= growth;
    diagonal = vec4(s[0], diagonal.w * growth);
    mixed = vec4(s[1], mixed.w * growth);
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
