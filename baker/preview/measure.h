#pragma once

#include "baker/preview/instants.h"

namespace wingbeat {

struct PartReport {
    std::vector<TierReport> tiers;
    float volume_handover = 0;
    float cards_handover = 0;
};

std::size_t vertices_of(const Bake& bake, const BlurPart& part);

/// Draws the one blur part of a stage in each tier and as the reference, from directions that no fit used, and compares
/// them. `vertices` are those to report, as the stage holds only a stand-in.
PartReport measure_part(Stage& stage, const Poser& poser, std::size_t vertices,
                        const std::function<void(double)>& on_progress);

} // namespace wingbeat
