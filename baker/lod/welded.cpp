#include "baker/lod/welded.h"

#include "base/disjoint_sets.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <map>

namespace wingbeat {
namespace {

/// One vertex of the bake.
struct Vertex {
    const Geometry* geometry = nullptr;
    std::uint32_t index = 0;

    glm::vec3 position() const { return geometry->positions[index]; }
    glm::vec3 normal() const { return geometry->normals[index]; }
    glm::vec2 uv(std::size_t set) const { return geometry->uv_sets[set][index]; }
};

Vertex vertex_of(const Bake& bake, const Welded& model, std::uint32_t vertex) {
    const std::uint32_t mesh = model.mesh_of[vertex];
    return {&bake.meshes[mesh].geometry, vertex - model.first_vertex[mesh]};
}

/// For two vertices of one mesh.
bool same_paint(const Bake& bake, Vertex a, Vertex b) {
    for (std::size_t set = 0; set < bake.lookup_uv_set; ++set)
        if (a.uv(set) != b.uv(set))
            return false;
    return std::ranges::all_of(a.geometry->colour_sets, [&](const auto& set) { return set[a.index] == set[b.index]; });
}

/// Fills `point_of` and `next_at_point`, and returns each point's first vertex.
std::vector<std::uint32_t> find_points(const Bake& bake, const Poses& poses, Welded& model) {
    std::vector<glm::vec3> rest;
    for (const BakedMesh& mesh : bake.meshes)
        for (const glm::vec3& position : mesh.geometry.positions)
            rest.push_back(position + 0.0F); // Makes -0 into 0.
    std::vector<std::uint32_t> place_of(rest.size());
    const std::size_t places =
        meshopt_generateVertexRemap(place_of.data(), nullptr, rest.size(), rest.data(), rest.size(), sizeof rest[0]);

    // Two copies of a vertex may be encoded apart, and each err in its own way.
    float tolerance = 0;
    for (const BakedClip& clip : bake.clips)
        tolerance = std::max(tolerance, 2 * clip.error.worst);
    const auto joined = [&](std::uint32_t a, std::uint32_t b) {
        // The two faces of a sheet stay apart: joined, they would have no outline to keep.
        return glm::dot(vertex_of(bake, model, a).normal(), vertex_of(bake, model, b).normal()) > -0.999F &&
               std::ranges::all_of(poses,
                                   [&](const auto& pose) { return glm::distance(pose[a], pose[b]) <= tolerance; });
    };

    constexpr std::uint32_t none = UINT32_MAX;
    constexpr int most_compared = 64; // Bounds the work when a swarm starts in one place.
    std::vector<std::uint32_t> firsts, earlier_at_place, last_at_place(places, none);
    for (std::uint32_t vertex = 0; vertex < rest.size(); ++vertex) {
        std::uint32_t& last = last_at_place[place_of[vertex]];
        std::uint32_t point = last;
        for (int compared = 1; point != none && !joined(firsts[point], vertex); ++compared)
            point = compared < most_compared ? earlier_at_place[point] : none;
        model.next_at_point.push_back(vertex);
        if (point == none) {
            earlier_at_place.push_back(last);
            point = last = static_cast<std::uint32_t>(firsts.size());
            firsts.push_back(vertex);
        }
        std::swap(model.next_at_point[vertex], model.next_at_point[firsts[point]]);
        model.point_of.push_back(point);
    }
    return firsts;
}

void find_alike(const Bake& bake, Welded& model) {
    for (std::uint32_t vertex = 0; vertex < model.point_of.size(); ++vertex) {
        std::uint32_t in_mesh = vertex, in_paint = vertex;
        for (std::uint32_t other = model.next_at_point[vertex]; other != vertex; other = model.next_at_point[other])
            if (model.mesh_of[other] == model.mesh_of[vertex]) {
                in_mesh = std::min(in_mesh, other);
                if (other < in_paint && same_paint(bake, vertex_of(bake, model, vertex), vertex_of(bake, model, other)))
                    in_paint = other;
            }
        model.alike_in_mesh.push_back(in_mesh);
        model.alike_in_paint.push_back(in_paint);
    }
}

void find_islands(Welded& model) {
    DisjointSets islands(model.point_of.size());
    for (std::size_t corner = 0; corner < model.corners.size(); ++corner)
        islands.join(model.alike_in_paint[model.corners[corner]], model.alike_in_paint[model.corners[corner / 3 * 3]]);
    for (const std::uint32_t alike : model.alike_in_paint)
        model.island_of.push_back(islands.find(alike));
}

/// A card's picture may reach any part of it, and is cut off if the card loses a corner.
void find_card_corners(const Bake& bake, const std::vector<std::uint32_t>& firsts, Welded& model) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (std::size_t corner = 0; corner < model.corners.size(); ++corner)
        if (const std::uint32_t vertex = model.corners[corner];
            bake.materials[bake.meshes[model.mesh_of[vertex]].material].alpha_mode != AlphaMode::opaque)
            edges.emplace_back(model.point_of[vertex],
                               model.point_of[model.corners[corner / 3 * 3 + (corner + 1) % 3]]);
    std::ranges::sort(edges);

    std::map<std::uint32_t, glm::vec3> turns; // The sum of the directions in which the outline leaves a point.
    for (const auto& [from, to] : edges) {
        const glm::vec3 edge =
            vertex_of(bake, model, firsts[to]).position() - vertex_of(bake, model, firsts[from]).position();
        if (edge == glm::vec3(0) || std::ranges::binary_search(edges, std::pair(to, from)))
            continue;
        turns.try_emplace(from, 0).first->second += glm::normalize(edge);
        turns.try_emplace(to, 0).first->second -= glm::normalize(edge);
    }
    for (const auto& [point, turn] : turns)
        if (glm::length(turn) > 1) // A turn of over 60 degrees.
            model.card_corners.push_back(point);
}

/// Among the vertices that may stand for each corner, those whose UVs are closest together, so that the triangle stays
/// within one island, and whose normals are nearest its own, so that a hard edge stays hard.
std::array<std::uint32_t, 3> choose_vertices(const Bake& bake, const std::array<std::vector<Vertex>, 3>& choices) {
    const glm::vec3 apex = choices[0][0].position();
    const glm::vec3 area = glm::cross(choices[1][0].position() - apex, choices[2][0].position() - apex);
    const glm::vec3 facing = area / std::max(glm::length(area), std::numeric_limits<float>::min());
    const float uv_weight = bake.lookup_uv_set > 0 ? 100 : 0;
    std::array<std::uint32_t, 3> best = {choices[0][0].index, choices[1][0].index, choices[2][0].index};
    float least = std::numeric_limits<float>::max();
    for (const Vertex a : choices[0])
        for (const Vertex b : choices[1])
            for (const Vertex c : choices[2]) {
                const float spread =
                    glm::distance(a.uv(0), b.uv(0)) + glm::distance(b.uv(0), c.uv(0)) + glm::distance(c.uv(0), a.uv(0));
                const float cost = uv_weight * spread - glm::dot(facing, a.normal() + b.normal() + c.normal());
                if (cost < least) {
                    least = cost;
                    best = {a.index, b.index, c.index};
                }
            }
    return best;
}

} // namespace

Welded weld(const Bake& bake, Poses vertex_poses) {
    Welded model;
    for (std::uint32_t mesh = 0; mesh < bake.meshes.size(); ++mesh) {
        const Geometry& geometry = bake.meshes[mesh].geometry;
        const auto first = static_cast<std::uint32_t>(model.mesh_of.size());
        model.first_vertex.push_back(first);
        model.mesh_of.resize(first + geometry.positions.size(), mesh);
        for (const std::uint32_t index : geometry.indices)
            model.corners.push_back(first + index);
    }
    const std::vector<std::uint32_t> firsts = find_points(bake, vertex_poses, model);
    find_alike(bake, model);
    find_islands(model);
    find_card_corners(bake, firsts, model);
    for (std::vector<glm::vec3>& pose : vertex_poses) {
        for (std::size_t point = 0; point < firsts.size(); ++point)
            pose[point] = pose[firsts[point]];
        pose.resize(firsts.size());
    }
    model.poses = std::move(vertex_poses);
    return model;
}

std::vector<std::vector<LodCorner>> unweld(const Bake& bake, const Welded& model,
                                           std::span<const std::uint32_t> corners, Seams seams) {
    constexpr std::size_t most_choices = 12;
    const std::vector<std::uint32_t>& alike = alike_vertices(model, seams);
    std::vector<std::vector<LodCorner>> indices(bake.meshes.size());
    std::array<std::vector<Vertex>, 3> choices;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = corners[first + corner];
            choices[corner] = {vertex_of(bake, model, vertex)};
            for (std::uint32_t other = model.next_at_point[vertex];
                 other != vertex && choices[corner].size() < most_choices; other = model.next_at_point[other])
                if (alike[other] == alike[vertex])
                    choices[corner].push_back(vertex_of(bake, model, other));
        }
        const std::uint32_t mesh = model.mesh_of[corners[first]];
        const std::array<std::uint32_t, 3> chosen = choose_vertices(bake, choices);
        const auto island = [&](std::uint32_t index) { return model.island_of[model.first_vertex[mesh] + index]; };
        const std::uint32_t lead = chosen[island(chosen[1]) == island(chosen[2]) ? 1 : 0];
        for (const std::uint32_t index : chosen)
            indices[mesh].push_back({index, island(index) == island(lead) ? index : lead});
    }
    return indices;
}

} // namespace wingbeat
