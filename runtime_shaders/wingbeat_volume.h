#ifndef WINGBEAT_VOLUME_H
#define WINGBEAT_VOLUME_H

// The blur volume. Draw the back faces of its box with no depth test, and march each pixel's ray.
// Sample its texture with linear filtering. Define WB_NO_VERSION_1 to leave out the code for the older format.
//
// How much wing passes a place has sharp edges, but which way it faces there, when it passes and its colour are smooth.
// So a ray reads the first at many steps, and the rest at four places: the middles of four segments that each hold a
// quarter of the wing that it met.

#include "wingbeat_volume_box.h"
#ifndef WB_NO_VERSION_1
#include "wingbeat_volume_1.h"
#endif

// Each is a fetch, and each segment takes eight more.
#define WB_VOLUME_STEPS 32

// `texel` counts from the corner of a tile of the atlas.
float4 wb_volume_tile(WB_FILTERED(atlas), WbVolume volume, float2 tile, float2 texel) {
    return WB_SAMPLE(atlas, (tile + texel / volume.voxels.xy) / float2(0.5 * volume.voxels.z, 3.0));
}

// The amount of wing, from 0 to 1 (x), and the fraction of it that is in the first stroke (y). `voxel` counts from the
// box's lower corner. A texel holds two slices, so this is one fetch.
float2 wb_volume_amounts(WB_FILTERED(atlas), WbVolume volume, float3 voxel) {
    float3 at = clamp(voxel, float3(0.5, 0.5, 0.5), volume.voxels - 0.5);
    float slice = min(floor(at.z - 0.5), volume.voxels.z - 2.0);
    float row = step(0.5 * volume.voxels.z, slice);
    float4 both = wb_volume_tile(WB_PASS(atlas), volume, float2(slice - 0.5 * volume.voxels.z * row, row), at.xy);
    float2 stored = lerp(both.xy, both.zw, at.z - 0.5 - slice);
    return float2(stored.x * stored.x, stored.y);
}

// One of the four layers that have half as many voxels each way. Two fetches.
float4 wb_volume_coarse(WB_FILTERED(atlas), WbVolume volume, float3 voxel, float2 layer) {
    float3 size = 0.5 * volume.voxels;
    float3 at = clamp(0.5 * voxel, float3(0.5, 0.5, 0.5), size - 0.5);
    float slice = min(floor(at.z - 0.5), size.z - 2.0);
    float2 texel = at.xy + layer * size.xy;
    return lerp(wb_volume_tile(WB_PASS(atlas), volume, float2(slice, 2.0), texel),
                wb_volume_tile(WB_PASS(atlas), volume, float2(slice + 1.0, 2.0), texel), at.z - 0.5 - slice);
}

// The mean normal of the wing's upper side. It is shorter where the wing is thick or folded.
float3 wb_volume_upper(float4 stroke) {
    return (255.0 * stroke.xyz - 128.0) / 127.0;
}

// How much of the rays along a direction a unit of wing covers: by its face (x, signed), by its thickness (y), and in
// all (z).
float3 wb_volume_cover(float3 upper, float3 direction) {
    float2 parts = float2(dot(upper, direction), 0.6 * (1.0 - length(upper)));
    return float3(parts, length(parts) + 1e-4);
}

// The normal that a ray meets, on average.
float3 wb_volume_normal(float3 upper, float3 cover, float3 direction) {
    return -(cover.x * upper + cover.y * cover.y * direction) / (cover.z * length(float4(upper, cover.y)));
}

WbBlur wb_volume_2(WB_FILTERED(atlas), WbVolume volume, float3 origin, float3 direction, float reach, WbWindow window,
                   float jitter) {
    float3 size = volume.box_max - volume.box_min;
    float3 start = (origin - volume.box_min) / size * volume.voxels;
    float3 heading = (direction + (step(0.0, direction) - 0.5) * 1e-9) / size * volume.voxels;
    float3 to_min = -start / heading;
    float3 to_max = (volume.voxels - start) / heading;
    float3 enters = min(to_min, to_max);
    float3 leaves = max(to_min, to_max);
    float near = max(max(enters.x, enters.y), max(enters.z, 0.0));
    float far = min(min(leaves.x, leaves.y), min(leaves.z, reach));
    float stride = max(far - near, 0.0) / float(WB_VOLUME_STEPS);
    start += heading * (near + jitter * stride);
    heading *= stride;

    float2 amounts[WB_VOLUME_STEPS];
    float total = 0.0;
    for (int i = 0; i < WB_VOLUME_STEPS; ++i) {
        amounts[i] = wb_volume_amounts(WB_PASS(atlas), volume, start + heading * float(i));
        total += amounts[i].x;
    }
    float3 none = float3(0.0, 0.0, 0.0);
    WbBlur blur;
    blur.colour = blur.normal = none;
    blur.alpha = 0.0;
    if (total <= 0.0)
        return blur;

    // Each float4 is the four segments.
    float4 filled = float4(0.0, 0.0, 0.0, 0.0);
    float4 middles = filled, in_going = filled, on_right = filled;
    float2 place = float2(dot(volume.divide, float4(start, 1.0)), dot(volume.divide.xyz, heading));
    float met = 0.0;
    for (int k = 0; k < WB_VOLUME_STEPS; ++k) {
        met += amounts[k].x;
        float4 gained = saturate(4.0 * met / total - float4(0.0, 1.0, 2.0, 3.0)) - filled;
        filled += gained;
        middles += gained * float(k);
        in_going += gained * amounts[k].y;
        on_right += gained * saturate(place.x + place.y * float(k));
    }

    // How long a wing stays for each unit of coverage. A beating one passes a ray's segments in turn. A blade covers
    // all four at once and a faint wing covers little, so they stay longer, and say how much in place of a divide.
    float stay = volume.divide.w < 0.0 && length(volume.divide.xyz) == 0.0 ? -volume.divide.w : 1.5;
    float3 going_left = none, going_right = none, coming_left = none, coming_right = none;
    for (int segment = 0; segment < 4; ++segment) {
        float3 voxel = start + heading * middles.x;
        float4 going = wb_volume_coarse(WB_PASS(atlas), volume, voxel, float2(0.0, 0.0));
        float4 coming = wb_volume_coarse(WB_PASS(atlas), volume, voxel, float2(1.0, 0.0));
        float4 above = wb_volume_coarse(WB_PASS(atlas), volume, voxel, float2(0.0, 1.0));
        float4 below = wb_volume_coarse(WB_PASS(atlas), volume, voxel, float2(1.0, 1.0));
        float3 going_cover = wb_volume_cover(wb_volume_upper(going), direction);
        float3 coming_cover = wb_volume_cover(wb_volume_upper(coming), direction);

        // The colours' alphas are the same throughout: the scale of the amounts, and when the first stroke passes.
        float2 coverage = float2(in_going.x * going_cover.z, (1.0 - in_going.x) * coming_cover.z) *
                          (0.25 * total * exp2(16.0 * above.w - 4.0) * stride / length(size));
        float2 phase = below.w + float2(going.w - 0.5, coming.w);
        float2 spread = clamp(0.5 * stay * coverage, 0.02, 0.5);
        coverage *= float2(wb_exposure(window, phase.x, spread.x), wb_exposure(window, phase.y, spread.y));
        float3 going_met = coverage.x * float3(cos(WB_TAU * phase.x), sin(WB_TAU * phase.x), 1.0);
        float3 coming_met = coverage.y * float3(cos(WB_TAU * phase.y), sin(WB_TAU * phase.y), 1.0);
        going_left += (1.0 - on_right.x) * going_met;
        going_right += on_right.x * going_met;
        coming_left += (1.0 - on_right.x) * coming_met;
        coming_right += on_right.x * coming_met;

        // What a nearer wing hides, or what lies behind a ray that is always covered, does not colour it.
        float covered =
            wb_volume_coverage(going_left, going_right, window) + wb_volume_coverage(coming_left, coming_right, window);
        coverage *= max(saturate(covered) - blur.alpha, 0.0) / max(coverage.x + coverage.y, 1e-9);
        blur.alpha += coverage.x + coverage.y;
        float2 from_below = 0.5 + 0.5 * float2(going_cover.x / going_cover.z, coming_cover.x / coming_cover.z);
        blur.colour +=
            dot(coverage, 1.0 - from_below) * above.xyz * above.xyz + dot(coverage, from_below) * below.xyz * below.xyz;
        blur.normal += coverage.x * wb_volume_normal(wb_volume_upper(going), going_cover, direction) +
                       coverage.y * wb_volume_normal(wb_volume_upper(coming), coming_cover, direction);
        middles = middles.yzwx;
        in_going = in_going.yzwx;
        on_right = on_right.yzwx;
    }
    blur.colour /= max(blur.alpha, 1e-9);
    blur.normal /= max(blur.alpha, 1e-9);
    return blur;
}

// The ray is in the part's space, with a unit direction. It stops after `reach` metres, at the scene's depth.
// `jitter` is 0.5, or varies from 0 to 1 between the samples or frames that anti-aliasing averages.
// 64 fetches, or 32 where the ray meets nothing.
WbBlur wb_volume(WB_FILTERED(atlas), WbVolume volume, float3 origin, float3 direction, float reach, WbWindow window,
                 float jitter) {
#ifndef WB_NO_VERSION_1
    if (volume.steps > 0)
        return wb_volume_1(WB_PASS(atlas), volume, origin, direction, reach, window, jitter);
#endif
    return wb_volume_2(WB_PASS(atlas), volume, origin, direction, reach, window, jitter);
}

#endif
