#pragma once

#include "baker/scene/deform/motion_bounds.h"
#include "baker/vat/encode/path.h"
#include "baker/vat/goals.h"

namespace wingbeat {

/// A clip, less what need not be stored for each vertex: its travel, and all of its repeats but one.
struct StoredClip {
    const Clip* source = nullptr;
    Accuracy accuracy;
    double diagonal = 0;
    Clip clip;
    std::uint32_t fixed_frames = 0; ///< 0 if they are to be searched for.
    FrameBlend blend = FrameBlend::linear;
    Path travel; ///< Empty if it stays in place.
    std::uint32_t travel_frames = 0;
    std::uint32_t motion_frames = 0; ///< 0 if the motion texture takes the animation's own.
    double lost = 0;                 ///< The metres of error that leaving those out costs.

    double limit() const { return accuracy.max_error.metres(diagonal); }
    Timeline travel_timeline() const { return {source, travel_frames, blend}; }
    int travel_fetches() const { return !travel ? 0 : (blend == FrameBlend::step ? 2 : 4); }
};

/// In dense mode or with fixed frames nothing repeats, and travel is only taken out where precision demands it.
/// Fails with Fault::limit if a fixed frame rate gives too many frames.
StoredClip store_clip(const Scene& scene, const MotionBounds& extents, const Clip& clip, const Accuracy& accuracy,
                      double diagonal, const VatOptions& options);

} // namespace wingbeat
