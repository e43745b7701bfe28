#ifndef WINGBEAT_TIERS_H
#define WINGBEAT_TIERS_H

// Which tiers to draw, and the times of the smear's copies. It holds only scalars, so that the code that issues
// the draws can include it as C++ too: define WB_CPP.

#ifdef WB_CPP
#define WB_SHARED inline
#else
#define WB_SHARED
#endif

// With the volume or the cards beside them, a part's vertices are drawn less than eight times.
#define WB_MOST_COPIES 7

struct WbTiers {
    int copies; // Of the mesh: 1 is the sharp mesh, more is the smear, and 0 is neither.
    float blur; // The weight of the volume or the cards. The copies share the rest.
};

WB_SHARED float wb_ramp(float from, float to, float value) {
    float share = (value - from) / (to - from);
    share = share < 0.0f ? 0.0f : (share > 1.0f ? 1.0f : share);
    return share * share * (3.0f - 2.0f * share);
}

// The shutter that wb_tiers() takes, in seconds of clip time. A clip that plays once stands still beyond its ends, and
// `overrun` is how far beyond them it is: 0 or less while it plays.
WB_SHARED float wb_moving_shutter(float shutter, float overrun) {
    float moving = overrun > 0.0f ? shutter - 2.0f * overrun : shutter;
    return moving > 0.0f ? moving : 0.0f;
}

// The scale that wb_tiers() takes. `zoom` is the pixels that one of the model's metres covers from one unit away, and
// `range` is from the eye to the nearest point of the clip's bounds. For an orthographic camera, `range` is 1.
WB_SHARED float wb_pixels_per_metre(float zoom, float range) {
    return zoom / (range > 0.001f ? range : 0.001f);
}

// `shutter` is in seconds of clip time. `speed`, `sweep` and `handover` are the part's, from the manifest.
WB_SHARED WbTiers wb_tiers(float shutter, float pixels_per_metre, float speed, float sweep, float handover) {
    float travel = pixels_per_metre * (speed * shutter < sweep ? speed * shutter : sweep);
    WbTiers tiers;
    tiers.blur = wb_ramp(0.5f * handover, handover, shutter) * wb_ramp(1.0f, 3.0f, travel);
    // One copy for each pixel travelled, so that gaining one changes next to nothing.
    tiers.copies = tiers.blur >= 1.0f ? 0 : (travel < float(WB_MOST_COPIES) ? 1 + int(travel) : WB_MOST_COPIES);
    return tiers;
}

// The time at which to draw one copy. `cycle` is the part's period divided by its repeats. `jitter` is 0.5, or varies
// from 0 to 1 between the samples or frames that anti-aliasing averages, which melts the copies together.
WB_SHARED float wb_smear_time(float time, float shutter, float cycle, int copy, int copies, float jitter) {
    return time + (shutter < cycle ? shutter : cycle) * ((float(copy) + jitter) / float(copies) - 0.5f);
}

// For averaging the copies with no target of their own: draw them as opaque, and discard where this is false.
WB_SHARED bool wb_smear_keeps(int pixel_x, int pixel_y, int copy, WbTiers tiers) {
    float noise = 0.7548777f * float(pixel_x) + 0.5698403f * float(pixel_y);
    return int((noise - float(int(noise))) / (1.0001f - tiers.blur) * float(tiers.copies)) == copy;
}

#endif
