#pragma once

// One point's way through a clip, stored finely: a body's travel, or a socket.

#include "baker/vat/plan/frame_search.h"

#include <glm/gtc/quaternion.hpp>

namespace wingbeat {

struct Placement {
    glm::dvec3 position{0};
    glm::dquat rotation{1, 0, 0, 0};
};

using Path = std::function<Placement(double time)>;

/// How far a point `lever` metres from the path strays when its rows are blended.
double path_error(const Path& path, const Timeline& timeline, double lever);

/// Appends a row of two texels for each position, or of three with its rotation. Returns their step.
float encode_path(const Path& path, const Timeline& timeline, bool with_rotation, std::vector<std::uint16_t>& halves);

} // namespace wingbeat
