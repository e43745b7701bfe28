#include "baker/vat/study/subject.h"

#include "baker/vat/study/motion_frames.h"
#include "formats/shader_parameters.h"

#include <algorithm>
#include <future>
#include <map>

namespace wingbeat {
namespace {

/// The vertices at the far ends of what each joint carries.
VertexIds ends_of_joints(const Scene& scene, const RestMesh& mesh) {
    std::map<std::uint32_t, std::array<std::pair<float, std::uint32_t>, 6>> ends_of_joint;
    for (std::uint32_t id = 0; id < mesh.sources.size(); ++id) {
        const auto [index, vertex] = mesh.sources[id];
        const glm::vec3 position = scene.meshes[index].geometry.positions[vertex];
        const auto [entry, is_new] = ends_of_joint.try_emplace(influences_of(scene.meshes[index], vertex)[0].joint);
        for (int side = 0; side < 6; ++side)
            if (const float extents = side < 3 ? position[side] : -position[side - 3];
                is_new || extents > entry->second[side].first)
                entry->second[side] = {extents, id};
    }
    VertexIds ends;
    for (const auto& joint : ends_of_joint)
        for (const auto& end : joint.second)
            ends.push_back(end.second);
    return ends;
}

/// Up to `most` of the ends, and as many from all over.
VertexIds choose_probes(const VertexIds& ends, const RestMesh& mesh, std::size_t most) {
    VertexIds probes = pick(ends, spread(ends.size(), most));
    const VertexIds even = spread(mesh.sources.size(), most);
    probes.insert(probes.end(), even.begin(), even.end());
    std::sort(probes.begin(), probes.end());
    probes.erase(std::unique(probes.begin(), probes.end()), probes.end());
    return probes;
}

double median_diagonal(const Job& job, std::span<const SourceVertex> vertices, const Clip& clip) {
    constexpr std::size_t poses = 47;
    const HostSamples samples = sample_to_host(job, vertices, poses, [&](std::size_t i) {
        return clip.pose_at(clip.duration * (static_cast<double>(i) + 0.5) / poses);
    });
    std::vector<float> diagonals;
    for (std::size_t pose = 0; pose < poses; ++pose) {
        Box box;
        for (std::size_t vertex = 0; vertex < samples.vertices; ++vertex)
            box.add(samples.at(pose, vertex));
        diagonals.push_back(box.diagonal());
    }
    // A model that is scaled to nothing for most of a clip still has a size.
    std::sort(diagonals.begin(), diagonals.end());
    const auto visible = std::lower_bound(diagonals.begin(), diagonals.end(), 1e-4F * diagonals.back());
    return visible[(diagonals.end() - visible) / 2];
}

} // namespace

int Subject::page_width() const {
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(options.largest_texture)));
}

std::size_t Subject::page_texels() const {
    return std::min(static_cast<std::size_t>(page_width()) * options.largest_texture, most_page_texels);
}

Subject study_scene(const Job& job, const VatOptions& options) {
    const Scene& scene = job.scene;
    std::future<Sharing> paths = std::async(std::launch::async, [&] { return share_paths(scene); });
    Subject subject{job, options, measure_motion_bounds(scene),
                    options.mode == Mode::dense ? Stillness() : find_stillness(scene),
                    pose_mesh(job, joint_pose(scene, scene.rest))};
    subject.options.largest_texture = std::min(options.largest_texture, job.device.limits.texture_size);
    const VertexIds ends = ends_of_joints(scene, subject.mesh);
    subject.probes = choose_probes(ends, subject.mesh, options.draft ? 64 : 320);
    const std::vector<SourceVertex> outline = pick(subject.mesh.sources, choose_probes(ends, subject.mesh, 4096));
    Box rest;
    for (const RestVertex& vertex : subject.mesh.vertices)
        rest.add(vertex.position);
    for (std::size_t index = 0; index < scene.clips.size(); ++index) {
        const double diagonal = job.recall("diagonal", index, std::tie(),
                                           [&] { return median_diagonal(job, outline, scene.clips[index]); });
        subject.clips.push_back(store_clip(scene, subject.extents, scene.clips[index], options.clips[index],
                                           diagonal > 0 ? diagonal : std::max(rest.diagonal(), 1e-3F), options));
    }
    subject.paths = paths.get();
    for (std::size_t index = 0; index < scene.clips.size(); ++index) {
        StoredClip& clip = subject.clips[index];
        if (options.motion && options.mode != Mode::dense && clip.fixed_frames == 0 && clip.clip.duration > 0)
            clip.motion_frames = job.recall("motion frames", index, std::tie(clip.accuracy, options.max_fetches),
                                            [&] { return fewest_motion_frames(subject, clip); });
    }
    return subject;
}

} // namespace wingbeat
