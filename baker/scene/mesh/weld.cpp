#include "baker/scene/mesh/weld.h"

#include <meshoptimizer.h>

#include <memory_resource>
#include <numeric>
#include <unordered_map>

namespace wingbeat {
namespace {

using Indices = std::vector<std::uint32_t>;
constexpr std::uint32_t unused = ~0U;

/// An attribute that the mesh lacks stays empty.
template <typename Value>
void gather(std::vector<Value>& values, std::span<const std::uint32_t> sources) {
    if (values.empty())
        return;
    std::vector<Value> gathered;
    gathered.reserve(sources.size());
    for (const std::uint32_t source : sources)
        gathered.push_back(values[source]);
    values = std::move(gathered);
}

template <typename Action>
void for_each_attribute(Geometry& geometry, Action action) {
    action(geometry.positions);
    action(geometry.normals);
    action(geometry.tangents);
    for (auto& uvs : geometry.uv_sets)
        action(uvs);
    for (auto& colours : geometry.colour_sets)
        action(colours);
}

void copy_motion(Mesh& mesh, std::span<const std::uint32_t> sources) {
    const std::size_t old_count = mesh.influence_starts.size() - 1;
    Indices starts{0};
    std::vector<Influence> influences;
    starts.reserve(sources.size() + 1);
    influences.reserve(mesh.influences.size() * sources.size() / std::max<std::size_t>(old_count, 1));
    for (const std::uint32_t source : sources) {
        influences.insert(influences.end(), mesh.influences.begin() + mesh.influence_starts[source],
                          mesh.influences.begin() + mesh.influence_starts[source + 1]);
        starts.push_back(static_cast<std::uint32_t>(influences.size()));
    }
    mesh.influence_starts = std::move(starts);
    mesh.influences = std::move(influences);
    gather(mesh.dual_quaternion_weights, sources);
    gather(mesh.points, sources);

    for (MorphTarget& morph : mesh.morphs) {
        Indices entry_of(old_count, unused);
        for (std::uint32_t entry = 0; entry < morph.vertices.size(); ++entry)
            entry_of[morph.vertices[entry]] = entry;
        Indices entries;
        morph.vertices.clear();
        for (std::uint32_t vertex = 0; vertex < sources.size(); ++vertex)
            if (entry_of[sources[vertex]] != unused) {
                morph.vertices.push_back(vertex);
                entries.push_back(entry_of[sources[vertex]]);
            }
        gather(morph.positions, entries);
        gather(morph.normals, entries);
        gather(morph.tangents, entries);
    }
}

/// Numbers the vertices so that those with the same skin, morphs and point share a number.
Indices motion_groups(const Mesh& mesh) {
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::vector<std::pmr::string> motions(mesh.geometry.positions.size(), &memory);
    const auto append = [&](std::size_t vertex, const auto& value) {
        motions[vertex].append(reinterpret_cast<const char*>(&value), sizeof value);
    };
    for (std::size_t vertex = 0; vertex < motions.size(); ++vertex) {
        append(vertex, mesh.influence_starts[vertex + 1] - mesh.influence_starts[vertex]);
        for (std::uint32_t i = mesh.influence_starts[vertex]; i < mesh.influence_starts[vertex + 1]; ++i)
            append(vertex, mesh.influences[i]);
        if (!mesh.dual_quaternion_weights.empty())
            append(vertex, mesh.dual_quaternion_weights[vertex]);
        if (!mesh.points.empty())
            append(vertex, mesh.points[vertex]);
    }
    for (const MorphTarget& morph : mesh.morphs)
        for (std::size_t entry = 0; entry < morph.vertices.size(); ++entry) {
            append(morph.vertices[entry], morph.weight);
            for (const auto* offsets : {&morph.positions, &morph.normals, &morph.tangents})
                if (!offsets->empty())
                    append(morph.vertices[entry], (*offsets)[entry]);
        }

    std::pmr::unordered_map<std::string_view, std::uint32_t> group_of(motions.size(), &memory);
    Indices groups;
    for (const std::pmr::string& motion : motions)
        groups.push_back(group_of.try_emplace(motion, static_cast<std::uint32_t>(group_of.size())).first->second);
    return groups;
}

/// Renumbers the indices, and returns the old vertex behind each new one.
Indices weld_indices(Geometry& geometry, std::span<const std::uint32_t> groups) {
    std::vector<meshopt_Stream> streams{{groups.data(), sizeof groups[0], sizeof groups[0]}};
    for_each_attribute(geometry, [&](auto& values) {
        for (auto& value : values)
            value += 0.0F; // Turns -0 into 0, since the comparison is of bytes.
        if (!values.empty())
            streams.push_back({values.data(), sizeof values[0], sizeof values[0]});
    });

    // meshoptimizer takes 16 streams at most, so any more go into a second round, after the first one's result.
    constexpr std::size_t most_streams = 16;
    Indices first_round(groups.size());
    if (streams.size() > most_streams) {
        meshopt_generateVertexRemapMulti(first_round.data(), geometry.indices.data(), geometry.indices.size(),
                                         groups.size(), streams.data(), most_streams);
        streams.erase(streams.begin() + 1, streams.begin() + most_streams);
        streams[0].data = first_round.data();
    }
    Indices remap(groups.size());
    Indices sources(meshopt_generateVertexRemapMulti(remap.data(), geometry.indices.data(), geometry.indices.size(),
                                                     groups.size(), streams.data(), streams.size()));
    for (std::uint32_t& index : geometry.indices) {
        sources[remap[index]] = index;
        index = remap[index];
    }
    return sources;
}

} // namespace

void copy_vertices(Mesh& mesh, std::span<const std::uint32_t> sources) {
    for_each_attribute(mesh.geometry, [&](auto& values) { gather(values, sources); });
    copy_motion(mesh, sources);
}

Indices weld_geometry(Geometry& geometry, std::span<const std::uint32_t> groups) {
    Indices sources = weld_indices(geometry, groups);
    for_each_attribute(geometry, [&](auto& values) { gather(values, sources); });
    return sources;
}

void weld(Mesh& mesh) {
    copy_vertices(mesh, weld_indices(mesh.geometry, motion_groups(mesh)));
}

Indices number_alike(std::span<const glm::vec3> first, std::span<const glm::vec3> second) {
    const meshopt_Stream streams[] = {{first.data(), sizeof first[0], sizeof first[0]},
                                      {second.data(), sizeof second[0], sizeof second[0]}};
    Indices all(first.size());
    std::iota(all.begin(), all.end(), 0);
    // It expects whole triangles.
    all.resize((all.size() + 2) / 3 * 3);
    Indices numbers(first.size());
    meshopt_generateVertexRemapMulti(numbers.data(), all.data(), all.size(), first.size(), streams, 2);
    return numbers;
}

} // namespace wingbeat
