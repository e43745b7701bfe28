#ifndef WINGBEAT_VOLUME_H
#define WINGBEAT_VOLUME_H

// The blur volume. Draw the back faces of its box with no depth test, and march each pixel's ray.
// Sample its texture with linear filtering.

#include "wingbeat_blur.h"

// From the manifest.
struct WbVolume {
    float3 box_min;
    float3 box_max;
    float3 voxels;
    int steps;
};

// One of the five layers at a point, given the UVs of the slices on either side of it.
float4 wb_volume_layer(WB_FILTERED(atlas), float4 slices, float layer) {
    float v = slices.z + 0.2 * layer;
    return lerp(WB_SAMPLE(atlas, float2(slices.x, v)), WB_SAMPLE(atlas, float2(slices.y, v)), slices.w);
}

// `voxel` counts from the box's lower corner.
float4 wb_volume_slices(WbVolume volume, float3 voxel) {
    float3 at = clamp(voxel, float3(0.5, 0.5, 0.5), volume.voxels - 0.5);
    float slice = min(floor(at.z - 0.5), volume.voxels.z - 2.0);
    float u = (at.x / volume.voxels.x + slice) / volume.voxels.z;
    return float4(u, u + 1.0 / volume.voxels.z, 0.2 * at.y / volume.voxels.y, at.z - 0.5 - slice);
}

// One stroke's coverage along a step (w), and that times its normal (xyz). With S the sum of area * n n^T,
// a thin sheet covers sqrt(trace(S) * d^T S d) of the rays along d, and faces S d.
float4 wb_volume_stroke(float4 diagonal, float4 mixed, float3 direction, float step_length, WbWindow window) {
    float area = diagonal.x + diagonal.y + diagonal.z;
    float3 facing = diagonal.xyz * direction + mixed.xxy * direction.yxx + mixed.yzz * direction.zzy;
    float density = sqrt(max(area * dot(facing, direction), 1e-12));

    // The mean of e^(i phase) points at when the surface passes, and shrinks with how long it stays.
    float2 phasor = float2(diagonal.w + 1e-12, mixed.w);
    float scatter = saturate(1.0 - length(phasor) / (area + 1e-12));
    float stay = sqrt(scatter) * (0.33 + 0.17 * scatter);
    float spread = clamp(max(stay, 0.5 * density * step_length), 0.004, 0.5);
    float exposure = wb_exposure(window, WB_ATAN2(phasor.y, phasor.x) / WB_TAU, spread);
    float3 normal = -facing / max(density, length(facing));
    return float4(normal, 1.0) * (density * step_length * exposure);
}

// The ray is in the part's space, with a unit direction. It stops after `reach` metres, at the scene's depth.
// At most ten fetches a step, and two in empty space.
WbBlur wb_volume(WB_FILTERED(atlas), WbVolume volume, float3 origin, float3 direction, float reach, WbWindow window) {
    float3 size = volume.box_max - volume.box_min;
    float3 per_metre = 1.0 / (direction + (step(0.0, direction) - 0.5) * 1e-9);
    float3 to_min = (volume.box_min - origin) * per_metre;
    float3 to_max = (volume.box_max - origin) * per_metre;
    float3 enters = min(to_min, to_max);
    float3 leaves = max(to_min, to_max);
    float enter = max(max(enters.x, enters.y), max(enters.z, 0.0));
    float leave = min(min(leaves.x, leaves.y), min(leaves.z, reach));

    float stride = max(leave - enter, 0.0) / float(volume.steps);
    float3 voxel_stride = direction * stride / size * volume.voxels;
    float3 first = (origin + direction * enter - volume.box_min) / size * volume.voxels + 0.5 * voxel_stride;
    float step_length = stride / length(size);

    float3 colour = float3(0.0, 0.0, 0.0);
    float4 covered = float4(0.0, 0.0, 0.0, 0.0);
    int next = stride > 0.0 ? 0 : volume.steps;
    while (next < volume.steps && covered.w < 1.0) {
        // Crossing empty space in a loop of its own keeps neighbouring pixels in step.
        float4 slices;
        float4 surface;
        do {
            slices = wb_volume_slices(volume, first + float(next) * voxel_stride);
            surface = wb_volume_layer(WB_PASS(atlas), slices, 0.0);
            ++next;
        } while (surface.w <= 0.0 && next < volume.steps);

        float4 strokes =
            wb_volume_stroke(wb_volume_layer(WB_PASS(atlas), slices, 1.0), wb_volume_layer(WB_PASS(atlas), slices, 2.0),
                             direction, step_length, window) +
            wb_volume_stroke(wb_volume_layer(WB_PASS(atlas), slices, 3.0), wb_volume_layer(WB_PASS(atlas), slices, 4.0),
                             direction, step_length, window);
        // A wing is in one place at a time, so coverage adds up, until the ray is always covered.
        strokes *= surface.w > 0.0 ? min((1.0 - covered.w) / max(strokes.w, 1e-9), 1.0) : 0.0;
        colour += surface.xyz * (strokes.w / max(surface.w, 1e-9));
        covered += strokes;
    }

    WbBlur blur;
    blur.colour = colour / max(covered.w, 1e-9);
    blur.alpha = covered.w;
    blur.normal = covered.xyz / max(covered.w, 1e-9);
    return blur;
}

#endif
