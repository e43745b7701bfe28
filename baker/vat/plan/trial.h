#pragma once

// Encodes a few vertices as a page of their own, and plays them back.

#include "baker/vat/plan/candidate.h"
#include "baker/vat/prove/measure.h"

namespace wingbeat {

struct Trial {
    const Subject& subject;
    const Candidate& candidate;
    const StoredClip& clip;
    VertexIds slots;
    VertexBlocks vertices;
    double metres = 0;               ///< The limits.
    double degrees = 0;              ///< 0 if normals are not heeded.
    VertexIds ids;                   ///< Of the vertices.
    std::vector<VertexError> errors; ///< Of each, in the last run.
    bool normals_matter = false;     ///< In that run they came near to missing by as much as the positions.
    std::string shortfall;           ///< Which limit the last run missed, and by how much.
};

/// Each of `vertices` gets its group's texels.
Trial set_up_trial(const Subject& subject, const Candidate& candidate, std::size_t clip, const VertexIds& vertices);

/// A trial of only those vertices that strayed most in the last run, which heeds their positions alone. What fails it
/// would fail the whole.
Trial hardest_of(const Trial& trial);

/// The plan's larger error over its limit.
double run_trial(Trial& trial, const ClipPlan& plan);

/// Such as "clip 'fly' misses --max-error 1 mm: with 8 frames it is 2 mm (0.2%) off at 0.5 s".
std::string describe_shortfall(const StoredClip& clip, std::uint32_t frames, const PlaybackError& error,
                               bool in_position);

} // namespace wingbeat
