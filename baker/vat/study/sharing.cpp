#include "baker/vat/study/sharing.h"

#include "baker/gpu/compute.h"
#include "baker/scene/deform/motion_keys.h"
#include "compare_rotations.comp.h"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace wingbeat {
namespace {

/// A point's place along Morton's curve through a box.
std::uint32_t curve_place(glm::vec3 point, const Box& box) {
    const glm::uvec3 cell(1023.0F * (point - box.min) / (box.diagonal() + 1e-30F));
    std::uint32_t place = 0;
    for (std::uint32_t bit = 0; bit < 30; ++bit)
        place |= (cell[static_cast<int>(bit % 3)] >> bit / 3 & 1U) << bit;
    return place;
}

/// Renumbers the groups in the order of their `places`.
Sharing sorted(const Sharing& sharing, const std::vector<std::uint64_t>& places) {
    VertexIds order(places.size()), number(places.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return places[a] < places[b]; });
    for (std::uint32_t i = 0; i < order.size(); ++i)
        number[order[i]] = i;
    return {pick(number, sharing.group_of), pick(sharing.leaders, order)};
}

template <typename KeysOf>
Sharing share_by(const Scene& scene, KeysOf keys_of) {
    const std::vector<std::uint32_t> ranks = joint_ranks(scene);
    Sharing sharing;
    std::vector<std::uint64_t> places;
    std::unordered_map<std::uint64_t, std::uint32_t> groups;
    for (const Mesh& mesh : scene.meshes) {
        Box box;
        for (const glm::vec3& position : mesh.geometry.positions)
            box.add(position);
        const std::vector<std::uint64_t> keys = keys_of(mesh);
        for (std::uint32_t vertex = 0; vertex < keys.size(); ++vertex) {
            const auto [group, is_new] = groups.try_emplace(keys[vertex], places.size());
            if (is_new) {
                sharing.leaders.push_back(static_cast<std::uint32_t>(sharing.group_of.size()));
                places.push_back(std::uint64_t{ranks[influences_of(mesh, vertex)[0].joint]} << 32 |
                                 curve_place(mesh.geometry.positions[vertex], box));
            }
            sharing.group_of.push_back(group->second);
        }
    }
    return sorted(sharing, places);
}

/// The least agreement between the turns of `first[i]` and `second[i]`: the cosine of half the angle between them.
std::vector<float> compare_rotations(const Job& job, const RestMesh& mesh, const VertexIds& first,
                                     const VertexIds& second) {
    const std::size_t batch = job.device.limits.buffer_bytes / sizeof(glm::vec4) / most_times_per_batch;
    std::vector<float> agreements;
    for (std::size_t done = 0; done < first.size(); done = agreements.size()) {
        const std::size_t count = std::min({first.size() - done, batch, std::size_t{16384}});
        const auto upload = [&](const VertexIds& ids) {
            const auto some = std::span(ids).subspan(done, count);
            return VertexBlock{0, upload_rig(job, pick(mesh.sources, some)),
                               gpu::upload(job.device, pick(mesh.vertices, some))};
        };
        const VertexBlock a = upload(first), b = upload(second);
        const gpu::Buffer least = gpu::upload(job.device, std::vector(count, 1.0F));
        for (const Clip& clip : job.scene.clips) {
            job.on_progress(static_cast<double>(done) / static_cast<double>(first.size()));
            const std::vector<double> times = telling_times(clip);
            const Poses poses = upload_poses(job, clip, pick(times, spread(times.size(), 16)));
            gpu::dispatch(
                job.device, {shaders::compare_rotations_comp}, {count, poses.count}, glm::uvec2(count, poses.count),
                {gpu::Texels{a.rest},
                 gpu::Texels{sample(job, a.rig, poses, Channels::with_tangent_frames).tangent_frames},
                 gpu::Texels{b.rest},
                 gpu::Texels{sample(job, b.rig, poses, Channels::with_tangent_frames).tangent_frames}, least});
        }
        const std::vector<float> some = gpu::download<float>(job.device, least);
        agreements.insert(agreements.end(), some.begin(), some.end());
    }
    return agreements;
}

} // namespace

Sharing share_nothing(const Scene& scene) {
    VertexIds all(all_vertices(scene).size());
    std::iota(all.begin(), all.end(), 0);
    return {all, all};
}

Sharing share_paths(const Scene& scene, const Stillness* still) {
    return share_by(scene, [&](const Mesh& mesh) { return path_keys(scene, mesh, still); });
}

Sharing share_skins(const Scene& scene) {
    return share_by(scene, skin_keys);
}

Sharing split_by_rotation(const Job& job, const RestMesh& mesh, const Sharing& sharing, double degrees) {
    constexpr int rounds = 4;
    const double enough = std::cos(glm::radians(degrees) / 2);
    Sharing parted = sharing;
    std::vector<std::uint64_t> places(sharing.leaders.size());
    std::iota(places.begin(), places.end(), 0);
    VertexIds followers;
    for (std::uint32_t vertex = 0; vertex < sharing.group_of.size(); ++vertex)
        if (sharing.leaders[sharing.group_of[vertex]] != vertex)
            followers.push_back(vertex);

    // Those that disagree with their leader follow the first of them instead, and in the last round go alone.
    for (int round = 1; !followers.empty(); ++round) {
        const VertexIds leaders = pick(parted.leaders, pick(parted.group_of, followers));
        const std::vector<float> agreements = compare_rotations(job, mesh, followers, leaders);
        std::unordered_map<std::uint32_t, std::uint32_t> breakaways;
        VertexIds unsettled;
        for (std::size_t i = 0; i < followers.size(); ++i) {
            if (agreements[i] >= enough)
                continue;
            const std::uint32_t vertex = followers[i];
            const auto [group, is_new] = breakaways.try_emplace(round < rounds ? leaders[i] : vertex, places.size());
            parted.group_of[vertex] = group->second;
            if (is_new) {
                parted.leaders.push_back(vertex);
                places.push_back(sharing.group_of[vertex]);
            } else {
                unsettled.push_back(vertex);
            }
        }
        followers = std::move(unsettled);
    }
    return sorted(parted, places);
}

} // namespace wingbeat
