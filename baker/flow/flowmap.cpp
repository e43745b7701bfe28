#include "baker/flow/flowmap.h"

#include "baker/flow/shrink.h"
#include "baker/gpu/compute.h"
#include "base/golden.h"
#include "flowmap.comp.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <map>

namespace wingbeat {
namespace {

constexpr int tile_side = 16;

struct Corner {
    glm::vec2 uv;
    glm::vec2 stroke;
    glm::vec2 speeds;
};
using Triangle = std::array<Corner, 3>;

struct MappedTriangle {
    Triangle corners;
    glm::mat2x3 to_space;
    double area = 0;
};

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
std::optional<MappedTriangle> map_triangle(const BakedMesh& mesh, std::span<const std::uint32_t> vertices,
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
    return MappedTriangle{triangle, edges * glm::inverse(uv_edges), std::sqrt(glm::determinant(gram)) / 2};
}

/// Of triangles with the very same UVs, such as a tree's leaves, only the fastest.
std::vector<MappedTriangle> distinct_triangles(const Scene& scene, const Layout& layout, std::uint32_t material,
                                               const Strokes& strokes) {
    const VertexIds firsts = first_vertices(scene);
    std::map<std::array<float, 6>, MappedTriangle> by_uvs;
    for (const BakedMesh& mesh : layout.meshes) {
        const Geometry& geometry = mesh.geometry;
        for (std::size_t first = 0; mesh.material == material && first < geometry.indices.size(); first += 3) {
            const auto triangle = map_triangle(mesh, std::span(geometry.indices).subspan(first, 3),
                                               std::span(strokes).subspan(firsts[mesh.source]));
            if (!triangle)
                continue;
            const auto& [a, b, c] = triangle->corners;
            MappedTriangle& kept =
                by_uvs.try_emplace({a.uv.x, a.uv.y, b.uv.x, b.uv.y, c.uv.x, c.uv.y}, *triangle).first->second;
            if (speed_of(triangle->corners) > speed_of(kept.corners))
                kept = *triangle;
        }
    }
    std::vector<MappedTriangle> triangles;
    triangles.reserve(by_uvs.size());
    for (const auto& entry : by_uvs)
        triangles.push_back(entry.second);
    return triangles;
}

/// Points spread evenly over the triangles' area in space.
std::vector<FlowProbe> spread_probes(const std::vector<MappedTriangle>& triangles) {
    constexpr std::uint32_t count = 2048;
    double area = 0, passed = 0;
    for (const MappedTriangle& triangle : triangles)
        area += triangle.area;
    std::vector<FlowProbe> probes;
    std::uint32_t next = 0;
    for (const MappedTriangle& triangle : triangles) {
        const auto& [a, b, c] = triangle.corners;
        for (; (next + 0.5) * area / count < passed + triangle.area; ++next) {
            const double outward = std::sqrt(std::max((next + 0.5) * area / count - passed, 0.0) / triangle.area);
            probes.push_back({glm::mix(a.uv, glm::mix(b.uv, c.uv, golden_fraction(next)), outward), triangle.to_space});
        }
        passed += triangle.area;
    }
    return probes;
}

/// 1 on a triangle. A texel beside one counts a little, for the triangles that are too thin to hold a texel's centre.
std::vector<float> coverage_of(const std::vector<std::uint32_t>& claims) {
    std::vector<float> coverage;
    coverage.reserve(claims.size());
    for (const std::uint32_t claim : claims) {
        const std::uint32_t gap = claim >> 20; // In 64ths of a texel, as in flowmap.comp.
        coverage.push_back(gap == 0 ? 1 : (gap < 48 ? 0.01F : 0));
    }
    return coverage;
}

double mean_speed(const Strokes& strokes) {
    double sum = 0;
    for (const glm::vec4& stroke : strokes)
        sum += stroke.w;
    return sum / static_cast<double>(strokes.size());
}

/// The texels that a triangle may claim, at most one repeat of the map.
std::pair<glm::ivec2, glm::ivec2> reach_of(const Triangle& triangle, int size) {
    const auto& [a, b, c] = triangle;
    const auto texel = [&](glm::vec2 uv) {
        return glm::ivec2(glm::floor(glm::clamp(uv, -4096.0F, 4096.0F) * static_cast<float>(size)));
    };
    const glm::ivec2 low = texel(glm::min(a.uv, glm::min(b.uv, c.uv))) - flowmap_padding;
    const glm::ivec2 high = texel(glm::max(a.uv, glm::max(b.uv, c.uv))) + flowmap_padding + 1;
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
    const std::vector<MappedTriangle> mapped = distinct_triangles(job.scene, layout, material, strokes);
    if (mapped.empty())
        return std::nullopt;
    std::vector<Triangle> triangles(mapped.size());
    std::ranges::transform(mapped, triangles.begin(), &MappedTriangle::corners);
    if (std::ranges::all_of(triangles, [](const Triangle& triangle) { return speed_of(triangle) == 0; }))
        return DataTexture{{}, 1, 1, std::vector<std::uint16_t>(4)};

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
    return shrink_flowmap({{}, size, size, gpu::download<std::uint16_t>(device, texels)},
                          coverage_of(gpu::download<std::uint32_t>(device, claims)), spread_probes(mapped),
                          mean_speed(strokes));
}

} // namespace wingbeat
