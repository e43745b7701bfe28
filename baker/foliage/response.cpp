#include "baker/foliage/response.h"

#include <algorithm>
#include <cmath>

namespace wingbeat {
namespace {

/// In the order of PlantKind's values: factors of the lean, and of how far the leaves swing.
constexpr std::array<glm::vec2, 6> suppleness = {{{1, 1}, {1, 1}, {1.3F, 1.6F}, {0.7F, 1}, {1.4F, 1}, {1.2F, 1}}};

/// Like a pendulum's, the bend and the pace go by the root of the length.
float bend_for(float length) {
    return std::clamp(0.22F / std::sqrt(std::max(length, 1e-12F)), 0.04F, 0.4F);
}

/// A crown ripples as the leaves that it stands for would.
float flutter_length(const Element& element) {
    return element.solid ? 0.2F * element.length : element.length;
}

/// The farthest that each element's turn, and each stand's lean, moves a vertex for each radian.
struct Levers {
    std::vector<float> turns, leans;
};

Levers find_levers(const PlantRig& rig) {
    Levers levers{std::vector(rig.gains.size(), 1e-20F), std::vector(rig.lean_gains.size(), 1e-20F)};
    const auto raise = [&](float& lever, const Turn& turn, std::size_t vertex) {
        lever = std::max(lever, std::abs(turn.mask) * glm::length(rig.arm(turn, rig.positions[vertex])));
    };
    for (std::size_t vertex = 0; vertex < rig.positions.size(); ++vertex) {
        const VertexRig own = rig.vertex(vertex);
        raise(levers.leans[rig.stands.stand_of[own.lean.element]], own.lean, vertex);
        for (const Turn& turn : std::span(own.turns).first(own.count))
            raise(levers.turns[turn.element], turn, vertex);
    }
    return levers;
}

} // namespace

Wind choose_response(PlantRig& rig, PlantKind kind, float model_height) {
    const std::vector<Element>& elements = rig.plant.elements;
    rig.gains.assign(elements.size(), 1);
    rig.lean_gains.assign(rig.stands.list.size(), 1);
    const Levers levers = find_levers(rig);
    const glm::vec2 supple = suppleness[static_cast<std::size_t>(kind)];

    Wind wind;
    glm::dvec4 lengths(0), squares(0);
    const auto count = [&](PlantLevel level, double length) {
        lengths[static_cast<int>(level)] += length;
        squares[static_cast<int>(level)] += length * length;
    };
    for (const Element& element : elements) {
        ++wind.elements[static_cast<int>(element.level)];
        wind.depth = std::max(wind.depth, element.depth);
        if (element.level != PlantLevel::trunk)
            count(element.level, flutter_length(element));
    }
    for (const float lever : levers.leans)
        count(PlantLevel::trunk, lever);
    // The longer elements of a level count for more.
    constexpr glm::vec4 pace_at_a_metre(0.8F, 0.9F, 1.0F, 0.9F);
    for (int level = 0; level < 4; ++level) {
        const auto length = static_cast<float>(lengths[level] > 0 ? squares[level] / lengths[level] : 1);
        wind.speed[level] = std::clamp(pace_at_a_metre[level] / std::sqrt(length), 0.1F, 3.0F);
        wind.bend[level] = bend_for(length);
    }
    wind.bend.w *= supple.y;

    // Many files are in the wrong unit, so a lean is also held to what looks right for the model's own size.
    const float longest = std::ranges::max(levers.leans);
    wind.bend.x = 0;
    for (std::size_t stand = 0; stand < levers.leans.size(); ++stand) {
        const float least = std::clamp(0.08F * model_height / longest, 0.09F, 0.4F);
        rig.lean_gains[stand] = supple.x * std::max(std::min(bend_for(levers.leans[stand]), 0.22F), least);
        wind.bend.x = std::max(wind.bend.x, rig.lean_gains[stand]);
    }
    for (float& gain : rig.lean_gains)
        gain /= wind.bend.x;

    for (std::size_t index = 0; index < elements.size(); ++index) {
        const Element& element = elements[index];
        const bool leaf = element.level == PlantLevel::leaf;
        const Stand& stand = rig.stands.list[rig.stands.stand_of[index]];
        const float wood = stand.jointed ? 0.1F : 0.04F;
        const float farthest = (element.solid ? 0.02F : (leaf ? 0.13F * supple.y : wood)) *
                               std::min(std::max(stand.box.size().y, 0.3F * stand.box.diagonal()), model_height);
        const float swing = wind.bend[static_cast<int>(element.level)] * levers.turns[index];
        rig.gains[index] = swing > farthest ? farthest / swing : 1;
    }
    return wind;
}

void adjust_response(Wind& wind, const WindOptions& options) {
    wind.strongest = static_cast<float>(options.strongest);
    wind.bend /= options.stiffness;
    wind.speed *= options.speed;
}

} // namespace wingbeat
