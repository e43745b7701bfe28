// What surface_test.cpp gives a kernel.
#include "tests/shaders/kernel.hlsli"
#undef WB_HLSL

[[vk::binding(0)]] cbuffer Parameters { float4 factors; };
static float4 numbers[12]; // No clip is played.
[[vk::binding(1)]] RWStructuredBuffer<float4> answers;
