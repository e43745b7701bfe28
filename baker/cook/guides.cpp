#include "baker/cook/guides.h"

#include "baker/cook/option_table.h"
#include "baker/cook/values.h"

#include <fmt/ranges.h>
#include <glm/geometric.hpp>

#include <algorithm>

namespace wingbeat {
namespace {

constexpr std::size_t most_points = 256;
constexpr double farthest = 1e4; // Metres.

constexpr std::array<std::string_view, 11> guide_keys = {"points", "bones",  "attach", "strands", "segments", "width",
                                                         "spread", "facing", "colour", "fill",    "mirror"};

/// As text, so that the flags' parsers give the flags' messages.
std::string digits_of(const toml::node& node) {
    if (node.is_string())
        return node.as_string()->get();
    if (node.is_integer())
        return fmt::to_string(node.as_integer()->get());
    if (!node.is_floating_point())
        fail(Fault::usage, "this takes one number.");
    return fmt::to_string(node.as_floating_point()->get());
}

std::string text_of(const toml::node& node) {
    if (!node.is_string() || node.as_string()->get().empty())
        fail(Fault::usage, "this must be text. Put one value in quotes.");
    return node.as_string()->get();
}

glm::dvec3 point_of(const toml::node& node) {
    const toml::array* numbers = node.as_array();
    if (!numbers || numbers->size() != 3)
        fail(Fault::usage, "each point or direction is three numbers in brackets of its own, like [1, 0.5, 0].");
    glm::dvec3 point;
    for (int axis = 0; axis < 3; ++axis)
        point[axis] = parse_number(digits_of((*numbers)[axis]), -farthest, farthest);
    return point;
}

std::vector<glm::dvec3> points_of(const toml::node& node) {
    if (!node.is_array() || node.as_array()->size() > most_points)
        fail(Fault::usage, "list up to {} of them, like [[0, 0, 0], [1, 0.5, 0]].", most_points);
    std::vector<glm::dvec3> points;
    for (const toml::node& point : *node.as_array())
        points.push_back(point_of(point));
    return points;
}

std::vector<std::string> names_of(const toml::node& node) {
    if (!node.is_array())
        return {text_of(node)};
    std::vector<std::string> names;
    for (const toml::node& name : *node.as_array())
        names.push_back(text_of(name));
    return names;
}

void read_key(std::string_view key, const toml::node& node, Guide& guide) {
    if (key == "points") {
        guide.points = points_of(node);
    } else if (key == "bones") {
        guide.bones = names_of(node);
    } else if (key == "attach") {
        guide.attach = text_of(node);
    } else if (key == "strands") {
        guide.strands = parse_count(digits_of(node), 1, 64);
    } else if (key == "segments") {
        guide.segments = parse_count(digits_of(node), 4, 128);
    } else if (key == "width") {
        guide.width = parse_number(digits_of(node), 1e-4, farthest);
    } else if (key == "spread") {
        guide.spread = parse_number(digits_of(node), 0, farthest);
    } else if (key == "facing") {
        guide.facing = point_of(node);
        if (glm::length(*guide.facing) < 1e-9)
            fail(Fault::usage, "it has no direction. Give one like [0, 0, 1].");
    } else if (key == "colour") {
        guide.colour = parse_light(text_of(node));
    } else if (key == "fill") {
        guide.fill = parse_number(digits_of(node), 0, 10);
    } else if (node.is_boolean()) {
        guide.mirror = node.as_boolean()->get();
    } else {
        fail(Fault::usage, "this takes true or false, with no quotes.");
    }
}

void read_entry(std::string_view key, const toml::node& node, Guide& guide) {
    if (!is_guide_key(key)) {
        std::string name(key);
        std::ranges::replace(name, '_', '-');
        if (name == "model" || name == "output" || std::ranges::count(option_table(), name, &OptionRow::name) > 0)
            fail(Fault::usage, "'{}' holds for all guides. Move it above the first guide's heading.", key);
        fail(Fault::usage, "a guide has no key '{}'. Its keys are {}.", key, fmt::join(guide_keys, ", "));
    }
    try {
        read_key(key, node, guide);
    } catch (const Error& error) {
        fail(error.fault, "{}: {}", key, error.what());
    }
}

} // namespace

bool is_guide_key(std::string_view key) {
    return std::ranges::count(guide_keys, key) > 0;
}

std::vector<Guide> read_guides(const std::filesystem::path& recipe, const toml::node& tables) {
    if (!tables.is_array_of_tables())
        fail(Fault::usage, "start each guide with [[guide]], or [[asset.guide]] in an asset, in double brackets.");
    std::vector<Guide> guides;
    for (const toml::node& table : *tables.as_array()) {
        Guide& guide = guides.emplace_back(Guide{.place = place_name(recipe, table.source())});
        for (const auto& entry : *table.as_table())
            at(recipe, entry.first.source(), [&] { read_entry(entry.first.str(), entry.second, guide); });
    }
    return guides;
}

} // namespace wingbeat
