#include "baker/blur/find/figure.h"

#include "baker/sample/sample.h"

namespace wingbeat {

Figure pose_figure(const Job& job, const Clip& clip) {
    Figure figure{.vertices = all_vertices(job.scene)};
    const HostSamples start = sample_to_host(job, figure.vertices, 1, [&](std::size_t) { return clip.pose_at(0); });
    figure.positions.assign(start.positions.begin(), start.positions.end());
    std::uint32_t first = 0;
    for (std::uint32_t index = 0; index < job.scene.meshes.size(); ++index) {
        const Mesh& mesh = job.scene.meshes[index];
        const std::vector<std::uint32_t>& indices = mesh.geometry.indices;
        for (std::uint32_t i = 0; i < indices.size(); i += 3) {
            const glm::uvec3 corners(indices[i], indices[i + 1], indices[i + 2]), all = corners + first;
            const glm::vec3 a = figure.positions[all.x], b = figure.positions[all.y], c = figure.positions[all.z];
            figure.sources.push_back({index, i / 3});
            figure.triangles.push_back(all);
            figure.areas.push_back(glm::length(glm::cross(b - a, c - a)) / 2);
            figure.carriers.push_back(carrier_of(job.scene, mesh, corners));
        }
        first += static_cast<std::uint32_t>(mesh.geometry.positions.size());
    }
    return figure;
}

std::vector<std::pair<std::uint32_t, float>> spread_by_area(const Figure& figure,
                                                            std::span<const std::uint32_t> triangles, int count) {
    double total = 0;
    for (const std::uint32_t triangle : triangles)
        total += figure.areas[triangle];
    std::vector<std::pair<std::uint32_t, float>> chosen;
    double owed = 0.5;
    for (std::size_t i = 0; i < triangles.size() && total > 0; ++i) {
        owed += figure.areas[triangles[i]] / total * count;
        if (const double whole = std::floor(owed); whole >= 1) {
            chosen.emplace_back(triangles[i], static_cast<float>(whole / count));
            owed -= whole;
        }
    }
    return chosen;
}

} // namespace wingbeat
