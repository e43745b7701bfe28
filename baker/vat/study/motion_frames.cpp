#include "baker/vat/study/motion_frames.h"

#include "base/golden.h"
#include "formats/codes.h"

#include <algorithm>

namespace wingbeat {
namespace {

/// A camera's rate, but enough to follow a short beat.
std::uint32_t most_motion_frames(const StoredClip& clip) {
    constexpr double per_second = 30, per_beat = 24;
    const double period = clip.clip.duration, beats = clip.travel ? clip.source->duration / period : 1;
    return static_cast<std::uint32_t>(
        std::min<double>(std::ceil(beats * std::max(per_second * period, per_beat) - 0.01), most_frames));
}

/// For each time, every probe's velocity, taken as the motion texture takes it.
std::vector<glm::vec3> velocities_at(const Job& job, std::span<const SourceVertex> probes, const Timeline& timeline,
                                     const std::vector<double>& times) {
    const HostSamples samples = sample_to_host(job, probes, 2 * times.size(), [&](std::size_t i) {
        const auto [before, after] = times_around(timeline, times[i / 2]);
        return timeline.clip->pose_at(i % 2 == 0 ? before : after);
    });
    std::vector<glm::vec3> velocities;
    for (std::size_t i = 0; i < times.size(); ++i) {
        const auto [before, after] = times_around(timeline, times[i]);
        const auto rate = static_cast<float>(after > before ? 1 / (after - before) : 0);
        for (std::size_t probe = 0; probe < probes.size(); ++probe)
            velocities.push_back((samples.at(2 * i + 1, probe) - samples.at(2 * i, probe)) * rate);
    }
    return velocities;
}

/// The mean speed once each probe's steady drift is taken out, so that travel does not hide a flutter.
double unsteady_speed(const std::vector<glm::vec3>& velocities, std::size_t probes) {
    std::vector<glm::dvec3> drifts(probes, glm::dvec3(0));
    const auto count = static_cast<double>(velocities.size());
    for (std::size_t i = 0; i < velocities.size(); ++i)
        drifts[i % probes] += glm::dvec3(velocities[i]) * (static_cast<double>(probes) / count);
    double sum = 0;
    for (std::size_t i = 0; i < velocities.size(); ++i)
        sum += glm::distance(glm::dvec3(velocities[i]), drifts[i % probes]);
    return sum / count;
}

/// The mean distance from the true velocities to those that wb_motion blends from the timeline's rows.
double blend_error(const Job& job, std::span<const SourceVertex> probes, const Timeline& timeline,
                   const std::vector<double>& times, const std::vector<glm::vec3>& truth) {
    const std::vector<glm::vec3> rows = velocities_at(job, probes, timeline, row_times(timeline));
    const std::size_t width = probes.size();
    double sum = 0;
    for (std::size_t i = 0; i < times.size(); ++i) {
        const double at = times[i] / timeline.clip->duration * timeline.frames;
        const std::size_t row = std::min<std::size_t>(static_cast<std::size_t>(at), timeline.frames - 1);
        const auto fraction = static_cast<float>(at - static_cast<double>(row));
        for (std::size_t probe = 0; probe < width; ++probe)
            sum += glm::distance(glm::mix(rows[row * width + probe], rows[(row + 1) * width + probe], fraction),
                                 truth[i * width + probe]);
    }
    return sum / static_cast<double>(truth.size());
}

} // namespace

std::uint32_t fewest_motion_frames(const Subject& subject, const StoredClip& clip) {
    // The motion texture holds the travel too.
    const Clip& traced = clip.travel ? *clip.source : clip.clip;
    const std::uint32_t most = most_motion_frames(clip);
    // Scattered, so that they fall into step with neither the rows nor the beats.
    std::vector<double> times(std::max(most, 96U));
    for (std::uint32_t i = 0; i < times.size(); ++i)
        times[i] = traced.duration * (i + golden_fraction(i + 1)) / static_cast<double>(times.size());
    const std::size_t most_probes = std::clamp<std::size_t>((std::size_t{1} << 19) / times.size(), 16, 256);
    const std::vector<SourceVertex> probes =
        pick(subject.mesh.sources, pick(subject.probes, spread(subject.probes.size(), most_probes)));
    const std::vector<glm::vec3> truth = velocities_at(subject.job, probes, {&traced, most}, times);
    const double speed = unsteady_speed(truth, probes.size());
    // Either nothing changes speed, or only what the probes miss. The animation's frames are proved on every vertex.
    if (speed * traced.duration <= clip.limit())
        return 0;

    std::uint32_t failed = 0, enough = most;
    while (enough - failed > 1) {
        const std::uint32_t frames = (failed + enough) / 2;
        const double limit = flow_error_limit((frames + 2) * subject.paths.leaders.size()) * speed;
        const double error = blend_error(subject.job, probes, {&traced, frames}, times, truth);
        (error <= limit ? enough : failed) = frames;
    }
    return enough;
}

} // namespace wingbeat
