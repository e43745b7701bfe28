#pragma once

// Whether two clips beat alike, so that one blur serves both.

#include "baker/blur/find/beats.h"

#include <optional>

namespace wingbeat {

/// A beat's motion, apart from how fast and how often its clip plays it.
struct BeatMotion {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> triangles; ///< Mesh and triangle, in order.
    bool spins = false;
    int repeats = 1;
    std::vector<Rigid> track; ///< See steady_track().

    /// Some of its vertices at even phases of a cycle. The first is seen from the body, in several cycles of the clip;
    /// the second is their mean as seen from the track, so it holds any bob at the beat's own rate.
    std::vector<glm::dvec3> from_body, from_track;

    /// How far the body strays from its track in no step with the beat, over the beat's sweep.
    double unsteadiness = 0;
};

BeatMotion trace_beat(const Job& job, const Clip& clip, const Beat& beat);

/// If the beats are the same to about a voxel, from the space of the first one's track to that of the second's.
std::optional<Rigid> match_beats(const BeatMotion& first, const BeatMotion& second, double voxel);

} // namespace wingbeat
