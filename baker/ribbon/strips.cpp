#include "baker/ribbon/strips.h"

#include "baker/ribbon/dice.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace wingbeat {
namespace {

constexpr std::uint32_t columns = 3;
constexpr double default_width = 0.2, default_spread = 0.16; // Shares of the guide's length.

/// How one strip differs from its guide.
struct Cut {
    double length = 1;   ///< As a fraction of the guide's.
    double width = 0;    ///< Metres at its widest.
    glm::dvec2 stray{0}; ///< Metres by which its tip leaves the guide, across it and along its normal.
    glm::dvec2 roll{0};  ///< Radians about the guide, at the root and at the tip.
    double tiles = 1;    ///< Of the wave, from root to tip.
    double offset = 0;   ///< Of the wave, in tiles.
    glm::vec4 colour{1};
};

/// Pinched at the root, where the wave then has no room to swing, and thinning toward the tip.
double width_at(double along) {
    const double opening = std::sin(full_turn / 4 * std::min(along / 0.35, 1.0));
    return std::lerp(0.03, 1.0, opening) * (1 - 0.65 * glm::smoothstep(0.35, 1.1, along));
}

Bead middle_at(const Course& course, const Cut& cut, double along) {
    const Station station = station_at(course.curve, along * cut.length);
    // Reflection turns the handedness of the curve's vectors, and this turns it back.
    const glm::dvec3 across = course.mirrored ? -station.across : station.across;
    const double roll = std::lerp(cut.roll.x, cut.roll.y, along), cosine = std::cos(roll), sine = std::sin(roll);
    return {station.position + along * (0.4 + 0.6 * along) * (cut.stray.x * across + cut.stray.y * station.normal),
            cosine * across + sine * station.normal, cosine * station.normal - sine * across,
            course.carriers[station.span]};
}

void add_row(Geometry& geometry, const Course& course, const Cut& cut, double along) {
    // Cupped, so that some of it shows from any side.
    constexpr double cup = 0.15;
    const Bead middle = middle_at(course, cut, along);
    const double width = cut.width * width_at(along);
    const glm::dvec3 forward = glm::cross(middle.across, middle.normal) * (course.mirrored ? -1.0 : 1.0);
    for (std::uint32_t column = 0; column < columns; ++column) {
        const double v = column / (columns - 1.0), side = 2 * v - 1;
        geometry.positions.emplace_back(middle.position +
                                        width * (side / 2 * middle.across - cup * side * side * middle.normal));
        geometry.normals.emplace_back(glm::normalize(middle.normal + 2 * cup * side * middle.across));
        geometry.tangents.emplace_back(forward, course.mirrored ? 1 : -1);
        geometry.uv_sets[0].emplace_back(cut.offset + cut.tiles * along, v);
        geometry.uv_sets[1].emplace_back(along, v);
        geometry.uv_sets[2].emplace_back(along * along * cut.length * course.curve.length, 0);
        geometry.colour_sets[0].push_back(cut.colour);
    }
}

Strip make_strip(const Course& course, const Cut& cut, std::uint32_t segments, Dice& dice) {
    Strip strip{.phases = {dice.between(0, 1), dice.between(0, 1)}};
    for (std::size_t bead = 0; bead <= strip_links; ++bead)
        strip.beads[bead] = middle_at(course, cut, static_cast<double>(bead) / strip_links);

    Geometry& geometry = strip.geometry;
    geometry.uv_sets.resize(3);
    geometry.colour_sets.resize(1);
    for (std::uint32_t row = 0; row <= segments; ++row)
        add_row(geometry, course, cut, static_cast<double>(row) / segments);
    const std::uint32_t first = course.mirrored ? 1 : columns, second = course.mirrored ? columns : 1;
    for (std::uint32_t corner = 0; corner < segments * columns; ++corner)
        if (corner % columns != columns - 1)
            geometry.indices.insert(geometry.indices.end(), {corner, corner + first, corner + second, corner + second,
                                                             corner + first, corner + columns + 1});
    return strip;
}

} // namespace

std::vector<Strip> make_strips(const Course& course, const Guide& guide, const RibbonOptions& options,
                               std::uint32_t number) {
    Dice dice({static_cast<std::uint32_t>(options.seed), number, course.mirrored ? 1U : 0U});
    const double width = guide.width.value_or(default_width * course.curve.length);
    const double spread = guide.spread.value_or(default_spread * course.curve.length);
    const glm::vec3 colour = guide.colour.value_or(options.colour);
    const auto segments = static_cast<std::uint32_t>(guide.segments);

    std::vector<Strip> strips;
    const double first_offset = dice.between(0, 1);
    for (int strand = 0; strand < guide.strands; ++strand) {
        // The first follows the guide to its end. The rest lie to either side by turns, each pair farther and shorter.
        const int pair = (strand + 1) / 2, pairs = std::max(guide.strands / 2, 1);
        const double outward = static_cast<double>(pair) / pairs, side = strand % 2 == 0 ? -outward : outward;
        Cut cut{.length = 1 - outward * dice.between(0.08, 0.28),
                .width = width * (1 - outward * dice.between(0, 0.25)),
                .stray = spread * glm::dvec2{side * dice.between(0.4, 0.5), outward * dice.between(-0.3, 0.3)},
                .roll = {outward * dice.between(-0.6, 0.6), dice.between(-0.7, 0.7)},
                .tiles = dice.between(1.1, 1.7),
                // Steps of the golden ratio keep any number of offsets apart.
                .offset = std::fmod(first_offset + 0.618034 * strand, 1.0),
                .colour = {colour * static_cast<float>(1 - outward * dice.between(0.1, 0.45)), 1}};
        strips.push_back(make_strip(course, cut, segments, dice));
    }
    if (guide.fill > 0) {
        // Dim, as it has no gaps and many overlap.
        const glm::vec4 plain(colour * static_cast<float>(guide.fill / 32), 0);
        const Cut cut{.length = 0.6, .width = width + spread / 4, .colour = plain};
        strips.push_back(make_strip(course, cut, std::max(segments / 2, 4U), dice));
    }
    return strips;
}

} // namespace wingbeat
