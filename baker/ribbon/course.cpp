#include "baker/ribbon/course.h"

#include "baker/scene/deform/deform.h"
#include "base/error.h"

#include <fmt/ranges.h>
#include <glm/matrix.hpp>

#include <algorithm>

namespace wingbeat {
namespace {

constexpr double shortest_guide = 1e-3; // Metres.
constexpr glm::dvec3 across_x(-1, 1, 1);

using Nodes = std::vector<std::uint32_t>;

Nodes nodes_named(const Scene& body, const std::string& name) {
    Nodes nodes;
    for (std::uint32_t node = 0; node < body.nodes.size(); ++node)
        if (body.nodes[node].name == name)
            nodes.push_back(node);
    return nodes;
}

std::uint32_t find_bone(const Scene& body, const std::string& name) {
    constexpr std::size_t most_listed = 200;
    const Nodes nodes = nodes_named(body, name);
    if (nodes.size() > 1)
        fail(Fault::usage, "several bones are called '{}'. Rename the one that you mean, and export again.", name);
    if (!nodes.empty())
        return nodes.front();
    std::vector<std::string_view> known;
    for (const Node& node : body.nodes)
        if (!node.name.empty() && known.size() < most_listed)
            known.emplace_back(node.name);
    if (known.empty())
        fail(Fault::usage, "there is no bone '{}'. Add model = \"FILE\" above the guides, or give only points.", name);
    fail(Fault::usage, "there is no bone '{}'. Name one of these: {}{}", name, fmt::join(known, ", "),
         known.size() == most_listed ? "..." : "");
}

glm::dvec3 place_of(const Scene& body, std::uint32_t node) {
    return body.rest.nodes[node][3];
}

/// The bone whose name differs only in its side. Of several, the one that is nearest to the mirror image.
std::optional<std::uint32_t> twin_of(const Scene& body, std::uint32_t node) {
    constexpr std::array<std::string_view, 10> sides = {"Left",  "Right", "left", "right", "LEFT",
                                                        "RIGHT", "L",     "R",    "l",     "r"};
    const std::string& name = body.nodes[node].name;
    Nodes twins;
    for (std::size_t side = 0; side < sides.size(); ++side)
        for (std::size_t at = name.find(sides[side]); at != std::string::npos; at = name.find(sides[side], at + 1))
            for (const std::uint32_t twin :
                 nodes_named(body, std::string(name).replace(at, sides[side].size(), sides[side ^ 1U])))
                twins.push_back(twin);
    if (twins.empty())
        return std::nullopt;
    return std::ranges::min(twins, {}, [&](std::uint32_t twin) {
        return glm::distance(place_of(body, twin), across_x * place_of(body, node));
    });
}

/// The named bones, and all between them.
Nodes chain_through(const Scene& body, const Nodes& named) {
    Nodes chain;
    for (const std::uint32_t bone : named) {
        Nodes upward = {bone};
        while (!chain.empty() && body.nodes[upward.back()].parent != static_cast<int>(chain.back())) {
            if (body.nodes[upward.back()].parent < 0)
                fail(Fault::usage, "bone '{}' is not below '{}' in the skeleton. List one chain, from root to tip.",
                     body.nodes[bone].name, body.nodes[chain.back()].name);
            upward.push_back(static_cast<std::uint32_t>(body.nodes[upward.back()].parent));
        }
        chain.insert(chain.end(), upward.rbegin(), upward.rend());
    }
    return chain;
}

void require_size(const Scene& body, std::uint32_t node) {
    if (const double volume = glm::determinant(body.rest.nodes[node]); !std::isnormal(volume))
        fail(Fault::input, "bone '{}' is scaled to nothing in the rest pose. Use another, or give it a size.",
             body.nodes[node].name);
}

Course lay_course(const Scene& body, const Guide& guide, const Nodes& bones, std::uint32_t carrier, bool mirrored) {
    const glm::dvec3 side = mirrored ? across_x : glm::dvec3(1);
    Course course{.mirrored = mirrored};
    std::vector<glm::dvec3> points;
    const auto add = [&](glm::dvec3 point, std::uint32_t node) {
        require_size(body, node);
        // Rigs stack several bones on one joint, and the last of them moves what follows.
        if (points.empty() || glm::distance(points.back(), point) > shortest_guide / 100) {
            points.push_back(point);
            course.carriers.push_back(node);
        }
        course.carriers.back() = node;
    };
    for (const std::uint32_t bone : chain_through(body, bones))
        add(place_of(body, bone), bone);
    const std::uint32_t holder = bones.empty() ? carrier : bones.back();
    const glm::dvec3 origin = bones.empty() && guide.attach.empty() ? glm::dvec3(0) : place_of(body, holder);
    for (const glm::dvec3& point : guide.points)
        add(origin + side * point, holder);
    if (std::ranges::none_of(points,
                             [&](glm::dvec3 point) { return glm::distance(point, points[0]) >= shortest_guide; }))
        fail(Fault::usage, "this guide has no length. Give it two or more points or bones, at least 1 mm apart.");

    // Wings face forward, but a tail that streams backward lies flat.
    const glm::dvec3 chord = points.back() - points.front();
    const bool lengthwise = std::abs(chord.z) > 0.8 * glm::length(chord);
    course.curve =
        curve_through(points, side * guide.facing.value_or(lengthwise ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1)));
    return course;
}

std::vector<Course> lay_courses(const Scene& body, const Guide& guide, std::uint32_t trunk) {
    if (!guide.bones.empty() && !guide.attach.empty())
        fail(Fault::usage, "a guide with bones is carried by them. Remove attach.");
    Nodes bones;
    for (const std::string& name : guide.bones)
        bones.push_back(find_bone(body, name));
    const std::uint32_t carrier = guide.attach.empty() ? trunk : find_bone(body, guide.attach);
    std::vector<Course> courses = {lay_course(body, guide, bones, carrier, false)};
    if (!guide.mirror)
        return courses;
    for (std::uint32_t& bone : bones) {
        const std::optional<std::uint32_t> twin = twin_of(body, bone);
        if (!twin && std::abs(place_of(body, bone).x) > 0.02 * courses[0].curve.length)
            fail(Fault::usage,
                 "bone '{}' has no twin whose name differs by L and R, or Left and Right. Add mirror = false, and "
                 "give the other side a guide of its own.",
                 body.nodes[bone].name);
        bone = twin.value_or(bone);
    }
    courses.push_back(lay_course(body, guide, bones,
                                 guide.attach.empty() ? carrier : twin_of(body, carrier).value_or(carrier), true));
    return courses;
}

} // namespace

std::optional<std::uint32_t> find_trunk(const Scene& body) {
    if (body.meshes.empty())
        return std::nullopt;
    const std::vector<double> carried = carried_fractions(body);
    for (std::size_t node = carried.size(); node-- > 0;)
        if (carried[node] > 0.5)
            return static_cast<std::uint32_t>(node);
    return std::nullopt;
}

std::vector<Course> find_courses(const Scene& body, const Guide& guide, std::uint32_t trunk) {
    try {
        return lay_courses(body, guide, trunk);
    } catch (const Error& error) {
        fail(error.fault, "{}: {}", guide.place, error.what());
    }
}

} // namespace wingbeat
