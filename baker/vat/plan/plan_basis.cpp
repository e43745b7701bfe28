#include "baker/vat/plan/plan_basis.h"

#include <fmt/format.h>

#include <algorithm>

namespace wingbeat {
namespace {

/// One vertex from each of an even sample of groups: the last, which is the least like its leader.
VertexIds sample_groups(const Sharing& sharing, std::size_t count) {
    VertexIds last(sharing.leaders.size());
    for (std::uint32_t vertex = 0; vertex < sharing.group_of.size(); ++vertex)
        last[sharing.group_of[vertex]] = vertex;
    return pick(last, spread(last.size(), count));
}

std::vector<BasisMisses> survey_of(const Trial& trial, const Timeline& timeline) {
    const std::uint32_t most_terms = std::clamp(trial.subject.options.max_fetches / 5, 6, 16);
    return survey_basis(trial.subject.job, trial.subject.mesh, trial.slots, timeline, most_terms);
}

/// The fewest terms that leave the fraction `blending` of the limit to the blending of frames.
BasisSize size_for(const Trial& trial, const BasisMisses& misses, double blending) {
    const auto fewest = [](const std::vector<float>& by_terms, double limit) {
        return static_cast<std::uint32_t>(std::ranges::find_if(by_terms, [&](float miss) { return miss <= limit; }) -
                                          by_terms.begin());
    };
    const auto slots = static_cast<std::uint32_t>(trial.candidate.sharing.leaders.size());
    // The worst of blending and the worst of the shapes seldom meet.
    return {(slots + misses.clusters - 1) / misses.clusters,
            std::max(fewest(misses.metres, trial.metres * (0.95 - 0.55 * blending)), 1U),
            fewest(misses.degrees, trial.degrees)};
}

/// Sizes that the survey says may pass, with the dense frames and with twice as many.
std::vector<ClipPlan> likely_bases(const Trial& trial, const ClipPlan& dense) {
    const bool fixed = trial.clip.fixed_frames > 0;
    Timeline finer = dense.timeline;
    finer.frames *=
        fixed || finer.blend == FrameBlend::step || 2 * rows_of(finer.frames, finer.blend) > most_basis_rows ? 1 : 2;
    std::vector<ClipPlan> plans;
    for (const BasisMisses& misses : survey_of(trial, finer))
        for (const Timeline& timeline : {dense.timeline, finer})
            plans.push_back(
                {timeline, size_for(trial, misses, fixed ? 0 : dense.miss * dense.timeline.frames / timeline.frames)});
    return plans;
}

Outcome too_long(const StoredClip& clip) {
    return {{}, fmt::format("clip '{}' has more than {} frames", clip.clip.name, most_basis_rows - 1)};
}

} // namespace

Outcome estimate_basis(const Subject& subject, const Candidate& candidate, std::size_t clip, const Timeline& frames) {
    constexpr std::uint32_t surveyed_slots = 384, surveyed_frames = 47;
    if (frames.frames > 2 * most_basis_rows)
        return too_long(subject.clips[clip]);
    const Trial trial = set_up_trial(subject, candidate, clip, sample_groups(candidate.sharing, surveyed_slots));
    const Timeline plain{frames.clip, frames.frames, trial.clip.blend};
    std::vector<ClipPlan> plans;
    for (const BasisMisses& misses : survey_of(trial, {frames.clip, std::min(frames.frames, surveyed_frames)}))
        plans.push_back({plain, size_for(trial, misses, 0)});
    return {std::ranges::min(plans, {}, [&](const ClipPlan& plan) {
        return texels_of(candidate, trial.clip, plan).total(candidate.sharing.leaders.size());
    })};
}

Outcome plan_basis(const Subject& subject, const Candidate& candidate, std::size_t clip) {
    const ClipPlan& dense = candidate.plain[clip];
    if (rows_of(dense.timeline.frames, dense.timeline.blend) > most_basis_rows)
        return too_long(subject.clips[clip]);

    Trial trial = set_up_trial(subject, candidate, clip, sample_groups(candidate.sharing, 1024));
    const std::size_t slots = candidate.sharing.leaders.size();
    std::vector<ClipPlan> plans = likely_bases(trial, dense);
    // The survey is only an estimate, so each size is also tried with one more term of either kind.
    for (const ClipPlan& plan : std::vector(plans))
        for (const glm::uvec2 more : {glm::uvec2(1, 0), glm::uvec2(0, 1)})
            plans.push_back(
                {plan.timeline, {plan.size.cluster, plan.size.terms + more.x, plan.size.rotation_terms + more.y}});
    const auto fetches = [&](const ClipPlan& plan) { return fetches_of(candidate, trial.clip, plan); };
    const ClipPlan lightest = std::ranges::min(plans, {}, fetches);
    Outcome outcome{lightest, too_many_fetches(trial, lightest)};
    std::erase_if(plans, [&](const ClipPlan& plan) { return !within_fetches(trial, plan); });
    std::ranges::stable_sort(plans, {},
                             [&](const ClipPlan& plan) { return texels_of(candidate, trial.clip, plan).total(slots); });

    constexpr int most_trials = 8;
    for (int tried = 0; tried < most_trials && !plans.empty(); ++tried) {
        const ClipPlan plan = plans.front();
        ClipPlan small = plan;
        const std::size_t clusters = (slots + plan.size.cluster - 1) / plan.size.cluster;
        small.size.cluster = static_cast<std::uint32_t>((trial.slots.size() + clusters - 1) / clusters);
        outcome = try_as_it_is(trial, small);
        outcome.plan.size = plan.size;
        if (outcome.obstacle.empty())
            break;
        outcome.obstacle += fmt::format(", within --max-fetches {}", subject.options.max_fetches);
        std::erase_if(plans, [&](const ClipPlan& other) {
            return other.timeline.frames <= plan.timeline.frames && other.size.cluster >= plan.size.cluster &&
                   other.size.terms <= plan.size.terms && other.size.rotation_terms <= plan.size.rotation_terms;
        });
    }
    return outcome;
}

} // namespace wingbeat
