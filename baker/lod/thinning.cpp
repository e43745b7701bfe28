#include "baker/lod/thinning.h"

#include "base/box.h"
#include "base/disjoint_sets.h"
#include "base/golden.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numeric>

namespace wingbeat {

LoosePieces find_loose_pieces(const Welded& model) {
    const std::size_t points = model.poses[0].size();
    DisjointSets sets(points);
    for (std::size_t corner = 0; corner < model.corners.size(); ++corner)
        sets.join(model.point_of[model.corners[corner]], model.point_of[model.corners[corner / 3 * 3]]);
    LoosePieces pieces{std::vector<std::uint32_t>(points)};
    std::vector<std::uint32_t> number_of_set(points, UINT32_MAX);
    for (std::uint32_t point = 0; point < points; ++point) {
        std::uint32_t& number = number_of_set[sets.find(point)];
        if (number == UINT32_MAX)
            number = static_cast<std::uint32_t>(pieces.count++);
        pieces.of_point[point] = number;
    }

    std::vector<double> areas(pieces.count);
    for (std::size_t first = 0; first < model.corners.size(); first += 3) {
        const auto point = [&](std::size_t corner) { return model.point_of[model.corners[first + corner]]; };
        float area = 0; // In its largest pose, as a piece may be hidden in some.
        for (const std::vector<glm::vec3>& pose : model.poses)
            area = std::max(area,
                            glm::length(glm::cross(pose[point(1)] - pose[point(0)], pose[point(2)] - pose[point(0)])));
        areas[pieces.of_point[point(0)]] += area;
    }
    std::vector<Box> boxes(pieces.count);
    for (std::uint32_t point = 0; point < points; ++point)
        boxes[pieces.of_point[point]].add(model.poses[0][point]);
    // A body or a wing is no leaf, and a trunk is long enough to go last.
    const double largest = 0.1 * std::reduce(areas.begin(), areas.end());
    std::vector<double> worth(pieces.count);
    for (std::uint32_t piece = 0; piece < pieces.count; ++piece) {
        // Neighbours in a file are mostly neighbours on the model, so this thins pieces of one size evenly.
        worth[piece] = std::pow(boxes[piece].diagonal(), 2) * (0.2 + golden_fraction(piece));
        if (areas[piece] <= largest)
            pieces.order.push_back(piece);
    }
    std::ranges::stable_sort(pieces.order, {}, [&](std::uint32_t piece) { return worth[piece]; });
    return pieces;
}

void thin_out(const Welded& model, const LoosePieces& pieces, std::size_t triangles,
              std::vector<std::uint32_t>& corners) {
    const auto piece_at = [&](std::size_t corner) { return pieces.of_point[model.point_of[corners[corner]]]; };
    std::vector<std::vector<std::uint32_t>> meshes_of_piece(pieces.count); // One for each triangle.
    std::vector<std::size_t> in_mesh(model.first_vertex.size());
    for (std::size_t first = 0; first < corners.size(); first += 3)
        ++in_mesh[meshes_of_piece[piece_at(first)].emplace_back(model.mesh_of[corners[first]])];

    std::size_t left = corners.size() / 3;
    std::vector<bool> dropped(pieces.count);
    for (auto piece = pieces.order.begin(); piece != pieces.order.end() && left > triangles; ++piece) {
        const std::vector<std::uint32_t>& meshes = meshes_of_piece[*piece];
        for (const std::uint32_t mesh : meshes)
            --in_mesh[mesh];
        dropped[*piece] = std::ranges::all_of(meshes, [&](std::uint32_t mesh) { return in_mesh[mesh] > 0; });
        if (dropped[*piece])
            left -= meshes.size();
        else
            for (const std::uint32_t mesh : meshes)
                ++in_mesh[mesh];
    }
    std::vector<std::uint32_t> kept;
    for (std::size_t first = 0; first < corners.size(); first += 3)
        if (!dropped[piece_at(first)])
            kept.insert(kept.end(), &corners[first], &corners[first] + 3);
    corners = std::move(kept);
}

} // namespace wingbeat
