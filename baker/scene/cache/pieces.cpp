#include "baker/scene/cache/pieces.h"

#include "baker/scene/added_nodes.h"
#include "baker/scene/cache/holders.h"
#include "baker/scene/deform/cache_surface.h"
#include "baker/scene/mesh/add_mesh.h"
#include "base/box.h"
#include "base/disjoint_sets.h"

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include <algorithm>
#include <map>

namespace wingbeat {
namespace {

/// Three points of an island that lie far apart. Their places give its transform.
using Anchors = std::array<glm::vec3, 3>;

/// Connected triangles.
struct Island {
    std::vector<std::uint32_t> members; ///< Places in the surface's `used`.
    glm::uvec3 corners{0};              ///< Those of the anchors.
    Anchors rest{};
    std::vector<Anchors> samples;
};

struct RigidPiece {
    std::size_t cache = 0;
    Joint holder;
    Island island; ///< The largest of those that move together.
};

/// From the anchors' own axes, which are as long as they are apart.
glm::dmat4 anchor_frame(const Anchors& anchors) {
    const glm::dvec3 origin = anchors[0], x = glm::dvec3(anchors[1]) - origin;
    const glm::dvec3 normal = glm::cross(x, glm::dvec3(anchors[2]) - origin);
    const double area = glm::length(normal), size = glm::length(x);
    const glm::dvec3 z = area > 0 ? normal / area : glm::dvec3(0);
    return {{x, 0}, {glm::cross(z, x), 0}, {size * z, 0}, {origin, 1}};
}

/// An island with no area can only be moved.
glm::dmat4 island_motion(const Island& island, std::size_t sample) {
    const glm::dmat4 rest = anchor_frame(island.rest);
    if (glm::determinant(rest) > 0)
        return anchor_frame(island.samples[sample]) * glm::inverse(rest);
    glm::dmat4 move(1);
    move[3] = {island.samples[sample][0] - island.rest[0], 1};
    return move;
}

void choose_anchors(const CacheSurface& surface, Island& island) {
    const auto at = [&](std::uint32_t member) { return glm::dvec3(surface.rest[surface.used[member]]); };
    const auto farthest = [&](const auto& distance) {
        return std::ranges::max(island.members, {}, [&](std::uint32_t member) { return distance(at(member)); });
    };
    const std::uint32_t a = farthest([&](glm::dvec3 point) { return glm::distance(point, at(island.members[0])); });
    const std::uint32_t b = farthest([&](glm::dvec3 point) { return glm::distance(point, at(a)); });
    const std::uint32_t c =
        farthest([&](glm::dvec3 point) { return glm::length(glm::cross(point - at(a), at(b) - at(a))); });
    island.corners = {a, b, c};
    island.rest = {at(a), at(b), at(c)};
}

/// The largest first.
std::vector<Island> find_islands(const PointCache& cache) {
    const CacheSurface& surface = *cache.surface;
    DisjointSets sets(cache.points);
    for (const glm::uvec2 rim : surface.rims)
        sets.join(rim.x, rim.y);
    std::map<std::uint32_t, Island> by_set;
    for (std::uint32_t member = 0; member < surface.used.size(); ++member)
        by_set[sets.find(surface.used[member])].members.push_back(member);
    std::vector<Island> islands;
    for (auto& [set, island] : by_set) {
        choose_anchors(surface, island);
        islands.push_back(std::move(island));
    }
    std::ranges::stable_sort(islands, std::greater(),
                             [](const Island& island) { return glm::distance(island.rest[0], island.rest[1]); });
    return islands;
}

/// A fiftieth of the default error limit, and what floats lose far from the origin.
bool lands_on(const glm::dmat4& motion, glm::vec3 rest, glm::vec3 sampled, float size) {
    return glm::distance(glm::vec3(motion * glm::dvec4(rest, 1)), sampled) <=
           2e-5F * size + 1e-6F * glm::length(sampled);
}

/// Fills in the islands' samples, unless one bends.
bool follow_islands(const PointCache& cache, float size, std::vector<Island>& islands) {
    const CacheSurface& surface = *cache.surface;
    for (std::size_t sample = 0; sample < cache.times.size(); ++sample) {
        const std::vector<glm::vec3> points = cache.read(sample, surface.used);
        for (Island& island : islands) {
            island.samples.push_back({points[island.corners.x], points[island.corners.y], points[island.corners.z]});
            const glm::dmat4 motion = island_motion(island, sample);
            for (const std::uint32_t member : island.members)
                if (!lands_on(motion, surface.rest[surface.used[member]], points[member], size))
                    return false;
        }
    }
    return true;
}

bool moves_with(const Island& leader, const Island& island, std::size_t sample, const glm::dmat4& motion, float size) {
    const auto follows = [&](const glm::dmat4& by, std::size_t at) {
        return lands_on(by, island.rest[0], island.samples[at][0], size) &&
               lands_on(by, island.rest[1], island.samples[at][1], size) &&
               lands_on(by, island.rest[2], island.samples[at][2], size);
    };
    if (!follows(motion, sample))
        return false;
    for (std::size_t at = 0; at < island.samples.size(); ++at)
        if (!follows(island_motion(leader, at), at))
            return false;
    return true;
}

/// Joins the islands that move together, as a piece's faces do if they were never welded. Returns each point's piece.
std::vector<std::uint32_t> gather_pieces(const PointCache& cache, float size, std::vector<Island> islands,
                                         const RigidPiece& blank, std::vector<RigidPiece>& pieces) {
    const std::size_t first = pieces.size(), late_sample = cache.times.size() * 7 / 8;
    std::vector<glm::dmat4> late_motions; // One sample tells most pieces apart.
    std::vector<std::uint32_t> piece_of(cache.points);
    for (Island& island : islands) {
        std::size_t piece = first;
        while (piece < pieces.size() &&
               !moves_with(pieces[piece].island, island, late_sample, late_motions[piece - first], size))
            ++piece;
        for (const std::uint32_t member : island.members)
            piece_of[cache.surface->used[member]] = static_cast<std::uint32_t>(piece);
        if (piece == pieces.size()) {
            late_motions.push_back(island_motion(island, late_sample));
            pieces.push_back({blank.cache, blank.holder, std::move(island)});
        }
    }
    return piece_of;
}

/// The piece that turns least, of those that are not tiny: a body rather than a wing or a rotor.
std::size_t steadiest_piece(const std::vector<RigidPiece>& pieces) {
    const auto length = [](const RigidPiece& piece) {
        return glm::distance(piece.island.rest[0], piece.island.rest[1]);
    };
    const float longest = length(*std::ranges::max_element(pieces, {}, length));
    std::vector<double> turning(pieces.size());
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const Island& island = pieces[index].island;
        turning[index] = length(pieces[index]) < longest / 8 ? HUGE_VAL : 0;
        for (std::size_t sample = 1; sample < island.samples.size(); ++sample) {
            const glm::dmat4 change = island_motion(island, sample) - island_motion(island, sample - 1);
            turning[index] += glm::length(change[0]) + glm::length(change[1]) + glm::length(change[2]);
        }
    }
    return std::ranges::min_element(turning) - turning.begin();
}

/// Each piece's node is at its first anchor. Returns the pieces' joints.
std::vector<std::uint32_t> add_piece_nodes(Scene& scene, std::vector<RigidPiece> pieces) {
    const std::size_t root = steadiest_piece(pieces);
    const auto first = static_cast<std::uint32_t>(scene.nodes.size());
    std::swap(pieces[0], pieces[root]);
    std::vector<std::string> names(scene.caches.size());
    for (const Mesh& mesh : scene.meshes)
        if (mesh.cache >= 0)
            names[mesh.cache] = mesh.name;
    std::vector<Node> nodes;
    std::vector<std::uint32_t> joints;
    for (std::uint32_t index = 0; index < pieces.size(); ++index) {
        const RigidPiece& piece = pieces[index];
        nodes.push_back({fmt::format("{} piece {}", names[piece.cache], index),
                         static_cast<int>(index == 0 ? piece.holder.node : first)});
        glm::dmat4 bind(1);
        bind[3] = {-piece.island.rest[0], 1};
        joints.push_back(add_joint(scene, first + index, bind));
    }
    std::swap(joints[0], joints[root]);
    add_nodes(scene, nodes, [pieces = std::move(pieces)](Pose& pose, std::optional<std::size_t>, double) {
        for (const RigidPiece& piece : pieces) {
            glm::dmat4 motion(1);
            for (const CacheTerm& term : pose.caches[piece.cache])
                motion += double{term.weight} * (island_motion(piece.island, term.sample) - glm::dmat4(1));
            motion[3] = motion * glm::dvec4(piece.island.rest[0], 1);
            pose.nodes.push_back(pose.nodes[piece.holder.node] * piece.holder.bind * motion);
        }
        pose.caches.clear();
    });
    return joints;
}

} // namespace

bool split_into_rigid_pieces(Scene& scene) {
    constexpr std::size_t most_anchor_bytes = std::size_t{400} << 20, most_islands = 30000;
    const std::vector<Joint> holders = cache_holders(scene);
    std::vector<RigidPiece> pieces;
    std::vector<std::vector<std::uint32_t>> piece_of_point;
    std::size_t bytes = 0;
    for (std::size_t index = 0; index < scene.caches.size(); ++index) {
        const PointCache& cache = scene.caches[index];
        Box box;
        for (const std::uint32_t point : cache.surface->used)
            box.add(cache.surface->rest[point]);
        std::vector<Island> islands = find_islands(cache);
        bytes += islands.size() * cache.times.size() * sizeof(Anchors);
        if (bytes > most_anchor_bytes || islands.size() > most_islands ||
            !follow_islands(cache, box.diagonal(), islands))
            return false;
        piece_of_point.push_back(
            gather_pieces(cache, box.diagonal(), std::move(islands), {index, holders[index]}, pieces));
    }

    const std::vector<std::uint32_t> joints = add_piece_nodes(scene, std::move(pieces));
    for (Mesh& mesh : scene.meshes) {
        for (std::size_t vertex = 0; mesh.cache >= 0 && vertex < mesh.points.size(); ++vertex)
            mesh.influences[vertex].joint = joints[piece_of_point[mesh.cache][mesh.points[vertex]]];
        mesh.cache = -1;
    }
    scene.caches.clear();
    return true;
}

} // namespace wingbeat
