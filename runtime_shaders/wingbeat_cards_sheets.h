#ifndef WINGBEAT_CARDS_SHEETS_H
#define WINGBEAT_CARDS_SHEETS_H

// What the cards of both format versions share. Include wingbeat_cards.h instead.

#include "wingbeat_blur.h"

// From the manifest.
struct WbCards {
    float3 direction_scale;
    float columns; // Of texels in one sheet. Negative in format version 2.
};

// How much of a texel's optical depth a ray meets. A soft card fades out edge-on, where its fold would show.
float wb_cards_weight(float softness, float phase, float facing, WbWindow window) {
    return lerp(1.0, smoothstep(0.0, 0.5, abs(facing)), softness) * wb_exposure(window, phase, 0.15);
}

#endif
