#include "baker/vat/plan/encoders.h"

#include "baker/vat/encode/dense.h"
#include "baker/vat/plan/plan_basis.h"

#include <fmt/format.h>

#include <algorithm>

namespace wingbeat {
namespace {

Outcome plan_dense(const Subject& subject, const Candidate& candidate, std::size_t clip) {
    Outcome outcome = plan_plain(subject, candidate, clip);
    if (outcome.obstacle.empty() && subject.options.mode != Mode::dense) {
        Trial trial = set_up_trial(subject, candidate, clip, candidate.probes[clip]);
        outcome.plan = with_cubic(trial, outcome.plan, {});
    }
    return outcome;
}

Outcome estimate_dense(const Subject& /*subject*/, const Candidate& /*candidate*/, std::size_t /*clip*/,
                       const Timeline& frames) {
    return {{frames}};
}

/// What, beyond rounding, bones cannot play.
std::string beyond_bones(const Trial& trial, std::uint32_t influences) {
    const Subject& subject = trial.subject;
    if (const std::string_view other = beyond_linear_skin(subject.job.scene, subject.still); !other.empty())
        return fmt::format(": bones cannot play its {}", other);
    const std::uint32_t most = trial.candidate.skeleton.most_influences;
    return influences < most ? fmt::format(": --max-fetches allows {} of its {} influences", influences, most) : "";
}

Outcome plan_bones(const Subject& subject, const Candidate& candidate, std::size_t clip) {
    Trial trial = set_up_trial(subject, candidate, clip, candidate.probes[clip]);
    const Skeleton& skeleton = trial.candidate.skeleton;
    const std::uint32_t texels =
        is_rigid(trial.subject.job.scene, skeleton, trial.clip.clip, 0.2 * trial.metres) ? 2 : 3;
    const auto most_that_fit = [&](FrameBlend blend) {
        ClipPlan plan{{.blend = blend}, {.terms = std::min(skeleton.most_influences, 256U), .rotation_terms = texels}};
        while (plan.size.terms > 1 && !within_fetches(trial, plan))
            --plan.size.terms;
        return plan.size;
    };
    const ClipPlan first{first_timeline(trial.clip), most_that_fit(trial.clip.blend)};
    if (!within_fetches(trial, first))
        return {first, too_many_fetches(trial, first)};
    Outcome outcome = find_frames(trial, first);
    if (outcome.obstacle.empty())
        outcome.plan = with_cubic(trial, outcome.plan, most_that_fit(FrameBlend::cubic));
    else
        outcome.obstacle += beyond_bones(trial, first.size.terms);
    return outcome;
}

Storage dense_clip(const PageDraft& page, const StoredClip& /*clip*/, const ClipPlan& plan, Box& bounds) {
    return encode_dense(page.subject.job, page.subject.mesh, page.slots, plan.timeline, page.halves, bounds);
}

Storage basis_clip(const PageDraft& page, const StoredClip& /*clip*/, const ClipPlan& plan, Box& /*bounds*/) {
    return encode_basis(page.subject.job, page.subject.mesh, page.slots, plan.timeline, plan.size, page.halves);
}

void bone_weights(const PageDraft& page, std::uint32_t influences) {
    const Candidate& bones = page.candidate;
    const std::vector<SourceVertex> slots = pick(page.subject.mesh.sources, page.slots);
    if (bones.resting.step > 0)
        encode_resting_skins(page.subject.job.scene, bones.skeleton, slots,
                             pick(bones.resting.moves, pick(bones.sharing.group_of, page.slots)), influences,
                             page.halves);
    else
        encode_skins(page.subject.job.scene, bones.skeleton, slots, influences, page.halves);
}

Storage bone_clip(const PageDraft& page, const StoredClip& clip, const ClipPlan& plan, Box& /*bounds*/) {
    const int rotation_steps = clip.fixed_frames > 0 ? std::max(clip.accuracy.substeps, 4) : 1;
    Storage storage = encode_bones(page.subject.job.scene, page.candidate.skeleton, plan.timeline,
                                   plan.size.rotation_terms, rotation_steps, page.halves);
    storage.terms = plan.size.terms;
    storage.rest_step = page.candidate.resting.step;
    return storage;
}

/// In the order of Encoding's values.
constexpr std::array encoders = {
    Encoder{.plan = plan_dense,
            .estimate = estimate_dense,
            .least_of_estimate = 0.1, // Cubics may need far fewer frames.
            .encode_clip = dense_clip,
            .exact_at_frames = true},
    Encoder{.plan = plan_basis,
            .estimate = estimate_basis,
            .least_of_estimate = 0.7,
            .encode_clip = basis_clip,
            .blends_plain_frames = true,
            .clusters_slots = true,
            .learns_from_probes = false},
    Encoder{.plan = plan_bones, .encode_shared_table = bone_weights, .encode_clip = bone_clip},
};
static_assert(encoders.size() == encodings.size());

} // namespace

Outcome plan_plain(const Subject& subject, const Candidate& dense, std::size_t clip) {
    return recall_plan("plain", subject, dense, clip, [&]() -> Outcome {
        Trial trial = set_up_trial(subject, dense, clip, dense.probes[clip]);
        const ClipPlan first{first_timeline(trial.clip)};
        if (!within_fetches(trial, first))
            return {first, too_many_fetches(trial, first)};
        return find_frames(trial, first);
    });
}

const Encoder& encoder_of(Encoding encoding) {
    return row_in(encoders, encoding);
}

} // namespace wingbeat
