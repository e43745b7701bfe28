#pragma once

// The frames of one clip in one encoding, whose other sizes are given.

#include "baker/vat/plan/trial.h"

namespace wingbeat {

/// 4 GiB of textures.
constexpr double most_texels = 1 << 29;

struct Outcome {
    ClipPlan plan;
    std::string obstacle; ///< Empty if the plan passes.
};

/// What `plan()` gives, or gave before for this clip in the same candidate.
Outcome recall_plan(std::string_view step, const Subject& subject, const Candidate& candidate, std::size_t clip,
                    const std::function<Outcome()>& plan);

bool within_fetches(const Trial& trial, const ClipPlan& plan);
std::string too_many_fetches(const Trial& trial, const ClipPlan& plan);

/// Where a search starts.
Timeline first_timeline(const StoredClip& clip);

/// With its frames fixed, a plan need only pass on them.
Outcome try_as_it_is(Trial& trial, ClipPlan plan);

/// The plan with the fewest frames that pass, or with the clip's fixed ones.
Outcome find_frames(Trial& trial, const ClipPlan& plan);

/// `plan`, or cubic frames of the given size where those pay.
ClipPlan with_cubic(Trial& trial, const ClipPlan& plan, BasisSize size);

} // namespace wingbeat
