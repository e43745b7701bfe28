#include "baker/blur/find/piece.h"

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

glm::vec3 mean_of(const Trail& trail) {
    return std::accumulate(trail.begin(), trail.end(), glm::vec3(0)) / static_cast<float>(trail.size());
}

float unlikeness(float a, float b) {
    return std::abs(std::log(a / b));
}

/// `piece`'s traits with `other` as its twin. The mirror stands halfway between them.
Traits paired(const Scene& scene, const std::vector<Pose>& poses, const Piece& piece, const Piece& other) {
    const int node = common_ancestor(scene, piece.limb.parent, other.limb.parent);
    const auto seen = [&](const Piece& of, const Trail& trail) { return reframed(poses, trail, of.limb.parent, node); };
    const Trail own = seen(piece, piece.centre), theirs = seen(other, other.centre);
    const glm::vec3 own_mean = mean_of(own), their_mean = mean_of(theirs);
    const glm::vec3 normal = (own_mean - their_mean) / (glm::distance(own_mean, their_mean) + 1e-20F);

    const Trail base = seen(piece, piece.corners[piece.base]), tip = seen(piece, piece.corners[piece.tip]);
    double product = 0, own_square = 1e-60, their_square = 1e-60, sideways = 0, turning = 1e-60;
    for (std::size_t pose = 0; pose < poses.size(); ++pose) {
        const glm::dvec3 a = glm::reflect(own[pose] - own_mean, normal), b = theirs[pose] - their_mean;
        product += glm::dot(a, b);
        own_square += glm::dot(a, a);
        their_square += glm::dot(b, b);
        const std::size_t next = (pose + 1) % poses.size();
        const glm::dvec3 axis = glm::cross(glm::dvec3(tip[pose] - base[pose]), glm::dvec3(tip[next] - base[next]));
        sideways += std::pow(glm::dot(axis, glm::dvec3(normal)), 2);
        turning += glm::dot(axis, axis);
    }
    Traits traits = piece.traits;
    traits.in_step = static_cast<float>(product / std::sqrt(own_square * their_square));
    traits.opening = static_cast<float>(1 - sideways / turning);
    traits.gap = std::abs(glm::dot(2.0F * mean_of(base) - own_mean - their_mean, normal)) / piece.length;
    return traits;
}

} // namespace

void find_twins(const Scene& scene, Pieces& pieces) {
    // As logarithms of ratios. Mirrored limbs differ in area only by their pose, but a bird that banks beats one wing
    // twice as far as the other.
    constexpr float area_tolerance = 0.35F, sweep_tolerance = 0.8F;
    constexpr std::size_t most_tried = 16;
    for (Piece& piece : pieces.list) {
        if (!piece.rhythm || piece.rhythm->spins)
            continue;
        std::vector<std::pair<float, const Piece*>> alike;
        const glm::vec3 place = frame_of(pieces.poses[0], piece.limb.parent) * piece.centre[0];
        for (const Piece& other : pieces.list)
            if (!contains(piece.limb, other.limb) && !contains(other.limb, piece.limb) &&
                unlikeness(piece.limb.area, other.limb.area) < area_tolerance &&
                unlikeness(piece.sweep, other.sweep) < sweep_tolerance)
                alike.emplace_back(
                    unlikeness(piece.limb.area, other.limb.area) / area_tolerance +
                        glm::distance(place, frame_of(pieces.poses[0], other.limb.parent) * other.centre[0]) /
                            (4 * piece.limb.creature_size),
                    &other);
        std::ranges::sort(alike);
        alike.resize(std::min(alike.size(), most_tried));
        float best = std::numeric_limits<float>::lowest();
        for (const auto& [difference, other] : alike) {
            const Traits traits = paired(scene, pieces.poses, piece, *other);
            if (const float fit = traits.in_step / 2 + traits.opening - traits.gap - 2 * difference; fit > best) {
                best = fit;
                piece.traits = traits;
                piece.traits.twin = other - pieces.list.data();
            }
        }
    }
}

} // namespace wingbeat
