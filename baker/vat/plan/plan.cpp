#include "baker/vat/plan/plan.h"

#include "baker/vat/plan/encoders.h"
#include "formats/codes.h"

#include <fmt/format.h>

#include <algorithm>

namespace wingbeat {
namespace {

Candidate start_candidate(const Subject& subject, Encoding encoding, Sharing sharing, Skeleton skeleton = {}) {
    VatOptions options = subject.options;
    options.clips.clear();
    const Key key = key_of(encoding, sharing, skeleton, options, subject.still);
    const std::size_t clips = subject.clips.size();
    return {.encoding = encoding,
            .sharing = std::move(sharing),
            .skeleton = std::move(skeleton),
            .key = key,
            .probes = std::vector(clips, subject.probes),
            .margins = std::vector<Margin>(clips),
            .plans = std::vector<ClipPlan>(clips),
            .plain = std::vector<ClipPlan>(clips)};
}

Sharing share_vertices(const Subject& subject) {
    const double degrees = std::ranges::min(subject.options.clips, {}, &Accuracy::max_normal_error).max_normal_error;
    return split_by_rotation(subject.job, subject.mesh, share_paths(subject.job.scene, &subject.still), 0.7 * degrees);
}

Candidate planned(const Subject& subject, Candidate candidate) {
    plan_clips(subject, candidate);
    return candidate;
}

/// With the mesh at rest, unless the texel that this costs is one too many.
Candidate planned_bones(const Subject& subject) {
    const Scene& scene = subject.job.scene;
    // The motion texture needs a slot for each path.
    Candidate bound =
        start_candidate(subject, Encoding::bone, subject.options.motion ? subject.paths : share_skins(scene),
                        find_skeleton(scene, subject.extents, subject.still));
    bound.own_mesh = std::make_shared<RestMesh>(pose_mesh(subject.job, bound.skeleton.mesh_pose));
    if (bound.skeleton.bones.size() > largest_code)
        bound.obstacle = fmt::format("it has more than {} bones", largest_code);
    Candidate rested = bound;
    rested.resting = find_resting(scene, bound.skeleton, bound.sharing, *bound.own_mesh);
    if (rested.resting.step == 0)
        return planned(subject, bound);
    if (bound.skeleton.bones.size() > most_resting_bones) {
        bound.flaw = fmt::format("it has more than {} bones", most_resting_bones);
        return planned(subject, bound);
    }
    rested.key = key_of(bound.key, rested.resting.step);
    rested.own_mesh =
        std::make_shared<RestMesh>(at_rest(*bound.own_mesh, rested.resting, bound.sharing, bound.skeleton.origin));
    plan_clips(subject, rested);
    if (rested.obstacle.empty() || !beyond_linear_skin(scene, subject.still).empty())
        return rested;
    bound.flaw = "with it at rest " + rested.obstacle;
    return planned(subject, bound);
}

Candidate estimated(const Subject& subject, Candidate candidate, const std::vector<ClipPlan>& others) {
    candidate.estimated = true;
    for (std::size_t clip = 0; clip < subject.clips.size() && candidate.obstacle.empty(); ++clip) {
        const Timeline& frames = others[clip].timeline;
        const Outcome outcome =
            subject.job.recall("estimate", clip, std::tie(candidate.key, subject.clips[clip].accuracy, frames), [&] {
                return encoder_of(candidate.encoding).estimate(subject, candidate, clip, frames);
            });
        candidate.plans[clip] = outcome.plan;
        candidate.obstacle = outcome.obstacle;
    }
    return candidate;
}

bool passes(const Candidate& candidate) {
    return candidate.obstacle.empty() && miss_of(candidate) <= 1;
}

} // namespace

void replan_clip(const Subject& subject, Candidate& candidate, std::size_t clip) {
    const Outcome outcome = recall_plan("plan", subject, candidate, clip,
                                        [&] { return encoder_of(candidate.encoding).plan(subject, candidate, clip); });
    candidate.plans[clip] = outcome.plan;
    candidate.obstacle = outcome.obstacle;
}

void plan_clips(const Subject& subject, Candidate& candidate) {
    candidate.estimated = false;
    const std::optional<Candidate> dense =
        encoder_of(candidate.encoding).blends_plain_frames
            ? std::optional(start_candidate(subject, Encoding::dense, candidate.sharing))
            : std::nullopt;
    for (std::size_t clip = 0; clip < subject.clips.size() && candidate.obstacle.empty(); ++clip) {
        if (dense) {
            const Outcome plain = plan_plain(subject, *dense, clip);
            candidate.plain[clip] = plain.plan;
            candidate.obstacle = plain.obstacle;
        }
        if (candidate.obstacle.empty())
            replan_clip(subject, candidate, clip);
    }
    if (candidate.obstacle.empty() &&
        texels_of(subject, candidate).total(candidate.sharing.leaders.size()) > most_texels)
        candidate.obstacle = "its clips need more than 4 GiB together; bake fewer at a time with --clip";
}

void add_fallback(const Subject& subject, std::vector<Candidate>& candidates) {
    const auto settles_it = [](const Candidate& one) { return one.encoding == Encoding::dense || passes(one); };
    if (subject.options.draft && subject.options.mode != Mode::bone && std::ranges::none_of(candidates, settles_it))
        candidates.insert(candidates.begin(),
                          planned(subject, start_candidate(subject, Encoding::dense, share_vertices(subject))));
}

std::vector<Candidate> plan_candidates(const Subject& subject) {
    const Mode mode = subject.options.mode;
    if (mode == Mode::dense)
        return {planned(subject, start_candidate(subject, Encoding::dense, share_nothing(subject.job.scene)))};
    std::vector<Candidate> candidates;
    if (mode != Mode::vertex)
        candidates.push_back(planned_bones(subject));
    if (mode == Mode::bone || subject.options.draft) {
        add_fallback(subject, candidates);
        return candidates;
    }

    const bool bones_pass = !candidates.empty() && passes(candidates[0]);
    const Sharing sharing = share_vertices(subject);
    Candidate dense = start_candidate(subject, Encoding::dense, sharing);
    Candidate basis = start_candidate(subject, Encoding::basis, sharing);
    basis = bones_pass ? estimated(subject, basis, candidates[0].plans) : planned(subject, basis);
    if (bones_pass || passes(basis))
        dense = estimated(subject, dense, bones_pass ? candidates[0].plans : basis.plain);
    else
        plan_clips(subject, dense);
    candidates.insert(candidates.begin(), {dense, basis});
    return candidates;
}

} // namespace wingbeat
