#include "baker/flow/flowmap.h"

#include "baker/gpu/compute.h"
#include "flowmap.comp.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <map>

namespace wingbeat {
namespace {

constexpr int padding = 4; // Texels; as in flowmap.comp.
constexpr int tile_side = 16;

struct Corner {
    glm::vec2 uv;
    glm::vec2 stroke;
    glm::vec2 speeds;
};
using Triangle = std::array<Corner, 3>;

struct Tile {
    glm::ivec2 first;
    glm::ivec2 end;
    std::uint32_t triangle;
    std::uint32_t unused;
};

float speed_of(const Triangle& triangle) {
    return triangle[0].speeds.y + triangle[1].speeds.y + triangle[2].speeds.y;
}

/// Each triangle converts strokes through its own mapping, so mirrored UVs need no special case.
std::optional<Triangle> map_triangle(const BakedMesh& mesh, std::span<const std::uint32_t> vertices,
                                     std::span<const glm::vec4> strokes) {
    const Geometry& geometry = mesh.geometry;
    const std::vector<glm::vec2>& uvs = geometry.uv_sets.front();
    const glm::dmat2x3 edges(geometry.positions[vertices[1]] - geometry.positions[vertices[0]],
                             geometry.positions[vertices[2]] - geometry.positions[vertices[0]]);
    const glm::dmat2 uv_edges(uvs[vertices[1]] - uvs[vertices[0]], uvs[vertices[2]] - uvs[vertices[0]]);
    const glm::dmat2 gram = glm::transpose(edges) * edges;
    if (std::abs(glm::determinant(uv_edges)) < 1e-12 || glm::determinant(gram) <= 1e-10 * gram[0][0] * gram[1][1])
        return std::nullopt;
    const glm::dmat3x2 to_uv = uv_edges * glm::inverse(gram) * glm::transpose(edges);

    // The map repeats, so any whole number of UV units can be dropped.
    const glm::vec2 whole = glm::floor(uvs[vertices[0]]);
    Triangle triangle;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const std::uint32_t vertex = vertices[corner];
        const glm::vec4 stroke = strokes[mesh.source_vertices[vertex]];
        const glm::vec3 tangent(geometry.tangents[vertex]);
        const glm::vec3 in_space = stroke.x * tangent + stroke.y * glm::cross(geometry.normals[vertex], tangent);
        triangle[corner] = {uvs[vertex] - whole, to_uv * glm::dvec3(in_space), {stroke.z, stroke.w}};
    }
    return triangle;
}

/// Of triangles with the very same UVs, such as a tree's leaves, only the fastest.
std::vector<Triangle> distinct_triangles(const Scene& scene, const Layout& layout, std::uint32_t material,
                                         const Strokes& strokes) {
    const VertexIds firsts = first_vertices(scene);
    std::map<std::array<float, 6>, Triangle> by_uvs;
    for (const BakedMesh& mesh : layout.meshes) {
        const Geometry& geometry = mesh.geometry;
        for (std::size_t first = 0; mesh.material == material && first < geometry.indices.size(); first += 3) {
            const auto triangle = map_triangle(mesh, std::span(geometry.indices).subspan(first, 3),
                                               std::span(strokes).subspan(firsts[mesh.source]));
            if (!triangle)
                continue;
            const auto& [a, b, c] = *triangle;
            Triangle& kept =
                by_uvs.try_emplace({a.uv.x, a.uv.y, b.uv.x, b.uv.y, c.uv.x, c.uv.y}, *triangle).first->second;
            if (speed_of(*triangle) > speed_of(kept))
                kept = *triangle;
        }
    }
    std::vector<Triangle> triangles;
    triangles.reserve(by_uvs.size());
    for (const auto& entry : by_uvs)
        triangles.push_back(entry.second);
    return triangles;
}

/// The texels that a triangle may claim, at most one repeat of the map.
std::pair<glm::ivec2, glm::ivec2> reach_of(const Triangle& triangle, int size) {
    const auto& [a, b, c] = triangle;
    const auto texel = [&](glm::vec2 uv) {
        return glm::ivec2(glm::floor(glm::clamp(uv, -4096.0F, 4096.0F) * static_cast<float>(size)));
    };
    const glm::ivec2 low = texel(glm::min(a.uv, glm::min(b.uv, c.uv))) - padding;
    const glm::ivec2 high = texel(glm::max(a.uv, glm::max(b.uv, c.uv))) + padding + 1;
    const glm::ivec2 excess = glm::max(high - low - size, 0);
    const glm::ivec2 first = low + excess / 2;
    return {first, first + (high - low - excess)};
}

/// A few texels along each edge, but fewer if the triangles overlap so much that drawing them would be slow.
int choose_size(const std::vector<Triangle>& triangles) {
    constexpr int smallest = 128, largest = 512;
    constexpr std::size_t most_texels = std::size_t{1} << 24;
    const auto wanted = static_cast<unsigned>(3 * std::sqrt(static_cast<double>(triangles.size())));
    for (int size = std::clamp(static_cast<int>(std::bit_ceil(wanted)), smallest, largest);; size /= 2) {
        std::size_t texels = 0;
        for (const Triangle& triangle : triangles) {
            const auto [first, end] = reach_of(triangle, size);
            texels += static_cast<std::size_t>(end.x - first.x) * (end.y - first.y);
        }
        if (size <= 32 || texels <= most_texels + 150 * triangles.size())
            return size;
    }
}

struct Batch {
    gpu::Buffer corners, tiles;
};

std::vector<Batch> upload_batches(gpu::Device& device, std::span<const Triangle> triangles, int size) {
    const std::size_t most_tiles = device.limits.buffer_bytes / sizeof(Triangle);
    std::vector<Batch> batches;
    while (!triangles.empty()) {
        std::vector<Tile> tiles;
        std::uint32_t index = 0;
        for (; index < triangles.size() && tiles.size() < most_tiles; ++index) {
            const auto [first, end] = reach_of(triangles[index], size);
            for (int y = first.y; y < end.y; y += tile_side)
                for (int x = first.x; x < end.x; x += tile_side)
                    tiles.push_back({{x, y}, glm::min(glm::ivec2(x, y) + tile_side, end), index, 0});
        }
        batches.push_back(
            {gpu::upload_bytes(device, std::as_bytes(triangles.first(index))), gpu::upload(device, tiles)});
        triangles = triangles.subspan(index);
    }
    return batches;
}

} // namespace

std::optional<DataTexture> draw_flowmap(const Job& job, const Layout& layout, std::uint32_t material,
                                        const Strokes& strokes, int largest_texture) {
    if (layout.lookup_uv_set == 0)
        return std::nullopt;
    const std::vector<Triangle> triangles = distinct_triangles(job.scene, layout, material, strokes);
    if (triangles.empty())
        return std::nullopt;

    const int size =
        std::min(choose_size(triangles), static_cast<int>(std::bit_floor(static_cast<unsigned>(largest_texture))));
    gpu::Device& device = job.device;
    const std::vector<Batch> batches = upload_batches(device, triangles, size);
    const std::size_t count = static_cast<std::size_t>(size) * size;
    const gpu::Buffer claims = gpu::filled_buffer(device, 4 * count, UINT32_MAX);
    const gpu::Buffer owners = gpu::filled_buffer(device, 4 * count, UINT32_MAX);
    const gpu::Buffer texels = gpu::filled_buffer(device, 8 * count);
    for (const std::uint32_t pass : {0U, 1U, 2U}) {
        std::size_t first_tile = 0;
        for (const Batch& batch : batches) {
            job.on_progress(pass / 3.0);
            const std::size_t tiles = batch.tiles.bytes / sizeof(Tile);
            gpu::dispatch(device, {shaders::flowmap_comp, pass}, {tiles, 2 * tile_side * tile_side},
                          glm::ivec2(size, first_tile), {batch.corners, batch.tiles, claims, owners, texels});
            first_tile += tiles;
        }
    }
    return DataTexture{{}, size, size, gpu::download<std::uint16_t>(device, texels)};
}

} // namespace wingbeat
