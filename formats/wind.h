#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cstdint>

namespace wingbeat {

/// A blade of grass is a leaf with no parent.
enum class PlantLevel { trunk, branch, twig, leaf };

/// The wind shader's loop runs once for each ancestor.
constexpr int deepest_element = 15;

/// How a plant answers the wind. Each vec4 is by PlantLevel.
struct Wind {
    float strongest = 1;
    glm::vec4 bend{0};  ///< Radians at a strength of 1.
    glm::vec4 speed{0}; ///< Sways a second.
    glm::ivec4 elements{0};
    int depth = 0; ///< The most ancestors that an element has.
    float bounds_scale = 1;
    glm::vec3 origin{0}; ///< Pivots: a pivot is origin + step * codes.
    float step = 0;
    glm::vec3 reach{0}; ///< Colours: how far a full red, green and blue move a vertex.

    std::size_t element_count() const { return std::size_t{0} + elements.x + elements.y + elements.z + elements.w; }
};

/// The five float4s of wb_foliage().
using FoliageParameters = std::array<glm::vec4, 5>;

inline FoliageParameters foliage_parameters(const Wind& wind, glm::vec3 up = {0, 1, 0}) {
    return {{wind.bend, wind.speed, {wind.origin, wind.step}, {wind.reach, wind.strongest}, {up, 0}}};
}

} // namespace wingbeat
