// Runs the forward pass on one pixel, whose maps give the place at which they are read.
#include "../surface.hlsl"
#define SAMPLE_TEXTURE2D(name, with, uv) float4(uv, 0.75, 0.5)
#define _SURFACE_TYPE_TRANSPARENT
#define discard
#include "adapter.inc"

void run(uint index) {
    _BaseMap_ST = _BumpMap_ST = _MetallicRoughnessMap_ST = _OcclusionMap_ST = float4(1, 1, 0, 0);
    _BaseMapTurn = _BumpMapTurn = _MetallicRoughnessMapTurn = float4(0, 0, 0, 0);
    _OcclusionMapTurn = float4(0, 0, 1, 0);
    _EmissionMap_ST = float4(2, 3, 0.1, 0);
    _EmissionMapTurn = float4(0.5, -1, 0, 0);
    _Metallic = _Roughness = _OcclusionStrength = _EmissionStrength = _BumpScale = factors.x;
    _EmissionColor = factors;
    _BumpPlain = 1;
    _Unlit = 0;
    Varyings input = (Varyings)0;
    input.colour = factors;
    input.uv = float2(0.2, 0.4);
    input.secondUv = float2(0.9, 0.6);
    input.normalWS = float3(0, 0, 1);
    input.tangentWS = float4(1, 0, 0, 1);
    float alpha = ForwardFragment(input, true).a;
    answers[0] = float4(shaded.albedo, alpha);
    answers[1] = float4(shaded.metallic, shaded.smoothness, shaded.occlusion, 0);
    answers[2] = float4(shaded.emission, 0);
    answers[3] = float4(SurfaceNormal(input, true), 0);
}

KERNEL(run)
