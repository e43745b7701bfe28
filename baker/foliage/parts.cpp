#include "baker/foliage/parts.h"

#include "base/disjoint_sets.h"

#include <algorithm>

namespace wingbeat {

std::vector<Part> cut_parts(const WeldedModel& model, const std::vector<bool>& green, PartBorders borders) {
    DisjointSets pieces(model.triangles.size());
    for (const glm::uvec2 pair : model.neighbours)
        if ((borders == PartBorders::colour || model.meshes[pair.x] == model.meshes[pair.y]) &&
            green[pair.x] == green[pair.y])
            pieces.join(pair.x, pair.y);
    std::vector<Part> parts;
    std::vector<int> part_of(model.triangles.size(), -1);
    for (std::uint32_t triangle = 0; triangle < part_of.size(); ++triangle) {
        int& index = part_of[pieces.find(triangle)];
        if (index < 0) {
            index = static_cast<int>(parts.size());
            parts.push_back({.green = green[triangle]});
        }
        parts[index].triangles.push_back(model.triangles[triangle]);
        parts[index].meshes.insert(model.meshes[triangle]);
        parts[index].area += model.area(triangle);
        for (int corner = 0; corner < 3; ++corner)
            parts[index].box.add(model.points[model.triangles[triangle][corner]]);
    }
    return parts;
}

CrossSection section_of(std::span<const glm::vec3> points, std::span<const glm::uvec3> triangles, float height) {
    CrossSection section;
    Box turned; // By 45 degrees.
    for (const glm::uvec3 triangle : triangles) {
        std::array<glm::vec3, 2> ends{};
        std::size_t count = 0;
        for (int corner = 0; corner < 3; ++corner) {
            const glm::vec3 a = points[triangle[corner]], b = points[triangle[(corner + 1) % 3]];
            if ((a.y < height) == (b.y < height))
                continue;
            const glm::vec3 at = ends[count++] = glm::mix(a, b, (height - a.y) / (b.y - a.y));
            section.box.add(at);
            turned.add(0.7071F * glm::vec3(at.x + at.z, 0, at.x - at.z));
        }
        section.length += glm::distance(ends[0], ends[1]);
    }
    if (section.length > 0)
        section.width = std::min({section.box.size().x, section.box.size().z, turned.size().x, turned.size().z});
    return section;
}

} // namespace wingbeat
