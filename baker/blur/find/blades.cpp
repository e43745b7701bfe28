#include "baker/blur/find/blades.h"

#include "baker/sample/sample.h"
#include "base/pick.h"

#include <algorithm>

namespace wingbeat {

int count_blades(const Job& job, const Clip& clip, const Figure& figure, const Beat& beat,
                 std::span<const std::uint32_t> triangles) {
    constexpr int most_blades = 16;
    constexpr float tolerance = 0.012F; // Of the diameter: about a voxel.
    constexpr float most_missed = 0.1F; // For a hub, whose own symmetry may differ.
    std::vector<std::uint32_t> corners, probes;
    for (const std::uint32_t triangle : triangles)
        corners.insert(corners.end(), &figure.triangles[triangle].x, &figure.triangles[triangle].x + 3);
    std::ranges::sort(corners);
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    const auto spread = spread_by_area(figure, triangles, 200);
    for (const auto& [triangle, fraction] : spread)
        probes.push_back(figure.triangles[triangle][static_cast<int>(probes.size() % 3)]);
    if (probes.empty())
        return 1;

    // From the middle of the clip, as many exports hold still for their first frame.
    const double from = std::max(clip.duration / 2 - beat.period / 4, 0.0);
    const auto pose_at = [&](double time) {
        const Pose pose = clip.pose_at(std::min(from + time, clip.duration));
        return seen_from(frame_of(pose, beat.body), pose);
    };
    const HostSamples start =
        sample_to_host(job, pick(figure.vertices, corners), 1, [&](std::size_t) { return pose_at(0); });
    const HostSamples later = sample_to_host(job, pick(figure.vertices, probes), most_blades + 1, [&](std::size_t i) {
        return pose_at(i == 0 ? 0 : beat.period / static_cast<double>(i));
    });
    for (int blades = most_blades; blades > 1 && beat.period / blades <= 1.001 * clip.duration; --blades) {
        // A probe counts by how far it moves, so that a round hub cannot outvote the blades.
        float missed = 0, total = 0;
        for (std::size_t probe = 0; probe < probes.size(); ++probe) {
            const glm::vec3 point = later.at(blades, probe);
            const float weight = spread[probe].second * glm::distance(point, later.at(0, probe));
            total += weight;
            if (std::ranges::none_of(start.positions, [&](const glm::vec4& corner) {
                    return glm::distance(glm::vec3(corner), point) < tolerance * beat.sweep;
                }))
                missed += weight;
        }
        if (missed < most_missed * total)
            return blades;
    }
    return 1;
}

} // namespace wingbeat
