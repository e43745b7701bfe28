#include "baker/foliage/colours.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace wingbeat {
namespace {

/// How far the trunk, the branches and its own leaf would each move a vertex, if they turned about their pivots.
/// Each term is continuous across a joint.
glm::vec3 reaches_of(const PlantRig& rig, std::size_t vertex, const Wind& wind) {
    const VertexRig own = rig.vertex(vertex);
    const glm::vec3 position = rig.positions[vertex];
    const float along = glm::dot(rig.arm(own.lean, position), rig.lean_of(own.lean.element).axis);
    glm::vec3 reaches(wind.bend.x * std::abs(own.lean.mask * along), 0, 0);
    for (const Turn& turn : std::span(own.turns).first(own.count)) {
        const float reach = turn.mask * wind.bend[static_cast<int>(turn.level)] * glm::length(rig.arm(turn, position));
        if (turn.level != PlantLevel::leaf)
            reaches.y += reach;
        else // A leaf may lie along the wind, which would then stretch it.
            reaches.z += reach * (turn.element == own.lean.element ? 1 : 0.5F);
    }
    return reaches;
}

} // namespace

std::vector<glm::vec4> encode_colours(const PlantRig& rig, Wind& wind) {
    if (rig.stands.list.size() == 1 && !rig.stands.list[0].wide) {
        wind.origin = rig.plant.elements[0].pivot;
        wind.step = 1;
    }
    std::vector<glm::vec4> colours;
    for (std::size_t vertex = 0; vertex < rig.positions.size(); ++vertex) {
        colours.emplace_back(reaches_of(rig, vertex, wind), rig.plant.phases[vertex]);
        wind.reach = glm::max(wind.reach, glm::vec3(colours.back()));
    }
    for (glm::vec4& colour : colours)
        colour = glm::round(255.0F * colour / glm::vec4(glm::max(wind.reach, 1e-20F), 1)) / 255.0F;
    return colours;
}

} // namespace wingbeat
