#include "baker/vat/plan/plan_frames.h"

#include "baker/vat/plan/encoders.h"

#include <fmt/format.h>

#include <algorithm>

namespace wingbeat {
namespace {

/// Enough to find the middle of each frame. The whole bake is measured at the user's own count.
constexpr int trial_substeps = 4;

/// The most frames with which a page still holds a triangle.
std::uint32_t frame_budget(const Trial& trial, ClipPlan plan) {
    const auto texels = [&](std::uint32_t frames) {
        plan.timeline.frames = frames;
        return texels_of(trial.candidate, trial.clip, plan);
    };
    const Texels none = texels(0), one = texels(1);
    const std::size_t slots = trial.candidate.sharing.leaders.size();
    const double by_page =
        (static_cast<double>(trial.subject.page_texels()) - none.total(3)) / (one.total(3) - none.total(3));
    const double by_memory = most_texels / (one.total(slots) - none.total(slots));
    return static_cast<std::uint32_t>(std::clamp<double>(std::min(by_page, by_memory), 1, most_frames));
}

Miss miss_with(Trial& trial, BasisSize size) {
    return [&trial, size](const Timeline& timeline) { return run_trial(trial, {timeline, size}); };
}

/// What `search` finds with all the probes. Most of its tries take only the hardest few, and it starts again with all
/// if the others do not bear that out.
template <typename Search>
std::optional<Frames> search_quickly(Trial& trial, BasisSize size, Search search) {
    std::optional<Trial> hardest;
    std::optional<Frames> found = search([&](const Timeline& timeline) {
        if (!hardest && !trial.errors.empty() && !trial.normals_matter)
            hardest.emplace(hardest_of(trial));
        return run_trial(hardest ? *hardest : trial, {timeline, size});
    });
    if (!hardest || !found)
        return found;
    if (found->obstacle.empty())
        if (const double miss = run_trial(trial, {found->timeline, size}); miss <= 1)
            return Frames{found->timeline, miss};
    return search(miss_with(trial, size));
}

} // namespace

Outcome recall_plan(std::string_view step, const Subject& subject, const Candidate& candidate, std::size_t clip,
                    const std::function<Outcome()>& plan) {
    Outcome outcome = subject.job.recall(step, clip,
                                         std::tie(candidate.key, subject.clips[clip].accuracy, candidate.probes[clip],
                                                  candidate.margins[clip], candidate.plain[clip]),
                                         plan);
    outcome.plan.timeline.clip = &subject.clips[clip].clip;
    return outcome;
}

std::string too_many_fetches(const Trial& trial, const ClipPlan& plan) {
    return fmt::format("clip '{}' needs {} fetches, and --max-fetches is {}", trial.clip.clip.name,
                       fetches_of(trial.candidate, trial.clip, plan), trial.subject.options.max_fetches);
}

bool within_fetches(const Trial& trial, const ClipPlan& plan) {
    return fetches_of(trial.candidate, trial.clip, plan) <= trial.subject.options.max_fetches;
}

Timeline first_timeline(const StoredClip& clip) {
    return {&clip.clip, std::max(clip.fixed_frames, 1U), clip.blend,
            clip.fixed_frames > 0 ? clip.accuracy.substeps : trial_substeps};
}

Outcome try_as_it_is(Trial& trial, ClipPlan plan) {
    ClipPlan checked = plan;
    checked.timeline.substeps = trial.clip.fixed_frames > 0 ? 1 : trial_substeps;
    plan.miss = run_trial(trial, checked);
    if (!(plan.miss <= 1))
        return {plan, trial.shortfall};
    if (trial.clip.fixed_frames > 0)
        plan.miss = run_trial(trial, plan);
    return {plan};
}

Outcome find_frames(Trial& trial, const ClipPlan& plan) {
    const std::uint32_t budget = frame_budget(trial, plan);
    if (trial.clip.fixed_frames > budget)
        return {plan,
                fmt::format(
                    "clip '{}' would have {} frames at this --fps, where this model and --max-texture-size allow {}",
                    trial.clip.clip.name, trial.clip.fixed_frames, budget)};
    if (trial.clip.fixed_frames > 0 && encoder_of(trial.candidate.encoding).exact_at_frames)
        return {{plan.timeline, plan.size, trial.subject.options.mode == Mode::dense ? 0 : run_trial(trial, plan)}};
    if (trial.clip.fixed_frames > 0)
        return try_as_it_is(trial, plan);
    const Frames frames = *search_quickly(
        trial, plan.size, [&](const Miss& miss) { return std::optional(search_frames(plan.timeline, budget, miss)); });
    return {{frames.timeline, plan.size, frames.miss},
            frames.obstacle.empty() ? "" : fmt::format("{}, and {}", trial.shortfall, frames.obstacle)};
}

ClipPlan with_cubic(Trial& trial, const ClipPlan& plan, BasisSize size) {
    if (trial.clip.fixed_frames > 0 || trial.subject.options.draft ||
        !within_fetches(trial, {{.blend = FrameBlend::cubic}, size}))
        return plan;
    const std::optional<Frames> cubic =
        search_quickly(trial, size, [&](const Miss& miss) { return search_cubic(plan.timeline, miss); });
    return cubic ? ClipPlan{cubic->timeline, size, cubic->miss} : plan;
}

} // namespace wingbeat
