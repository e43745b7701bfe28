// Runs the wind and the ribbons of Wingbeat.ush on points, as the Custom nodes call them.
#include "../effects.hlsl"
#include "adapter.inc"

#define PICTURE(number, name) \
    [[vk::binding(number)]] Texture2D<float4> name; \
    [[vk::binding(number)]] SamplerState name##_sampler

[[vk::binding(1)]] Texture2D<float4> data;
PICTURE(2, wave);
PICTURE(3, pattern);
PICTURE(4, fade);
PICTURE(5, bloom);

float3 blown(uint at, float2 seconds, inout float3 normal) {
    WbFoliage foliage = WB_FOLIAGE(own);
    WbBreeze breeze = WingbeatBreeze(foliage, blow, gusts, to_world[3].xyz, to_world[0].xyz, to_world[1].xyz,
                                     to_world[2].xyz, viewpoint.xyz, viewpoint.w);
    float3 position = points[at].xyz;
#ifdef COLOURS
    return position + WingbeatWindColours(foliage, breeze, position, points[at + 5], seconds, normal);
#else
    WbClip baked = WB_CLIP(numbers, 6);
    return position + WingbeatWind(data, baked, foliage, breeze, position, points[at + 3].zw, seconds, normal);
#endif
}

void run(uint index) {
    uint at = 6 * index;
    float3 normal = points[at + 1].xyz;
    float4 unset = float4(0.0, 0.0, 0.0, 0.0);
    float2 seconds = WingbeatClock(now.x + now.y, unset, 0.0);
#ifdef RIBBONS
    WbClip baked = WB_CLIP(numbers, 6);
    WbRibbons ribbons = wb_ribbons(own[0], own[1]);
    float4 uvs = points[at + 3], more_uvs = points[at + 4];
    float time = WingbeatTime(baked, float4(0.0, 1.0, 0.0, 0.0), now.x + now.y, unset, 0.0);
    float3 position = points[at].xyz;
    position += WingbeatRibbon(data, baked, ribbons, position, uvs.zw, more_uvs.z,
                               mul(of_columns(to_model), float4(velocity.xyz, 0.0)).xyz, time, normal);
    float4 panned = wb_ribbon_uvs(ribbons, uvs.xy, seconds, 0.0);
    float3 glow = WingbeatGlow(ribbons, WB_SAMPLE(wave, panned.xy), WB_SAMPLE(pattern, panned.zw),
                               WB_SAMPLE(fade, more_uvs.xy), WB_SAMPLE(bloom, more_uvs.xy), points[at + 5], normal,
                               normalize(viewpoint.xyz - position));
    points[at + 3] = float4(glow, 0.0);
#else
    float3 normal_before = normal;
    points[at + 2] = float4(blown(at, WingbeatClock(0.0, float4(now.xyz, 1.0), 1.0), normal_before), 1.0);
    float3 position = blown(at, seconds, normal);
#endif
    points[at] = float4(position, 1.0);
    points[at + 1] = float4(normal, 0.0);
}

KERNEL(run)
