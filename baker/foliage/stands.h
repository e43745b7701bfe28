#pragma once

#include "baker/foliage/survey.h"
#include "formats/plant.h"

namespace wingbeat {

/// Roots that lean together because what they carry touches: one tree, a bush, or a clump of grass.
struct Stand {
    std::vector<std::uint32_t> roots;
    Box box;
    float area = 0;
    bool jointed = false;   ///< Its one trunk bends, and carries the rest rigidly. Otherwise all of it bends by height.
    bool wide = false;      ///< It leans from the ground under each vertex, and not about a root.
    bool trails = false;    ///< Much of it hangs below where it is held.
    float straightness = 0; ///< At 1 it leans in a straight line, which even the coarsest trunk can follow.
    std::optional<Box> pot; ///< What it grows out of, if that has a level rim.
};

struct Stands {
    std::vector<Stand> list;
    std::vector<std::uint32_t> root_of, stand_of; ///< For each element.
    std::vector<float> bases;                     ///< For each root: the height at which it starts to bend.
    std::vector<float> areas;                     ///< Of each element.
};

/// `floor` is the height below which everything is still.
Stands find_stands(const PlantSurvey& survey, const Plant& plant, PlantKind kind, float floor);

/// For each of the model's points, one of its vertices.
std::vector<std::uint32_t> vertex_of_points(const WeldedModel& model);

} // namespace wingbeat
