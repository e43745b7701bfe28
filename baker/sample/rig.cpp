#include "baker/sample/rig.h"

#include "baker/gpu/compute.h"
#include "baker/sample/cached.h"
#include "baker/scene/deform/deform.h"
#include "base/error.h"

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

constexpr std::uint32_t inline_influences = 4;
constexpr std::size_t most_block_vertices = 16384;
constexpr std::size_t morph_entry_bytes = 3 * sizeof(glm::vec4);

/// Which entries of which targets move each vertex of a mesh.
struct MorphIndex {
    std::vector<std::uint32_t> starts;
    std::vector<std::pair<const MorphTarget*, std::uint32_t>> entries;
};

MorphIndex index_morphs(const Mesh& mesh) {
    MorphIndex index{.starts = std::vector<std::uint32_t>(mesh.geometry.positions.size() + 1)};
    for (const MorphTarget& target : mesh.morphs)
        for (const std::uint32_t vertex : target.vertices)
            ++index.starts[vertex + 1];
    std::partial_sum(index.starts.begin(), index.starts.end(), index.starts.begin());
    index.entries.resize(index.starts.back());
    std::vector<std::uint32_t> next = index.starts;
    for (const MorphTarget& target : mesh.morphs)
        for (std::uint32_t entry = 0; entry < target.vertices.size(); ++entry)
            index.entries[next[target.vertices[entry]]++] = {&target, entry};
    return index;
}

/// Each count of influences is a variant of the kernels, and compiling one more can cost more than it saves. So small
/// models with short clips all share the variant for any count, and a few vertices of another share their model's.
std::uint32_t least_variant_for(const Scene& scene, std::size_t vertices) {
    constexpr std::size_t few_vertices = 8192, few_keys = 1000;
    constexpr std::uint32_t any_count = inline_influences + 1;
    if (vertices >= few_vertices)
        return 0;
    std::size_t in_model = 0, keys = 0;
    for (const Mesh& mesh : scene.meshes)
        in_model += mesh.geometry.positions.size();
    for (const Clip& clip : scene.clips)
        keys += clip.key_times.size();
    return in_model < few_vertices / 2 && keys < few_keys ? any_count : std::min(most_influences_of(scene), any_count);
}

struct RigData {
    Rig rig;
    std::vector<glm::vec4> vertices;
    std::vector<glm::uvec4> spans;
    std::vector<glm::vec2> influences;
    std::vector<glm::vec4> morphs;
};

void append(RigData& data, const Mesh& mesh, const MorphIndex& morphs, std::uint32_t vertex) {
    const std::uint32_t first = mesh.influence_starts[vertex];
    const std::uint32_t influences = mesh.influence_starts[vertex + 1] - first;
    const std::uint32_t targets = morphs.starts[vertex + 1] - morphs.starts[vertex];
    if (2 * influences + targets > gpu::most_loop_iterations / 2)
        fail(Fault::input, "a vertex of '{}' has {} bones and {} shapes, which is past the limit. Remove unused ones.",
             mesh.name, influences, targets);

    glm::vec4 joints(static_cast<float>(mesh.influences[first].joint));
    glm::vec4 weights(0);
    glm::uvec4 span(data.influences.size(), 0, data.morphs.size() / 3, data.morphs.size() / 3 + targets);
    for (std::uint32_t i = 0; i < influences; ++i) {
        const Influence& influence = mesh.influences[first + i];
        data.influences.emplace_back(influence.joint, influence.weight);
        if (i < inline_influences) {
            joints[i] = static_cast<float>(influence.joint);
            weights[i] = influence.weight;
        }
    }
    span.y = static_cast<std::uint32_t>(data.influences.size());
    data.spans.push_back(span);

    for (const auto& [target, entry] : std::span(morphs.entries).subspan(morphs.starts[vertex], targets)) {
        data.morphs.emplace_back(target->positions[entry], target->weight);
        data.morphs.emplace_back(target->normals.empty() ? glm::vec3(0) : target->normals[entry], 0);
        data.morphs.emplace_back(target->tangents.empty() ? glm::vec3(0) : target->tangents[entry], 0);
    }

    const Geometry& geometry = mesh.geometry;
    const float fraction = mesh.dual_quaternion_weights.empty() ? 0 : mesh.dual_quaternion_weights[vertex];
    data.vertices.insert(data.vertices.end(),
                         {glm::vec4(geometry.positions[vertex], fraction), glm::vec4(geometry.normals[vertex], 0),
                          geometry.tangents[vertex], joints, weights});
    ++data.rig.count;
    data.rig.most_influences = std::max(data.rig.most_influences, influences);
    data.rig.most_morphs = std::max(data.rig.most_morphs, targets);
    data.rig.dual_quaternions |= fraction > 0;
}

void add_streams(const Scene& scene, std::span<const SourceVertex> vertices, RigData& data) {
    std::vector<CacheStream> streams = open_streams(scene, vertices);
    for (std::size_t lane = 0; lane < streams.size(); ++lane)
        for (const CacheStream::Vertex& vertex : streams[lane].vertices)
            data.vertices[5 * vertex.place + 1].w = static_cast<float>(lane + 1);
    if (!streams.empty())
        data.rig.streams = std::make_shared<const std::vector<CacheStream>>(std::move(streams));
}

/// Starts a new rig whenever `is_full` says so.
template <typename IsFull>
std::vector<Rig> upload_rigs(const Job& job, std::span<const SourceVertex> vertices, IsFull is_full) {
    std::vector<MorphIndex> morphs(job.scene.meshes.size());
    const std::uint32_t least_variant = least_variant_for(job.scene, vertices.size());
    std::vector<Rig> rigs;
    RigData data;
    for (const SourceVertex& source : vertices) {
        const Mesh& mesh = job.scene.meshes[source.mesh];
        if (data.vertices.empty())
            data.vertices.reserve(5 * std::min(vertices.size(), most_block_vertices));
        if (morphs[source.mesh].starts.empty())
            morphs[source.mesh] = index_morphs(mesh);
        append(data, mesh, morphs[source.mesh], source.vertex);
        if (&source == &vertices.back() || is_full(data)) {
            data.rig.most_influences = std::max(data.rig.most_influences, least_variant);
            add_streams(job.scene, {&source + 1 - data.rig.count, data.rig.count}, data);
            data.rig.vertices = gpu::upload(job.device, data.vertices);
            data.rig.spans = gpu::upload(job.device, data.spans);
            data.influences.resize((data.influences.size() + 1) / 2 * 2); // Whole texels.
            data.rig.influences = gpu::upload(job.device, data.influences);
            data.rig.morphs = gpu::upload(job.device, data.morphs);
            rigs.push_back(data.rig);
            data = {};
        }
    }
    return rigs;
}

} // namespace

std::vector<SourceVertex> all_vertices(const Scene& scene) {
    std::vector<SourceVertex> vertices;
    for (std::uint32_t mesh = 0; mesh < scene.meshes.size(); ++mesh)
        for (std::uint32_t vertex = 0; vertex < scene.meshes[mesh].geometry.positions.size(); ++vertex)
            vertices.push_back({mesh, vertex});
    return vertices;
}

Rig upload_rig(const Job& job, std::span<const SourceVertex> vertices) {
    return upload_rigs(job, vertices, [](const RigData&) { return false; }).at(0);
}

std::vector<Rig> upload_blocks(const Job& job, std::span<const SourceVertex> vertices) {
    const std::size_t limit = job.device.limits.buffer_bytes;
    const std::size_t most = std::min(most_block_vertices, limit / sizeof(glm::vec4) / most_times_per_batch);
    // Of about one size, since a short last block would leave the device idle.
    const std::size_t blocks = vertices.size() / most + 1;
    const std::size_t block = std::min((vertices.size() / blocks / 64 + 1) * 64, most);
    return upload_rigs(job, vertices, [&](const RigData& data) {
        return data.rig.count >= block || data.morphs.size() / 3 * morph_entry_bytes > limit / 2 ||
               data.influences.size() * sizeof(Influence) > limit / 2;
    });
}

} // namespace wingbeat
