#pragma once

#include "base/table.h"

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace wingbeat {

/// A blade of grass is a leaf with no parent.
enum class PlantLevel { trunk, branch, twig, leaf };

/// In format version 1, whose shader's loop runs once for each ancestor.
constexpr int deepest_element = 15;

/// Where a plant with no frames keeps what the wind shader needs.
enum class WindForm { pivots, colours };

struct WindFormRow {
    std::string_view name;
    std::uint32_t playback_number = 0;
    bool has_pivots = false;     ///< Its pages hold a table of elements.
    std::size_t colour_sets = 0; ///< That its meshes need.
};

/// In the order of WindForm's values.
inline constexpr std::array<WindFormRow, 2> wind_forms = {{
    {.name = "pivots", .playback_number = 3, .has_pivots = true},
    {.name = "colours", .playback_number = 4, .colour_sets = 1},
}};

/// How a plant answers the wind. Each vec4 is by PlantLevel.
struct Wind {
    std::optional<WindForm> form; ///< Empty for an authored sway, which has frames.
    float strongest = 1;
    glm::vec4 bend{0};  ///< Radians at a strength of 1.
    glm::vec4 speed{0}; ///< Sways a second.
    glm::ivec4 elements{0};
    int depth = 0; ///< The most ancestors that an element has.
    float bounds_scale = 1;
    /// Pivots: a pivot is `origin` plus whole steps. Colours: if `step` is above 0, all of it feels the gust at
    /// `origin`.
    glm::vec3 origin{0};
    float step = 0;
    /// Colours: how far a full red, green and blue move a vertex. Pivots: X is the length of the waves that cross a
    /// wide stand, and 0 in format version 1.
    glm::vec3 reach{0};

    std::size_t element_count() const { return std::size_t{0} + elements.x + elements.y + elements.z + elements.w; }
};

/// The five float4s of wb_foliage().
using FoliageParameters = std::array<glm::vec4, 5>;

inline FoliageParameters foliage_parameters(const Wind& wind, glm::vec3 up = {0, 1, 0}) {
    return {{wind.bend, wind.speed, {wind.origin, wind.step}, {wind.reach, wind.strongest}, {up, 0}}};
}

} // namespace wingbeat
