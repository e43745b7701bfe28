#include "baker/blur/find/outline.h"

#include "baker/blur/find/sweeps.h"
#include "baker/scene/deform/deform.h"
#include "base/pick.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

// Where a wing grows out of the body, what sweeps less than these fractions of the tip stays sharp.
constexpr float still_root = 0.03F;  ///< Of the wing itself: a voxel or two.
constexpr float still_flank = 0.1F;  ///< Of skin that the body shares. Any less opens a hole in the phoenix's back.
constexpr float quite_still = 1e-3F; ///< Of what the artist named.

/// How much of each vertex the members' joints carry. A piece that was not cut at a joint carries half of its own.
std::vector<float> carried_weights(const Scene& scene, const Figure& figure, const Limbs& limbs,
                                   const std::vector<const Piece*>& members) {
    std::vector<bool> under(scene.nodes.size());
    std::vector<float> weights(figure.vertices.size());
    for (const Piece* member : members) {
        if (member->limb.root != world_node)
            under[member->limb.root] = true;
    }
    for (std::size_t node = 0; node < under.size(); ++node)
        if (scene.nodes[node].parent >= 0 && under[scene.nodes[node].parent])
            under[node] = true;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        const auto [mesh, vertex] = figure.vertices[index];
        weights[index] = weight_on(scene, scene.meshes[mesh], vertex, under);
    }
    for (const Piece* member : members)
        for (const std::uint32_t triangle : limbs.triangles(member->limb))
            for (int corner = 0; corner < 3 && member->limb.root == world_node; ++corner)
                weights[figure.triangles[triangle][corner]] = 0.5F;
    return weights;
}

} // namespace

std::string name_of(const Scene& scene, const Figure& figure, const Piece& piece) {
    const std::uint32_t tip = piece.probes[piece.tip / 3].first;
    const std::string& node = scene.nodes[piece.limb.root == world_node ? figure.carriers[tip] : piece.limb.root].name;
    const Mesh& mesh = scene.meshes[figure.sources[tip].mesh];
    if (piece.limb.root != world_node || !changes_shape(mesh))
        return node.empty() ? mesh.name : node;

    // Morph targets and caches have no bones to go by, so the piece is named by where it is.
    glm::vec3 middle(0);
    for (const auto& [triangle, fraction] : piece.probes)
        middle += fraction * figure.positions[figure.triangles[triangle].x];
    return fmt::format("{} at {:.3g} {:.3g} {:.3g}", mesh.name, middle.x, middle.y, middle.z);
}

Wing outline_wing(const Job& job, const Clip& clip, const Figure& figure, const Limbs& limbs,
                  const std::vector<const Piece*>& members, const std::vector<bool>& allowed, StillEdge edge) {
    const Piece& leader = *members.front();
    const std::vector<float> weights = carried_weights(job.scene, figure, limbs, members);
    const auto most = [](const std::vector<float>& values, glm::uvec3 corners) {
        return std::max({values[corners.x], values[corners.y], values[corners.z]});
    };
    std::vector<std::uint32_t> triangles, vertices;
    if (leader.limb.root == world_node) {
        for (const Piece* member : members)
            std::ranges::copy(limbs.triangles(member->limb), std::back_inserter(triangles));
    } else {
        for (std::uint32_t triangle = 0; triangle < figure.triangles.size(); ++triangle)
            if (most(weights, figure.triangles[triangle]) > 0.2F) // A membrane may be shared among four bones.
                triangles.push_back(triangle);
    }
    std::erase_if(triangles, [&](std::uint32_t triangle) { return !allowed[triangle]; });
    if (triangles.empty())
        return {};
    for (const std::uint32_t triangle : triangles)
        vertices.insert(vertices.end(), &figure.triangles[triangle].x, &figure.triangles[triangle].x + 3);
    std::ranges::sort(vertices);
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    const std::vector<float> measured = measure_sweeps(job, clip, leader.limb.parent, pick(figure.vertices, vertices));
    std::vector<float> sweeps(figure.vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i)
        sweeps[vertices[i]] = measured[i];

    Wing wing{.name = name_of(job.scene, figure, leader),
              .tip = vertices[std::ranges::max_element(measured) - measured.begin()],
              .parent = leader.limb.parent,
              .rhythm = leader.rhythm.value_or(Rhythm{false, 1, {0, 1, 0}}),
              .centre = std::accumulate(leader.centre.begin(), leader.centre.end(), glm::vec3(0)) /
                        static_cast<float>(leader.centre.size())};
    wing.sweep = sweeps[wing.tip];
    wing.speed = leader.speed * wing.sweep / leader.sweep;
    for (const std::uint32_t triangle : triangles) {
        const glm::uvec3 corners = figure.triangles[triangle];
        const bool is_own = std::min({weights[corners.x], weights[corners.y], weights[corners.z]}) > 0.95F;
        const float still = edge == StillEdge::blurred ? quite_still : (is_own ? still_root : still_flank);
        if (most(sweeps, corners) < still * wing.sweep)
            continue;
        wing.triangles.push_back(triangle);
        wing.area += figure.areas[triangle];
    }
    return wing;
}

} // namespace wingbeat
