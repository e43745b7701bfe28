#pragma once

#include "baker/vat/encode/pages.h"
#include "baker/vat/prove/measure.h"

namespace wingbeat {

/// Every frame and sub-step of a baked clip, repeats included.
std::vector<double> proof_times(const Clip& source, const BakedClip& clip, int substeps);

/// What has been measured of one clip.
struct ClipProof {
    VertexError overall;
    Box bounds;
    Histogram degrees;
    std::vector<std::pair<float, std::uint32_t>> culprits; ///< The vertices that strayed most, after how far.
};

/// For each clip, in the pages so far.
using Proof = std::vector<ClipProof>;

/// Plays the newest page against its source. Positions are measured on every path, and normals on a sample of vertices
/// and times.
void prove_page(const Subject& subject, const Candidate& candidate, const Vat& vat, Proof& proof);

/// Fills in each clip's error and bounds. Returns for each clip the vertices that strayed most.
std::vector<VertexIds> conclude_proof(const Subject& subject, const Proof& proof, Vat& vat);

} // namespace wingbeat
