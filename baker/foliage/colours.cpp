#include "baker/foliage/colours.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace wingbeat {
namespace {

/// How far the trunk, the branches and its own leaf would each move a vertex, if they turned about their pivots.
/// Each term is continuous across a joint.
glm::vec3 reaches_of(const Plant& plant, std::size_t vertex, glm::vec3 position, const Wind& wind) {
    glm::vec3 reaches(0);
    float mask = plant.masks[vertex];
    for (int index = static_cast<int>(plant.element_of[vertex]); index >= 0;) {
        const Element& element = plant.elements[index];
        const glm::vec3 arm = position - element.pivot;
        const float angle = mask * wind.bend[static_cast<int>(element.level)];
        if (element.level == PlantLevel::trunk)
            reaches.x += angle * std::abs(glm::dot(arm, element.axis));
        else if (element.level != PlantLevel::leaf)
            reaches.y += angle * glm::length(arm);
        else // A leaf may lie along the wind, which would then stretch it.
            reaches.z += angle * glm::length(arm) * (element.parent < 0 ? 1 : 0.5F);
        mask = element.parent_mask;
        index = element.parent;
    }
    return reaches;
}

} // namespace

std::vector<glm::vec4> encode_colours(const Plant& plant, std::span<const glm::vec3> positions, Wind& wind) {
    std::vector<glm::vec4> colours;
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        colours.emplace_back(reaches_of(plant, vertex, positions[vertex], wind), plant.phases[vertex]);
        wind.reach = glm::max(wind.reach, glm::vec3(colours.back()));
    }
    for (glm::vec4& colour : colours)
        colour = glm::round(255.0F * colour / glm::vec4(glm::max(wind.reach, 1e-20F), 1)) / 255.0F;
    return colours;
}

} // namespace wingbeat
