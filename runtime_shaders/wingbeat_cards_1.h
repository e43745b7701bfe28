#ifndef WINGBEAT_CARDS_1_H
#define WINGBEAT_CARDS_1_H

// The cards of format version 1: fifty sheets of halves. Include wingbeat_cards.h instead.

#include "wingbeat_cards_sheets.h"

// Which sheet holds the four directions around a ray's, and their weights.
struct WbLobes {
    float sheet;
    float4 weights;
};

// Directions are points on a cube, four cells to an edge. Opposite ones are the same.
WbLobes wb_cards_lobes(WbCards cards, float3 direction) {
    float3 d = direction / cards.direction_scale;
    float3 size = abs(d);
    float face = size.x >= max(size.y, size.z) ? 0.0 : (size.y >= size.z ? 1.0 : 2.0);
    d = face == 0.0 ? d : (face == 1.0 ? d.yzx : d.zxy);
    float2 at = 2.0 + 2.0 * d.yz / d.x;
    float2 cell = clamp(floor(at), 0.0, 3.0);
    float2 share = at - cell;

    WbLobes lobes;
    lobes.sheet = 16.0 * face + 4.0 * cell.y + cell.x;
    lobes.weights =
        float4(1.0 - share.x, share.x, 1.0 - share.x, share.x) * float4(1.0 - share.y, 1.0 - share.y, share.y, share.y);
    return lobes;
}

float4 wb_cards_sheet(WB_FILTERED(atlas), float2 place, float sheet) {
    float row = floor((sheet + 0.5) / 10.0);
    return WB_FILTER(atlas, (place + float2(sheet - 10.0 * row, row)) * float2(0.1, 0.2));
}

// `normal` and `direction` are unit vectors in the part's space. Three fetches.
WbBlur wb_cards_1(WB_FILTERED(atlas), WbCards cards, float2 place, float3 normal, float3 direction, WbWindow window) {
    WbLobes lobes = wb_cards_lobes(cards, direction);
    float depth = dot(wb_cards_sheet(WB_PASS(atlas), place, lobes.sheet), lobes.weights);
    float4 paint = wb_cards_sheet(WB_PASS(atlas), place, 48.0);
    float4 wing = wb_cards_sheet(WB_PASS(atlas), place, 49.0);

    WbBlur blur;
    blur.colour = paint.xyz;
    blur.alpha = 1.0 - exp(-depth * wb_cards_weight(paint.w, wing.w, dot(normal, direction), window));
    blur.normal = -0.75 * wing.xyz * clamp(3.0 * dot(wing.xyz, direction), -1.0, 1.0) - 0.2 * direction;
    return blur;
}

#endif
