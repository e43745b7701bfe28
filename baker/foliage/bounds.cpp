#include "baker/foliage/bounds.h"

#include "baker/foliage/pivots.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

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

Box pivot_bounds(const PlantRig& rig, const Wind& wind) {
    // As in wb_sway(): the longest push of each level. A lean has none upward, and a leaf also twists.
    constexpr glm::vec4 longest_push(0.925F, 0.972F, 0.972F, 1.018F);
    const auto bend_of = [&](const Turn& turn) {
        return std::abs(stored_mask(turn)) * wind.strongest * (longest_push * wind.bend)[static_cast<int>(turn.level)];
    };
    Box box;
    for (std::size_t vertex = 0; vertex < rig.positions.size(); ++vertex) {
        const VertexRig own = rig.vertex(vertex);
        const Lean lean = rig.lean_of(own.lean.element);
        glm::vec3 from = stored_pivot(lean.pivot, wind);
        const float base = from.y;
        Swing swing{{from, from}};
        float bend = lean.wide ? 0 : bend_of(own.lean);
        for (int turn = own.count; turn-- > 0; bend = bend_of(own.turns[turn])) {
            const glm::vec3 pivot = stored_pivot(rig.plant.elements[own.turns[turn].element].pivot, wind);
            swing = swing_arm(swing, pivot - std::exchange(from, pivot), bend);
        }
        const Box turned = swing_arm(swing, rig.positions[vertex] - from, bend).box;
        box.add(turned);
        if (!lean.wide)
            continue;
        // It then turns about the ground under where it was at rest.
        const glm::vec3 foot(rig.positions[vertex].x, base, rig.positions[vertex].z);
        for (int corner = 0; corner < 8; ++corner)
            box.add(swing_arm({{foot, foot}}, turned.corner(corner) - foot, bend_of(own.lean)).box);
    }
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
