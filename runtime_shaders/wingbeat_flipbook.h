#ifndef WINGBEAT_FLIPBOOK_H
#define WINGBEAT_FLIPBOOK_H

// The flipbook: the blurred model as sprites. Draw a square `size` metres wide at its `centre`, facing the eye with
// +Y up. Sample the atlas as sRGB with linear filtering.

#include "wingbeat_common.h"

// From the flipbook's JSON file.
struct WbFlipbook {
    int views; // Around +Y, from +Z toward +X.
    int rings; // Of views, from below to above.
    int frames;
    int loop;
    int columns; // Of sprites in the atlas.
    int rows;
    float duration;
};

float4 wb_flipbook_sprite(WB_FILTERED(atlas), WbFlipbook book, int ring, int view, int frame, float2 uv) {
    int sprite = (ring * book.views + view % book.views) * book.frames + frame;
    float2 cell = float2(float(sprite % book.columns), float(sprite / book.columns));
    float4 texel = WB_SAMPLE(atlas, (cell + saturate(uv)) / float2(float(book.columns), float(book.rows)));
    return float4(texel.xyz * texel.w, texel.w);
}

// Premultiplied colour and alpha, blended between two views and two frames. `to_eye` is in the model's space, and
// `uv` runs from the square's top left. Four fetches.
float4 wb_flipbook(WB_FILTERED(atlas), WbFlipbook book, float3 to_eye, float time, float2 uv) {
    float around = frac(WB_ATAN2(to_eye.x, to_eye.z + 1e-9) / WB_TAU + 1.0) * float(book.views);
    float height = 0.5 + 2.0 * WB_ATAN2(to_eye.y, length(to_eye.xz) + 1e-9) / WB_TAU;
    int ring = min(int(height * float(book.rings)), book.rings - 1);

    float progress = time / max(book.duration, 1e-9);
    float at = book.loop != 0 ? frac(progress) * float(book.frames) : saturate(progress) * float(book.frames - 1);
    int view = int(around);
    int frame = min(int(at), book.frames - 1);
    int next = (frame + 1) % book.frames;
    return lerp(lerp(wb_flipbook_sprite(WB_PASS(atlas), book, ring, view, frame, uv),
                     wb_flipbook_sprite(WB_PASS(atlas), book, ring, view, next, uv), at - float(frame)),
                lerp(wb_flipbook_sprite(WB_PASS(atlas), book, ring, view + 1, frame, uv),
                     wb_flipbook_sprite(WB_PASS(atlas), book, ring, view + 1, next, uv), at - float(frame)),
                around - float(view));
}

#endif
