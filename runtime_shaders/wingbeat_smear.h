#ifndef WINGBEAT_SMEAR_H
#define WINGBEAT_SMEAR_H

// A smooth smear whose copies are drawn straight into the scene. Blended copies would show a wing's hidden layers, so
// they stay opaque and take turns at the pixels, in a pattern that puts every copy next to every pixel. A resolve then
// replaces each pixel that a copy covers by the mean of those neighbours.

#include "wingbeat_common.h"
#include "wingbeat_tiers.h"

// Of the pixels in one repeat of the longest pattern, how many the blur leaves to the copies. It is more than their
// weight, since the blur is then laid over them, at a typical alpha of 0.6.
int wb_smear_shown(WbTiers tiers) {
    return int(float(WB_MOST_COPIES) * (1.0 - tiers.blur) / (1.0 - 0.6 * tiers.blur) + 0.5);
}

// The length of the pattern, and so how many pixels the resolve averages. At 1 there is nothing to resolve.
int wb_smear_taps(WbTiers tiers) {
    return wb_smear_shown(tiers) < WB_MOST_COPIES ? WB_MOST_COPIES : max(tiers.copies, 1);
}

// Draw each copy as opaque, and discard where this is false.
bool wb_smear_owns(int2 pixel, int copy, WbTiers tiers) {
    int taps = wb_smear_taps(tiers);
    int shown = min(wb_smear_shown(tiers), taps);
    // An odd pattern can go in steps of two, which leaves finer ripples for the resolve to remove.
    int turn = (1 + (taps & 1)) * (pixel.x + 2 * pixel.y) % taps;
    return turn < shown && (2 * turn + 1) * tiers.copies / max(2 * shown, 1) == copy;
}

// From a pixel to one that it averages. They are 0, 1, -1, 2, -2, 3 and -3 steps along the pattern.
int2 wb_smear_tap(int tap) {
    int along = (tap + 1) / 2;
    return int2(along & 1, along >> 1) * (2 * (tap & 1) - 1);
}

#endif
