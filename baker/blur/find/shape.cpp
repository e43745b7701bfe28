#include "baker/blur/find/piece.h"

#include <algorithm>

namespace wingbeat {
namespace {

Trail difference(Trail from, const Trail& other) {
    for (std::size_t i = 0; i < from.size(); ++i)
        from[i] -= other[i];
    return from;
}

float longest(const Trail& vectors) {
    float length = 1e-20F;
    for (const glm::vec3& vector : vectors)
        length = std::max(length, glm::length(vector));
    return length;
}

/// Of the corners that move least, the one about which the tip swings widest: the others lie along the hinge.
std::size_t find_base(const Piece& piece, const std::vector<float>& sweeps) {
    const float least = std::ranges::min(sweeps);
    std::size_t base = 0;
    float widest = -1;
    for (std::size_t corner = 0; corner < sweeps.size(); ++corner) {
        if (sweeps[corner] > least + 0.1F * (piece.sweep - least))
            continue;
        const Trail arm = difference(piece.corners[piece.tip], piece.corners[corner]);
        // On a rim all corners move alike, and only a far one shows how it turns.
        const float width = least > 0.9F * piece.sweep ? longest(arm) : swing_angle(arm);
        if (width > widest) {
            widest = width;
            base = corner;
        }
    }
    return base;
}

/// How far its middle swings, against its tip.
float straightness(const Piece& piece, const Trail& arm) {
    const Trail& base = piece.corners[piece.base];
    const auto spread = static_cast<std::size_t>(
        std::ranges::max_element(arm, {}, [](glm::vec3 vector) { return glm::length(vector); }) - arm.begin());
    float swept = 0, rigid = 0;
    for (const Trail& corner : piece.corners) {
        const float along = glm::dot(corner[spread] - base[spread], arm[spread]) / (piece.length * piece.length);
        if (along < 0.3F || along > 0.7F)
            continue;
        swept += glm::length(longest_chord(difference(corner, base)));
        rigid += along * glm::length(longest_chord(arm));
    }
    return rigid > 0 ? std::min(swept / rigid, 1.0F) : 1;
}

/// Compares its spread along the hinge with its spread along the stroke.
float slabness(const Piece& piece, const Trail& arm) {
    glm::dvec3 hinge(0);
    for (std::size_t pose = 1; pose < arm.size(); ++pose) {
        const glm::dvec3 turn = glm::cross(glm::dvec3(arm[pose - 1]), glm::dvec3(arm[pose]));
        hinge += glm::dot(turn, hinge) < 0 ? -turn : turn;
    }
    if (glm::length(hinge) == 0)
        return 0;
    hinge = glm::normalize(hinge);
    double width = 1e-60, thickness = 0;
    for (std::size_t pose = 0; pose < arm.size(); ++pose) {
        const glm::dvec3 onward = glm::cross(hinge, glm::dvec3(arm[pose] / (glm::length(arm[pose]) + 1e-20F)));
        for (std::size_t corner = 0; corner < piece.corners.size(); ++corner) {
            const glm::dvec3 offset = piece.corners[corner][pose] - piece.centre[pose];
            width += piece.probes[corner / 3].second * std::pow(glm::dot(offset, hinge), 2);
            thickness += piece.probes[corner / 3].second * std::pow(glm::dot(offset, onward), 2);
        }
    }
    return static_cast<float>(1 - std::sqrt(thickness / width));
}

glm::vec3 normal_of(const Piece& piece, std::size_t probe, std::size_t pose) {
    const glm::vec3 a = piece.corners[3 * probe][pose];
    const glm::dvec3 normal =
        glm::cross(piece.corners[3 * probe + 1][pose] - a, piece.corners[3 * probe + 2][pose] - a);
    return normal / (glm::length(normal) + 1e-300);
}

} // namespace

void measure_shape(Piece& piece, const std::vector<Pose>& poses, glm::dquat attitude) {
    std::vector<float> sweeps;
    for (const Trail& corner : piece.corners)
        sweeps.push_back(glm::length(longest_chord(corner)));
    piece.tip = std::ranges::max_element(sweeps) - sweeps.begin();
    piece.sweep = sweeps[piece.tip];
    if (!(piece.sweep > 0))
        return;
    piece.base = find_base(piece, sweeps);
    const Trail arm = difference(piece.corners[piece.tip], piece.corners[piece.base]);
    piece.length = longest(arm);

    Traits& traits = piece.traits;
    traits.sweep = piece.sweep / piece.limb.creature_size;
    traits.fraction = piece.limb.area / piece.limb.creature_area;
    traits.stroke = swing_angle(arm);

    // Each probe counts by how far it sweeps, as a limb's still end may be the flank of the body.
    std::vector<float> weights;
    float total = 1e-30F;
    piece.centre.resize(poses.size());
    for (std::size_t probe = 0; probe < piece.probes.size(); ++probe) {
        const float fraction = piece.probes[probe].second / 3;
        total += weights.emplace_back(fraction * (sweeps[3 * probe] + sweeps[3 * probe + 1] + sweeps[3 * probe + 2]));
        for (std::size_t corner = 3 * probe; corner < 3 * probe + 3; ++corner)
            for (std::size_t pose = 0; pose < poses.size(); ++pose)
                piece.centre[pose] += fraction * piece.corners[corner][pose];
    }
    traits.slab = slabness(piece, arm);
    traits.hinge = std::min(straightness(piece, arm), glm::length(longest_chord(piece.centre)) / total);

    for (std::size_t pose = 0; pose < poses.size(); ++pose) {
        glm::mat3 facings(0);
        for (std::size_t probe = 0; probe < weights.size(); ++probe) {
            const glm::vec3 normal = normal_of(piece, probe, pose);
            facings += weights[probe] / total * glm::outerProduct(normal, normal);
        }
        // The mean squared cosine between two normals, in the pose in which it is most spread.
        facings = facings * facings;
        traits.flatness = std::max(traits.flatness, facings[0][0] + facings[1][1] + facings[2][2]);
        const glm::dvec3 pointing =
            attitude * frame_of(poses[pose], piece.limb.parent).rotation * glm::dvec3(arm[pose]);
        traits.hanging -= static_cast<float>(pointing.y / piece.length / static_cast<double>(poses.size()));
    }

    float faced = 0, moved = 1e-30F;
    for (std::size_t probe = 0; probe < weights.size(); ++probe)
        for (std::size_t pose = 1; pose < poses.size(); ++pose) {
            glm::vec3 step(0);
            for (std::size_t corner = 3 * probe; corner < 3 * probe + 3; ++corner)
                step += piece.corners[corner][pose] - piece.corners[corner][pose - 1];
            const glm::vec3 normal = normal_of(piece, probe, pose) + normal_of(piece, probe, pose - 1);
            faced += piece.probes[probe].second * std::abs(glm::dot(step, normal)) / (glm::length(normal) + 1e-20F);
            moved += piece.probes[probe].second * glm::length(step);
        }
    traits.broadside = faced / moved;
}

} // namespace wingbeat
