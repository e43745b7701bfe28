#include "baker/blur/cards/card_shapes.h"

#include <algorithm>
#include <numbers>

namespace wingbeat {
namespace {

constexpr float tau = 2 * std::numbers::pi_v<float>;

struct Rotor {
    glm::vec3 axis{0};
    glm::vec3 hub{0};
    glm::vec3 first_blade{0}; ///< Unit length, at phase 0.
    float radius = 0;
    std::vector<Box> extents; ///< Of each triangle, as radius (x) and height (y).
};

/// The circle through three points of a blade tip's path. A spin that stops and starts may give none.
Rotor circle_of_tip(const BeatSurface& surface, std::size_t wing) {
    const std::size_t poses = surface.outline.positions.size() / surface.outline.vertices;
    const auto tip = [&](std::size_t third) { return surface.outline.at(third * poses / 3, surface.wing_tips[wing]); };
    const glm::dvec3 a = tip(1) - tip(0), b = tip(2) - tip(0), normal = glm::cross(a, b);
    const glm::vec3 inward =
        glm::cross(glm::dot(a, a) * b - glm::dot(b, b) * a, normal) / (2 * glm::dot(normal, normal) + 1e-300);
    const float size = surface.bounds.diagonal();
    const bool is_round = glm::length(inward) > 1e-3F * size && glm::length(inward) < size;

    Rotor rotor{.axis = surface.wing_axes[wing], .hub = is_round ? tip(0) + inward : surface.bounds.centre()};
    const glm::vec3 onward = glm::cross(rotor.axis, tip(0) - rotor.hub + 1e-4F * size * glm::vec3(0.3F, 0.5F, 0.7F));
    rotor.first_blade = glm::normalize(glm::cross(onward, rotor.axis));
    rotor.radius = glm::length(onward);
    return rotor;
}

/// Blades that turn about the same hub make one rotor.
std::vector<Rotor> find_rotors(const BeatSurface& surface) {
    const HostSamples& outline = surface.outline;
    const std::size_t poses = outline.positions.size() / outline.vertices;
    std::vector<Rotor> rotors;
    std::vector<std::size_t> rotor_of_wing;
    for (std::size_t wing = 0; wing < surface.wing_tips.size(); ++wing) {
        const Rotor own = circle_of_tip(surface, wing);
        const auto same = std::find_if(rotors.begin(), rotors.end(), [&](const Rotor& other) {
            return glm::dot(other.axis, own.axis) > 0.9F && glm::distance(other.hub, own.hub) < 0.3F * other.radius;
        });
        rotor_of_wing.push_back(same - rotors.begin());
        if (same == rotors.end())
            rotors.push_back(own);
    }
    for (const glm::uvec4& triangle : surface.triangles) {
        Rotor& rotor = rotors[rotor_of_wing[triangle.w]];
        Box& extent = rotor.extents.emplace_back();
        for (std::size_t pose = 0; pose < poses; pose += poses / 8)
            for (int corner = 0; corner < 3; ++corner) {
                const glm::vec3 offset = outline.at(pose, triangle[corner]) - rotor.hub;
                const float height = glm::dot(offset, rotor.axis);
                extent.add(glm::vec3(glm::length(offset - height * rotor.axis), height, 0));
            }
        rotor.radius = std::max(rotor.radius, extent.max.x);
    }
    return rotors;
}

/// Turns a profile of (radius, height) about the rotor's axis.
CardShape lathe(const Rotor& rotor, const std::vector<glm::vec2>& profile, int repeats, int columns, bool closed) {
    CardShape shape{.rows = static_cast<int>(profile.size()), .closed = closed};
    for (int column = 0; column <= columns; ++column) {
        const float turn = static_cast<float>(column) / static_cast<float>(columns);
        const glm::vec3 outward = glm::angleAxis(tau * turn, rotor.axis) * rotor.first_blade;
        for (const glm::vec2& point : profile)
            shape.points.push_back(
                {rotor.hub + point.x * outward + point.y * rotor.axis, rotor.axis, turn * static_cast<float>(repeats)});
    }
    return shape;
}

} // namespace

std::vector<CardShape> rotor_shapes(const BeatSurface& surface, int repeats, int columns) {
    constexpr int rings = 8;
    std::vector<CardShape> shapes;
    for (const Rotor& rotor : find_rotors(surface)) {
        // The polygon's sides, not only its corners, must clear the tips.
        const float radius = 1.03F * rotor.radius / std::cos(tau / static_cast<float>(2 * columns));
        // The drum hugs the blades, so that a tall hub does not thicken all of it.
        std::vector<glm::vec2> disc, drum;
        for (int ring = 0; ring <= rings; ++ring) {
            const float gap = radius / rings, out = gap * static_cast<float>(ring);
            Box band;
            for (const Box& extent : rotor.extents)
                if (extent.min.x < out + gap && extent.max.x > out - gap)
                    band.add(extent);
            if (band.min.y > band.max.y)
                band.add(glm::vec3(0));
            const float half = 0.55F * band.size().y + 0.002F * radius;
            disc.emplace_back(out, band.centre().y);
            drum.insert(drum.begin() + ring,
                        {glm::vec2(out, band.centre().y - half), glm::vec2(out, band.centre().y + half)});
        }
        shapes.insert(shapes.end(),
                      {lathe(rotor, disc, repeats, columns, false), lathe(rotor, drum, repeats, columns, true)});
    }
    return shapes;
}

} // namespace wingbeat
