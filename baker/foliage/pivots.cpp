#include "baker/foliage/pivots.h"

#include "base/golden.h"
#include "formats/codes.h"

namespace wingbeat {
namespace {

constexpr int phases = 32, lean_steps = 959, mask_steps = 246, mask_base = 247, leaf_flag = 4;
constexpr float pivot_steps = 2047, axis_steps = 7, axis_base = 15;

/// The length of the waves that cross a stand, in its heights.
constexpr float wave_heights = 8;

int steps_of(const Turn& turn) {
    const float steps = turn.level == PlantLevel::trunk ? lean_steps : mask_steps;
    return static_cast<int>(std::lround(std::clamp(turn.mask, -1.0F, 1.0F) * steps));
}

/// The bounds count on an axis that is no longer than 1.
glm::vec3 joint_codes(glm::vec3 pivot, glm::vec3 axis, const Wind& wind) {
    glm::vec3 steps = glm::round(axis_steps * axis);
    for (float length = axis_steps; glm::length(steps) > axis_steps; steps = glm::round(length * axis))
        length -= 0.1F;
    return axis_base * glm::round((pivot - wind.origin) / wind.step) + steps;
}

} // namespace

glm::ivec4 slot_codes(const PlantRig& rig, std::size_t vertex) {
    const VertexRig own = rig.vertex(vertex);
    const bool leaf = own.count > 0 && own.turns[0].level == PlantLevel::leaf;
    const int phase = leaf ? static_cast<int>(std::lround(rig.plant.phases[vertex] * phases)) % phases : 0;
    return glm::ivec4(own.count > 0 ? own.turns[0].element : own.lean.element,
                      (steps_of(own.lean) + lean_steps) * phases + phase,
                      steps_of(own.turns[0]) * mask_base + steps_of(own.turns[1]),
                      (own.count + (leaf ? leaf_flag : 0)) * mask_base + steps_of(own.turns[2])) -
           largest_code;
}

glm::ivec4 without_turns(glm::ivec4 codes) {
    return {codes.x, codes.y, -largest_code, -largest_code};
}

std::vector<std::uint16_t> encode_elements(const PlantRig& rig, Wind& wind) {
    const std::vector<Element>& elements = rig.plant.elements;
    Box box;
    for (std::uint32_t index = 0; index < elements.size(); ++index) {
        box.add(elements[index].pivot);
        box.add(rig.lean_of(rig.stands.root_of[index]).pivot);
    }
    wind.origin = box.centre();
    wind.step = std::max({box.size().x, box.size().y, box.size().z, 1e-9F}) / (2 * pivot_steps);
    wind.reach.x = 1e-9F;
    for (const Stand& stand : rig.stands.list)
        wind.reach.x = std::max(wind.reach.x, wave_heights * stand.box.size().y);
    std::vector<std::uint16_t> halves;
    for (std::uint32_t index = 0; index < elements.size(); ++index) {
        append_codes(halves, {joint_codes(elements[index].pivot, elements[index].axis, wind),
                              static_cast<int>(rig.carrier_of(index)) - largest_code});
        const Lean lean = rig.lean_of(rig.stands.root_of[index]);
        const double chance = 2 + std::floor(1024 * golden_fraction(lean.stand));
        append_codes(halves, {joint_codes(lean.pivot, lean.axis, wind), lean.wide ? -chance : chance});
    }
    return halves;
}

glm::vec3 stored_pivot(glm::vec3 pivot, const Wind& wind) {
    return wind.origin + wind.step * glm::round((pivot - wind.origin) / wind.step);
}

float stored_mask(const Turn& turn) {
    return static_cast<float>(steps_of(turn)) / (turn.level == PlantLevel::trunk ? lean_steps : mask_steps);
}

} // namespace wingbeat
