#include "baker/sample/cached.h"

#include "baker/scene/deform/cache_surface.h"
#include "base/parallel.h"
#include "base/pick.h"

#include <algorithm>
#include <map>
#include <utility>

namespace wingbeat {
namespace {

std::span<const CacheStream::Rim> rims_of(const CacheStream& stream, const CacheStream::Vertex& vertex) {
    return std::span(stream.rims).subspan(vertex.first_rim, vertex.end_rim - vertex.first_rim);
}

/// Z is the fan's normal, and X is where the turn that fits its edges best takes the X of its rest.
/// Empty if it has no area.
std::optional<glm::mat3> fan_axes(const CacheStream& stream, const CacheStream::Vertex& vertex,
                                  const std::vector<glm::vec3>& points) {
    glm::vec3 normal(0), along(0), across(0);
    for (const CacheStream::Rim& rim : rims_of(stream, vertex)) {
        const glm::vec3 a = points[rim.points.x] - points[vertex.point],
                        b = points[rim.points.y] - points[vertex.point];
        normal += glm::cross(a, b);
        along += rim.flat.x * a + rim.flat.z * b;
        across += rim.flat.y * a + rim.flat.w * b;
    }
    const float area = glm::length(normal);
    normal /= area;
    const glm::vec3 x = along - glm::dot(along, normal) * normal + glm::cross(across, normal);
    const float length = glm::length(x);
    if (!(area > 1e-18F && length > 1e-18F))
        return std::nullopt;
    return glm::mat3(x / length, glm::cross(normal, x / length), normal);
}

/// Lays the vertex's fan flat. One with no area is left without rims, and never turns.
void flatten_fan(CacheStream& stream, CacheStream::Vertex& vertex) {
    const auto rims = std::span(stream.rims).subspan(vertex.first_rim, vertex.end_rim - vertex.first_rim);
    const auto edge = [&](std::uint32_t point) { return glm::dvec3(stream.rest[point] - stream.rest[vertex.point]); };
    glm::dvec3 normal(0);
    for (const CacheStream::Rim& rim : rims)
        normal += glm::cross(edge(rim.points.x), edge(rim.points.y));
    const double area = glm::length(normal);
    if (!(area > 0)) {
        vertex.end_rim = vertex.first_rim;
        return;
    }
    normal /= area;
    const glm::dvec3 y =
        glm::normalize(glm::cross(normal, std::abs(normal.x) < 0.7 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0)));
    const glm::dvec3 x = glm::cross(y, normal);
    for (CacheStream::Rim& rim : rims) {
        const glm::dvec3 a = edge(rim.points.x), b = edge(rim.points.y);
        rim.flat = glm::dvec4(glm::dot(a, x), glm::dot(a, y), glm::dot(b, x), glm::dot(b, y)) / std::sqrt(area);
    }
    vertex.fan_normal = vertex.normal * glm::mat3(x, y, normal);
    vertex.fan_tangent = vertex.tangent * glm::mat3(x, y, normal);
}

/// Turns the cache's numbers of the points into the stream's own.
void finish_stream(const PointCache& cache, CacheStream& stream) {
    std::vector<std::uint32_t> places(cache.points);
    const auto each_point = [&](const auto& action) {
        for (CacheStream::Vertex& vertex : stream.vertices)
            action(vertex.point);
        for (CacheStream::Rim& rim : stream.rims) {
            action(rim.points.x);
            action(rim.points.y);
        }
    };
    each_point([&](std::uint32_t point) { places[point] = 1; });
    for (std::uint32_t point = 0; point < places.size(); ++point)
        if (std::exchange(places[point], static_cast<std::uint32_t>(stream.points.size())) != 0)
            stream.points.push_back(point);
    each_point([&](std::uint32_t& point) { point = places[point]; });
    stream.rest = pick(cache.surface->rest, stream.points);
    for (CacheStream::Vertex& vertex : stream.vertices)
        flatten_fan(stream, vertex);
}

void fill_row(const PointCache& cache, const CacheStream& stream, std::uint32_t sample, glm::vec4* row,
              std::size_t plane) {
    const std::vector<glm::vec3> points = cache.read(sample, stream.points);
    for (const CacheStream::Vertex& vertex : stream.vertices) {
        row[vertex.place] = {points[vertex.point] - stream.rest[vertex.point], 0};
        if (const std::optional<glm::mat3> axes = plane > 0 ? fan_axes(stream, vertex, points) : std::nullopt) {
            row[vertex.place + plane] = {*axes * vertex.fan_normal - vertex.normal, 0};
            row[vertex.place + 2 * plane] = {*axes * vertex.fan_tangent - vertex.tangent, 0};
        }
    }
}

} // namespace

std::vector<CacheStream> open_streams(const Scene& scene, std::span<const SourceVertex> vertices) {
    std::vector<CacheStream> streams;
    std::map<int, std::size_t> stream_of;
    for (std::uint32_t place = 0; place < vertices.size(); ++place) {
        const auto [index, vertex] = vertices[place];
        const Mesh& mesh = scene.meshes[index];
        if (mesh.cache < 0)
            continue;
        const auto [entry, is_new] = stream_of.try_emplace(mesh.cache, streams.size());
        if (is_new)
            streams.push_back({static_cast<std::uint32_t>(mesh.cache)});
        CacheStream& stream = streams[entry->second];
        const auto first = static_cast<std::uint32_t>(stream.rims.size());
        for (const glm::uvec2 rim : scene.caches[mesh.cache].surface->fan(mesh.fans[vertex]))
            stream.rims.push_back({rim});
        stream.vertices.push_back({place, mesh.points[vertex], first, static_cast<std::uint32_t>(stream.rims.size()),
                                   mesh.geometry.normals[vertex], mesh.geometry.tangents[vertex]});
    }
    for (CacheStream& stream : streams)
        finish_stream(scene.caches[stream.cache], stream);
    return streams;
}

CachedPoses upload_cached(const Job& job, const Rig& rig, std::span<const std::vector<CacheBlend>> poses,
                          Channels channels) {
    const std::vector<CacheStream>& streams = *rig.streams;
    const std::size_t planes = channels == Channels::positions ? 1 : 3, lanes = streams.size() + 1;
    const std::size_t room = std::min<std::size_t>(job.device.limits.buffer_bytes, 16 << 20) / sizeof(glm::vec4);

    // Each stream numbers its own samples, and all share the rows.
    std::vector<std::map<std::uint32_t, std::size_t>> rows_of(streams.size());
    std::size_t rows = 1, terms = 1, count = 0;
    for (; count < poses.size(); ++count) {
        std::size_t most_terms = terms;
        for (const CacheStream& stream : streams)
            most_terms = std::max(most_terms, poses[count][stream.cache].size());
        if (count > 0 && (rows + most_terms) * planes * rig.count + (count + 1) * lanes * most_terms > room)
            break;
        terms = most_terms;
        for (std::size_t lane = 0; lane < streams.size(); ++lane) {
            for (const CacheTerm& term : poses[count][streams[lane].cache])
                rows_of[lane].try_emplace(term.sample, rows_of[lane].size());
            rows = std::max(rows, rows_of[lane].size());
        }
    }

    const std::size_t first_row = count * lanes * terms, plane = planes == 1 ? 0 : rows * rig.count;
    std::vector<glm::vec4> texels(first_row + planes * rows * rig.count, glm::vec4(0));
    std::vector<std::pair<std::size_t, std::uint32_t>> reads;
    for (std::size_t lane = 0; lane < streams.size(); ++lane) {
        for (std::size_t pose = 0; pose < count; ++pose) {
            glm::vec4* texel = &texels[(pose * lanes + lane + 1) * terms];
            for (const CacheTerm& term : poses[pose][streams[lane].cache])
                *texel++ = {first_row + rows_of[lane][term.sample] * rig.count, term.weight, 0, 0};
        }
        for (const auto& [sample, row] : rows_of[lane])
            reads.emplace_back(lane, sample);
    }
    parallel_for(reads.size(), 1 + 4096 / rig.count, [&](std::size_t i) {
        const auto [lane, sample] = reads[i];
        fill_row(job.scene.caches[streams[lane].cache], streams[lane], sample,
                 &texels[first_row + rows_of[lane].at(sample) * rig.count], plane);
    });
    return {static_cast<std::uint32_t>(count), static_cast<std::uint32_t>(terms), static_cast<std::uint32_t>(plane),
            gpu::upload(job.device, texels)};
}

} // namespace wingbeat
