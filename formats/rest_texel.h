#pragma once

// With bones, the texel that says how a slot's vertices were moved from their bind pose to the mesh's rest pose.

#include "formats/codes.h"

#include <glm/gtc/quaternion.hpp>

namespace wingbeat {

constexpr float largest_rest_move = 990, largest_rest_turn = 604;

/// The table after it has two bones in one code, as `pair_base * heaviest + next` less the offset.
constexpr std::uint32_t most_resting_bones = 247;
constexpr int resting_bones_offset = 30504;

/// Whole numbers: a turn about the origin, and then a move in `rest_step`s.
struct RestMove {
    glm::vec3 turn{0}; ///< The axis times the tangent of a quarter of the angle, in `largest_rest_turn`ths.
    glm::vec3 move{0};

    glm::dquat rotation() const {
        const glm::dvec3 m = glm::dvec3(turn) / double{largest_rest_turn};
        return glm::normalize(glm::dquat(1 - glm::dot(m, m), 2.0 * m));
    }
};

inline glm::vec3 rest_turn_for(glm::dquat rotation) {
    rotation = rotation.w < 0 ? -rotation : rotation;
    return glm::round(glm::dvec3(rotation.x, rotation.y, rotation.z) * (largest_rest_turn / (1 + rotation.w)));
}

/// Each turn is a coarse digit of 39, which share W, and a fine one of 31 beside its move.
inline glm::vec4 rest_codes(const RestMove& rest) {
    const glm::vec3 coarse = glm::round(rest.turn / 31.0F);
    return {31.0F * (rest.move - coarse) + rest.turn, glm::dot(coarse, glm::vec3(39 * 39, 39, 1))};
}

inline RestMove rest_move_of(glm::vec4 codes) {
    const glm::vec3 move = glm::round(glm::vec3(codes) / 31.0F);
    const glm::vec3 above = glm::round(codes.w / glm::vec3(39 * 39, 39, 1));
    return {31.0F * (above - 39.0F * glm::vec3(0, above.x, above.y) - move) + glm::vec3(codes), move};
}

} // namespace wingbeat
