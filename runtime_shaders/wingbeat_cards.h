#ifndef WINGBEAT_CARDS_H
#define WINGBEAT_CARDS_H

// The cards: the cheap blur. Draw their mesh at the part's anchor, with back faces culled, the depth tested but not
// written, and ordinary alpha blending, in the mesh's own order. Sample their texture with linear filtering.
// Define WB_NO_VERSION_1 to leave out the code for the older format.

#include "wingbeat_cards_sheets.h"
#ifndef WB_NO_VERSION_1
#include "wingbeat_cards_1.h"
#endif

// From a vertex's first two UV sets to its place within a sheet.
float2 wb_cards_place(WbCards cards, float2 uv, float2 rows) {
    return float2((0.5 + uv.x * (abs(cards.columns) - 1.0)) / abs(cards.columns), rows.x + rows.y * uv.y);
}

// Directions lie on four rings about Z, from the equator to the pole, and opposite ones are the same. This is a
// direction's longitude in turns (x), and its latitude in rings (y).
float2 wb_cards_bearing(WbCards cards, float3 direction) {
    float3 d = (direction.z < 0.0 ? -direction : direction) / cards.direction_scale;
    return float2(WB_ATAN2(d.y, d.x + 1e-9) / WB_TAU, min(WB_ATAN2(d.z, length(d.xy)) * 12.0 / WB_TAU, 2.999));
}

// A sheet holds three neighbouring directions of a ring. This is the sheet (x), and from 0 to 2 the place among them
// (y).
float2 wb_cards_on_ring(float ring, float longitude) {
    // The ring's first sheet, how many it has, and how often a turn goes through them.
    float3 sheets = ring < 0.5 ? float3(0.0, 4.0, 2.0)
                               : (ring < 1.5 ? float3(4.0, 7.0, 1.0)
                                             : (ring < 2.5 ? float3(11.0, 5.0, 1.0) : float3(16.0, 0.0, 0.0)));
    float along = min(frac(longitude * sheets.z), 0.9999) * sheets.y;
    return float2(sheets.x + floor(along), 2.0 * frac(along));
}

float4 wb_cards_read(WB_FILTERED(atlas), float2 place, float sheet) {
    float row = floor((sheet + 0.5) / 6.0);
    return WB_SAMPLE(atlas, (place + float2(sheet - 6.0 * row, row)) / float2(6.0, 3.0));
}

float wb_cards_depth(float3 roots, float along) {
    return 3.0 * dot(roots * roots, max(1.0 - abs(along - float3(0.0, 1.0, 2.0)), 0.0));
}

// Only the proportions of `direction_scale` turn a direction, so its length is free. It is a half for wings, whose
// cards are soft, and for a rotor the cycles that U spans.
float wb_cards_softness(WbCards cards) {
    return step(length(cards.direction_scale), 0.75);
}

// A wing's paint sheet has a quarter for each of four slants of the ray along Z, where it is wide enough.
bool wb_cards_slanted(WbCards cards) {
    return cards.columns <= -48.0 && wb_cards_softness(cards) > 0.0;
}

// Where the paint is read: in which half (x), and from 0 to 1 across it (y). A wing has a half for each stroke, and its
// tubes' end caps are painted as they lie. Between them a point of the wing keeps its colour, so that stretch is free
// to hold how the colour changes from one side of the wing to the other. `facing` is the ray along the upper normal.
float2 wb_cards_paint(float u, float facing, float softness) {
    float side = 0.5 - 0.5 * sign(facing) * sqrt(abs(facing));
    float stroke = step(0.5, softness > 0.0 ? u : side);
    float along = 2.0 * (softness > 0.0 ? u : side) - stroke;
    float free_of_caps = softness * smoothstep(0.15, 0.33, min(along, 1.0 - along));
    return float2(stroke, lerp(along, lerp(0.33, 0.67, side), free_of_caps));
}

// The root of the colour, and the phase at a U of 0.
float4 wb_cards_read_paint(WB_FILTERED(atlas), WbCards cards, float2 paint, float row, float slant) {
    float parts = wb_cards_slanted(cards) ? 2.0 : 1.0;
    float texel = -parts / cards.columns;
    float2 at = float2(0.5 * (paint.x + texel) + paint.y * (0.5 - texel), row);
    if (parts < 2.0)
        return wb_cards_read(WB_PASS(atlas), at, 17.0);
    // The quarters go round clockwise from the top left, the lower ones upside down, so that rows meet their like.
    float quarter = min(1.5 + 1.5 * slant, 2.999);
    float2 two = floor(quarter) + float2(0.0, 1.0);
    float2 across = 0.5 * (at.x + step(abs(two - 1.5), float2(1.0, 1.0)));
    float2 down = abs(step(1.5, two) - 0.5 * row);
    return lerp(wb_cards_read(WB_PASS(atlas), float2(across.x, down.x), 17.0),
                wb_cards_read(WB_PASS(atlas), float2(across.y, down.y), 17.0), frac(quarter));
}

WbBlur wb_cards_2(WB_FILTERED(atlas), WbCards cards, float2 place, float3 normal, float3 direction, WbWindow window) {
    float2 bearing = wb_cards_bearing(cards, direction);
    float ring = floor(bearing.y);
    float2 low = wb_cards_on_ring(ring, bearing.x);
    float2 high = wb_cards_on_ring(ring + 1.0, bearing.x);
    float4 below = wb_cards_read(WB_PASS(atlas), place, low.x);
    float4 above = wb_cards_read(WB_PASS(atlas), place, high.x);
    float depth = lerp(wb_cards_depth(below.xyz, low.y), wb_cards_depth(above.xyz, high.y), bearing.y - ring);

    // The rings' alphas take turns to hold the longitude, from +Y, and the height of the wing's normal.
    float2 angles = (255.0 * (ring == 1.0 ? float2(above.w, below.w) : float2(below.w, above.w)) - 128.0) / 127.0;
    float3 upper = float3(
        float2(-sin(WB_TAU * angles.x), cos(WB_TAU * angles.x)) * sqrt(saturate(1.0 - angles.y * angles.y)), angles.y);

    float softness = wb_cards_softness(cards);
    float u = (place.x * cards.columns + 0.5) / (cards.columns + 1.0);
    float4 paint = wb_cards_read_paint(WB_PASS(atlas), cards, wb_cards_paint(u, dot(upper, direction), softness),
                                       place.y, direction.z);
    float phase = paint.w + u * floor(length(cards.direction_scale) + 0.75);

    WbBlur blur;
    blur.colour = paint.xyz * paint.xyz;
    blur.alpha = 1.0 - exp(-depth * wb_cards_weight(softness, phase, dot(normal, direction), window));
    float square_on = clamp(2.5 * dot(upper, direction), -1.0, 1.0);
    blur.normal = -0.88 * upper * square_on - (0.47 - 0.4 * abs(square_on)) * direction;
    return blur;
}

// `normal` and `direction` are unit vectors in the part's space. Three fetches, or four with slanted paint.
WbBlur wb_cards(WB_FILTERED(atlas), WbCards cards, float2 place, float3 normal, float3 direction, WbWindow window) {
#ifndef WB_NO_VERSION_1
    if (cards.columns > 0.0)
        return wb_cards_1(WB_PASS(atlas), cards, place, normal, direction, window);
#endif
    return wb_cards_2(WB_PASS(atlas), cards, place, normal, direction, window);
}

// Makes the blur shimmer. Pass `uv + pan` to wb_cards_place(), and multiply the alpha by `gain`.
struct WbShimmer {
    float2 pan;
    float gain;
};

// Three waves run along U, which follows the stroke. They average to nothing, and an `amount` of 0 turns them off.
// `time` is in seconds on the clock, and the pattern repeats every 10.
WbShimmer wb_cards_shimmer(float2 uv, float time, float amount) {
    float3 waves =
        sin(WB_TAU * (float3(5.0, 11.0, 17.0) * uv.x + float3(0.3, -0.7, 1.1) * uv.y - float3(3.1, 7.3, 12.7) * time));
    WbShimmer shimmer;
    shimmer.pan = float2(0.04 * amount * waves.x * uv.x * (1.0 - uv.x), 0.0);
    shimmer.gain = 1.0 + amount * dot(waves, float3(0.4, 0.35, 0.25));
    return shimmer;
}

#endif
