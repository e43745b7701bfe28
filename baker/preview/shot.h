#pragma once

#include "baker/preview/camera.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace wingbeat {

enum class Tier { automatic, sharp, smear, volume, cards, reference, automatic_with_cards };
enum class Show { colour, flow, velocity, normal, parts }; ///< As in draw.glsl.

/// WbWind, in std140.
struct Weather {
    glm::vec3 direction{1, 0, 0};
    float strength = 0.6F;
    float gustiness = 0.6F;
    float gust_size = 10;
    float gust_speed = 5;
    float padding = 0;
};

/// Seconds as the runtime shaders take them: whole ones, and the rest.
inline glm::vec2 split_clock(double seconds) {
    const double whole = std::max(std::floor(seconds), 0.0);
    return {whole, seconds - whole};
}

/// One picture of a bake.
struct Shot {
    std::size_t clip = 0;
    double time = 0;    ///< Seconds of clip time.
    double shutter = 0; ///< The same, centred on `time`.
    Tier tier = Tier::automatic;
    Show show = Show::colour;
    Camera camera;
    int size = 512;
    int samples = 8; ///< A pixel; 1 takes its centre.
    glm::vec3 to_sun{0.35F, 0.8F, 0.5F};
    Weather weather;                      ///< For a wind bake, whose clock is `time`.
    glm::vec3 velocity{0};                ///< Of the instance, in metres a second, for ribbons to lag behind.
    float waves = 0;                      ///< How much the cards shimmer, from 0 to 1.
    double clock = 0;                     ///< Seconds, for the shimmer.
    int reference_steps = 0;              ///< 0 chooses enough for the shutter.
    std::optional<std::size_t> only_part; ///< Leaves out the rest of the model, and keeps up with its travel.
    bool count_fragments = false;         ///< Red is then the overdraw.
    bool only_ribbons = false;            ///< Leaves out the body that wears them.
};

} // namespace wingbeat
