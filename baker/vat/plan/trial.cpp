#include "baker/vat/plan/trial.h"

#include "base/units.h"
#include "formats/codes.h"

#include <algorithm>
#include <numeric>

namespace wingbeat {

Trial set_up_trial(const Subject& subject, const Candidate& candidate, std::size_t clip, const VertexIds& vertices) {
    const StoredClip& stored = subject.clips[clip];
    const Margin margin = candidate.margins[clip];
    return {subject,
            candidate,
            stored,
            pick(candidate.sharing.leaders, pick(candidate.sharing.group_of, vertices)),
            upload_vertices(subject.job, candidate.mesh(subject), vertices),
            margin.metres * (stored.limit() - stored.lost),
            margin.degrees * stored.accuracy.max_normal_error,
            vertices};
}

Trial hardest_of(const Trial& trial) {
    constexpr std::size_t most = 64;
    VertexIds order(trial.ids.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t i) { return trial.errors[i].worst; });
    order.resize(std::min(order.size(), most));
    const VertexIds ids = pick(trial.ids, order);
    return {trial.subject,
            trial.candidate,
            trial.clip,
            pick(trial.slots, order),
            upload_vertices(trial.subject.job, trial.candidate.mesh(trial.subject), ids),
            trial.metres,
            0,
            ids};
}

double run_trial(Trial& trial, const ClipPlan& plan) {
    const Texels texels = texels_of(trial.candidate, trial.clip, plan);
    const double side = std::bit_floor(static_cast<unsigned>(trial.subject.job.device.limits.texture_size));
    const double room = std::min<double>(most_page_texels, side * side);
    if (texels.total(trial.slots.size()) > room) {
        // The probes must fit one texture. What fewer of them overlook, measuring the whole bake finds.
        const double fitting = std::max((room - texels.fixed) / (texels.each + (plan.size.terms + 1) / 2.0), 1.0);
        trial.slots = pick(trial.slots, spread(trial.slots.size(), static_cast<std::size_t>(fitting)));
        trial.ids = trial.slots;
        trial.vertices = upload_vertices(trial.subject.job, trial.candidate.mesh(trial.subject), trial.slots);
    }
    const Job& job = trial.subject.job;
    const Timeline& timeline = plan.timeline;
    const auto duration = static_cast<float>(timeline.clip->duration);
    const BakedClip clip{.duration = duration, .period = duration, .frames = timeline.frames, .blend = timeline.blend};

    std::vector<std::uint16_t> halves;
    Box unused;
    encode_shared(trial.subject, trial.candidate, std::span(&plan, 1), trial.slots, halves);
    const Storage storage = encode_clip(trial.subject, trial.candidate, trial.clip, plan, trial.slots, halves, unused);
    const int width = width_for(next_texel(halves));
    const auto slots = static_cast<std::uint32_t>(trial.slots.size());
    Errors errors;
    measure_playback(job, trial.vertices, *timeline.clip, check_times(timeline),
                     gpu::upload_codes(job.device, fold_texels({}, std::move(halves), width)),
                     clip_parameters(trial.candidate.encoding, clip, storage, slots, width), Detail::with_degrees,
                     errors);

    const PlaybackError error{errors.overall.worst, errors.overall.time, errors.normal()};
    const double position = error.worst / trial.metres, normal = trial.degrees > 0 ? error.normal / trial.degrees : 0;
    trial.errors = std::move(errors.vertices);
    trial.normals_matter = normal > 0.5 * position;
    trial.shortfall = describe_shortfall(trial.clip, timeline.frames, error, position >= normal);
    return std::max(position, normal);
}

std::string describe_shortfall(const StoredClip& clip, std::uint32_t frames, const PlaybackError& error,
                               bool in_position) {
    if (in_position)
        return fmt::format("clip '{}' misses --max-error {}: with {} frames it is {} ({:.3g}%) off at {:.3f} s",
                           clip.clip.name, format_length(clip.limit()), frames, format_length(error.worst),
                           100 * error.worst / clip.diagonal, error.time);
    return fmt::format("clip '{}' misses --max-normal-error {:g}: with {} frames its normals are {:.3g} degrees off",
                       clip.clip.name, clip.accuracy.max_normal_error, frames, error.normal);
}

} // namespace wingbeat
