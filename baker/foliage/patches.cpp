#include "baker/foliage/patches.h"

#include "base/disjoint_sets.h"
#include "base/error.h"
#include "base/parallel.h"

#include <glm/matrix.hpp>

#include <Eigen/Eigenvalues>
#include <numbers>
#include <queue>

namespace wingbeat {
namespace {

/// Each chain keeps its largest piece apart. Smooth weights leave slivers elsewhere, which join a neighbour.
DisjointSets group_triangles(const WeldedModel& model, const Chains& chains) {
    const auto count = static_cast<std::uint32_t>(model.triangles.size());
    DisjointSets pieces(count);
    for (const glm::uvec2 pair : model.neighbours)
        if (chains.of_triangle[pair.x] == chains.of_triangle[pair.y])
            pieces.join(pair.x, pair.y);
    // Triangles count too, so that a big leaf does not outweigh its twig.
    std::vector<glm::vec2> sizes(count, glm::vec2(0));
    for (std::uint32_t triangle = 0; triangle < count; ++triangle)
        sizes[pieces.find(triangle)] += glm::vec2(model.area(triangle), 1);
    std::vector<std::pair<float, std::uint32_t>> largest(chains.list.size(), {-1, 0});
    for (std::uint32_t piece = 0; piece < count; ++piece)
        if (auto& best = largest[chains.of_triangle[piece]]; pieces.find(piece) == piece)
            best = std::max(best, {sizes[piece].x * sizes[piece].y, piece});
    std::vector<bool> kept(count);
    for (const auto& [size, piece] : largest)
        kept[piece] = true;
    for (const glm::uvec2 pair : model.neighbours) {
        const std::uint32_t a = pieces.find(pair.x), b = pieces.find(pair.y);
        if (!kept[a] || !kept[b])
            pieces.join(kept[a] ? a : b, kept[a] ? b : a);
    }
    return pieces;
}

void number_points(const WeldedModel& model, Patch& patch) {
    std::vector<std::uint32_t>& ids = patch.model_points;
    for (const glm::uvec3 triangle : patch.triangles)
        ids.insert(ids.end(), {triangle.x, triangle.y, triangle.z});
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    for (const std::uint32_t id : ids)
        patch.box.add(patch.points.emplace_back(model.points[id]));
    for (glm::uvec3& triangle : patch.triangles)
        for (int corner = 0; corner < 3; ++corner)
            triangle[corner] =
                static_cast<std::uint32_t>(std::ranges::lower_bound(ids, triangle[corner]) - ids.begin());
}

void measure_patch(Patch& patch) {
    patch.areas.resize(patch.points.size());
    glm::dmat3 normals(0);
    for (const glm::uvec3 corners : patch.triangles) {
        const glm::vec3 origin = patch.points[corners.x];
        const glm::dvec3 normal = glm::cross(patch.points[corners.y] - origin, patch.points[corners.z] - origin) / 2.0F;
        const double area = glm::length(normal);
        if (area > 0)
            normals += glm::outerProduct(normal, normal) / area;
        for (int corner = 0; corner < 3; ++corner)
            patch.areas[corners[corner]] += static_cast<float>(area / 3);
        patch.area += static_cast<float>(area);
    }
    // The sum of the squared eigenvalues is 1 if the normals lie along one line, and a half if they go round a tube.
    const glm::dmat3 squared = normals * normals;
    patch.flat = squared[0][0] + squared[1][1] + squared[2][2] > 0.75 * patch.area * patch.area;
}

/// It is thick in every direction, and has about the area of an egg of its size, which a spray of twigs has not.
bool is_solid(const Patch& patch) {
    Eigen::Matrix3d squares = Eigen::Matrix3d::Zero();
    Eigen::Vector3d sum = Eigen::Vector3d::Zero();
    for (const glm::uvec3 corners : patch.triangles) {
        const glm::vec3 a = patch.points[corners.x], b = patch.points[corners.y], c = patch.points[corners.z];
        const double share = glm::length(glm::cross(b - a, c - a)) / (6 * std::max(patch.area, 1e-30F));
        for (const glm::vec3 middle : {a + b, b + c, c + a}) {
            const glm::vec3 from = middle / 2.0F - patch.points[0];
            const Eigen::Vector3d at(from.x, from.y, from.z);
            squares += share * at * at.transpose();
            sum += share * at;
        }
    }
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
    const Eigen::Vector3d spread =
        solver.computeDirect(squares - sum * sum.transpose()).eigenvalues().cwiseMax(0).cwiseSqrt();
    const double egg = 4 * std::numbers::pi * (spread[0] * spread[1] + spread[1] * spread[2] + spread[2] * spread[0]);
    const bool round = spread[0] > 0.3 * spread[2];
    // A low cone or dome, such as a pine's tier.
    const bool squat = spread[0] > 0.15 * spread[2] && spread[1] > 0.7 * spread[2];
    return patch.area > (round ? 0.55 : 0.7) * egg && (round || squat);
}

void link_points(Patch& patch) {
    const std::vector<TriangleEdge> edges = sorted_edges(patch.triangles);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> links;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const TriangleEdge& edge = edges[i];
        if (i > 0 && edge.joins_same_points(edges[i - 1]))
            continue;
        if (i + 1 == edges.size() || !edge.joins_same_points(edges[i + 1]))
            patch.rim.emplace_back(edge.low, edge.high);
        links.insert(links.end(), {{edge.low, edge.high}, {edge.high, edge.low}});
    }
    std::ranges::sort(links);
    patch.link_starts.resize(patch.points.size() + 1);
    for (const auto& [from, to] : links) {
        patch.links.push_back(to);
        patch.link_starts[from + 1] = static_cast<std::uint32_t>(patch.links.size());
    }
}

} // namespace

void check_element_count(std::size_t count) {
    if (count > most_elements)
        fail(Fault::input,
             "the model has {} branches and leaves, and the limit is {}. Bake one plant at a time, leave meshes out "
             "with --exclude, or put several leaves on each card.",
             count, most_elements);
}

std::vector<Patch> cut_patches(const WeldedModel& model, const Chains& chains) {
    DisjointSets pieces = group_triangles(model, chains);
    std::vector<std::uint32_t> patch_of(model.triangles.size());
    std::uint32_t count = 0;
    for (std::uint32_t triangle = 0; triangle < patch_of.size(); ++triangle)
        if (pieces.find(triangle) == triangle)
            patch_of[triangle] = count++;
    check_element_count(count);

    std::vector<Patch> patches(count);
    for (std::uint32_t triangle = 0; triangle < patch_of.size(); ++triangle) {
        const std::uint32_t piece = pieces.find(triangle);
        patches[patch_of[piece]].chain = chains.of_triangle[piece];
        patches[patch_of[piece]].triangles.push_back(model.triangles[triangle]);
    }
    parallel_for(patches.size(), 16, [&](std::size_t index) {
        number_points(model, patches[index]);
        measure_patch(patches[index]);
        link_points(patches[index]);
        patches[index].solid = is_solid(patches[index]);
    });
    return patches;
}

std::uint32_t Paths::farthest() const {
    return static_cast<std::uint32_t>(std::ranges::max_element(distances) - distances.begin());
}

Paths walk_from(const Patch& patch, const PointIds& sources) {
    Paths paths{std::vector(patch.points.size(), std::numeric_limits<float>::max()), PointIds(patch.points.size())};
    using Step = std::pair<float, std::uint32_t>;
    std::priority_queue<Step, std::vector<Step>, std::greater<>> frontier;
    for (const std::uint32_t source : sources) {
        paths.distances[source] = 0;
        paths.previous[source] = source;
        frontier.emplace(0, source);
    }
    while (!frontier.empty()) {
        const auto [distance, point] = frontier.top();
        frontier.pop();
        if (distance > paths.distances[point])
            continue;
        for (const std::uint32_t next : patch.neighbours(point))
            if (const float further = distance + glm::distance(patch.points[point], patch.points[next]);
                further < paths.distances[next]) {
                paths.distances[next] = further;
                paths.previous[next] = point;
                frontier.emplace(further, next);
            }
    }
    return paths;
}

} // namespace wingbeat
