#include "baker/foliage/lumps.h"

#include "baker/foliage/parts.h"

namespace wingbeat {

PatchLimbs lump_from(const Patch& patch, glm::vec3 pivot) {
    PatchLimbs limbs{.of_point = std::vector<std::uint32_t>(patch.points.size())};
    glm::vec3 onward(0);
    for (std::size_t point = 0; point < patch.points.size(); ++point) {
        limbs.distances.push_back(glm::distance(patch.points[point], pivot));
        onward += patch.areas[point] * (patch.points[point] - pivot);
    }
    const float length = std::ranges::max(limbs.distances);
    const glm::vec3 axis = glm::length(onward) > 0 ? glm::normalize(onward) : glm::vec3(0, 1, 0);
    limbs.list = {{.end = length,
                   .area = patch.area,
                   .sheet = true,
                   .spine = {{pivot, 0, 0}, {pivot + length * axis, 0, length}}}};
    return limbs;
}

PatchLimbs standing_lump(const Patch& patch, glm::vec3 foot) {
    constexpr int steps = 24;
    const float step = patch.box.size().y / steps, widest = std::max(patch.box.size().x, patch.box.size().z);
    PlantLimb trunk;
    for (int level = 0; level < steps; ++level) {
        const float height = step * (static_cast<float>(level) + 0.5F);
        const CrossSection cut = section_of(patch.points, patch.triangles, patch.box.min.y + height);
        if (cut.length == 0 || std::max(cut.box.size().x, cut.box.size().z) > 0.45F * widest)
            break;
        trunk.spine.push_back({cut.box.centre(), cut.width / 2, height});
    }
    if (trunk.spine.size() < 3 || trunk.spine.size() == steps)
        return lump_from(patch, foot);

    trunk.spine[0] = {{trunk.spine[0].centre.x, patch.box.min.y, trunk.spine[0].centre.z}, trunk.spine[0].radius, 0};
    trunk.end = trunk.spine.back().distance;
    PatchLimbs limbs = lump_from(patch, trunk.spine.back().centre);
    limbs.list[0].parent = 0;
    limbs.list.insert(limbs.list.begin(), trunk);
    for (std::size_t point = 0; point < patch.points.size(); ++point)
        if (const float height = patch.points[point].y - patch.box.min.y; height > trunk.end)
            limbs.of_point[point] = 1;
        else
            limbs.distances[point] = height;
    return limbs;
}

} // namespace wingbeat
