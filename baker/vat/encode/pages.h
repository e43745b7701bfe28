#pragma once

#include "baker/vat/encode/layout.h"
#include "baker/vat/plan/candidate.h"

namespace wingbeat {

/// A scene's animation: a bake's pages and clips, before their loops, flow and blur.
struct Vat {
    Encoding encoding = Encoding::dense;
    std::vector<CandidateReport> candidates;
    Layout layout;
    std::vector<Page> pages;
    std::vector<BakedClip> clips;
    std::vector<std::string> warnings;
};

/// How many slots of the candidate a page holds. Fewer than 3 is no triangle.
std::size_t slots_per_page(const Subject& subject, const Candidate& candidate);

/// The bytes of its animation textures. Each page repeats the tracks, and the slots along its borders.
double animation_bytes(const Subject& subject, const Candidate& candidate);

/// Lays the candidate out. It has no pages yet, and the clips no errors.
Vat start_vat(const Subject& subject, const Candidate& candidate, const TriangleLabels& labels);

/// Encodes the next page. Its motion texture has only its size.
Page& add_page(const Subject& subject, const Candidate& candidate, Vat& vat);

} // namespace wingbeat
