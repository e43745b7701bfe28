#pragma once

#include "baker/blur/find/piece.h"

namespace wingbeat {

/// Limbs that beat as one: a wing with its feathers, or a rotor with its blades.
struct Wing {
    std::string name;
    std::vector<std::uint32_t> triangles; ///< Of the figure.
    std::uint32_t tip = 0;                ///< The vertex that sweeps farthest.
    int parent = world_node;              ///< The node that it moves on, which sees all that follows.
    Rhythm rhythm;
    glm::vec3 centre{0}; ///< Of the space that it sweeps.
    float area = 0;
    float sweep = 0;
    float speed = 0;
};

/// Why a moving piece was taken or left.
struct Finding {
    std::string name;
    bool blurred = false;
    bool close_call = false;
    std::string reasons;
};

struct Wings {
    std::vector<Wing> list;
    std::vector<Finding> findings;
};

/// Judges all that moves, and leaves out the triangles that are not `allowed`.
Wings find_wings(const Job& job, const Clip& clip, const Figure& figure, const std::vector<bool>& allowed);

/// Makes wings of all the `chosen` triangles that move.
Wings take_as_wings(const Job& job, const Clip& clip, const Figure& figure, const std::vector<bool>& chosen);

} // namespace wingbeat
