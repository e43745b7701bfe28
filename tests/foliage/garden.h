#pragma once

// Plants as environment artists make them: of lumps, cards and pots.

#include "baker/scene/scene.h"

namespace wingbeat::test {

constexpr glm::vec4 leaf_green(0.1F, 0.5F, 0.1F, 1), bark_brown(0.3F, 0.15F, 0.05F, 1), plain_grey(0.8F);

/// A surface of revolution about a vertical through `at`. Each of `profile` is a radius and a height.
Geometry lathe(const std::vector<glm::vec2>& profile, glm::vec3 at = {});

Geometry ball(glm::vec3 centre, float radius);

/// Eight cards that stand round `foot` and lean outward.
std::vector<Geometry> fronds(glm::vec3 foot, float length);

/// Cards 0.3 m a side, scattered through a ball of 0.5 m that rests on the ground.
std::vector<Geometry> card_bush(unsigned seed);

/// Adds meshes that all have one name and one colour.
void add_pieces(Scene& scene, const std::string& name, const std::vector<Geometry>& pieces, glm::vec4 colour);

} // namespace wingbeat::test
