#include "tests/foliage/plants.h"

#include "tests/support/models.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <random>

namespace wingbeat::test {
namespace {

constexpr auto turn = static_cast<float>(tau);

/// An arc, with a frame that turns along it.
struct Stem {
    glm::vec3 root, ahead, bend;
    float length, radius, curve;

    glm::vec3 direction(float t) const { return std::cos(curve * t) * ahead + std::sin(curve * t) * bend; }
    glm::vec3 at(float t) const {
        return root + length / curve * (std::sin(curve * t) * ahead + (1 - std::cos(curve * t)) * bend);
    }
    glm::vec3 outward(float t, float angle) const {
        const glm::vec3 side = glm::cross(ahead, bend);
        return std::cos(angle) * side + std::sin(angle) * glm::cross(direction(t), side);
    }
    float radius_at(float t) const { return radius * (1 - 0.7F * t); }
};

struct Gardener {
    const Growth& growth;
    std::mt19937 random{growth.seed};
    Grown grown;
    Geometry geometry{.uv_sets = {{}}};
    std::vector<std::uint32_t> joints;

    float chance(float least, float most) {
        return least + (most - least) * static_cast<float>(random() % 10000) / 1e4F;
    }

    std::uint32_t add_vertex(glm::vec3 position, glm::vec3 normal, glm::vec3 tangent, std::uint32_t joint) {
        geometry.positions.push_back(position);
        geometry.normals.push_back(normal);
        geometry.tangents.emplace_back(tangent, 1);
        geometry.uv_sets[0].emplace_back(position.x, position.y);
        joints.push_back(joint);
        return static_cast<std::uint32_t>(joints.size() - 1);
    }

    void add_quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        geometry.indices.insert(geometry.indices.end(), {a, b, c, a, c, d});
    }

    std::uint32_t add_bone(glm::vec3 head, int parent) {
        const std::uint32_t node = add_node(grown.scene, "bone", parent);
        grown.scene.rest.nodes.push_back(moved(head));
        grown.scene.joints[node].bind = moved(-head);
        return node;
    }

    int add_element(const Stem& stem, int parent, PlantLevel level) {
        grown.elements.push_back({stem.root, glm::normalize(stem.at(1) - stem.root), stem.length, parent,
                                  parent < 0 ? 0 : grown.elements[parent].depth + 1, level});
        return static_cast<int>(grown.elements.size() - 1);
    }

    void add_leaf(const Stem& stem, int rows, int parent, std::uint32_t joint) {
        add_element(stem, parent, PlantLevel::leaf);
        const glm::vec3 side = glm::cross(stem.ahead, stem.bend);
        for (int row = 0; row <= rows; ++row) {
            const float t = static_cast<float>(row) / static_cast<float>(rows);
            const glm::vec3 normal = glm::cross(side, stem.direction(t));
            const std::uint32_t left = add_vertex(stem.at(t) - stem.radius * side, normal, side, joint);
            add_vertex(stem.at(t) + stem.radius * side, normal, side, joint);
            if (row > 0)
                add_quad(left - 2, left - 1, left + 1, left);
        }
    }

    /// Joins a hole's corners to a ring, each of whose vertices goes to the nearest corner.
    void weld(const std::vector<std::uint32_t>& hole, std::uint32_t ring, glm::vec3 axis) {
        const auto middle = [&](auto ids) {
            glm::vec3 sum(0);
            for (const std::uint32_t id : ids)
                sum += geometry.positions[id] / static_cast<float>(ids.size());
            return sum;
        };
        const auto corner_for = [&](std::uint32_t vertex) {
            const glm::vec3 normal = geometry.normals[vertex] - axis * glm::dot(geometry.normals[vertex], axis);
            return std::ranges::max(hole, {}, [&](std::uint32_t id) {
                return glm::dot(glm::normalize(geometry.positions[id] - middle(hole)), normal);
            });
        };
        for (std::uint32_t side = 0; side < static_cast<std::uint32_t>(growth.sides); ++side) {
            const std::uint32_t a = corner_for(ring + side), b = corner_for(ring + side + 1);
            geometry.indices.insert(geometry.indices.end(), {a, ring + side + 1, ring + side});
            if (a != b)
                geometry.indices.insert(geometry.indices.end(), {a, b, ring + side + 1});
        }
    }

    /// Returns the first vertex. Each ring has a seam, and quad (ring, side) is left out if `holes` has it.
    std::uint32_t add_tube(const Stem& stem, float from, const std::vector<glm::ivec2>& holes,
                           const std::function<std::uint32_t(float)>& joint_at) {
        const auto first = static_cast<std::uint32_t>(joints.size());
        for (int ring = 0; ring <= growth.rings; ++ring)
            for (int side = 0; side <= growth.sides; ++side) {
                const float t = std::lerp(from, 1.0F, static_cast<float>(ring) / static_cast<float>(growth.rings));
                const glm::vec3 out =
                    stem.outward(t, turn * static_cast<float>(side % growth.sides) / static_cast<float>(growth.sides));
                const std::uint32_t vertex =
                    add_vertex(stem.at(t) + stem.radius_at(t) * out, out, stem.direction(t), joint_at(t));
                if (ring > 0 && side > 0 && std::ranges::count(holes, glm::ivec2(ring - 1, side - 1)) == 0)
                    add_quad(vertex - growth.sides - 2, vertex - growth.sides - 1, vertex, vertex - 1);
            }
        return first;
    }

    void add_branch(const Stem& stem, int parent, std::uint32_t parent_joint, const std::vector<std::uint32_t>& hole) {
        const auto depth = static_cast<std::size_t>(parent < 0 ? 0 : grown.elements[parent].depth + 1);
        const int element = add_element(stem, parent, static_cast<PlantLevel>(std::min<std::size_t>(depth, 2)));
        std::vector<std::uint32_t> bones;
        const int bone_count = growth.rigging == Rigging::bone_chains ? 3 : 1;
        bones.reserve(bone_count);
        for (int bone = 0; bone < bone_count; ++bone)
            bones.push_back(growth.rigging == Rigging::none
                                ? 0
                                : add_bone(stem.at(static_cast<float>(bone) / 3),
                                           static_cast<int>(bone == 0 ? parent_joint : bones.back())));
        const auto joint_at = [&](float t) {
            if (growth.rigging == Rigging::bones && t < 0.2F)
                return parent_joint;
            return bones[std::min(static_cast<std::size_t>(t * 3), bones.size() - 1)];
        };

        const bool leaves = depth + 1 == growth.children.size();
        const int count = growth.children[depth];
        std::vector<glm::ivec2> quads;
        for (int child = 0, side = static_cast<int>(random() % 6); child < count; ++child)
            quads.emplace_back(growth.rings * (4 * count + 5 * child) / (10 * count),
                               (side + child * 4) % growth.sides);
        const float from = hole.empty() ? 0 : 0.2F;
        const std::uint32_t first =
            add_tube(stem, from, growth.welded && !leaves ? quads : std::vector<glm::ivec2>(), joint_at);
        if (!hole.empty())
            weld(hole, first, stem.ahead);

        for (int child = 0; child < count; ++child) {
            const glm::ivec2 quad = quads[child];
            const bool welds = growth.welded && !leaves;
            const float t =
                welds ? std::lerp(from, 1.0F, (static_cast<float>(quad.x) + 0.3F) / static_cast<float>(growth.rings))
                      : 0.35F + 0.6F * (static_cast<float>(child) + chance(0, 0.5F)) / static_cast<float>(count);
            const float around =
                welds ? turn * (static_cast<float>(quad.y) + 0.5F) / static_cast<float>(growth.sides) : chance(0, turn);
            const float tilt = chance(0.8F, 1.2F);
            const glm::vec3 ahead = std::cos(tilt) * stem.direction(t) + std::sin(tilt) * stem.outward(t, around);
            const glm::vec3 bend =
                glm::angleAxis(chance(0, turn), ahead) * glm::normalize(glm::cross(ahead, stem.direction(t)));
            const float length = stem.length * chance(0.3F, 0.4F);
            const std::uint32_t corner = first + quad.x * (growth.sides + 1) + quad.y,
                                above = corner + growth.sides + 1;
            if (leaves)
                add_leaf({stem.at(t), ahead, bend, length, growth.leaf_width * length / 2, 0.3F}, 2, element,
                         joint_at(t));
            else
                add_branch({stem.at(t), ahead, bend, length, 0.5F * stem.radius_at(t), growth.curve}, element,
                           joint_at(t),
                           welds ? std::vector{corner, corner + 1, above + 1, above} : std::vector<std::uint32_t>());
        }
    }

    Grown finish() {
        Mesh& mesh = add_mesh(grown.scene, 0, std::move(geometry), {0.3F, 0.6F, 0.2F, 1});
        for (std::size_t vertex = 0; vertex < joints.size(); ++vertex)
            mesh.influences[vertex].joint = joints[vertex];
        return std::move(grown);
    }
};

} // namespace

Grown tree(const Growth& growth) {
    Gardener gardener{growth};
    gardener.add_bone(glm::vec3(0), -1);
    gardener.add_branch({glm::vec3(0), {0, 1, 0}, {1, 0, 0}, 6, 0.14F, growth.curve / 2}, -1, 0, {});
    return gardener.finish();
}

Grown grass(int blades, unsigned seed, float slope) {
    const Growth growth{.seed = seed};
    Gardener gardener{growth};
    gardener.add_bone(glm::vec3(0), -1);
    for (int blade = 0; blade < blades; ++blade) {
        const float x = gardener.chance(-0.3F, 0.3F), z = gardener.chance(-0.3F, 0.3F),
                    facing = gardener.chance(0, turn);
        gardener.add_leaf({{x, slope * (x + 0.3F), z},
                           {0, 1, 0},
                           {std::cos(facing), 0, std::sin(facing)},
                           gardener.chance(0.3F, 0.5F),
                           0.006F,
                           gardener.chance(0.1F, 1.3F)},
                          5, -1, 0);
    }
    return gardener.finish();
}

double share_right(const std::vector<Element>& found, const std::vector<Element>& truth) {
    std::vector<int> matches;
    std::size_t right = 0;
    for (const Element& element : truth) {
        const auto match = std::ranges::min_element(found, {}, [&](const Element& other) {
            return glm::distance(other.pivot, element.pivot) +
                   0.05F * element.length * glm::distance(other.axis, element.axis);
        });
        matches.push_back(static_cast<int>(match - found.begin()));
        right += glm::distance(match->pivot, element.pivot) <= 0.05F * element.length &&
                         glm::dot(match->axis, element.axis) > 0.9F &&
                         match->parent == (element.parent < 0 ? -1 : matches[element.parent])
                     ? 1
                     : 0;
    }
    return static_cast<double>(right) / static_cast<double>(std::max(truth.size(), found.size()));
}

} // namespace wingbeat::test
