// As effects.glsl.
#include "tests/shaders/kernel.hlsli"
#undef WB_HLSL

[[vk::binding(0)]] cbuffer Parameters {
    float4 numbers[12], own[5];
    float4 now, blow, gusts, viewpoint, velocity;
    float4 to_world[4], to_model[4];
};
[[vk::binding(6)]] RWStructuredBuffer<float4> points;

float4x4 of_columns(float4 columns[4]) {
    return transpose(float4x4(columns[0], columns[1], columns[2], columns[3]));
}
