#include "baker/vat/plan/candidate.h"

#include "baker/vat/encode/dense.h"

#include <algorithm>

namespace wingbeat {
namespace {

std::uint32_t most_terms(std::span<const ClipPlan> plans) {
    std::uint32_t terms = 0;
    for (const ClipPlan& plan : plans)
        terms = std::max(terms, plan.size.terms);
    return terms;
}

} // namespace

int fetches_of(Encoding encoding, const StoredClip& clip, const ClipPlan& plan) {
    const FrameBlend blend = plan.timeline.blend;
    const int rows = blend == FrameBlend::step ? 1 : (blend == FrameBlend::cubic ? 4 : 2);
    const auto terms = static_cast<int>(plan.size.terms), turn_terms = static_cast<int>(plan.size.turn_terms);
    int own = 2 * rows;
    if (encoding == Encoding::basis)
        own = terms * (3 + rows) + turn_terms * (2 + rows);
    if (encoding == Encoding::bone)
        own = (terms + 1) / 2 + terms * turn_terms * rows;
    return own + clip.travel_fetches();
}

Texels texels_of(const Candidate& candidate, const StoredClip& clip, const ClipPlan& plan) {
    const double rows = rows_of(plan.timeline.frames, plan.timeline.blend);
    const double travel = clip.travel ? 2.0 * rows_of(clip.travel_frames, clip.blend) : 0;
    const BasisSize size = plan.size;
    if (candidate.encoding == Encoding::dense)
        return {travel, 2 * rows};
    if (candidate.encoding == Encoding::bone)
        return {travel + rows * size.turn_terms * static_cast<double>(candidate.skeleton.bones.size())};
    // A page's last cluster may be short, and has all of its weights nonetheless.
    const double weights = rows * (size.terms + size.turn_terms);
    return {travel + weights, 3 * size.terms + 2 * size.turn_terms + weights / size.cluster};
}

Texels texels_of(const Subject& subject, const Candidate& candidate) {
    const std::uint32_t pairs = (most_terms(candidate.plans) + 1) / 2;
    Texels sum{.each = candidate.encoding == Encoding::bone ? pairs : 0.0};
    for (std::size_t clip = 0; clip < candidate.plans.size(); ++clip) {
        const Texels texels = texels_of(candidate, subject.clips[clip], candidate.plans[clip]);
        sum.fixed += texels.fixed;
        sum.each += texels.each;
    }
    return sum;
}

void encode_shared(const Subject& subject, const Candidate& candidate, std::span<const ClipPlan> plans,
                   const VertexIds& slots, std::vector<std::uint16_t>& halves) {
    if (candidate.encoding == Encoding::bone)
        encode_skins(subject.job.scene, candidate.skeleton, pick(subject.mesh.sources, slots), most_terms(plans),
                     halves);
}

Storage encode_clip(const Subject& subject, const Candidate& candidate, const StoredClip& clip, const ClipPlan& plan,
                    const VertexIds& slots, std::vector<std::uint16_t>& halves, Box& bounds) {
    const Job& job = subject.job;
    if (candidate.encoding == Encoding::dense)
        return encode_dense(job, subject.mesh, slots, plan.timeline, halves, bounds);
    if (candidate.encoding == Encoding::basis)
        return encode_basis(job, subject.mesh, slots, plan.timeline, plan.size, halves);
    const int turn_steps = clip.fixed_frames > 0 ? std::max(clip.accuracy.substeps, 4) : 1;
    Storage storage =
        encode_bones(job.scene, candidate.skeleton, plan.timeline, plan.size.turn_terms, turn_steps, halves);
    storage.terms = plan.size.terms;
    return storage;
}

} // namespace wingbeat
