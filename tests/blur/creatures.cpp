#include "tests/blur/creatures.h"

#include "tests/support/models.h"

namespace wingbeat::test {
namespace {

/// A node that swings about a point of its parent.
struct Hinge {
    glm::dvec3 place{0};
    glm::dvec3 axis{0, 0, 1};
    double angle = 0; ///< Radians either way.
    double lag = 0;   ///< In cycles.
};

/// One target for each of some poses of the clip, blended in turn.
void rig_with_morphs(Scene& scene) {
    constexpr int targets = 128;
    const Clip original = scene.clips[0];
    std::vector<Pose> poses(targets);
    for (int target = 0; target < targets; ++target)
        poses[target] = original.pose_at(static_cast<double>(target) / targets);
    for (Mesh& mesh : scene.meshes) {
        for (std::uint32_t target = 0; target < targets; ++target) {
            MorphTarget& morph = mesh.morphs.emplace_back(MorphTarget{target});
            for (const glm::vec3& position : mesh.geometry.positions) {
                morph.vertices.push_back(morph.vertices.size());
                morph.positions.push_back(glm::vec3(poses[target].nodes[mesh.node] * glm::dvec4(position, 1)) -
                                          position);
            }
        }
    }
    scene.clips[0].pose_at = [count = scene.nodes.size()](double time) {
        Pose pose{std::vector(count, glm::dmat4(1)), std::vector<float>(targets)};
        const auto before = static_cast<int>(time * targets);
        pose.morph_weights[(before + 1) % targets] = static_cast<float>(time * targets - before);
        pose.morph_weights[before % targets] = static_cast<float>(before + 1 - time * targets);
        return pose;
    };
    scene.rest = scene.clips[0].pose_at(0);
}

} // namespace

Geometry rod(glm::vec3 start, glm::vec3 along, float radius) {
    constexpr int sides = 12, rings = 6;
    const glm::vec3 u = glm::normalize(glm::cross(along, along.y == 0 ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0)));
    const glm::vec3 v = glm::normalize(glm::cross(along, u));
    Geometry geometry = sheet(start, u, along, sides, rings + 2);
    for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
        const int row = static_cast<int>(i) / (sides + 1);
        const auto angle = static_cast<float>(tau * static_cast<double>(i % (sides + 1) % sides) / sides);
        geometry.normals[i] = std::cos(angle) * u + std::sin(angle) * v;
        geometry.positions[i] = start + along * static_cast<float>(std::clamp(row - 1, 0, rings)) / float{rings} +
                                geometry.normals[i] * (row == 0 || row == rings + 2 ? 0 : radius);
    }
    return geometry;
}

Scene creature(const Anatomy& anatomy) {
    Scene scene;
    std::vector<Hinge> hinges;
    const auto add = [&](const std::string& name, int parent, const Hinge& hinge, Geometry geometry) {
        hinges.push_back(hinge);
        return static_cast<int>(add_mesh(scene, add_node(scene, name, parent), std::move(geometry)).node);
    };
    const int trunk = add("trunk", -1, {}, rod({0, 0, -0.5}, {0, 0, 1}, 0.15F));
    const int head = add("head", trunk, {{0, 0.05, 0.5}, {1, 0, 0}, 0.3}, rod({0, 0, 0}, {0, 0, 0.35}, 0.1F));
    if (anatomy.tail)
        add("tail", trunk, {{0, 0.05, -0.5}, {0, 1, 0}, 0.6}, sheet({0, -0.08, 0}, {0, 0, -0.5}, {0, 0.16, 0}));
    if (anatomy.fins)
        add("tail fin", trunk, {{0, 0, -0.5}, {0, 1, 0}, 0.7}, sheet({0, -0.2, 0}, {0, 0, -0.6}, {0, 0.4, 0}));
    for (const float side : {1.0F, -1.0F}) {
        const std::string which = side > 0 ? "left " : "right ";
        const auto flap = [&](float span, float chord) {
            return sheet({0, 0, -chord / 2}, {side * span, 0, 0}, {0, 0, chord});
        };
        if (anatomy.wings) {
            const int wing =
                add(which + "wing", trunk, {{0.15 * side, 0.05, 0.1}, {0, 0, side}, 0.8}, flap(0.5F, 0.4F));
            add(which + "wing", wing, {{0.5 * side, 0, 0}, {0, 0, side}, 0.3, 0.1}, flap(0.5F, 0.35F));
        }
        if (anatomy.arms)
            add(which + "arm", trunk, {{0.15 * side, 0.05, 0.3}, {0, 0, side}, 0.8},
                rod({0, 0, 0}, {0.7F * side, 0, 0}, 0.05F));
        if (anatomy.fins)
            add(which + "fin", trunk, {{0.15 * side, -0.05, 0.25}, {0, 0, side}, 0.6}, flap(0.22F, 0.15F));
        if (anatomy.ears)
            add(which + "ear", head, {{0.1 * side, 0.05, 0.1}, {0, 0, side}, 0.6}, flap(0.18F, 0.12F));
        for (const double along : {0.35, -0.35})
            if (anatomy.legs != Gait::none) {
                const bool late = (along > 0) != (anatomy.legs == Gait::walk && side > 0);
                add(which + "leg", trunk, {{0.1 * side, -0.1, along}, {1, 0, 0}, 0.7, late ? 0.5 : 0},
                    rod({0, 0, 0}, {0, -0.6, 0}, 0.05F));
            }
    }
    add_clip(scene, 1, [hinges, cycles = anatomy.cycles](double time) {
        std::vector<glm::dmat4> locals(hinges.size());
        std::ranges::transform(hinges, locals.begin(), [&](const Hinge& hinge) {
            return moved(hinge.place) * turned(hinge.angle * std::sin(tau * (cycles * time - hinge.lag)), hinge.axis);
        });
        locals[0] = moved({0, 0.1 * std::cos(tau * cycles * time), 0});
        return locals;
    });
    return scene;
}

Scene exported(Scene scene, Rigging rigging, bool keeps_names) {
    if (rigging == Rigging::morphs)
        rig_with_morphs(scene);
    for (Node& node : scene.nodes) {
        node.parent = rigging == Rigging::tree ? node.parent : -1;
        node.name = keeps_names ? node.name : "Bone";
    }
    for (Mesh& mesh : scene.meshes)
        if (!keeps_names)
            mesh.name = scene.materials[mesh.material].name = "Cube";
    return scene;
}

Names carriers_of(const Scene& scene, const std::vector<Beat>& beats) {
    Names names;
    for (const Beat& beat : beats)
        for (const BeatingWing& wing : beat.wings)
            for (const SourceTriangle& triangle : wing.triangles)
                names.insert(scene.nodes[scene.meshes[triangle.mesh].node].name);
    return names;
}

} // namespace wingbeat::test
