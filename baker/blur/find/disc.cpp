#include "baker/blur/find/piece.h"
#include "base/box.h"

#include <bitset>
#include <numbers>

namespace wingbeat {
namespace {

/// The centre of the circle that best fits a path about an axis, by linear least squares.
glm::vec2 centre_of_circle(const Trail& path, glm::vec3 u, glm::vec3 v) {
    glm::dmat3 normal(0);
    glm::dvec3 right(0);
    for (const glm::vec3& point : path) {
        const glm::dvec3 row(glm::dot(point - path[0], u), glm::dot(point - path[0], v), 1);
        normal += glm::outerProduct(row, row);
        right += row * (row.x * row.x + row.y * row.y);
    }
    const glm::dvec2 offset = glm::determinant(normal) > 0 ? glm::inverse(normal) * right / 2.0 : glm::dvec3(0);
    return glm::vec2(glm::dot(path[0], u), glm::dot(path[0], v)) + glm::vec2(offset);
}

} // namespace

void measure_disc(Piece& piece, const Figure& figure, const Limbs& limbs, const Pose& start) {
    const glm::vec3 axis = piece.rhythm->axis;
    const glm::vec3 u =
        glm::normalize(glm::cross(axis, std::abs(axis.x) < 0.5F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0)));
    const glm::vec3 v = glm::cross(axis, u);
    const glm::vec2 hub = centre_of_circle(piece.corners[piece.tip], u, v);
    const auto on_disc = [&](glm::vec3 point) { return glm::vec2(glm::dot(point, u), glm::dot(point, v)) - hub; };
    const float radius = glm::length(on_disc(piece.corners[piece.tip][0])) + 1e-20F;

    // Only the outer part counts: a hub, a spinner or a mast may be any shape.
    constexpr float outer = 0.6F;
    constexpr int sectors = 120;
    const Rigid back = inverse(frame_of(start, piece.limb.parent));
    std::bitset<sectors> filled;
    Box heights;
    glm::vec2 moment(0);
    float reach = 1e-30F;
    for (const std::uint32_t triangle : limbs.triangles(piece.limb))
        for (int corner = 0; corner < 3; ++corner) {
            const glm::vec3 point = back * figure.positions[figure.triangles[triangle][corner]];
            const glm::vec2 from = on_disc(point) / radius;
            const glm::vec2 to =
                on_disc(back * figure.positions[figure.triangles[triangle][(corner + 1) % 3]]) / radius;
            moment += figure.areas[triangle] * from;
            reach += figure.areas[triangle] * glm::length(from);
            if (!(glm::length(from) >= outer))
                continue;
            heights.add(glm::vec3(glm::dot(point, axis)));
            const int steps = 1 + static_cast<int>(std::min(glm::distance(from, to), 2.0F) * sectors / 3);
            for (int step = 0; step < steps; ++step) {
                const glm::vec2 at = glm::mix(from, to, static_cast<float>(step) / static_cast<float>(steps));
                if (glm::length(at) >= outer)
                    filled.set(static_cast<int>((std::atan2(at.y, at.x) / (2 * std::numbers::pi) + 1) * sectors) %
                               sectors);
            }
        }
    piece.traits.thickness = filled.any() ? heights.size().x / radius : 1;
    piece.traits.rim = static_cast<float>(filled.count()) / sectors;
    piece.traits.balance = 1 - glm::length(moment) / reach;
}

} // namespace wingbeat
