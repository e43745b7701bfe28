#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace wingbeat {

constexpr int most_strips = 512;

/// A curve that a bundle of strips follows. Lengths are metres in the model's rest pose, before any scaling.
struct Guide {
    std::string place;              ///< Its file and line, for messages.
    std::vector<std::string> bones; ///< The curve runs down the skeleton through these, and then through `points`.
    std::vector<glm::dvec3> points; ///< From the last of `bones`, or `attach`, or else the origin; in the model's axes.
    std::string attach;             ///< The bone that carries a guide with no `bones`. Empty finds the model's trunk.
    int strands = 3;
    int segments = 24;                ///< Along each strip.
    std::optional<double> width;      ///< Of a strand at its widest; by default a fraction of the curve's length.
    std::optional<double> spread;     ///< Between the outer strands' tips; the same.
    std::optional<glm::dvec3> facing; ///< Which way the strips' faces look.
    std::optional<glm::vec3> colour;  ///< Linear.
    double fill = 1;                  ///< The brightness of its fill plane; 0 for none.
    bool mirror = true;               ///< Adds a twin across X = 0.
};

/// How the strips move in a clip.
struct Dynamics {
    double trail = 0.25;               ///< Seconds by which a tip follows its root.
    double flutter = 1;                ///< How much they wave of their own accord.
    glm::dvec3 gravity{0, 0.15, -0.1}; ///< A length of 1 turns a tip that lies across it by 45 degrees.
};

struct RibbonOptions {
    std::vector<Guide> guides;
    Dynamics dynamics;
    double lag = 0.12; ///< Seconds by which the farthest tip trails the instance, at run time.
    double pan = 0.5;  ///< Tiles of the wave a second.
    double brightness = 2;
    double bloom = 1;
    glm::vec3 colour{1, 0.807F, 0.479F};       ///< Linear.
    glm::vec3 bloom_colour{1, 0.402F, 0.080F}; ///< The same.
    int seed = 0;
    std::array<std::filesystem::path, 4> textures; ///< In the order of ribbon_texture_names. Empty generates one.
};

} // namespace wingbeat
