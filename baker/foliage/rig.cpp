#include "baker/foliage/rig.h"

namespace wingbeat {
namespace {

/// Nothing moves at the base or in the pot, and all of it does a little way out.
float freedom_at(const PlantRig& rig, const Stand& stand, std::uint32_t root, glm::vec3 point) {
    const float fade = 0.12F * stand.box.size().y + 1e-20F;
    if (!stand.trails)
        return glm::smoothstep(0.0F, fade, point.y - rig.stands.bases[root]);
    const float out = stand.pot ? glm::distance(point, glm::clamp(point, stand.pot->min, stand.pot->max))
                                : std::abs(point.y - rig.stands.bases[root]);
    return glm::smoothstep(0.0F, fade, std::min(out, point.y - rig.ground));
}

} // namespace

std::uint32_t PlantRig::carrier_of(std::uint32_t element) const {
    const int parent = plant.elements[element].parent;
    return parent >= 0 && plant.elements[parent].parent >= 0 ? parent : element;
}

VertexRig PlantRig::vertex(std::size_t index) const {
    std::uint32_t element = plant.element_of[index];
    const std::uint32_t root = stands.root_of[element];
    const Stand& stand = stands.list[stands.stand_of[root]];
    const glm::vec3 point = positions[index];
    const float freedom = plant.still[index] ? 0 : freedom_at(*this, stand, root, point);
    VertexRig rig{.lean = {root}};
    if (freedom == 0)
        return rig;

    float mask = plant.masks[index];
    if (element == root && plant.elements[root].level == PlantLevel::leaf)
        rig.turns[rig.count++] = {root, PlantLevel::leaf, mask * gains[root] * freedom};
    // All of a child moves as its parent does where they meet.
    for (; element != root; element = plant.elements[element].parent) {
        rig.turns[rig.count++] = {element, plant.elements[element].level, mask * gains[element] * freedom};
        mask = plant.elements[element].parent_mask;
    }
    if (stand.jointed) {
        mask *= freedom;
    } else {
        const float base = stands.bases[root];
        const float range = std::max({stand.box.max.y - base, stand.trails ? base - stand.box.min.y : 0, 1e-20F});
        mask = std::clamp((point.y - base) / range, -1.0F, 1.0F);
        mask = std::lerp(mask, glm::sign(mask), stand.straightness) * (stand.trails ? freedom : 1);
    }
    rig.lean.mask = mask * lean_gains[stands.stand_of[root]];
    return rig;
}

Lean PlantRig::lean_of(std::uint32_t root) const {
    const Element& element = plant.elements[root];
    const Stand& stand = stands.list[stands.stand_of[root]];
    if (stand.jointed)
        return {element.pivot, element.axis, false, stands.stand_of[root]};
    return {{element.pivot.x, stands.bases[root], element.pivot.z}, {0, 1, 0}, stand.wide, stands.stand_of[root]};
}

glm::vec3 PlantRig::arm(const Turn& turn, glm::vec3 point) const {
    if (turn.level != PlantLevel::trunk)
        return point - plant.elements[turn.element].pivot;
    const Lean lean = lean_of(turn.element);
    return (point - lean.pivot) * (lean.wide ? glm::vec3(0, 1, 0) : glm::vec3(1));
}

} // namespace wingbeat
