#version 450
// Corrects one voxel, or one coarse cell, by what some views say of the rays through it.
//
// Amounts and colours follow ordered-subsets expectation maximisation (Hudson and Larkin): each is scaled by the mean
// correction of the rays that it covers. A normal takes a Gauss-Newton step toward the directions that want more than
// that mean.
#include "atlas.glsl"
#include "baker/blur/reference/views.glsl"
#include "baker/gpu/kernel.glsl"
#include "runtime_shaders/wingbeat_volume.h"

layout(constant_id = 0) const uint job = 0;
const uint voxels_job = 0u, cells_job = 1u, gaps_job = 2u;

layout(binding = 0) uniform Parameters {
    WbVolume volume;
    uint first_view, end_view;
    vec2 constants;
    vec3 rates; // Of amounts, normals and colours.
};
layout(binding = 1) uniform samplerBuffer cameras;
layout(binding = 2) uniform samplerBuffer windows;
layout(binding = 3) uniform sampler2D corrections;
layout(binding = 4) readonly buffer Filled {
    uint filled[];
};
layout(binding = 5) buffer Amounts {
    vec2 amounts[];
};
layout(binding = 6) buffer Cells {
    CoarseCell cells[];
};

vec3 centre_of(ivec3 cell, ivec3 size) {
    return mix(volume.box_min, volume.box_max, (vec3(cell) + 0.5) / vec3(size));
}

vec2 exposures_of(CoarseCell cell, uint view) {
    const float spread = 0.06;
    WbWindow window = window_at(windows, view);
    return vec2(wb_exposure(window, constants.y + cell.strokes[0].w - 0.5, spread),
                wb_exposure(window, constants.y + cell.strokes[1].w, spread));
}

ivec3 corner_of(int number) {
    return ivec3(number) >> ivec3(0, 1, 2) & 1;
}

// The eight voxels of a cell, which weigh each view alike.
void correct_amounts(uint index) {
    ivec3 voxels = ivec3(volume.voxels), first = 2 * cell_at(index, voxels / 2);
    vec3 point = centre_of(first, voxels), spacing = (volume.box_max - volume.box_min) / volume.voxels;
    CoarseCell cell = cells[index];
    vec2 weights = vec2(1e-3), corrected[8];
    for (int voxel = 0; voxel < 8; ++voxel)
        corrected[voxel] = weights;
    uint i = per_thread(first_view);
    do {
        View view = view_at(cameras, i);
        vec2 weight = exposures_of(cell, i) * vec2(wb_volume_cover(cell.strokes[0].xyz, view.direction).z,
                                                   wb_volume_cover(cell.strokes[1].xyz, view.direction).z);
        weights += weight;
        vec2 pixel = project(view, point);
        mat3x2 strides = transpose(mat2x3(view.across.xyz * spacing, view.down.xyz * spacing));
        for (int voxel = 0; voxel < 8; ++voxel)
            corrected[voxel] += weight * nearest_in_view(corrections, i, pixel + strides * vec3(corner_of(voxel))).a;
    } while (++i < end_view);
    for (int voxel = 0; voxel < 8; ++voxel) {
        uint at = index_of(first + corner_of(voxel), voxels);
        vec2 amount = amounts[at] * pow(corrected[voxel] / weights, rates.xx);
        amounts[at] = amount / max(amount.x + amount.y, 1.0);
    }
}

// Sums over the views, for one stroke. Each vec4 is the gradient of its cover, and the cover.
struct NormalFit {
    vec4 plain, corrected;
    mat3 curvature;
};

// Returns how much of the ray the stroke covers from above and from below.
vec2 add_view(inout NormalFit fit, vec3 upper, vec3 direction, float exposure, float correction) {
    vec3 cover = wb_volume_cover(upper, direction);
    float soft = cover.z + 0.05;
    vec3 gradient = (cover.x * direction - 0.6 * cover.y * upper / (length(upper) + 1e-6)) / soft;
    fit.plain += exposure * vec4(gradient, cover.z);
    fit.corrected += exposure * correction * vec4(gradient, cover.z);
    fit.curvature += outerProduct(gradient, gradient * (exposure / soft));
    return 0.5 * (cover.z + vec2(-cover.x, cover.x));
}

vec3 stepped(NormalFit fit, vec3 upper) {
    vec3 wanted = fit.corrected.xyz * (fit.plain.w + 1e-6) / (fit.corrected.w + 1e-6) - fit.plain.xyz;
    float damping = 0.1 * (fit.curvature[0].x + fit.curvature[1].y + fit.curvature[2].z) + 1.0;
    upper += rates.y * (inverse(fit.curvature + mat3(damping)) * wanted);
    return upper / max(length(upper), 1.0);
}

void correct_cell(uint index) {
    ivec3 size = ivec3(volume.voxels) / 2;
    vec3 point = centre_of(cell_at(index, size), size);
    CoarseCell cell = cells[index];
    vec2 strokes = vec2(cell.colours[0].w, cell.colours[1].w) / (cell.colours[0].w + cell.colours[1].w + 1e-9);
    NormalFit going = NormalFit(vec4(0.0), vec4(0.0), mat3(0.0)), coming = going;
    vec4 above = vec4(0.05), below = above;
    uint i = per_thread(first_view);
    do {
        View view = view_at(cameras, i);
        vec4 seen = sample_view(corrections, i, project(view, point));
        vec2 exposures = exposures_of(cell, i);
        vec2 sides = strokes.x * add_view(going, cell.strokes[0].xyz, view.direction, exposures.x, seen.a) +
                     strokes.y * add_view(coming, cell.strokes[1].xyz, view.direction, exposures.y, seen.a);
        // Only the views of a whole cycle know colours.
        sides *= step(1.0, window_at(windows, i).width);
        above += sides.x * vec4(seen.rgb, 1.0);
        below += sides.y * vec4(seen.rgb, 1.0);
    } while (++i < end_view);
    cells[index].strokes[0].xyz = stepped(going, cell.strokes[0].xyz);
    cells[index].strokes[1].xyz = stepped(coming, cell.strokes[1].xyz);
    cells[index].colours[0].rgb = min(cell.colours[0].rgb * pow(above.rgb / above.a, rates.zzz), 1.0);
    cells[index].colours[1].rgb = min(cell.colours[1].rgb * pow(below.rgb / below.a, rates.zzz), 1.0);
}

// A segment that spans two wings is read between them, so an empty cell holds the mean of its neighbours. One dispatch
// takes only cells that do not touch.
void fill_gap(uint index) {
    ivec3 size = ivec3(volume.voxels) / 2, at = cell_at(index, size);
    mat4 sum = mat4(0.0);
    for (int side = 0; side < 6; ++side) {
        ivec3 offset = (2 * (side & 1) - 1) * ivec3(equal(ivec3(side / 2), ivec3(0, 1, 2)));
        CoarseCell cell = cells[index_of(clamp(at + offset, ivec3(0), size - 1), size)];
        sum += mat4(cell.strokes[0], cell.strokes[1], cell.colours[0], cell.colours[1]) / 6.0;
    }
    cells[index] = CoarseCell(vec4[](sum[0], sum[1]), vec4[](sum[2], sum[3]));
}

void run(uint thread) {
    if (job == cells_job)
        correct_cell(filled[thread]);
    else if (job == gaps_job)
        fill_gap(filled[thread]);
    else
        correct_amounts(filled[thread]);
}
