#ifndef WINGBEAT_GRAPH_INCLUDED
#define WINGBEAT_GRAPH_INCLUDED

// For Shader Graph's Custom Function nodes, in single precision. Vectors are in object space.

#include "Wingbeat.hlsl"

// The vertex now, and how far it has come since the last frame. `Lookup` is UV3.
void WingbeatVertex_float(UnityTexture2D Animation, UnityTexture2D Clips, float4 Play, float Scripted, float3 Position,
                          float3 Normal, float3 Tangent, float2 Lookup, out float3 PlayedPosition,
                          out float3 PlayedNormal, out float3 PlayedTangent, out float3 Motion) {
    WbClip baked = WingbeatClip(Clips.tex, Play);
    WbVertex mesh;
    mesh.position = Position;
    mesh.normal = Normal;
    mesh.tangent = float4(Tangent, 1.0);
    WbVertex played = wb_vertex(Animation.tex, baked, mesh, Lookup, WingbeatTime(baked, Play, Scripted, 0.0));
    PlayedPosition = played.position;
    PlayedNormal = played.normal;
    PlayedTangent = played.tangent.xyz;
    Motion =
        played.position - wb_position(Animation.tex, baked, Position, Lookup, WingbeatTime(baked, Play, Scripted, 1.0));
}

// The same for a bake of wind, in any form. `Colour` is the vertex colour.
void WingbeatWind_float(UnityTexture2D Animation, UnityTexture2D Clips, float4 Foliage0, float4 Foliage1,
                        float4 Foliage2, float4 Foliage3, float4 Foliage4, float DisableDistance, float3 Position,
                        float3 Normal, float3 Tangent, float2 Lookup, float4 Colour, out float3 PlayedPosition,
                        out float3 PlayedNormal, out float3 PlayedTangent, out float3 Motion) {
    WbClip baked = WingbeatClip(Clips.tex, float4(0.0, 0.0, 1.0, 0.0));
    WbFoliage foliage = wb_foliage(Foliage0, Foliage1, Foliage2, Foliage3, Foliage4);
    WbVertex mesh;
    mesh.position = Position;
    mesh.normal = Normal;
    mesh.tangent = float4(Tangent, 1.0);
    WbBreeze now = WingbeatBreeze(foliage, UNITY_MATRIX_M, _WorldSpaceCameraPos, DisableDistance, 0.0);
    WbBreeze before = WingbeatBreeze(foliage, UNITY_MATRIX_M, _WorldSpaceCameraPos, DisableDistance, 1.0);
    WbVertex played = wb_wind(Animation.tex, baked, foliage, now, mesh, Lookup, Colour, WingbeatClock(0.0));
    PlayedPosition = played.position;
    PlayedNormal = played.normal;
    PlayedTangent = played.tangent.xyz;
    Motion = played.position -
             wb_wind(Animation.tex, baked, foliage, before, mesh, Lookup, Colour, WingbeatClock(1.0)).position;
}

// An alpha to clip by, which makes the smear and the fade to the blur. `Pixel` is the screen position in pixels.
void WingbeatSmear_float(float2 Pixel, float4 Tier, out float Alpha) {
    Alpha = WingbeatKeeps(Pixel, Tier) ? 1.0 : 0.0;
}

#endif
