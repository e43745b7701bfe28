#include "baker/vat/plan/candidate.h"

#include "baker/vat/plan/encoders.h"

#include <algorithm>

namespace wingbeat {
namespace {

EncodedSize size_of(const Candidate& candidate, const ClipPlan& plan) {
    return {plan.size.terms, plan.size.rotation_terms, std::max(plan.size.cluster, 1U), candidate.skeleton.bones.size(),
            candidate.resting.step > 0};
}

std::uint32_t most_terms(std::span<const ClipPlan> plans) {
    std::uint32_t terms = 0;
    for (const ClipPlan& plan : plans)
        terms = std::max(terms, plan.size.terms);
    return terms;
}

} // namespace

double miss_of(const Candidate& candidate) {
    return std::ranges::max(candidate.plans, {}, &ClipPlan::miss).miss;
}

int fetches_of(const Candidate& candidate, const StoredClip& clip, const ClipPlan& plan) {
    const FrameBlend blend = plan.timeline.blend;
    const std::uint32_t rows = blend == FrameBlend::step ? 1 : (blend == FrameBlend::cubic ? 4 : 2);
    return static_cast<int>(row_of(candidate.encoding).fetches(size_of(candidate, plan), rows)) + clip.travel_fetches();
}

Texels texels_of(const Candidate& candidate, const StoredClip& clip, const ClipPlan& plan) {
    const EncodingRow& row = row_of(candidate.encoding);
    const EncodedSize size = size_of(candidate, plan);
    const double rows = rows_of(plan.timeline.frames, plan.timeline.blend);
    const double travel = clip.travel ? 2.0 * rows_of(clip.travel_frames, clip.blend) : 0;
    const double of_cluster = rows * row.slot_columns(size);
    // A page's last cluster may be short, and has all of its columns nonetheless.
    const double spare = encoder_of(candidate.encoding).clusters_slots ? of_cluster : 0;
    return {travel + rows * static_cast<double>(row.fixed_columns(size)) + spare,
            (row.clips_share_table ? 0 : row.table_texels(size)) + of_cluster / size.cluster};
}

Texels texels_of(const Subject& subject, const Candidate& candidate) {
    const EncodingRow& row = row_of(candidate.encoding);
    Texels sum{.each = row.clips_share_table
                           ? row.table_texels(size_of(candidate, {.size = {.terms = most_terms(candidate.plans)}}))
                           : 0.0};
    for (std::size_t clip = 0; clip < candidate.plans.size(); ++clip) {
        const Texels texels = texels_of(candidate, subject.clips[clip], candidate.plans[clip]);
        sum.fixed += texels.fixed;
        sum.each += texels.each;
    }
    return sum;
}

void encode_shared(const Subject& subject, const Candidate& candidate, std::span<const ClipPlan> plans,
                   const VertexIds& slots, std::vector<std::uint16_t>& halves) {
    if (const auto encode_table = encoder_of(candidate.encoding).encode_shared_table)
        encode_table({subject, candidate, slots, halves}, most_terms(plans));
}

Storage encode_clip(const Subject& subject, const Candidate& candidate, const StoredClip& clip, const ClipPlan& plan,
                    const VertexIds& slots, std::vector<std::uint16_t>& halves, Box& bounds) {
    return encoder_of(candidate.encoding).encode_clip({subject, candidate, slots, halves}, clip, plan, bounds);
}

} // namespace wingbeat
