#pragma once

#include "baker/foliage/surface.h"

#include <set>

namespace wingbeat {

/// One connected piece of surface that is either all green or not at all.
struct Part {
    std::vector<glm::uvec3> triangles;
    std::set<std::uint32_t> meshes;
    bool green = false;
    Box box;
    float area = 0;
};

enum class PartBorders { colour, colour_and_mesh };

std::vector<Part> cut_parts(const WeldedModel& model, const std::vector<bool>& green, PartBorders borders);

/// Where a level plane cuts some triangles.
struct CrossSection {
    float width = 0;  ///< The narrowest way across.
    float length = 0; ///< Of all the cuts.
    Box box;
};

CrossSection section_of(std::span<const glm::vec3> points, std::span<const glm::uvec3> triangles, float height);

} // namespace wingbeat
