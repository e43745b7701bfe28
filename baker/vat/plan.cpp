#include "baker/vat/plan.h"

#include "formats/error.h"
#include "formats/units.h"

#include <algorithm>
#include <cmath>

namespace wingbeat {
namespace {

/// Whether nothing moves between the keys.
bool only_steps(const Clip& clip) {
    const auto same = [](const Pose& a, const Pose& b) {
        return a.nodes == b.nodes && a.morph_weights == b.morph_weights;
    };
    for (std::size_t key = 1; key < clip.key_times.size(); ++key) {
        const auto pose = [&](double share) {
            return clip.pose_at(std::lerp(clip.key_times[key - 1], clip.key_times[key], share));
        };
        if (!same(pose(0.1), pose(0.53)) || !same(pose(0.1), pose(0.9)))
            return false;
    }
    return true;
}

Quantisation quantise(const Box& bounds) {
    return {{bounds.min, 0}, {glm::max(bounds.size() / 65535.0F, 1e-20F), 1}};
}

/// The most that storing a position and decoding it in floats can move it.
double rounding_error(const ClipPlan& plan) {
    const Box& bounds = plan.measurement.bounds;
    return glm::length(glm::vec3(plan.quantisation.step)) / 2 +
           2e-7 * glm::length(glm::max(glm::abs(bounds.min), glm::abs(bounds.max)));
}

struct Search {
    const Job& job;
    std::span<const Rig> blocks;
    Timeline timeline;
    Tolerance max_error;

    ClipPlan attempt(std::uint32_t frames) {
        timeline.frames = frames;
        const Measurement measurement = run_frames(job, blocks, timeline);
        return {timeline, quantise(measurement.bounds), measurement};
    }

    /// What is left of the limit for blending between frames.
    double allowance(const ClipPlan& plan) const {
        return max_error.metres(plan.measurement.error.diagonal) - rounding_error(plan);
    }

    bool passes(const ClipPlan& plan) const {
        return plan.measurement.error.worst <= allowance(plan) || plan.measurement.bounds.diagonal() == 0;
    }

    [[noreturn]] void give_up(const ClipPlan& plan, const std::string& reason) const {
        const PositionError& error = plan.measurement.error;
        const double limit = max_error.metres(error.diagonal);
        const double reached = error.worst + rounding_error(plan);
        fail(Fault::limit,
             "clip '{}' misses --max-error {} by {}: with {} frames it is {} ({:.3g}%) off at {:.3f} s, and {}. "
             "Raise --max-error, or give --fps to fix the frames and accept their error.",
             timeline.clip->name, format_length(limit), format_length(reached - limit), plan.timeline.frames,
             format_length(reached), 100 * reached / error.diagonal, error.time, reason);
    }

    /// Bisects between a count that fails, or 0, and a plan that passes, in multiples of `unit`.
    ClipPlan narrow(std::uint32_t failing, ClipPlan best, std::uint32_t unit) {
        for (;;) {
            const std::uint32_t passing = best.timeline.frames;
            const std::uint32_t frames = (failing + passing) / 2 / unit * unit;
            if (frames <= failing || passing - failing < passing / 8)
                return best;
            if (const ClipPlan plan = attempt(frames); passes(plan))
                best = plan;
            else
                failing = frames;
        }
    }
};

} // namespace

ClipPlan plan_clip(const Job& job, std::span<const Rig> blocks, const Clip& clip, const PlanOptions& options) {
    Search search{job, blocks, {.clip = &clip, .substeps = options.substeps}, options.max_error};
    if (clip.duration <= 0)
        return search.attempt(1);

    const bool jumps = !clip.jump_times.empty();
    if (jumps)
        search.timeline.blend = only_steps(clip) ? FrameBlend::step : FrameBlend::jump;
    const std::uint32_t rows_per_frame = search.timeline.blend == FrameBlend::jump ? 2 : 1;
    const std::uint32_t budget = std::clamp(options.row_budget / rows_per_frame, 1U, most_frames);
    const std::uint32_t jump_grid = frames_aligned_with(clip.jump_times, clip.duration, budget);

    if (options.fps > 0) {
        const double frames = std::max(std::round(clip.duration * options.fps), 1.0);
        if (frames > budget)
            fail(Fault::limit, "clip '{}' would have {} frames, and this model is limited to {}. Lower --fps.",
                 clip.name, frames, budget);
        if (search.timeline.blend == FrameBlend::jump && (jump_grid == 0 || std::fmod(frames, jump_grid) != 0))
            search.timeline.blend = FrameBlend::linear;
        return search.attempt(static_cast<std::uint32_t>(frames));
    }

    // The error is a promise, so it is always measured between the frames, at their middles too.
    search.timeline.substeps = std::max(options.substeps + options.substeps % 2, 4);
    if (jump_grid == 0)
        search.give_up(search.attempt(std::min(budget, 64U)), "no even frame rate lands on all of its stepped keys");

    // Frames on the keys have no corners to cut, so multiples of the keys' own rate come first.
    constexpr double fastest_key_rate = 240;
    const auto key_budget = static_cast<std::uint32_t>(std::min<double>(
        budget, std::max(fastest_key_rate * clip.duration, 2.0 * static_cast<double>(clip.key_times.size()))));
    const std::uint32_t key_grid = frames_aligned_with(clip.key_times, clip.duration, key_budget);
    const std::uint32_t unit = key_grid > 0 ? key_grid : jump_grid;
    const std::uint32_t most_multiple = budget / unit * unit;
    const auto multiple_above = [&](double frames) { return std::ceil(frames / unit) * unit; };

    const double first =
        std::min<double>(multiple_above(static_cast<double>(clip.key_times.size()) - 1), most_multiple);
    ClipPlan plan = search.attempt(static_cast<std::uint32_t>(first));
    if (search.passes(plan)) {
        // times_within() visits up to 100 keys a frame; fewer frames than that would go unchecked.
        return search.narrow(static_cast<std::uint32_t>(clip.key_times.size() / 100), plan, jump_grid);
    }

    std::uint32_t failing = 0;
    while (!search.passes(plan)) {
        failing = plan.timeline.frames;
        if (search.allowance(plan) <= 0)
            search.give_up(plan, fmt::format("16-bit positions over its {} of travel are themselves {} off",
                                             format_length(plan.measurement.bounds.diagonal()),
                                             format_length(rounding_error(plan))));
        // Blending a smooth curve errs by the square of the frame's length.
        const double needed =
            multiple_above(failing * std::sqrt(plan.measurement.error.worst / search.allowance(plan)));
        if (needed > budget)
            search.give_up(
                plan, fmt::format("it would need about {} frames, where this model is limited to {}", needed, budget));
        plan = search.attempt(static_cast<std::uint32_t>(
            std::min<double>(std::max(needed, multiple_above(1.1 * failing)), most_multiple)));
    }
    // The estimate is seldom more than a fifth too high.
    return search.narrow(std::max(failing, plan.timeline.frames * 3 / 4), plan, unit);
}

} // namespace wingbeat
