#pragma once

#include "baker/preview/instants.h"

namespace wingbeat {

struct PartReport {
    std::vector<TierReport> tiers;
    float volume_handover = 0;
    float cards_handover = 0;
};

std::size_t vertices_of(std::span<const BakedMesh> meshes, const BlurPart& part);

/// A tier's picture at each shutter, from the shortest up, and its fragments at the one that is reported.
struct Exposures {
    std::vector<Pixels> pictures;
    Pixels fragments;
};

/// For each tier, those of each shot.
using TierPictures = std::map<Tier, std::vector<Exposures>>;

// All of these are of the one blur part of a stage's bake.

/// From directions that no fit used.
std::vector<Shot> choose_measuring_shots(Stage& stage);

/// The reference and the smear.
TierPictures draw_posed_tiers(Stage& stage, std::span<const Shot> shots, const Poser& poser,
                              const std::function<void(double)>& on_progress);

/// The volume and the cards, if it has them. The stage needs no meshes.
TierPictures draw_baked_tiers(Stage& stage, std::span<const Shot> shots);

/// Compares each tier with the reference. `vertices` are those to report, as the stage holds only a stand-in.
PartReport report_tiers(const BlurPart& part, const TierPictures& pictures, std::size_t vertices);

} // namespace wingbeat
