#include "baker/foliage/bounds.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wingbeat {
namespace {

/// Where a point can get to, and how far what it carries can be turned.
struct Swing {
    Box box;
    float angle = 0;
};

/// The farthest along an axis that an arm reaches when turned by up to `angle`, if it now reaches `along`.
float farthest(float along, float length, float angle) {
    const float cosine = std::cos(std::min(angle, std::numbers::pi_v<float>));
    if (along >= length * cosine)
        return length;
    return along * cosine + std::sqrt(std::max(length * length - along * along, 0.0F)) * std::sin(angle);
}

/// The turns of an element and of its ancestors add up to at most the sum of their angles.
Swing swing_arm(const Swing& pivot, glm::vec3 arm, float bend) {
    Swing end{pivot.box, pivot.angle + 2 * std::atan(bend / 2)};
    const float length = glm::length(arm);
    for (int axis = 0; axis < 3; ++axis) {
        end.box.min[axis] -= farthest(-arm[axis], length, end.angle);
        end.box.max[axis] += farthest(arm[axis], length, end.angle);
    }
    return end;
}

/// For the rounding of codes and of floats.
Box with_margin(const Box& box) {
    const glm::vec3 margin = 2e-4F * box.diagonal() + 1e-6F * glm::max(glm::abs(box.min), glm::abs(box.max));
    return {box.min - margin, box.max + margin};
}

} // namespace

Box pivot_bounds(const Plant& plant, std::span<const glm::vec3> positions, const Wind& wind) {
    std::vector<Swing> pivots;
    const auto swing = [&](std::size_t index, glm::vec3 point, float mask) {
        const Element& element = plant.elements[index];
        return swing_arm(pivots[index], point - element.pivot,
                         mask * wind.strongest * wind.bend[static_cast<int>(element.level)]);
    };
    for (const Element& element : plant.elements)
        pivots.push_back(element.parent < 0 ? Swing{{element.pivot, element.pivot}}
                                            : swing(element.parent, element.pivot, element.parent_mask));
    Box box;
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex)
        box.add(swing(plant.element_of[vertex], positions[vertex], plant.masks[vertex]).box);
    return with_margin(box);
}

Box colour_bounds(std::span<const glm::vec4> colours, std::span<const glm::vec3> positions, const Wind& wind) {
    constexpr float branch_sideways = 0.3F, most_lift = 0.6F; // As in wb_wind_colours() and wb_push().
    Box box;
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        const glm::vec3 weights = colours[vertex], reach = wind.strongest * wind.reach * weights;
        const glm::vec3 angle = wind.strongest * glm::vec3(wind.bend.x, wind.bend.y, wind.bend.w) * glm::sqrt(weights);
        const float out = reach.x + branch_sideways * reach.y + reach.z, lift = most_lift * reach.y;
        const float sink = (reach.x * angle.x + reach.z * angle.z) / 2;
        box.add({positions[vertex] - glm::vec3(out, lift + sink, out), positions[vertex] + glm::vec3(out, lift, out)});
    }
    return with_margin(box);
}

float bounds_scale(const Box& still, const Box& moving) {
    const glm::vec3 needed = glm::max(moving.max - still.centre(), still.centre() - moving.min);
    // No factor widens a flat box, so it counts as a thin one.
    const glm::vec3 scale = needed / glm::max(still.size() / 2.0F, 1e-3F * moving.diagonal() + 1e-20F);
    return std::max({scale.x, scale.y, scale.z, 1.0F});
}

} // namespace wingbeat
