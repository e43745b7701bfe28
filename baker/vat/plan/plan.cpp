#include "baker/vat/plan/plan.h"

#include "baker/vat/plan/encoders.h"
#include "formats/codes.h"

#include <fmt/format.h>

#include <algorithm>

namespace wingbeat {
namespace {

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
    bones.skeleton = find_skeleton(scene, subject.extents, subject.still);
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
    const Outcome outcome = encoder_of(candidate.encoding).plan(subject, candidate, clip);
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
            split_by_rotation(subject.job, subject.mesh, share_paths(scene, &subject.still), 0.7 * degrees);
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
