#ifndef WINGBEAT_VOLUME_1_H
#define WINGBEAT_VOLUME_1_H

// The volume of format version 1: five layers of halves. Include wingbeat_volume.h instead.

#include "wingbeat_volume_box.h"

// One of the five layers at a point, given the UVs of the slices on either side of it.
float4 wb_volume_layer(WB_FILTERED(atlas), float4 slices, float layer) {
    float v = slices.z + 0.2 * layer;
    return lerp(WB_FILTER(atlas, float2(slices.x, v)), WB_FILTER(atlas, float2(slices.y, v)), slices.w);
}

// `voxel` counts from the box's lower corner.
float4 wb_volume_slices(WbVolume volume, float3 voxel) {
    float3 at = clamp(voxel, float3(0.5, 0.5, 0.5), volume.voxels - 0.5);
    float slice = min(floor(at.z - 0.5), volume.voxels.z - 2.0);
    float u = (at.x / volume.voxels.x + slice) / volume.voxels.z;
    return float4(u, u + 1.0 / volume.voxels.z, 0.2 * at.y / volume.voxels.y, at.z - 0.5 - slice);
}

// With S the sum of area * n n^T, a thin sheet faces S d (xyz), and covers sqrt(trace(S) * d^T S d) of the rays
// along d in a unit of length (w).
float4 wb_volume_density(float4 diagonal, float4 mixed, float3 d) {
    float3 facing = diagonal.xyz * d + mixed.xxy * d.yxx + mixed.yzz * d.zzy;
    return float4(facing, sqrt(max((diagonal.x + diagonal.y + diagonal.z) * dot(facing, d), 1e-12)));
}

// When a stroke passes (x), and half of how long it stays (y), in cycles.
// The mean of e^(i phase) points at the first, and shrinks with the second.
float2 wb_volume_timing(float4 diagonal, float4 mixed) {
    float2 phasor = float2(diagonal.w + 1e-12, mixed.w);
    float scatter = saturate(1.0 - length(phasor) / (diagonal.x + diagonal.y + diagonal.z + 1e-12));
    return float2(WB_ATAN2(phasor.y, phasor.x) / WB_TAU, max(sqrt(scatter) * (0.33 + 0.17 * scatter), 0.004));
}

// What a ray has met of one stroke.
struct WbStroke {
    float3 left, right;    // On each side of the divide: the summed e^(i phase) (xy) and coverage (z).
    float3 colour, normal; // Of the surface in front.
    float phase;           // Of the last step.
};

// Adds one step to a stroke, and returns its share of the shutter. `place` is 0 on the left and 1 on the right.
float wb_volume_step(inout WbStroke stroke, float4 diagonal, float4 mixed, float3 colour, float3 direction,
                     float step_length, float place, WbWindow window) {
    float4 density = wb_volume_density(diagonal, mixed, direction);
    float coverage = density.w * step_length;
    float2 timing = wb_volume_timing(diagonal, mixed);

    // While the phase stands still the ray runs on through one pose of the wing, whose near side hides the rest.
    float moved_on = abs(frac(timing.x - stroke.phase + 0.5) - 0.5);
    float fresh = stroke.left.z + stroke.right.z > 0.0 ? saturate(0.7 * moved_on / max(coverage, 1e-9)) : 1.0;
    stroke.colour = lerp(stroke.colour, colour, step_length > 0.0 ? fresh : 0.0);
    stroke.normal = lerp(stroke.normal, -density.xyz / max(density.w, length(density.xyz)), max(fresh, 0.5));
    stroke.phase = timing.x;

    coverage *= wb_exposure(window, timing.x, min(max(timing.y, 0.5 * coverage), 0.5));
    float3 met = float3(normalize(float2(diagonal.w + 1e-9, mixed.w)), 1.0) * coverage;
    stroke.left += (1.0 - place) * met;
    stroke.right += place * met;
    return coverage;
}

// At most ten fetches a step, and two in empty space.
WbBlur wb_volume_1(WB_FILTERED(atlas), WbVolume volume, float3 origin, float3 direction, float reach, WbWindow window,
                   float jitter) {
    float3 size = volume.box_max - volume.box_min;
    float3 start = (origin - volume.box_min) / size * volume.voxels;
    float3 heading = (direction + (step(0.0, direction) - 0.5) * 1e-9) / size * volume.voxels;

    // Distance is counted in voxels along the axis that the ray crosses fastest, from the box's near side. Steps are
    // whole slabs of voxels, so that each voxel counts once.
    float3 pace = abs(heading);
    float3 axis = pace.x >= max(pace.y, pace.z) ? float3(1.0, 0.0, 0.0)
                                                : (pace.y >= pace.z ? float3(0.0, 1.0, 0.0) : float3(0.0, 0.0, 1.0));
    float per_metre = dot(pace, axis);
    heading /= per_metre;
    float3 to_min = -start / heading;
    float3 to_max = (volume.voxels - start) / heading;
    float3 enters = min(to_min, to_max);
    float3 leaves = max(to_min, to_max);
    float near_side = dot(enters, axis);
    float at = max(max(enters.x, enters.y), max(enters.z, 0.0)) - near_side;
    float end = min(min(leaves.x, leaves.y), min(leaves.z, reach * per_metre)) - near_side;
    start += heading * near_side;

    float3 spans = volume.voxels / abs(heading) / (float(volume.steps) - 1.0 + axis);
    float slab = ceil(min(spans.x, min(spans.y, spans.z)) - 0.001);
    float border = floor(at / slab) * slab;
    float per_voxel = 1.0 / (per_metre * length(size));

    float3 none = float3(0.0, 0.0, 0.0);
    WbStroke going;
    going.left = going.right = going.colour = going.normal = none;
    going.phase = 0.0;
    WbStroke coming = going;
    WbBlur blur;
    blur.colour = blur.normal = none;
    float seen = 0.0;
    int steps_left = volume.steps;
    while (steps_left > 0 && at < end) {
        // Crossing empty space in a loop of its own keeps neighbouring pixels in step.
        float3 voxel;
        float4 slices;
        float4 surface;
        float crossed;
        do {
            border += slab;
            crossed = min(border, end) - at;
            voxel = start + heading * (at + jitter * crossed);
            slices = wb_volume_slices(volume, voxel);
            surface = wb_volume_layer(WB_PASS(atlas), slices, 0.0);
            at = border;
            --steps_left;
        } while (surface.w <= 0.0 && steps_left > 0 && at < end);

        float step_length = surface.w > 0.0 ? crossed * per_voxel : 0.0;
        float3 colour = surface.xyz / max(surface.w, 1e-9);
        float place = saturate(dot(volume.divide, float4(voxel, 1.0)));
        float2 shares = float2(wb_volume_step(going, wb_volume_layer(WB_PASS(atlas), slices, 1.0),
                                              wb_volume_layer(WB_PASS(atlas), slices, 2.0), colour, direction,
                                              step_length, place, window),
                               wb_volume_step(coming, wb_volume_layer(WB_PASS(atlas), slices, 3.0),
                                              wb_volume_layer(WB_PASS(atlas), slices, 4.0), colour, direction,
                                              step_length, place, window));
        // What lies behind a ray that is always covered does not colour it.
        shares *= saturate((1.0 - seen) / max(shares.x + shares.y, 1e-9));
        blur.colour += shares.x * going.colour + shares.y * coming.colour;
        blur.normal += shares.x * going.normal + shares.y * coming.normal;
        seen += shares.x + shares.y;
    }

    float covered =
        wb_volume_coverage(going.left, going.right, window) + wb_volume_coverage(coming.left, coming.right, window);
    blur.alpha = saturate(covered);
    blur.colour /= max(seen, 1e-9);
    blur.normal /= max(seen, 1e-9);
    return blur;
}

#endif
