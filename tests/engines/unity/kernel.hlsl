// Runs the URP passes on points.
#include "../parameters.hlsl"
#define WINGBEAT_MOTION_PASS
#include "adapter.inc"

void run(uint index) {
    uint at = 4 * index;
    _WingbeatClock = now;
    _WbScripted = 0.0;
    _WbCrossfade = float4(0.0, 0.0, 0.0, 0.0);
    _WbPlay = float4(1.0, playing.xyz);
    _WbTier = float4(0.0, 0.0, 1.0, playing.w * playing.y);
    _WorldSpaceCameraPos = viewpoint.xyz;
    Attributes input = (Attributes)0;
    input.position = points[at].xyz;
    input.normal = points[at + 1].xyz;
    input.uv = points[at + 3].xy;
#ifdef MESH
    input.tangent = points[at + 2];
    input.lookup = points[at + 3].zw;
    Varyings output = Played(input);
    points[at] = output.nowCS;
    points[at + 1] = float4(output.normalWS, 0.0);
    points[at + 2] = output.beforeCS;
    _WbFrom = float4(1.0, 0.4, 0.0, 0.0);
    _WbCrossfade = float4(0.3, 0.0, 0.0, 0.0);
    points[at + 3] = Played(input).nowCS;
#else
    input.rows = points[at + 3].zw;
    _WbPart = part_numbers;
    _WbCards = sheets;
    _WbShimmer = 0.0;
    _WbVoxels = grid;
    _WbBoxMin = box_low;
    _WbBoxMax = box_high;
    _WbDivide = division;
#ifdef VOLUME
    Varyings output = VolumeVertex(input);
    float4 colour = VolumeFragment(output);
#else
    Varyings output = CardsVertex(input);
    float4 colour = CardsFragment(output);
#endif
    points[at] = float4(output.positionWS, colour.a);
    points[at + 1] = colour;
#endif
}

KERNEL(run)
