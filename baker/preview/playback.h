#pragma once

#include "baker/preview/shot.h"
#include "baker/preview/stage.h"

namespace wingbeat {

/// All that the runtime shaders say about one vertex.
struct PlayedVertex {
    glm::vec4 position;
    glm::vec4 previous_position;
    glm::vec4 normal;
    glm::vec4 tangent;
    glm::vec4 motion; ///< Velocity and extent; zero in a bake without them.
};

/// Runs the runtime shaders on every vertex of every mesh, in order. The previous position is `elapsed` earlier.
std::vector<PlayedVertex> play_vertices(Stage& stage, const BakedClip& clip, double time, double elapsed = 0);

/// The same positions in a wind bake at `clock` seconds, with a W of 1. The weather is in the bake's own space.
std::vector<glm::vec4> play_wind(Stage& stage, const BakedClip& clip, const Weather& weather, double clock);

struct PlayedSocket {
    glm::vec4 position;
    glm::vec4 rotation;
};

PlayedSocket play_socket(Stage& stage, const BakedClip& clip, const Socket& socket, double time);

/// The corners of a part's box in the model's space.
std::vector<glm::vec3> play_box(Stage& stage, const BakedClip& clip, const BlurPart& part, double time);

} // namespace wingbeat
