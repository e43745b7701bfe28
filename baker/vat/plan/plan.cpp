#include "baker/vat/plan/plan.h"

#include "baker/vat/plan/plan_basis.h"
#include "formats/codes.h"

#include <fmt/format.h>

#include <algorithm>

namespace wingbeat {
namespace {

Outcome plan_dense(Trial& trial, ClipPlan& plain) {
    const ClipPlan first{first_timeline(trial.clip)};
    if (!within_fetches(trial, first))
        return {first, too_many_fetches(trial, first)};
    Outcome outcome = find_frames(trial, first);
    plain = outcome.plan;
    if (outcome.obstacle.empty())
        outcome.plan = with_cubic(trial, outcome.plan, {});
    return outcome;
}

/// What, beyond rounding, bones cannot play.
std::string beyond_bones(const Trial& trial, std::uint32_t influences) {
    const Subject& subject = trial.subject;
    if (std::ranges::count(subject.still.morphs, false) > 0)
        return ": bones cannot play its animated shapes";
    if (std::ranges::any_of(subject.job.scene.meshes,
                            [](const Mesh& mesh) { return !mesh.dual_quaternion_shares.empty(); }))
        return ": bones cannot play its dual-quaternion skin";
    const std::uint32_t most = trial.candidate.skeleton.most_influences;
    return influences < most ? fmt::format(": --max-fetches allows {} of its {} influences", influences, most) : "";
}

Outcome plan_bones(Trial& trial) {
    const Skeleton& skeleton = trial.candidate.skeleton;
    const std::uint32_t texels =
        is_rigid(trial.subject.job.scene, skeleton, trial.clip.clip, 0.2 * trial.metres) ? 2 : 3;
    const auto most_that_fit = [&](FrameBlend blend) {
        ClipPlan plan{{.blend = blend}, {.terms = std::min(skeleton.most_influences, 256U), .turn_terms = texels}};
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

Candidate start_candidate(const Subject& subject, Encoding encoding, Sharing sharing) {
    return {.encoding = encoding,
            .sharing = std::move(sharing),
            .probes = subject.probes,
            .margins = std::vector<Margin>(subject.clips.size()),
            .plans = std::vector<ClipPlan>(subject.clips.size()),
            .plain = std::vector<ClipPlan>(subject.clips.size())};
}

Candidate start_bones(const Subject& subject) {
    const Scene& scene = subject.job.scene;
    // The motion texture needs a slot for each path.
    Candidate bones =
        start_candidate(subject, Encoding::bone, subject.options.motion ? subject.paths : share_skins(scene));
    bones.skeleton = find_skeleton(scene, subject.reach, subject.still);
    bones.own_mesh = std::make_shared<RestMesh>(pose_mesh(subject.job, bones.skeleton.mesh_pose));
    if (bones.skeleton.bones.size() > largest_code)
        bones.obstacle = fmt::format("it has more than {} bones", largest_code);
    return bones;
}

/// A basis blends the dense encoding's frames, so what rules those out rules it out too.
Candidate start_basis(const Subject& subject, const Candidate& dense) {
    Candidate basis = start_candidate(subject, Encoding::basis, dense.sharing);
    basis.plain = dense.plain;
    basis.obstacle = dense.obstacle;
    return basis;
}

Candidate planned(const Subject& subject, Candidate candidate) {
    for (std::size_t clip = 0; clip < subject.clips.size() && candidate.obstacle.empty(); ++clip)
        replan_clip(subject, candidate, clip);
    return candidate;
}

} // namespace

void replan_clip(const Subject& subject, Candidate& candidate, std::size_t clip) {
    Outcome outcome;
    if (candidate.encoding == Encoding::basis) {
        outcome = plan_basis(subject, candidate, clip);
    } else {
        Trial trial = set_up_trial(subject, candidate, clip, candidate.probes);
        outcome = candidate.encoding == Encoding::dense ? plan_dense(trial, candidate.plain[clip]) : plan_bones(trial);
    }
    candidate.plans[clip] = outcome.plan;
    candidate.obstacle = outcome.obstacle;
}

std::vector<Candidate> plan_candidates(const Subject& subject) {
    const Scene& scene = subject.job.scene;
    const Mode mode = subject.options.mode;
    std::vector<Candidate> candidates;
    if (mode == Mode::dense)
        candidates.push_back(planned(subject, start_candidate(subject, Encoding::dense, share_nothing(scene))));
    if (mode == Mode::automatic || mode == Mode::vertex) {
        const double degrees =
            std::ranges::min(subject.options.clips, {}, &Accuracy::max_normal_error).max_normal_error;
        const Sharing sharing =
            part_by_turn(subject.job, subject.mesh, share_paths(scene, &subject.still), 0.7 * degrees);
        const Candidate dense = planned(subject, start_candidate(subject, Encoding::dense, sharing));
        candidates = {dense, planned(subject, start_basis(subject, dense))};
    }
    if (mode == Mode::automatic || mode == Mode::bone)
        candidates.push_back(planned(subject, start_bones(subject)));

    for (Candidate& candidate : candidates)
        if (candidate.obstacle.empty() &&
            texels_of(subject, candidate).total(candidate.sharing.leaders.size()) > most_texels)
            candidate.obstacle = "its clips need more than 4 GiB together; bake fewer at a time with --clip";
    return candidates;
}

} // namespace wingbeat
