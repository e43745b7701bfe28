#include "baker/blur/beats.h"

#include "baker/blur/selection.h"
#include "baker/blur/wings.h"
#include "baker/sample/sample.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace wingbeat {
namespace {

/// The most times that a spin matches itself in a turn: its number of blades.
int count_repeats(const Job& job, const Clip& clip, const Beat& beat) {
    constexpr int most_repeats = 16;
    constexpr std::size_t probes = 200;
    std::vector<SourceVertex> corners;
    for (const BeatingWing& wing : beat.wings)
        for (const auto [mesh, triangle] : wing.triangles)
            for (std::uint32_t corner = 0; corner < 3; ++corner)
                corners.push_back({mesh, job.scene.meshes[mesh].geometry.indices[3 * triangle + corner]});
    std::vector<SourceVertex> chosen(probes);
    for (std::size_t i = 0; i < probes; ++i)
        chosen[i] = corners[i * 7919 % corners.size()];

    const auto pose_at = [&](double time) {
        const Pose pose = clip.pose_at(std::min(time, clip.duration));
        return seen_from(frame_of(pose, beat.body), pose);
    };
    const HostSamples start = sample_to_host(job, corners, 1, [&](std::size_t) { return pose_at(0); });
    const HostSamples later = sample_to_host(
        job, chosen, most_repeats, [&](std::size_t i) { return pose_at(beat.period / static_cast<double>(i + 1)); });
    for (int repeats = most_repeats; repeats > 1 && beat.period / repeats <= 1.001 * clip.duration; --repeats) {
        std::size_t misses = 0;
        for (std::size_t probe = 0; probe < probes && misses <= probes / 5; ++probe)
            misses += std::none_of(start.positions.begin(), start.positions.end(), [&](const glm::vec4& corner) {
                return glm::distance(glm::vec3(corner), later.at(repeats - 1, probe)) < 0.012F * beat.sweep;
            });
        // The slack is for a hub, whose own symmetry may differ.
        if (misses <= probes / 5)
            return repeats;
    }
    return 1;
}

std::string name_of(const Scene& scene, const std::vector<BeatingWing>& wings) {
    constexpr std::size_t most_names = 4;
    std::set<std::string> names;
    for (const BeatingWing& wing : wings) {
        const Mesh& mesh = scene.meshes[wing.tip.mesh];
        const Joint& joint = scene.joints[mesh.influences[mesh.influence_starts[wing.tip.vertex]].joint];
        if (names.size() < most_names)
            names.insert(scene.nodes[joint.node].name.empty() ? mesh.name : scene.nodes[joint.node].name);
    }
    return fmt::format("{}", fmt::join(names, ", "));
}

std::vector<Beat> beats_seen_from(const Job& job, const Clip& clip, int body, const std::vector<bool>& allowed,
                                  bool forced) {
    std::vector<SourceTriangle> sources;
    for (std::uint32_t mesh = 0; mesh < job.scene.meshes.size(); ++mesh)
        for (std::uint32_t triangle = 0; triangle < job.scene.meshes[mesh].geometry.indices.size() / 3; ++triangle)
            sources.push_back({mesh, triangle});
    const Sweeps sweeps = measure_sweeps(job, clip, body);

    std::vector<Beat> beats;
    for (const Wing& wing : find_wings(job, clip, body, sweeps, allowed, forced)) {
        const double period = wing.rhythm.period * clip.duration;
        auto beat = std::find_if(beats.begin(), beats.end(), [&](const Beat& other) {
            return other.spins == wing.rhythm.spins && std::abs(other.period / period - 1) < 0.03;
        });
        if (beat == beats.end())
            beat = beats.insert(beats.end(), {.spins = wing.rhythm.spins, .period = period, .body = body});
        beat->sweep = std::max(beat->sweep, sweeps.lengths[wing.tip]);
        beat->speed = std::max(beat->speed, wing.speed);
        beat->wings.push_back({.tip = sweeps.sources[wing.tip], .axis = wing.rhythm.axis});
        for (const std::uint32_t triangle : wing.triangles)
            beat->wings.back().triangles.push_back(sources[triangle]);
    }
    for (Beat& beat : beats) {
        beat.name = name_of(job.scene, beat.wings);
        if (beat.spins)
            beat.repeats = count_repeats(job, clip, beat);
    }
    // A turn that stops before it looks the same again is no spin.
    std::erase_if(beats, [&](const Beat& beat) { return beat.period / beat.repeats > 1.1 * clip.duration; });
    beats.resize(std::min(beats.size(), most_beats_per_clip));
    return beats;
}

} // namespace

std::vector<Beat> find_beats(const Job& job, const Clip& clip, const std::vector<std::string>& parts) {
    std::vector<bool> allowed = select_triangles(job.scene, parts);
    const bool forced = !parts.empty();
    if (!forced)
        allowed.flip();
    if (clip.duration <= 0)
        return {};
    const int body = find_body(job, clip);
    std::vector<Beat> beats = beats_seen_from(job, clip, body, allowed, forced);
    // A model that is all rotor is its own body.
    if (beats.empty() && body != world_node)
        beats = beats_seen_from(job, clip, world_node, allowed, forced);
    return beats;
}

} // namespace wingbeat
