#pragma once

#include "baker/sample/sample.h"
#include "baker/sample/timeline.h"

namespace wingbeat {

/// A position is origin + step * its 16-bit code.
struct Quantisation {
    glm::vec4 origin{0};
    glm::vec4 step{1};
};

struct Measurement {
    Box bounds; ///< Of every sub-step.
    PositionError error;
};

/// Gets one block's samples, whose first `rows` poses are the clip's rows from `first_row` on.
using RowSink = std::function<void(std::size_t block, const Samples&, std::uint32_t first_row, std::uint32_t rows)>;

/// Samples every sub-step of a clip, in batches, and compares it with the blend of the frames around it.
/// With a `quantisation` the frames are rounded as they will be stored; with a `sink` they are handed over.
Measurement run_frames(const Job& job, std::span<const Rig> blocks, const Timeline& timeline,
                       const std::optional<Quantisation>& quantisation = {}, const RowSink& sink = {});

} // namespace wingbeat
