// Runs Wingbeat.ush on points, as the Custom nodes call it.
#include "../parameters.hlsl"
#include "adapter.inc"

[[vk::binding(1)]] Texture2D<float4> data;
[[vk::binding(2)]] Texture2D<float4> atlas;
[[vk::binding(2)]] SamplerState atlas_sampler;

void run(uint index) {
    uint at = 4 * index;
    WbClip baked = WB_CLIP(numbers, 6);
    float3 position = points[at].xyz, normal = points[at + 1].xyz, tangent = points[at + 2].xyz;
    float4 uvs = points[at + 3];
    // Game time gives this frame, and the Clock parameter the one before.
    float time = WingbeatTime(baked, playing, now.x + now.y, float4(0.0, 0.0, 0.0, 0.0), 0.0);
#ifdef MESH
    points[at] = float4(position + WingbeatOffset(data, baked, position, uvs.zw, time, normal, tangent), 1.0);
    points[at + 1] = float4(normal, 0.0);
    float before = WingbeatTime(baked, playing, 0.0, float4(now.xyz, 1.0), 1.0);
    points[at + 2] = float4(position + WingbeatOffset(data, baked, position, uvs.zw, before, normal, tangent), 1.0);
    float3 faded = WingbeatCrossfade(data, baked, time, baked, 0.4 * baked.duration, 0.3, position, uvs.zw, normal);
    points[at + 3] = float4(position + faded, 1.0);
#else
    WbAnchor anchor = WingbeatAnchor(data, baked, part_numbers, time);
    float shutter = WingbeatShutter(baked, playing, time);
    float3 facing;
#ifdef VOLUME
    float3 here = wb_to_model(anchor, WingbeatCorner(position, box_low.xyz, box_high.xyz));
    float4 blur = WingbeatVolume(WB_PASS(atlas), anchor, part_numbers, box_low.xyz, box_high.xyz, grid, division, time,
                                 shutter, viewpoint.xyz, here, 100.0, facing);
#else
    float3 here = wb_to_model(anchor, position);
    float4 blur = WingbeatCards(WB_PASS(atlas), anchor, part_numbers, sheets, time, shutter, viewpoint.xyz, here,
                                uvs.xy, uvs.zw, normal, facing);
#endif
    points[at] = float4(here, blur.a);
    points[at + 1] = blur * blur.a;
#endif
}

KERNEL(run)
