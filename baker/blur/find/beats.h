#pragma once

#include "baker/blur/find/wings.h"

namespace wingbeat {

constexpr std::size_t most_beats_per_clip = 4;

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

struct Survey {
    std::vector<Beat> beats; ///< Largest first.
    std::vector<Finding> findings;
};

/// What beats or spins in a clip, and why. `parts` add to that, take from it or replace it; see select_triangles().
Survey find_beats(const Job& job, const Clip& clip, const std::vector<std::string>& parts = {});

/// Warnings of the close calls, each with the option that would reverse it.
std::vector<std::string> doubts_of(const Survey& survey, std::string_view clip);

} // namespace wingbeat
