// Runs the URP passes of a plant or of ribbons on points.
#include "../effects.hlsl"
#define WINGBEAT_MOTION_PASS
#ifdef COLOURS
#define _WB_WIND_COLOURS
#else
#define _WB_WIND
#endif
#include "adapter.inc"

void run(uint index) {
    uint at = 6 * index;
    UNITY_MATRIX_M = of_columns(to_world);
    UNITY_MATRIX_I_M = of_columns(to_model);
    _WorldSpaceCameraPos = viewpoint.xyz;
    _WingbeatClock = now;
    _WbScripted = 0.0;
    _WbCrossfade = float4(0.0, 0.0, 0.0, 0.0);
    _WbPlay = float4(1.0, 0.0, 1.0, 0.0);
    _BaseColor = float4(1.0, 1.0, 1.0, 1.0);
    Attributes input = (Attributes)0;
    input.position = points[at].xyz;
    input.normal = points[at + 1].xyz;
    input.uv = points[at + 3].xy;
    input.lookup = points[at + 3].zw;
    input.colour = points[at + 5];
#ifdef RIBBONS
    input.along = points[at + 4].xy;
    input.freedom = points[at + 4].zw;
    _WbRibbons0 = own[0];
    _WbRibbons1 = own[1];
    _WbVelocity = velocity;
    Varyings output = RibbonVertex(input);
    points[at + 3] = RibbonFragment(output);
#else
    input.tangent = points[at + 2];
    _WbFoliage0 = own[0];
    _WbFoliage1 = own[1];
    _WbFoliage2 = own[2];
    _WbFoliage3 = own[3];
    _WbFoliage4 = own[4];
    _WingbeatWind = _WingbeatWindBefore = blow;
    _WingbeatGusts = _WingbeatGustsBefore = gusts;
    _WbDisableDistance = viewpoint.w;
    Varyings output = Played(input);
    points[at + 2] = output.beforeCS;
    points[at + 3] = output.colour;
#endif
    points[at] = output.positionCS;
    points[at + 1] = float4(output.normalWS, 0.0);
}

KERNEL(run)
