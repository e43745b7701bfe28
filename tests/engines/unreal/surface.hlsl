// Runs the maps' functions of Wingbeat.ush on a surface that faces +Z.
#include "../surface.hlsl"
#include "adapter.inc"

// `across` and `down` are the screen's axes on the surface. The place is its X and Y times `tiling`.
float4 bumped(float2 across, float2 down, float2 tiling) {
    return float4(WingbeatBump(float3(0.9, 0.7, 1), factors.x, float3(0, 0, 2), float3(across, 0), float3(down, 0),
                               tiling * across, tiling * down), 0);
}

void run(uint index) {
    answers[0] = bumped(float2(1, 0), float2(0, 1), float2(1, 1));
    answers[1] = bumped(float2(0.02, 0.03), float2(0.05, -0.01), float2(0.001, 0.004));
    answers[2] = bumped(float2(1, 0), float2(0, 1), float2(-1, 1));
    float2 first = float2(0.2, 0.4), second = float2(0.9, 0.6);
    answers[3] = float4(WingbeatMapPlace(first, second, float4(2, 0.5, 0.1, 1), float3(-1, 3, 0)),
                        WingbeatMapPlace(first, second, float4(1, 0, 0, 0), float3(0, 1, 0)));
}

KERNEL(run)
