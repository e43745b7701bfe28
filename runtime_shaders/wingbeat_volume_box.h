#ifndef WINGBEAT_VOLUME_BOX_H
#define WINGBEAT_VOLUME_BOX_H

// What the volumes of both format versions share. Include wingbeat_volume.h instead.

#include "wingbeat_blur.h"

// From the manifest.
struct WbVolume {
    float3 box_min;
    float3 box_max;
    float3 voxels;
    int steps; // Negative in format version 2.
    float4 divide;
};

// A wing is in one place at a time, so coverage adds up. But two wings in step cover a ray at the same time.
// `a` and `b` are what a ray met of one stroke on each side of the divide: the summed e^(i phase) (xy) and coverage
// (z).
float wb_volume_coverage(float3 a, float3 b, WbWindow window) {
    float apart = abs(WB_ATAN2(a.x * b.y - a.y * b.x, dot(a.xy, b.xy) + 1e-12)) / WB_TAU;
    return a.z + b.z - clamp(0.5 * (a.z + b.z) - apart / min(window.width, 1.0), 0.0, min(min(a.z, b.z), 1.0));
}

#endif
