#include "baker/blur/find/steadied.h"

#include "baker/blur/find/body.h"
#include "baker/blur/find/rhythm.h"
#include "baker/sample/sample.h"

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

constexpr std::size_t trunk_poses = 24;

/// Corners of the triangles that turn least: the trunk's. Empty if it all turns alike, as a lone wing does.
std::vector<SourceVertex> find_trunk(const Job& job, const Clip& clip, const Figure& figure) {
    std::vector<std::uint32_t> all(figure.triangles.size());
    std::iota(all.begin(), all.end(), 0U);
    std::vector<SourceVertex> corners;
    for (const auto& [triangle, fraction] : spread_by_area(figure, all, 512))
        for (int corner = 0; corner < 3; ++corner)
            corners.push_back(figure.vertices[figure.triangles[triangle][corner]]);
    if (corners.empty())
        return {};
    const HostSamples samples =
        sample_to_host(job, corners, trunk_poses, [&](std::size_t i) { return clip.pose_at(scattered_time(clip, i)); });
    std::vector<std::pair<float, std::size_t>> turns;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        float turn = 0;
        for (std::size_t edge = 0; edge < 3; ++edge) {
            Trail path;
            for (std::size_t pose = 0; pose < trunk_poses; ++pose)
                path.push_back(samples.at(pose, first + edge) - samples.at(pose, first + (edge + 1) % 3));
            turn = std::max(turn, swing_angle(path));
        }
        turns.emplace_back(turn, first);
    }
    std::ranges::sort(turns);
    // Even a butterfly's trunk is an eighth of its triangles.
    const std::size_t count = (turns.size() + 7) / 8;
    std::vector<SourceVertex> trunk;
    for (std::size_t i = 0; i < count && turns[i].first < turns.back().first / 3; ++i)
        trunk.insert(trunk.end(), &corners[turns[i].second], &corners[turns[i].second] + 3);
    return trunk;
}

} // namespace

bool morphs_move(const Clip& clip) {
    const Pose first = clip.pose_at(0);
    for (std::size_t i = 1; i < trunk_poses; ++i)
        if (shapes_differ(clip.pose_at(scattered_time(clip, i)), first))
            return true;
    return false;
}

Clip steadied(const Job& job, const Clip& clip, const Figure& figure, int body) {
    Clip seen = clip;
    seen.pose_at = [pose_at = clip.pose_at, body](double time) {
        const Pose pose = pose_at(time);
        return seen_from(frame_of(pose, body), pose);
    };
    const std::vector<SourceVertex> trunk =
        morphs_move(clip) ? find_trunk(job, seen, figure) : std::vector<SourceVertex>();
    if (trunk.empty())
        return seen;

    std::vector<Rigid> bob(trail_steps(clip) + 1);
    const HostSamples samples =
        sample_to_host(job, trunk, bob.size(), [&](std::size_t i) { return seen.pose_at(trail_time(clip, i)); });
    for (std::size_t i = 0; i < bob.size(); ++i)
        for (std::size_t vertex = 0; vertex < trunk.size(); ++vertex)
            bob[i].position += glm::dvec3(samples.at(i, vertex)) / static_cast<double>(trunk.size());
    seen.pose_at = [pose_at = seen.pose_at, bob, duration = clip.duration](double time) {
        return seen_from(along_track(bob, time / duration), pose_at(time));
    };
    return seen;
}

} // namespace wingbeat
