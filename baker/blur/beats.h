#pragma once

#include "baker/blur/body.h"
#include "baker/sample/rig.h"

namespace wingbeat {

constexpr std::size_t most_beats_per_clip = 4;

struct SourceTriangle {
    std::uint32_t mesh = 0;
    std::uint32_t triangle = 0;
};

struct BeatingWing {
    std::vector<SourceTriangle> triangles;
    SourceVertex tip;
    glm::vec3 axis{0}; ///< Of its spin or stroke, in the body's frame.
};

/// Wings that share a period, and so a blur.
struct Beat {
    std::string name; ///< The bones that carry its wings.
    bool spins = false;
    double period = 0; ///< Seconds.
    int repeats = 1;   ///< How often in a period it looks the same.
    float speed = 0;
    float sweep = 0;
    int body = world_node;
    std::vector<BeatingWing> wings; ///< Largest first.
};

/// What beats or spins in a clip, largest first. `parts`, if any, say what to blur; see select_triangles().
std::vector<Beat> find_beats(const Job& job, const Clip& clip, const std::vector<std::string>& parts = {});

} // namespace wingbeat
